"""Putting a view of a table on Discord: by an edit where one will do, or else as a new message."""

from collections.abc import Hashable
from contextlib import suppress

import aiohttp
import discord
from msgspec.structs import replace

from bot.chat.messages.hand import picture_key
from bot.chat.messages.payload import Payload
from bot.chat.messages.table import table_message
from bot.chat.publisher.causes import FAILURES, UNKNOWN_MESSAGE, code_of
from bot.chat.publisher.outbox import Outbox
from bot.chat.replies import Token
from bot.dealer.running import TableRef
from data.games.posted import Posted, save
from data.store.writer import StorageFailure, Store
from engine.table.views import TableView

REPOST = (UNKNOWN_MESSAGE, 30046, 50083)
"""Deleted, too old to edit again, in an archived thread: a new message mends each."""


def page_of(view: TableView) -> int:
    """Each hand has a message of its own."""
    return view.hand.number if view.hand else 0


class Drawing:
    def __init__(self, ref: TableRef, posted: Posted | None, store: Store, outbox: Outbox) -> None:
        self.posted = posted
        self.to_bottom = False
        self.press: tuple[discord.Interaction, Token] | None = None
        """The newest press on the message: edits through its token are outside the global limit."""
        self._ref = ref
        self._store = store
        self._outbox = outbox
        self._picture: Hashable = None

    def new_picture(self, view: TableView) -> bool:
        return view.hand is not None and picture_key(view.hand) != self._picture

    def distrust_after(self, error: Exception) -> None:
        """An edit that we gave up on may land at any time, so its message is replaced."""
        self.to_bottom |= isinstance(error, aiohttp.SocketTimeoutError)

    async def draw(self, view: TableView, *, current: bool, repeat: bool) -> None:
        """`repeat` says that an earlier try may have posted the message without our knowing."""
        ref, old, page = self._ref, self.posted, page_of(view)
        same_page = old is not None and old.hand == page
        moving = current and self.to_bottom
        if old and same_page and not moving:
            payload = table_message(ref, view, picture=self.new_picture(view), current=current)
            try:
                await self._edit(view.channel, old.message, payload)
            except FAILURES as error:
                if current:
                    self.distrust_after(error)
                if code_of(error) not in REPOST:
                    raise
            else:
                self._picture = view.hand and picture_key(view.hand)
                return
        if not current and view.hand is None:
            return
        payload = table_message(ref, view, picture=True, current=current)
        if same_page:
            payload = replace(payload, notify=())  # Anybody can cause a repost, and it is no news.
        # Named after the message that it follows, so a crash just after sending posts no twin.
        once = (ref, view.channel, page, old and old.message)
        message = await self._outbox.send(ref.guild, view.channel, payload, once)
        self.press, self.to_bottom = None, self.to_bottom and not moving
        self._picture = None
        await self.remember(Posted(page, message, old.ping if old else None))
        if old and same_page:
            await self._outbox.discard(ref.guild, view.channel, old.message)
        if repeat:
            # A repeated send leaves the first message as it was.
            await self._outbox.edit(ref.guild, view.channel, message, payload)
        self._picture = view.hand and picture_key(view.hand)

    async def remember(self, posted: Posted) -> None:
        self.posted, ref = posted, self._ref
        # Losing this costs a second message after a restart, and no more.
        with suppress(StorageFailure):
            await self._store.write(lambda tx: save(tx, ref.guild, ref.game, ref.table, posted))

    async def _edit(self, channel: int, message: int, payload: Payload) -> None:
        guild = self._ref.guild
        if self.press and self.press[1].lives:
            edit = self.press[0].edit_original_response
            try:
                await self._outbox.uploads.or_text(guild, payload, lambda it: edit(**it.to_edit()))
                return
            except discord.HTTPException:
                self.press = None
        await self._outbox.edit(guild, channel, message, payload)
