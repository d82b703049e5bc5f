"""Discord bars a bot that it takes for a spammer from DMs. Going on would only confirm that."""

import logging
from contextlib import suppress

from bot.chat.publisher.causes import QUARANTINED, advice, code_of
from bot.dealer.dealer import Dealer
from data.store import facts
from data.store.writer import StorageFailure

log = logging.getLogger(__name__)

_REST = 86_400


class Quarantine:
    """DMs stop for a day or until a restart. It is on record until one can be opened again."""

    def __init__(self, dealer: Dealer) -> None:
        self.on_record = False
        self._dealer = dealer
        self._until = 0.0

    @property
    def holds(self) -> bool:
        return self._dealer.now() < self._until

    async def recover(self) -> None:
        since = await facts.get(self._dealer.store.read, facts.DMS_QUARANTINED)
        self.on_record = since is not None

    async def notice(self, error: Exception) -> None:
        if code_of(error) == QUARANTINED and not self.holds:
            log.warning("DMs are stopped for a day (code %d): %s", QUARANTINED, advice(error))
            self._until = self._dealer.now() + _REST
            await self._record(self._dealer.now())

    async def lift(self) -> None:
        if self.on_record and not self.holds:
            log.info("Discord lets the bot open DMs again")
            await self._record(None)

    async def _record(self, since: float | None) -> None:
        with suppress(StorageFailure):
            await self._dealer.store.write(lambda tx: facts.put(tx, facts.DMS_QUARANTINED, since))
            self.on_record = since is not None
