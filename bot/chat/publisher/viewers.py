"""What one player has on their private screen at one table, and what they should have.

The panel that comes unasked holds nothing that an action can make untrue, so it costs a call a
street. Buttons and prices are for those who ask for them, and are checked at every change.
"""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat.messages import panel as layout
from bot.chat.messages.payload import Payload
from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.private import NO_TURN, Private, Turn
from bot.dealer.running import TableRef
from engine.table.views import HandView, PlayerView, PrivateView, TableView

LAST_EDIT = 13 * 60
"""At this age of its token, a message is left in a state that stays true for good."""


class Sight(NamedTuple):
    """A player's cards, and the table around them."""

    table: TableView
    hand: HandView
    cards: PrivateView
    on_turn: bool
    stopped: bool
    """Nobody can act, as the game is paused or frozen."""

    @property
    def turn(self) -> Turn:
        return self.hand.number, self.hand.turn

    @property
    def moment(self) -> Hashable:
        """Changes whenever anything new befalls this player."""
        cards = self.cards
        return cards.hand, cards.street, cards.price, cards.folded, cards.dequeued, self.on_turn


class Shown(NamedTuple):
    hand: int
    street: int
    payload: Payload
    """Without its picture, which changes only with the hand."""
    perishable: bool
    """The next action may call for another."""
    whole: bool
    """It holds their turn, as they may not see the table."""


def deciding(hand: HandView, player: PlayerView) -> bool:
    """Once the cards are face up on a board, the public message says all that a panel could."""
    return not (hand.over or player.folded or (hand.actor is None and hand.boards[0]))


@dataclass(slots=True)
class Viewer:
    ref: TableRef
    user: int
    alarm: Alarm = field(init=False)
    panel: Private | None = None
    shown: Shown | None = None
    """None while there is no panel, or we cannot be sure what it says."""
    menu: tuple[Private, Turn] | None = None
    """Of sizes, with the turn that it is good for."""
    remark: tuple[Private, float] | None = None
    """The latest passing word to them, with the age of its token at which it has been read."""
    litter: list[Private] = field(default_factory=list)
    """Still to be deleted."""
    below: int = 0
    """The message that the panel must come after."""
    renew: bool = False
    asked: int = 0
    """The hand in which they last asked for their cards."""
    queues: bool = False
    """They have queued an action at this table, and so keep the buttons for it."""
    whole: Turn = NO_TURN
    """The turn that they are to see whole."""
    said: tuple[Hashable, str] = None, ""
    """A word on their last press, with the moment for which it stays."""
    presses: int = 0
    busy: bool = False
    woken: bool = False
    failures: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """One call at a time, so that no older state lands last."""

    @property
    def perishable(self) -> bool:
        return bool(self.menu or (self.panel and (not self.shown or self.shown.perishable)))

    def drop_remark(self) -> None:
        if self.remark:
            self.litter.append(self.remark[0])
            self.remark = None

    def misplaced(self, channel: int) -> bool:
        """Whether the panel is in the table's channel, but too far up."""
        panel = self.panel
        return panel is not None and panel.token.channel == channel and panel.message < self.below

    def behind(self, hand: HandView, player: PlayerView) -> bool:
        shown = self.shown
        if shown is None or shown.hand != hand.number:
            return True
        # Somebody who is all-in has nothing left to decide, which saves a call a street.
        return bool(player.stack) and shown.street != hand.street

    def due(self, sight: Sight, channel: int, *, last: bool = False) -> Shown:
        """What a panel in that channel should say. After the `last` edit, nothing can mend it."""
        cards, ref = sight.cards, self.ref
        note = self.said[1] if self.said[0] == sight.moment else ""
        apart = channel != sight.table.channel
        follows = apart or self.whole[0] == cards.hand
        ending = layout.result(sight.hand, cards, self.user) if follows else ""
        note = ending or note or layout.news(sight.hand, cards, self.user)
        whole = sight.on_turn and (apart or self.whole == sight.turn)
        queueing = self.queues or self.asked == cards.hand or cards.queued is not None
        if last:
            payload = layout.last_panel(cards, apart=apart)
        elif whole and not sight.stopped:
            payload = layout.turn(ref, sight.table, cards, note)
        else:
            offer = queueing and not sight.on_turn and not sight.stopped
            payload = layout.panel(ref, cards, note, queueing=offer, apart=apart)
        live = not (last or cards.over or cards.folded)
        perishable = live and (follows or (queueing and cards.may_queue))
        return Shown(cards.hand, cards.street, payload, perishable, whole)
