"""Hole cards by DM."""

import logging
from contextlib import suppress

import discord

from bot.chat.messages.panel import DMS_CLOSED, direct_message
from bot.chat.messages.payload import Payload
from bot.chat.publisher.lane import Lane
from bot.chat.publisher.mailboxes import Mailboxes
from bot.chat.publisher.outbox import FAILURES, UNKNOWN_CHANNEL, Outbox, code_of, describe, twice
from bot.chat.publisher.panels import Panels
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from data import members
from engine.views import HandView, PrivateView

log = logging.getLogger(__name__)

_OPENING_TOO_FAST = 40003
_SENT_AT_ONCE, _OPENED_AT_ONCE = 50, 25


class DirectMessages:
    def __init__(
        self, dealer: Dealer, outbox: Outbox, mailboxes: Mailboxes, panels: Panels
    ) -> None:
        self._dealer = dealer
        self._outbox = outbox
        self._mailboxes = mailboxes
        self._panels = panels
        self._sending = Lane(_SENT_AT_ONCE)
        # Apart, as Discord limits it by itself, and a wait for newcomers must not stop all DMs.
        self._opening = Lane(_OPENED_AT_ONCE)

    def send(self, ref: TableRef, channel: int, hand: HandView) -> None:
        for player in hand.players:
            if player.person.user:
                self._outbox.tasks.spawn(self._send(ref, channel, hand, player.person.user))

    async def _send(self, ref: TableRef, channel: int, hand: HandView, user: int) -> None:
        def cards() -> PrivateView | None:
            view = self._dealer.games.live_cards(ref, user)
            return view if view and view.hand == hand.number else None

        def in_play() -> bool:
            return cards() is not None

        async def deliver() -> None:
            if box.channel is None:
                async with self._opening:
                    if not box.channel and in_play() and await self._outbox.spare_turn(in_play):
                        box.channel = await self._open(ref.guild, user)
            if mailbox := box.channel:
                async with self._sending:
                    if (view := cards()) and await self._outbox.spare_turn(in_play):
                        words = direct_message(hand, view, channel, self._place(ref.guild, channel))
                        await self._outbox.send_now(mailbox, words, (ref, hand.number, user))

        box = await self._mailboxes.of(ref.guild, user)
        if not box.wanted or box.closed:
            return
        try:
            await twice(deliver)
        except FAILURES as error:
            log.debug("Could not send a DM: %s", describe(error))
            code = code_of(error)
            refused = isinstance(error, discord.Forbidden) or code in (50007, 50278)
            if code == UNKNOWN_CHANNEL:
                box.channel = None
            elif refused and code != _OPENING_TOO_FAST and not box.closed:
                box.closed = True
                await self._tell_closed(channel, user)

    async def _open(self, guild: int, user: int) -> int:
        opened = (await self._outbox.client.create_dm(discord.Object(user))).id
        self._outbox.tasks.spawn(
            self._dealer.store.write(lambda tx: members.set_dm_channel(tx, guild, user, opened))
        )
        return opened

    def _place(self, guild: int, channel: int) -> str:
        server = self._outbox.client.get_guild(guild)
        room = server.get_channel_or_thread(channel) if server else None
        return f"{room.name}, {server.name}" if server and room else ""

    async def _tell_closed(self, channel: int, user: int) -> None:
        if token := self._panels.token(channel, user):
            with suppress(*FAILURES):
                await token.hook.send(DMS_CLOSED, ephemeral=True)
                return
        await self._outbox.announce(channel, Payload(f"<@{user}> {DMS_CLOSED}", notify=[user]))
