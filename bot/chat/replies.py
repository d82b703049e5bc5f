"""Answering one interaction: in time, once, and in private unless told otherwise."""

import asyncio
from contextlib import suppress
from datetime import datetime

import discord
from msgspec import Struct

from bot.chat import patches
from bot.chat.messages.payload import Payload
from bot.chat.publisher.causes import FAILURES, code_of
from bot.chat.publisher.outbox import Outbox, twice
from bot.words.refusals.interactions import FormTooLate

_TOKEN_LIFE = 14 * 60
"""Of Discord's fifteen minutes."""

_FIRST_ANSWER = 3
_ALREADY_ANSWERED = 40060


class Token(Struct, frozen=True):
    """What is kept of an answered interaction, to send and edit private messages later."""

    hook: discord.Webhook
    received: datetime
    channel: int

    @property
    def age(self) -> float:
        """Timed from arrival, not from the id, so that our clock need not agree with Discord's."""
        return (discord.utils.utcnow() - self.received).total_seconds()

    @property
    def lives(self) -> bool:
        return self.age < _TOKEN_LIFE


class Replies:
    def __init__(self, interaction: discord.Interaction, outbox: Outbox) -> None:
        self.interaction = interaction
        self.guild = interaction.guild_id or 0
        self._uploads = outbox.uploads
        self._received = discord.utils.utcnow()
        self._response = patches.response_to(interaction)
        self.asked = False
        """Answered with a form, which leaves no token for later messages."""
        self.left_standing = False
        """A private message was sent that nobody will clear away."""
        self._thinking = False
        self._lock = asyncio.Lock()
        """A late deferral can race the real answer."""

    @property
    def token(self) -> Token:
        return Token(self.interaction.followup, self._received, self.interaction.channel_id or 0)

    @property
    def message(self) -> int | None:
        """The message whose control was used."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def answered(self) -> bool:
        return self._lock.locked() or self._response.is_done()

    async def defer(self) -> None:
        """Acknowledge in time. A deferred command is private: its first followup inherits that."""
        async with self._lock:
            if not self._response.is_done():
                thinking = self.message is None
                await self._response.defer(ephemeral=thinking, thinking=thinking)
                self._thinking = thinking

    async def require_in_time(self) -> None:
        """Raise if Discord has told the person that this failed, as they may have sent it again.

        Our clock can be wrong, so Discord is the judge: it refuses a late acknowledgement.
        """
        age = discord.utils.utcnow() - self.interaction.created_at
        if age.total_seconds() >= _FIRST_ANSWER:
            await self.defer()

    async def say(self, reply: Payload | str, *, public: bool = False) -> int | None:
        """Send a new message, and return its id if Discord gives it."""
        payload = Payload(reply) if isinstance(reply, str) else reply
        self.left_standing |= not public
        async with self._lock:
            return await twice(
                lambda: self._uploads.or_text(self.guild, payload, lambda p: self._send(p, public))
            )

    async def _send(self, payload: Payload, public: bool) -> int | None:
        response = self._response
        if not response.is_done():
            try:
                if not payload.picture and not payload.files:
                    sent = await response.send_message(**payload.to_send(), ephemeral=not public)
                    return sent.message_id
                # An upload in a first answer can miss Discord's three seconds.
                await response.defer(ephemeral=not public, thinking=True)
                self._thinking = True
            except discord.HTTPException as error:
                # An earlier answer arrived although its call failed, so this one follows it.
                if code_of(error) != _ALREADY_ANSWERED:
                    raise
        if self._thinking:
            edited = await self.interaction.edit_original_response(**payload.to_edit())
            self._thinking = False
            return edited.id
        followup = self.interaction.followup
        message = await followup.send(**payload.to_send(), ephemeral=not public, wait=True)
        return int(message.id)

    async def update(self, payload: Payload) -> None:
        """Replace the message whose control was used."""
        async with self._lock:
            await self._uploads.or_text(self.guild, payload, self._replace)

    async def _replace(self, payload: Payload) -> None:
        if self._response.is_done():
            await self.interaction.edit_original_response(**payload.to_edit())
        else:
            await self._response.edit_message(**payload.to_edit())

    async def conclude(self, reply: Payload | str) -> None:
        """Answer in place of the private menu that was used, or else with a new private message."""
        if self.on_private_message:
            with suppress(*FAILURES):  # The menu may have been dismissed.
                await self.update(Payload(reply) if isinstance(reply, str) else reply)
                return
        await self.say(reply)

    async def ask(self, form: discord.ui.Modal) -> None:
        async with self._lock:
            if self._response.is_done():
                raise FormTooLate
            await self._response.send_modal(form)
            self.asked = True
