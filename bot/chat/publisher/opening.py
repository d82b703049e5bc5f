"""Opening DM channels, slowly: Discord has quarantined bots that opened 25 in a hurry."""

import logging
from collections.abc import Callable, Hashable
from contextlib import suppress

import discord

from bot.chat.publisher.causes import FAILURES, code_of, describe, lasting
from bot.chat.publisher.mailboxes import Mailboxes
from bot.chat.publisher.outbox import Outbox
from bot.chat.publisher.quarantine import Quarantine
from bot.chat.publisher.rotation import Rotation
from bot.chat.publisher.worker import Worker
from bot.dealer.dealer import Dealer
from data.people import members
from data.store.writer import StorageFailure

log = logging.getLogger(__name__)

_GAP = 6
"""Seconds between two openings, once the first few are used up."""

_TOO_FAST = 40003


class Opener:
    def __init__(
        self,
        dealer: Dealer,
        outbox: Outbox,
        mailboxes: Mailboxes,
        quarantine: Quarantine,
        at_once: int,
    ) -> None:
        self._dealer = dealer
        self._outbox = outbox
        self._mailboxes = mailboxes
        self._quarantine = quarantine
        self._at_once = at_once
        self._allowance, self._counted = float(at_once), 0.0
        self._queue = Rotation[tuple[int, int]]()
        self._then: dict[tuple[int, int], dict[Hashable, Callable[[], object]]] = {}
        self._worker = Worker(outbox, lambda: self._queue, self._open_next, self._failed)

    def ask(
        self, guild: int, user: int, why: Hashable = None, then: Callable[[], object] | None = None
    ) -> None:
        """Open it in its turn. Once that is settled, the newest `then` of each `why` is called."""
        if (guild, user) not in self._then:
            self._then[guild, user] = {}
            self._queue.add(guild, (guild, user))
        if then:
            self._then[guild, user][why] = then
        self._worker.wake()

    async def open_now(self, guild: int, user: int) -> None:
        """Open it if the pace allows that at once."""
        with suppress(*FAILURES):
            await self._open(guild, user)

    def stop(self) -> None:
        self._worker.stop()

    def _wait(self) -> float:
        now = self._dealer.now()
        earned = max(0, now - self._counted) / _GAP
        self._allowance, self._counted = min(self._at_once, self._allowance + earned), now
        return 0 if self._allowance > 0.999 else (1 - self._allowance) * _GAP

    async def _open_next(self) -> None:
        person = self._queue.peek()
        if wait := await self._open(*person):
            self._worker.rest(wait)
            return
        self._worker.mended()
        for then in self._then.pop(self._queue.pop()).values():
            then()

    async def _open(self, guild: int, user: int) -> float:
        """How long to wait if it is too soon. It raises only what is worth another try."""
        box, quarantine = await self._mailboxes.of(guild, user), self._quarantine
        needed = box.usable and (not box.channel or quarantine.on_record)
        if not needed or quarantine.holds:
            return 0
        if wait := self._wait():
            return wait
        self._allowance -= 1
        await self._outbox.spare_turn(guild, lambda: True)
        try:
            opened = (await self._outbox.client.create_dm(discord.Object(user))).id
        except FAILURES as error:
            if code_of(error) == _TOO_FAST:
                self._allowance = 0
            if code_of(error) == _TOO_FAST or not lasting(error):
                raise
            await quarantine.notice(error)
            return 0
        with suppress(StorageFailure):
            await self._dealer.store.write(
                lambda tx: members.set_dm_channel(tx, guild, user, opened)
            )
        # Looked up again, as a Join meanwhile makes us forget the mailbox.
        (await self._mailboxes.of(guild, user)).channel = opened
        await quarantine.lift()
        return 0

    def _failed(self, error: Exception) -> None:
        person = self._queue.pop()
        self._queue.add(person[0], person)  # To the back, in case the fault lies with this one.
        if self._worker.failures == 1:
            log.warning("Cannot open a DM: %s", describe(error))
