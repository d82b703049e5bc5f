"""One table's public message. One call is in flight at a time, so no older state lands last."""

import logging
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord
from msgspec.structs import replace

from bot.chat.messages import text
from bot.chat.messages.hand import picture_key
from bot.chat.messages.payload import Payload
from bot.chat.messages.table import awaited, table_message
from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.outbox import FAILURES, UNKNOWN_CHANNEL, Outbox, code_of, describe, passing
from bot.chat.replies import Replies, Token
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
_SHORTEST_PING_DELAY, _LONGEST_PING_DELAY = 7, 15
_FIRST_LOOK = 120
"""We hear nothing of a deleted message, so a quiet table is drawn again, ever more seldom."""

_TRIES_WHEN_OVER = 4
_GIVEN_UP = object()
"""In place of the moment to ping for, once that ping has failed."""


def _page(view: TableView) -> int:
    return view.hand.number if view.hand else 0


def _moment(view: TableView) -> Hashable:
    """Changes whenever there is something that players must see before a clock may run."""
    hand = view.hand
    return (hand.number, hand.turn, hand.street, hand.over, bool(hand.undecided)) if hand else 0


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
        self._shown: Hashable = None
        self._picture: Hashable = None
        self._press: tuple[discord.Interaction, Token] | None = None
        """The newest press on the message: edits through its token are outside the global limit."""
        self._presses = 0
        self._busy = False
        self._to_bottom = False
        self._failures = 0
        self._rest_until = 0.0
        self._quiet = _FIRST_LOOK
        self._stopped = False
        self._ping_for: Hashable = None
        self._slow = Alarm(lambda: dealer.hold(ref))
        self._retry = Alarm(self._redraw)
        self._ping = Alarm(self._ping_due)
        self._look = Alarm(self._look_due)

    def show(self, view: TableView) -> None:
        if _page(view) != _page(self.view):
            self._pending[_page(self.view)] = self.view  # Once more, as a record.
        self.view, self._quiet = view, _FIRST_LOOK
        self._redraw()

    def to_bottom(self) -> None:
        self._to_bottom = True
        self.retry()

    def retry(self) -> None:
        """Anybody can cause this, so after a refusal it waits for the back-off all the same."""
        rest = min(_LONGEST_BACKOFF, self._rest_until - self._dealer.now())
        if self.blocked and rest > 0:
            self._retry.set(rest)
        else:
            self._retry.cancel()
            self._redraw()

    def stop(self) -> None:
        self._stopped = True
        self._pending.clear()
        for alarm in (self._slow, self._retry, self._ping, self._look):
            alarm.cancel()

    def _redraw(self) -> None:
        if self._stopped:
            return
        self._pending[_page(self.view)] = self.view
        if _moment(self.view) != self._shown and not self._slow.waiting and not self.view.over:
            self._slow.set(_SLOW)
        self._wake()

    @asynccontextmanager
    async def pressed(self, replies: Replies) -> AsyncIterator[None]:
        """Answer a press with what the block changed: in one call, unless there is an upload."""
        self._presses += 1
        try:
            yield
            view, on_message = self.view, self.posted and self.posted.message == replies.message
            simple = list(self._pending) == [_page(view)] and not self._new_picture(view)
            if on_message and simple and not (self._busy or self._to_bottom or replies.answered):
                await self._answer(replies, self._pending.pop(_page(view)))
            else:
                await replies.defer()
            if on_message and self.posted and self.posted.message == replies.message:
                self._press = replies.interaction, replies.token
        finally:
            self._presses -= 1
            self._wake()

    async def _answer(self, replies: Replies, view: TableView) -> None:
        self._busy = True
        try:
            await replies.update(table_message(self.ref, view, picture=False))
            self._landed(view)
        except FAILURES as error:
            self._distrust_after(error)
            self._pending.setdefault(_page(view), view)
            raise
        finally:
            self._busy = False

    def _distrust_after(self, error: Exception) -> None:
        """An edit that we gave up on may land at any time, so its message is replaced."""
        self._to_bottom |= isinstance(error, aiohttp.SocketTimeoutError)

    def _new_picture(self, view: TableView) -> bool:
        return view.hand is not None and picture_key(view.hand) != self._picture

    def _has_work(self) -> bool:
        waits = self._stopped or self._presses or self._retry.waiting
        return not waits and bool(self._pending or self._ping_is_off())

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
        try:
            await self._draw(view, current=page == _page(self.view))
        except FAILURES as error:
            # A record is not worth holding up the hand that follows it for long.
            if page == _page(self.view) or (passing(error) and not self._failures):
                self._pending.setdefault(page, view)
                self._failed(error)
        else:
            if page == _page(self.view):
                self._landed(view)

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
            except FAILURES as error:
                if current:
                    self._distrust_after(error)
                if code_of(error) not in _REPOST:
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
        self._picture = None
        await self._remember(Posted(_page(view), message, old.ping if old else None))
        if old and same_page:
            await self._outbox.discard(view.channel, old.message)
        if self._failures or (self._restarted and self._shown is None):
            # The send may have been a repeat, which leaves the first message as it was.
            await self._outbox.edit(view.channel, message, payload)
        self._picture = view.hand and picture_key(view.hand)

    async def _edit(self, channel: int, message: int, payload: Payload) -> None:
        if self._press:
            interaction, token = self._press
            try:
                if token.lives:
                    await interaction.edit_original_response(**payload.to_edit())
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
        if self._stopped:
            return
        self._failures, self.blocked = 0, False
        for alarm in (self._retry, self._slow, self._look):
            alarm.cancel()
        moment = _moment(view)
        if moment == _moment(self.view):
            self._dealer.release(self.ref)
        elif not self.view.over:
            self._slow.set(_SLOW)
        if moment != self._shown or not awaited(view):
            self._shown, self._ping_for = moment, None
            self._ping.cancel()
        if awaited(view) and self._ping_for is None and not self._ping.waiting:
            delay = max(_SHORTEST_PING_DELAY, view.options.clock / 3)
            self._ping.set(min(_LONGEST_PING_DELAY, delay))
        if not view.over:
            self._look.set(self._quiet)
        self._drawn(self.ref, view)

    def _failed(self, error: Exception) -> None:
        if self._stopped:
            return
        if self.view.over and (not passing(error) or self._failures >= _TRIES_WHEN_OVER):
            self.stop()
            return
        if code_of(error) == UNKNOWN_CHANNEL:
            self._dealer.tasks.spawn(self._dealer.submit(self.ref, ChannelGone()))
        elif not self.view.over:
            self._dealer.hold(self.ref)
        if not self._failures:
            log.warning(
                "Cannot show the table in channel %d: %s", self.view.channel, describe(error)
            )
        # Discord bans an address that keeps getting these three, so they are hardly retried.
        status = error.status if isinstance(error, discord.HTTPException) else 0
        self.blocked = status in (401, 403)
        backoff = _LONGEST_BACKOFF if status == 429 else min(_LONGEST_BACKOFF, 2**self._failures)
        self._failures += 1
        self._rest_until = self._dealer.now() + backoff
        self._retry.set(_FORBIDDEN_RETRY if self.blocked else backoff)

    def _look_due(self) -> None:
        self._quiet *= 4
        self._redraw()

    def _ping_due(self) -> None:
        self._ping_for = self._shown
        self._redraw()  # The player may be waiting for a message that was deleted.

    def _ping_is_off(self) -> bool:
        """Whether a ping is missing, or one is left from an earlier turn."""
        wanted = self._ping_for == _moment(self.view) and bool(awaited(self.view))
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
            if ping is None and self._ping_for == _moment(view):
                self._ping_for = _GIVEN_UP
        await self._remember(replace(posted, ping=ping))
