"""Putting a view of a table on Discord: by an edit where one will do, or else as a new message."""

from collections.abc import Hashable
from contextlib import suppress
from datetime import timedelta
from functools import partial

import aiohttp
import discord
from msgspec.structs import replace

from bot.chat.calls import ORIGINAL, Token
from bot.chat.messages.hand import picture_key
from bot.chat.messages.payload import Payload
from bot.chat.messages.table import table_message
from bot.chat.publisher.burial import Burial
from bot.chat.publisher.causes import FAILURES, UNKNOWN_MESSAGE, code_of
from bot.chat.publisher.outbox import Outbox
from bot.dealer.running import TableRef
from data.games.posted import Posted, save
from data.store.writer import StorageFailure, Store, Work
from engine.table.views import TableView

REPOST = (UNKNOWN_MESSAGE, 30046, 50083)
"""Deleted, too old to edit again, in an archived thread: a new message mends each."""

_OLD = timedelta(minutes=45)
"""Discord caps edits after an hour, and a hand that starts now must have time to end."""
_UNKNOWN = object()


def hand_number(view: TableView) -> int:
    return view.hand.number if view.hand else 0


def _picture_of(view: TableView) -> Hashable:
    return view.hand and picture_key(view.hand)


class Drawing:
    def __init__(
        self, ref: TableRef, posted: Posted | None, store: Store, outbox: Outbox, burial: Burial
    ) -> None:
        self.posted = posted
        self.to_bottom = False
        self.covered = False
        """A private reply lies below the table, where no look can find it."""
        self.press: Token | None = None
        """The newest press on the message: edits through its token are outside the global limit."""
        self.shown: TableView | None = None
        self._ref = ref
        self._store = store
        self._outbox = outbox
        self._burial = burial
        self._picture: Hashable = _UNKNOWN

    def is_plain(self, view: TableView) -> bool:
        """Whether an edit without an upload will do."""
        same_hand = self.posted is not None and self.posted.hand == hand_number(view)
        return same_hand and not self.to_bottom and _picture_of(view) == self._picture

    def distrust_after(self, error: Exception) -> None:
        """An edit that we gave up on may land at any time, so its message is replaced."""
        self.to_bottom |= isinstance(error, aiohttp.SocketTimeoutError)

    async def draw(self, view: TableView, *, repeat: bool) -> None:
        """`repeat` says that an earlier try may have posted the message without our knowing."""
        old = self.posted
        dealt = old is not None and old.hand != hand_number(view)
        if (
            old is None
            or self.to_bottom
            or (dealt and await self._moves(old))
            or not await self._redraw(view, old.message)
        ):
            await self._post(view, repeat)
        elif dealt:
            self._store.write_soon(self._note(hand=hand_number(view)))
        self.shown = view

    async def remember(self, **changes: object) -> None:
        # Losing this costs a second message after a restart, and no more.
        with suppress(StorageFailure):
            await self._store.write(self._note(**changes))

    def _note(self, **changes: object) -> Work[None]:
        """Returns the work that stores them."""
        assert self.posted is not None
        ref = self._ref
        posted = self.posted = replace(self.posted, **changes)
        return lambda tx: save(tx, ref.guild, ref.game, ref.table, posted)

    async def _moves(self, old: Posted) -> bool:
        """Whether a new hand gets a new message. The first does, to call those who have waited."""
        if not old.hand or self.covered or _is_old(old):
            return True
        if self._burial.likely:
            await self._burial.look(old)
        return bool(self._burial.under)

    async def _redraw(self, view: TableView, message: int) -> bool:
        """False if the message takes no more edits."""
        changed = _picture_of(view) != self._picture
        payload = replace(table_message(self._ref, view, picture=changed), bare=changed)
        try:
            await self._edit(view.channel, message, payload)
        except FAILURES as error:
            self.distrust_after(error)
            if code_of(error) in REPOST:
                return False
            if changed:
                self._picture = _UNKNOWN
            raise
        self._picture = _picture_of(view)
        return True

    async def _post(self, view: TableView, repeat: bool) -> None:
        ref, old, hand = self._ref, self.posted, hand_number(view)
        payload = table_message(ref, view, picture=True)
        if old and old.hand == hand:
            payload = replace(payload, notify=())  # Anybody can cause a repost, and it is no news.
        # Named after the message that it follows, so a crash just after sending posts no twin.
        once = (ref, view.channel, hand, old and old.message)
        message = await self._outbox.send(ref.guild, view.channel, payload, once)
        self.press, self.to_bottom, self.covered, self._picture = None, False, False, _UNKNOWN
        self.posted = replace(old, hand=hand, message=message) if old else Posted(hand, message)
        self._burial.moved(message)
        if old and (old.hand == hand or not await self._leave_record(old)):
            await self._outbox.discard(ref.guild, view.channel, old.message)
        await self.remember()
        if repeat:
            # A repeated send leaves the first message as it was.
            await self._outbox.edit(ref.guild, view.channel, message, replace(payload, bare=True))
        self._picture = _picture_of(view)

    async def _leave_record(self, old: Posted) -> bool:
        """An old message keeps its result, as players at a slow table were not there to see it."""
        last, ref = self.shown, self._ref
        if not (last and last.hand and last.hand.over and _is_old(old)):
            return False
        record = table_message(ref, last, picture=False, current=False)
        try:
            await self._outbox.edit(ref.guild, last.channel, old.message, record)
        except FAILURES:
            return False
        return True

    async def _edit(self, channel: int, message: int, payload: Payload) -> None:
        guild = self._ref.guild
        if self.press and self.press.lives:
            edit = partial(self.press.edit, ORIGINAL)
            try:
                await self._outbox.uploads.or_text(guild, payload, edit)
                return
            except discord.HTTPException:
                self.press = None
        await self._outbox.edit(guild, channel, message, payload)


def _is_old(posted: Posted) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(posted.message) >= _OLD
