"""Stopping a table's clock while its players cannot see whose turn it is."""

from collections.abc import Hashable

from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.ping import moment_of
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from engine.table.views import TableView


class Hold:
    def __init__(self, ref: TableRef, dealer: Dealer, patience: float) -> None:
        self.shown: Hashable = None
        """The moment that the players see. None until something is drawn."""
        self._ref = ref
        self._dealer = dealer
        self._patience = patience
        self._slow = Alarm(self.now)

    def now(self) -> None:
        self._dealer.hold(self._ref)

    def expect(self, newest: TableView) -> None:
        """Hold the clock unless this is drawn soon."""
        if moment_of(newest) != self.shown and not self._slow.waiting and not newest.over:
            self._slow.set(self._patience)

    def drawn(self, view: TableView, newest: TableView) -> None:
        self._slow.cancel()
        self.shown = moment_of(view)
        if self.shown == moment_of(newest):
            self._dealer.release(self._ref)
        else:
            self.expect(newest)

    def stop(self) -> None:
        self._slow.cancel()
