"""One table's public message. One call is in flight at a time, so no older state lands last."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress

import discord
from msgspec.structs import replace

from bot.chat.messages import text
from bot.chat.messages.hand import picture_key
from bot.chat.messages.payload import Payload
from bot.chat.messages.table import awaited, table_message
from bot.chat.publisher.outbox import FAILURES, UNKNOWN_CHANNEL, Outbox, code_of, describe
from bot.chat.replies import Replies, token_lives
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from data import screens
from data.screens import Posted
from data.store import StorageFailure
from engine.commands import ChannelGone
from engine.views import TableView

log = logging.getLogger(__name__)

# Deleted, too old to edit again, in an archived thread: a new message mends each.
_REPOST = (10008, 30046, 50083)

# Seconds.
_SLOW = 6
"""A turn that takes this long to show has its clock stopped until it does."""
_LONGEST_BACKOFF = 60
_FORBIDDEN_RETRY = 600
_LONGEST_PING_DELAY = 15


def _page(view: TableView) -> int:
    return view.hand.number if view.hand else 0


def _turn(view: TableView) -> tuple[int, int]:
    return _page(view), view.hand.turn if view.hand else 0


class Screen:
    def __init__(
        self,
        ref: TableRef,
        view: TableView,
        posted: Posted | None,
        dealer: Dealer,
        outbox: Outbox,
        drawn: Callable[[TableRef, TableView], None],
    ) -> None:
        self.ref = ref
        self.view = view
        self.posted = posted
        self._restarted = posted is not None
        self.blocked = False
        """Discord refuses us this channel."""
        self._dealer = dealer
        self._outbox = outbox
        self._drawn = drawn
        self._pending: dict[int, TableView] = {}
        """The newest view of each hand that is not drawn yet."""
        self._shown_turn: tuple[int, int] | None = None
        self._picture: Hashable = None
        self._press: discord.Interaction | None = None
        """The newest press on the message: edits through its token are outside the global limit."""
        self._presses = 0
        self._busy = False
        self._to_bottom = False
        self._failures = 0
        self._ping_for: tuple[int, int] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._ping_timer: asyncio.TimerHandle | None = None

    def show(self, view: TableView) -> None:
        if _page(view) != _page(self.view):
            self._pending[_page(self.view)] = self.view  # Once more, as a record.
        self.view = self._pending[_page(view)] = view
        self._wake()

    def to_bottom(self) -> None:
        self._to_bottom = True
        self.retry()

    def retry(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = None
        self.show(self.view)

    def stop(self) -> None:
        self._pending.clear()
        for timer in (self._retry, self._ping_timer):
            if timer:
                timer.cancel()

    @asynccontextmanager
    async def pressed(self, replies: Replies) -> AsyncIterator[None]:
        """Answer a press with what the block changed: in one call, unless there is an upload."""
        self._presses += 1
        try:
            yield
            view, on_message = self.view, self.posted and self.posted.message == replies.message
            simple = list(self._pending) == [_page(view)] and not self._new_picture(view)
            if on_message and simple and not self._busy and not replies.answered:
                await self._answer(replies, self._pending.pop(_page(view)))
            else:
                await replies.defer()
            if on_message and self.posted and self.posted.message == replies.message:
                self._press = replies.interaction
        finally:
            self._presses -= 1
            self._wake()

    async def _answer(self, replies: Replies, view: TableView) -> None:
        self._busy = True
        try:
            await replies.update(table_message(self.ref, view, picture=False))
            self._landed(view)
        except FAILURES:
            self._pending.setdefault(_page(view), view)
            raise
        finally:
            self._busy = False

    def _new_picture(self, view: TableView) -> bool:
        return view.hand is not None and picture_key(view.hand) != self._picture

    def _has_work(self) -> bool:
        return not self._presses and not self._retry and bool(self._pending or self._ping_is_off())

    def _wake(self) -> None:
        if not self._busy and self._has_work():
            self._busy = True
            self._outbox.tasks.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._has_work():
                if self._pending:
                    await self._draw_next()
                else:
                    await self._mend_ping()
        finally:
            self._busy = False

    async def _draw_next(self) -> None:
        page = min(self._pending)
        view = self._pending.pop(page)
        unseen = _turn(view) != self._shown_turn
        slow = None
        if unseen:
            slow = asyncio.get_running_loop().call_later(_SLOW, self._dealer.hold, self.ref)
        try:
            await self._draw(view, current=page == _page(self.view))
        except FAILURES as error:
            if page == _page(self.view):
                self._pending.setdefault(page, view)
                self._failed(error, unseen)
        else:
            if page == _page(self.view):
                self._landed(view)
        finally:
            if slow:
                slow.cancel()

    async def _draw(self, view: TableView, current: bool) -> None:
        old = self.posted
        same_page = old is not None and old.hand == _page(view)
        moving = current and self._to_bottom
        if old and same_page and not moving:
            payload = table_message(
                self.ref, view, picture=self._new_picture(view), current=current
            )
            try:
                await self._edit(view.channel, old.message, payload)
            except discord.HTTPException as error:
                if error.code not in _REPOST:
                    raise
            else:
                self._picture = view.hand and picture_key(view.hand)
                return
        if not current and view.hand is None:
            return
        payload = table_message(self.ref, view, picture=True, current=current)
        # Named after the message that it follows, so a crash just after sending posts no twin.
        once = (self.ref, _page(view), old and old.message)
        message = await self._outbox.send(view.channel, payload, once)
        self._press, self._to_bottom = None, self._to_bottom and not moving
        self._picture = view.hand and picture_key(view.hand)
        await self._remember(Posted(_page(view), message, old.ping if old else None))
        if old and same_page:
            await self._outbox.discard(view.channel, old.message)
        if self._failures or (self._restarted and self._shown_turn is None):
            # The send may have been a repeat, which leaves the first message as it was.
            await self._outbox.edit(view.channel, message, payload)

    async def _edit(self, channel: int, message: int, payload: Payload) -> None:
        if self._press and token_lives(self._press.id):
            try:
                await self._press.edit_original_response(**payload.to_edit())
                return
            except discord.HTTPException:
                self._press = None
        await self._outbox.edit(channel, message, payload)

    async def _remember(self, posted: Posted) -> None:
        self.posted, ref = posted, self.ref
        # Losing this costs a second message after a restart, and no more.
        with suppress(StorageFailure):
            await self._dealer.store.write(
                lambda tx: screens.save(tx, ref.guild, ref.game, ref.table, posted)
            )

    def _landed(self, view: TableView) -> None:
        self._failures, self.blocked = 0, False
        self._dealer.release(self.ref)
        if _turn(view) != self._shown_turn or not self._ping_timer:
            self._shown_turn = _turn(view)
            if self._ping_timer:
                self._ping_timer.cancel()
            self._ping_timer = None
            if awaited(view):
                delay = min(_LONGEST_PING_DELAY, max(7, view.options.clock / 3))
                self._ping_timer = asyncio.get_running_loop().call_later(delay, self._ping_due)
        self._drawn(self.ref, view)

    def _failed(self, error: Exception, unseen: bool) -> None:
        if code_of(error) == UNKNOWN_CHANNEL or self.view.over:
            self._pending.clear()
            if self._dealer.games.find(self.ref):
                self._dealer.tasks.spawn(self._dealer.submit(self.ref, ChannelGone()))
            return
        if not self._failures:
            log.warning(
                "Cannot show the table in channel %d: %s", self.view.channel, describe(error)
            )
        self._failures += 1
        # Discord bans an address that keeps getting refusals, so those are hardly retried.
        self.blocked = isinstance(error, discord.HTTPException) and error.status in (401, 403)
        if unseen or self.blocked:
            self._dealer.hold(self.ref)
        delay = (
            _FORBIDDEN_RETRY if self.blocked else min(_LONGEST_BACKOFF, 2 ** (self._failures - 1))
        )
        self._retry = asyncio.get_running_loop().call_later(delay, self.retry)

    def _ping_due(self) -> None:
        self._ping_for = self._shown_turn
        # We hear nothing of a deleted message, so this edit is also how one is found out.
        self.show(self.view)

    def _ping_is_off(self) -> bool:
        """Whether a ping is missing, or one is left from an earlier turn."""
        wanted = self._ping_for == _turn(self.view) and bool(awaited(self.view))
        return self.posted is not None and wanted != (self.posted.ping is not None)

    async def _mend_ping(self) -> None:
        posted, view = self.posted, self.view
        assert posted is not None
        ping = None
        if posted.ping:
            await self._outbox.discard(view.channel, posted.ping)
        else:
            people = awaited(view)
            table = text.link(self.ref.guild, view.channel, posted.message)
            who = " ".join(map(text.mention, people))
            words = f"{who} your turn in [hand #{posted.hand}](<{table}>)"
            ping = await self._outbox.announce(
                view.channel, Payload(words, notify=[p.user for p in people])
            )
        if ping is None:
            self._ping_for = None
        await self._remember(replace(posted, ping=ping))
