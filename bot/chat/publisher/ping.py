"""The message that calls a player who has not acted. A mention added by an edit calls nobody.

A turn gets two, the second in place of the first: a call, and a last warning.
"""

import logging
from collections.abc import Callable, Hashable
from enum import IntEnum

from bot.chat.messages.payload import Payload
from bot.chat.messages.table import awaited
from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.burial import Burial
from bot.chat.publisher.causes import FAILURES, describe
from bot.chat.publisher.drawing import Drawing
from bot.chat.publisher.outbox import Outbox
from bot.words import pings as words
from bot.words import text
from engine.table.views import TableView

log = logging.getLogger(__name__)

# Seconds.
_SOONEST_CALL, _LATEST_CALL = 5, 15
_SHORTEST_WARNING, _LONGEST_WARNING = 10, 3_600
_LEAST_GAP = 5
"""A call that would come this near to the warning is left out."""


class _Stage(IntEnum):
    QUIET = 0
    CALL = 1
    WARNING = 2


def moment_of(view: TableView) -> Hashable:
    """Changes whenever there is something that players must see before a clock may run."""
    hand = view.hand
    return (hand.number, hand.turn, hand.street, hand.over, bool(hand.undecided)) if hand else 0


def _wait_of(view: TableView) -> Hashable:
    return moment_of(view) if awaited(view) else None


def _warning_time(view: TableView) -> float | None:
    """None for a vote, in which silence loses nothing."""
    if view.deadline is None or view.hand is None or view.hand.actor is None:
        return None
    notice = min(_LONGEST_WARNING, max(_SHORTEST_WARNING, view.options.clock / 6))
    return view.deadline + view.bank - notice


class Ping:
    def __init__(
        self, guild: int, drawing: Drawing, burial: Burial, outbox: Outbox, due: Callable[[], None]
    ) -> None:
        self._guild = guild
        self._drawing = drawing
        self._burial = burial
        self._outbox = outbox
        self._due = due
        self._wait: Hashable = None
        """What the drawn table is waiting for."""
        self._wanted = self._sent = _Stage.QUIET
        self._reprieved = False
        self._call = Alarm(lambda: self._ring(_Stage.CALL))
        self._warning = Alarm(lambda: self._ring(_Stage.WARNING))

    def shown(self, view: TableView) -> None:
        now, wait, warning = self._outbox.now(), _wait_of(view), _warning_time(view)
        fresh = wait != self._wait
        if fresh:
            self._call.cancel()
            if wait is None or warning is None:
                self._warning.cancel()
            self._wait, self._reprieved = wait, False
            self._wanted = self._sent = _Stage.QUIET
        if wait is None or view.deadline is None:
            return
        if warning is not None:
            if self._wanted is _Stage.WARNING and warning > now + _LEAST_GAP:
                self._reprieve()
            self._warning.set(max(warning - now, _SOONEST_CALL if fresh else 0))
        delay = min(_LATEST_CALL, max(_SOONEST_CALL, (view.deadline - now) / 3))
        if fresh and (warning is None or now + delay + _LEAST_GAP <= warning):
            self._call.set(delay)

    def stop(self) -> None:
        self._call.cancel()
        self._warning.cancel()

    def is_off(self, view: TableView) -> bool:
        return self._is_stale(view) or self._is_due(view)

    async def mend(self, view: TableView) -> bool:
        """False if the table itself may be gone or refused, which drawing it will tell."""
        posted = self._drawing.posted
        assert posted is not None
        if posted.ping:
            await self._outbox.discard(self._guild, view.channel, posted.ping)
            await self._drawing.remember(ping=None)
            return True
        stage = self._sent = self._wanted
        there = await self._burial.look(posted)
        if (payload := self._payload(view, stage, posted.message)) is None:
            return there
        try:
            ping = await self._outbox.post(self._guild, view.channel, payload)
        except FAILURES as error:
            log.warning("Could not ping in channel %d: %s", view.channel, describe(error))
            return False
        self._burial.know(ping)
        await self._drawing.remember(ping=ping)
        return there

    def _reprieve(self) -> None:
        """An outage has given time back, so the warning comes again. But only once."""
        if not self._reprieved:
            self._reprieved = True
            self._wanted = self._sent = _Stage.QUIET

    def _is_stale(self, view: TableView) -> bool:
        posted = self._drawing.posted
        if posted is None or posted.ping is None:
            return False
        # A ping above the table links to the message that it had before.
        return _wait_of(view) != self._wait or not self._sent or posted.ping < posted.message

    def _is_due(self, view: TableView) -> bool:
        return self._wanted > self._sent and _wait_of(view) == self._wait

    def _payload(self, view: TableView, stage: _Stage, table: int) -> Payload | None:
        """None if no time is left to speak of, as when the clock has been stopped."""
        hand, people = view.hand, awaited(view)
        assert hand is not None and view.deadline is not None
        ends = view.deadline + (view.bank if stage is _Stage.WARNING else 0)
        if (left := ends - self._outbox.now()) < 1:
            return None
        call = people, text.link(self._guild, view.channel, table), left, ends
        if hand.legal is None:
            content = words.vote(*call)
        elif stage is _Stage.WARNING:
            content = words.last_warning(*call, folds=bool(hand.legal.call))
        else:
            content = words.your_turn(*call, bank=bool(view.bank))
        return Payload(content, notify=[person.user for person in people])

    def _ring(self, stage: _Stage) -> None:
        self._wanted = max(self._wanted, stage)
        self._due()
