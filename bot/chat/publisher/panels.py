"""Each player's private panel, which follows the board."""

import logging
from collections import OrderedDict
from dataclasses import dataclass

from bot.chat.messages.panel import panel
from bot.chat.messages.payload import Payload
from bot.chat.publisher.causes import FAILURES, describe, passing
from bot.chat.publisher.lane import Lane
from bot.chat.publisher.mailboxes import Mailboxes
from bot.chat.publisher.outbox import Outbox, twice
from bot.chat.publisher.voice import server_voice
from bot.chat.replies import Replies, Token
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from engine.table.views import PrivateView, TableView

log = logging.getLogger(__name__)

_AT_ONCE = 100
"""A thousand tables keep about 65 panels in flight if each takes a third of a second."""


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


class Panels:
    def __init__(self, dealer: Dealer, outbox: Outbox, mailboxes: Mailboxes) -> None:
        self._dealer = dealer
        self._outbox = outbox
        self._mailboxes = mailboxes
        self._lane = Lane(_AT_ONCE)
        self._viewers: OrderedDict[tuple[int, int], _Viewer] = OrderedDict()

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

    def token(self, channel: int, user: int) -> Token | None:
        """A way to tell the user something privately in that channel."""
        viewer = self._viewers.get((channel, user))
        return viewer.token if viewer and viewer.token.lives else None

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
        wanted = await self._mailboxes.wanted(ref.guild, replies.interaction.user.id)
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
            async with self._lane.place(ref.guild):
                with server_voice(ref.guild):
                    await self._catch_up(ref, channel, user, viewer)
        except FAILURES as error:
            log.debug("Could not show a panel: %s", describe(error))
        finally:
            viewer.busy = False

    async def _catch_up(self, ref: TableRef, channel: int, user: int, viewer: _Viewer) -> None:
        wanted = await self._mailboxes.wanted(ref.guild, user)
        while (view := self._dealer.games.live_cards(ref, user)) and not view.folded:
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
            sent = await self._send(ref, viewer, view, panel(ref, view, wanted, picture=True))
            if not sent and viewer.token is token:
                self._viewers.pop((channel, user), None)
                return

    async def _send(
        self, ref: TableRef, viewer: _Viewer, view: PrivateView, payload: Payload
    ) -> bool:
        """False if the viewer's token is dead."""
        token = viewer.token
        if not token.lives:
            return False

        async def call(payload: Payload) -> int:
            return (await token.hook.send(**payload.to_send(), ephemeral=True, wait=True)).id

        try:
            message = await self._outbox.uploads.or_text(ref.guild, payload, call)
        except FAILURES as error:
            if passing(error):
                raise
            return False
        viewer.panel = _Panel(token, message, view)
        return True


async def _edit(shown: _Panel, payload: Payload) -> bool:
    """False if the panel was dismissed, or its token is dead."""
    try:
        await twice(lambda: shown.token.hook.edit_message(shown.message, **payload.to_edit()))
    except FAILURES as error:
        if passing(error):
            raise
        return False
    return True


def _same(shown: PrivateView, now: PrivateView) -> bool:
    return (shown.hand, shown.street, shown.queued) == (now.hand, now.street, now.queued)
