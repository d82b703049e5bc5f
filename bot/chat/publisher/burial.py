"""Whether anything has been posted below a table. Without the message intent we hear of no chat."""

import logging

import discord

from bot.chat.publisher.causes import FAILURES, describe
from bot.chat.publisher.outbox import Outbox
from data.games.posted import Posted

log = logging.getLogger(__name__)

_NEWEST = 3
"""Enough to hold the table, its ping and one message more."""


class Burial:
    def __init__(self, guild: int, channel: int, outbox: Outbox) -> None:
        self.under = 0
        """The newest message below the table, other than its ping, at the last look; or 0."""
        self._guild = guild
        self._channel = channel
        self._outbox = outbox
        self._known = 0
        """No message up to this id needs a look."""

    def know(self, message: int) -> None:
        self._known = max(self._known, message)

    def moved(self, message: int) -> None:
        self.under = 0
        self.know(message)

    @property
    def likely(self) -> bool:
        """Whether a look is worth its call."""
        last = self._last_message()
        return bool(self.under) or last is None or last > self._known

    async def look(self, posted: Posted) -> bool:
        """True if the table's message was among the newest, and so still exists."""
        last = self._last_message()
        try:
            newest = await self._outbox.newest(self._guild, self._channel, _NEWEST)
        except FAILURES as error:
            log.debug("Could not look at channel %d: %s", self._channel, describe(error))
            newest = []
        if not newest:
            # Also without Read Message History, so the hint is all there is.
            self.under = last if last and last > self._known else self.under
            self.know(last or 0)
            return False
        below = [message for message in newest if message > posted.message]
        self.under = max((message for message in below if message != posted.ping), default=0)
        self.know(max([last or 0, *newest]))
        return posted.message in newest

    def _last_message(self) -> int | None:
        """As the latest interaction had it. Discord need not say, and may name a deleted one."""
        server = self._outbox.client.get_guild(self._guild)
        room = server and server.get_channel_or_thread(self._channel)
        if isinstance(room, discord.CategoryChannel):
            return None
        return room.last_message_id if room else None
