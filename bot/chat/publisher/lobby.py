"""A tournament's one lobby message, and at the end its result."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.chat.messages import tournament
from bot.chat.messages.payload import Payload
from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.outbox import FAILURES, UNKNOWN_CHANNEL, Outbox, code_of, describe
from bot.chat.publisher.rooms import Rooms, backoff
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from data import tournaments
from data.store import StorageFailure
from data.tournaments import Record
from engine.errors import Refusal
from engine.tournament.state import Cancel

log = logging.getLogger(__name__)

_REPOST = (10008, 30046)
"""Deleted, or too old to edit again."""

# Seconds between edits. They share a channel's limit with the table that may be playing there.
_AFTER_NEWS = 2
_AFTER_HANDS = 20
_LOOK_EVERY = 60


class Lobby:
    def __init__(
        self, ref: TableRef, dealer: Dealer, outbox: Outbox, done: Callable[[], object]
    ) -> None:
        self.rooms = Rooms(ref, dealer, outbox)
        self._ref = ref
        self._dealer = dealer
        self._outbox = outbox
        self._done = done
        self._channel = 0
        self._drawn_at = 0.0
        self._shown: object = None
        self._gap: float | None = None
        """Set while there is something to draw: how long after the last drawing it is due."""
        self._busy = False
        self._failures = 0
        self._next = Alarm(self._start)
        self._look = Alarm(self._look_for_channel)

    def changed(self, *, news: bool) -> None:
        """`news` is anything but stacks."""
        if news or self._gap is None:
            self._gap = _AFTER_NEWS if news else _AFTER_HANDS
            if not self._failures:
                self._schedule()

    def unblock(self) -> None:
        """Permissions have changed."""
        self.rooms.unblock()
        if self._failures:
            self._schedule()

    def stop(self) -> None:
        self.rooms.stop()
        self._next.cancel()
        self._look.cancel()

    def _schedule(self) -> None:
        if self._busy or self._gap is None:
            return
        wait = min(self._gap, self._drawn_at + self._gap - self._dealer.now())
        if wait > 0 and self._dealer.games.find(self._ref):
            self._next.set(wait)
        else:
            self._start()

    def _start(self) -> None:
        self._next.cancel()
        self._busy, self._gap = True, None
        self._outbox.tasks.spawn(self._work())

    async def _work(self) -> None:
        try:
            await self._draw()
        except FAILURES as error:
            self._failed(error)
            return
        finally:
            self._busy = False
        self._failures = 0
        self._schedule()

    def _failed(self, error: Exception) -> None:
        self._gap = _AFTER_NEWS
        self._next.set(backoff(error, self._failures))
        if code_of(error) == UNKNOWN_CHANNEL and self._dealer.games.find(self._ref):
            self._dealer.tasks.spawn(self._dealer.submit(self._ref, Cancel()))
            return
        if not self._failures:
            log.warning("Cannot show a lobby in channel %d: %s", self._channel, describe(error))
        self._failures += 1

    async def _draw(self) -> None:
        ref, store = self._ref, self._dealer.store
        record = await tournaments.find(store.read, ref.guild, ref.game)
        if record is None or record.outcome:
            if record and not record.announced:
                await self._conclude(record)
            self._gap = None
            self.stop()
            self._done()
            return
        self._channel = record.channel
        self._look.set(_LOOK_EVERY)
        try:
            payload = tournament.lobby(ref.game, self._dealer.games.lobby(ref))
        except Refusal:
            return  # It is frozen, or it ended meanwhile and we are about to hear of that.
        shown = (payload.embed and payload.embed.to_dict(), payload.rows)
        if shown != self._shown:
            self._drawn_at = self._dealer.now()
            await self._show(record, payload)
            self._shown = shown

    async def _show(self, record: Record, payload: Payload) -> None:
        if record.lobby:
            try:
                await self._outbox.edit(record.channel, record.lobby, payload)
                return
            except discord.HTTPException as error:
                if error.code not in _REPOST:
                    raise
        message = await self._outbox.send(record.channel, payload, ("lobby", record))
        with suppress(StorageFailure):
            await self._dealer.store.write(
                lambda tx: tournaments.set_lobby(tx, record.guild, record.id, message)
            )
        if record.lobby:
            await self._outbox.discard(record.channel, record.lobby)

    async def _conclude(self, record: Record) -> None:
        """The result takes the lobby's place. It is marked as told only once it has been."""
        store = self._dealer.store
        rows = await tournaments.standings(store.read, record.guild, record.id)
        try:
            await self._outbox.send(record.channel, tournament.result(record, rows), self._ref)
        except FAILURES as error:
            if code_of(error) != UNKNOWN_CHANNEL:
                raise
        else:
            if record.lobby:
                await self._outbox.discard(record.channel, record.lobby)
        with suppress(StorageFailure):
            await store.write(lambda tx: tournaments.set_announced(tx, record.guild, record.id))

    def _look_for_channel(self) -> None:
        """Word of a deleted channel can be missed, or come while the disk refuses the refunds."""
        server = self._outbox.client.get_guild(self._ref.guild)
        if server and not server.unavailable and not server.get_channel(self._channel):
            self._shown = None
            self.changed(news=True)
        self._look.set(_LOOK_EVERY)
