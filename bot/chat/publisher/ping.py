"""The message that calls a player who has not acted. A mention added by an edit calls nobody."""

import logging
from collections.abc import Callable, Hashable

from msgspec.structs import replace

from bot.chat.messages.payload import Payload
from bot.chat.messages.table import awaited
from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.causes import FAILURES, describe
from bot.chat.publisher.drawing import Drawing
from bot.chat.publisher.outbox import Outbox
from bot.words import text
from bot.words.table import your_turn
from engine.table.views import TableView

log = logging.getLogger(__name__)

_SHORTEST_DELAY, _LONGEST_DELAY = 7, 15
_GIVEN_UP = object()
"""In place of the moment to ping for, once that ping has failed."""


def moment_of(view: TableView) -> Hashable:
    """Changes whenever there is something that players must see before a clock may run."""
    hand = view.hand
    return (hand.number, hand.turn, hand.street, hand.over, bool(hand.undecided)) if hand else 0


class Ping:
    def __init__(
        self, guild: int, drawing: Drawing, outbox: Outbox, due: Callable[[], None]
    ) -> None:
        self._guild = guild
        self._drawing = drawing
        self._outbox = outbox
        self._due = due
        self._shown: Hashable = None
        self._wanted_for: Hashable = None
        self._alarm = Alarm(self._ring)

    def shown(self, view: TableView) -> None:
        if moment_of(view) != self._shown or not awaited(view):
            self._shown, self._wanted_for = moment_of(view), None
            self._alarm.cancel()
        if awaited(view) and self._wanted_for is None and not self._alarm.waiting:
            self._alarm.set(min(_LONGEST_DELAY, max(_SHORTEST_DELAY, view.options.clock / 3)))

    def stop(self) -> None:
        self._alarm.cancel()

    def is_off(self, view: TableView) -> bool:
        """Whether a ping is missing, or one is left from an earlier turn."""
        posted = self._drawing.posted
        wanted = self._wanted_for == moment_of(view) and bool(awaited(view))
        return posted is not None and wanted != (posted.ping is not None)

    async def mend(self, view: TableView) -> None:
        posted, ping = self._drawing.posted, None
        assert posted is not None
        if posted.ping:
            await self._outbox.discard(self._guild, view.channel, posted.ping)
        else:
            people = awaited(view)
            table = text.link(self._guild, view.channel, posted.message)
            words = your_turn(people, posted.hand, table)
            payload = Payload(words, notify=[person.user for person in people])
            try:
                ping = await self._outbox.post(self._guild, view.channel, payload)
            except FAILURES as error:
                log.warning("Could not ping in channel %d: %s", view.channel, describe(error))
                if self._wanted_for == moment_of(view):
                    self._wanted_for = _GIVEN_UP
        await self._drawing.remember(replace(posted, ping=ping))

    def _ring(self) -> None:
        self._wanted_for = self._shown
        self._due()
