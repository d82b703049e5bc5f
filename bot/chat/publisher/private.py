"""Hole cards on their way to their owners: DMs, and panels that follow the board."""

import asyncio
import logging
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.messages.panel import DMS_CLOSED, direct_message, panel
from bot.chat.messages.payload import Payload
from bot.chat.publisher.outbox import (
    FAILURES,
    UNKNOWN_CHANNEL,
    Outbox,
    code_of,
    describe,
    passing,
    twice,
)
from bot.chat.replies import Replies, Token
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from data import members
from engine.errors import Refusal
from engine.views import HandView, PrivateView, TableView

log = logging.getLogger(__name__)

_OPENING_TOO_FAST = 40003


@dataclass(slots=True)
class _Panel:
    token: Token
    message: int
    view: PrivateView


@dataclass(slots=True)
class _Viewer:
    """Somebody at a channel whose latest interaction's token still lives."""

    token: Token
    panel: _Panel | None = None
    busy: bool = False


@dataclass(slots=True)
class _Mailbox:
    wanted: bool
    channel: int | None
    closed: bool = False


class PrivateCards:
    def __init__(self, dealer: Dealer, outbox: Outbox) -> None:
        self._dealer = dealer
        self._outbox = outbox
        self._turnstile = asyncio.Lock()
        self._viewers: OrderedDict[tuple[int, int], _Viewer] = OrderedDict()
        self._mailboxes: dict[tuple[int, int], _Mailbox] = {}

    def note(self, replies: Replies) -> _Viewer:
        """Keep the token of an interaction that has had its answer."""
        interaction, token = replies.interaction, replies.token
        key = (interaction.channel_id or 0, interaction.user.id)
        viewer = self._viewers.pop(key, None) or _Viewer(token)
        viewer.token = token
        while self._viewers and not next(iter(self._viewers.values())).token.lives:
            self._viewers.popitem(last=False)
        self._viewers[key] = viewer
        return viewer

    def forget(self, guild: int, user: int) -> None:
        """Drop what we know of the user's DMs, so that closed ones get another try."""
        self._mailboxes.pop((guild, user), None)

    async def wants_dms(self, guild: int, user: int) -> bool:
        return (await self._mailbox(guild, user)).wanted

    async def answer(
        self,
        replies: Replies,
        ref: TableRef,
        view: PrivateView,
        note: str = "",
        *,
        in_place: bool = False,
    ) -> None:
        """Answer with the user's panel, which from now on is the one that follows the board."""
        wanted = await self.wants_dms(ref.guild, replies.interaction.user.id)
        payload = panel(ref, view, wanted, picture=not in_place, note=note)
        if in_place:
            await replies.update(payload)
            following = self.note(replies).panel
            if following and following.message == replies.message:
                following.view = view
        elif message := await replies.say(payload):
            self.note(replies).panel = _Panel(replies.token, message, view)

    def follow(self, ref: TableRef, table: TableView) -> None:
        """Give each player a panel for this hand, and keep it up with the board."""
        hand = table.hand
        # Once the cards are face up, the public message says all that a panel could.
        if hand is None or hand.over or (hand.actor is None and hand.boards[0]):
            return
        for player in hand.players:
            viewer = self._viewers.get((table.channel, player.person.user))
            if viewer is None or viewer.busy or player.folded:
                continue
            seen = viewer.panel and viewer.panel.view
            # Somebody who is all-in has nothing left to decide, which saves a call a street.
            behind = seen and player.stack and seen.street != hand.street
            if not seen or seen.hand != hand.number or seen.queued or behind:
                viewer.busy = True
                self._outbox.tasks.spawn(
                    self._follow(ref, table.channel, player.person.user, viewer)
                )

    async def _follow(self, ref: TableRef, channel: int, user: int, viewer: _Viewer) -> None:
        try:
            await self._give_way()
            wanted = await self.wants_dms(ref.guild, user)
            while (view := self._current(ref, user)) and not view.folded:
                old = viewer.panel
                if old and _same(old.view, view):
                    return
                if old and old.view.hand == view.hand and old.token.lives:
                    if await _edit(old, panel(ref, view, wanted, picture=False)):
                        old.view = view
                    elif viewer.panel is old:
                        viewer.panel = None
                    continue
                token = viewer.token
                sent = await _send(viewer, view, panel(ref, view, wanted, picture=True))
                if not sent and viewer.token is token:
                    self._viewers.pop((channel, user), None)
                    return
        except FAILURES as error:
            log.debug("Could not show a panel: %s", describe(error))
        finally:
            viewer.busy = False

    async def _give_way(self) -> None:
        """Let panels and DMs start one at a time, so that a deal's dozen delay no press."""
        async with self._turnstile:
            await asyncio.sleep(0)

    def _current(self, ref: TableRef, user: int) -> PrivateView | None:
        try:
            view = self._dealer.games.private_view(ref, user)
        except Refusal:
            return None
        return view if view and not view.over else None

    def send_dms(self, ref: TableRef, channel: int, hand: HandView) -> None:
        for player in hand.players:
            if player.person.user:
                self._outbox.tasks.spawn(self._send_dm(ref, channel, hand, player.person.user))

    async def _send_dm(self, ref: TableRef, channel: int, hand: HandView, user: int) -> None:
        def in_play() -> bool:
            now = self._current(ref, user)
            return now is not None and now.hand == hand.number

        view, box = self._current(ref, user), await self._mailbox(ref.guild, user)
        if view is None or view.hand != hand.number or not box.wanted or box.closed:
            return
        await self._give_way()
        payload = direct_message(hand, view, channel, self._place(ref.guild, channel))

        async def deliver() -> None:
            if box.channel is None and await self._outbox.spare_turn(in_play):
                opened = (await self._outbox.client.create_dm(discord.Object(user))).id
                box.channel = opened
                self._outbox.tasks.spawn(
                    self._dealer.store.write(
                        lambda tx: members.set_dm_channel(tx, ref.guild, user, opened)
                    )
                )
            if (mailbox := box.channel) and await self._outbox.spare_turn(in_play):
                await self._outbox.send_now(mailbox, payload, (ref, hand.number, user))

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

    def _place(self, guild: int, channel: int) -> str:
        server = self._outbox.client.get_guild(guild)
        room = server.get_channel_or_thread(channel) if server else None
        return f"{room.name}, {server.name}" if server and room else ""

    async def _tell_closed(self, channel: int, user: int) -> None:
        if (viewer := self._viewers.get((channel, user))) and viewer.token.lives:
            with suppress(*FAILURES):
                await viewer.token.hook.send(DMS_CLOSED, ephemeral=True)
                return
        await self._outbox.announce(channel, Payload(f"<@{user}> {DMS_CLOSED}", notify=[user]))

    async def _mailbox(self, guild: int, user: int) -> _Mailbox:
        if box := self._mailboxes.get((guild, user)):
            return box
        member = await members.find(self._dealer.store.read, guild, user)
        box = _Mailbox(member.wants_dms, member.dm_channel) if member else _Mailbox(True, None)
        return self._mailboxes.setdefault((guild, user), box)


async def _edit(shown: _Panel, payload: Payload) -> bool:
    """False if the panel was dismissed, or its token is dead."""
    try:
        await twice(lambda: shown.token.hook.edit_message(shown.message, **payload.to_edit()))
    except FAILURES as error:
        if passing(error):
            raise
        return False
    return True


async def _send(viewer: _Viewer, view: PrivateView, payload: Payload) -> bool:
    """False if the viewer's token is dead."""
    token = viewer.token
    if not token.lives:
        return False
    try:
        sent = await token.hook.send(**payload.to_send(), ephemeral=True, wait=True)
    except FAILURES as error:
        if passing(error):
            raise
        return False
    viewer.panel = _Panel(token, sent.id, view)
    return True


def _same(shown: PrivateView, now: PrivateView) -> bool:
    return (shown.hand, shown.street, shown.queued) == (now.hand, now.street, now.queued)
