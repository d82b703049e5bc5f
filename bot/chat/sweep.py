"""Housekeeping, at each start and a few times a day: removed servers, and bans."""

import logging
from collections.abc import Callable

import discord

from bot.chat import bans
from bot.chat.publisher.alarm import Alarm
from bot.chat.services import Services, now
from data.people import moderation, servers
from data.store.sql import Transaction

log = logging.getLogger(__name__)

_EVERY = 6 * 3_600


def connected(client: discord.AutoShardedClient) -> bool:
    return client.is_ready() and not any(shard.is_closed() for shard in client.shards.values())


class Sweep:
    def __init__(
        self, client: discord.AutoShardedClient, services: Services, ours: Callable[[int], bool]
    ) -> None:
        self._client = client
        self._services = services
        self._ours = ours
        self._next = Alarm(self.start)

    def start(self) -> None:
        self._next.set(_EVERY)
        self._services.outbox.tasks.spawn(self._sweep())
        # A crash can fall between a ban and the last of the tables that it clears.
        self._services.outbox.tasks.spawn(bans.enforce_all(self._services))

    def stop(self) -> None:
        self._next.cancel()

    async def _sweep(self) -> None:
        # Discord lists a server that is in an outage, so only a removal makes one missing.
        if not connected(self._client):
            return
        store, dealer, at = self._services.store, self._services.dealer, now()
        changes, expired = {}, []
        for guild, removed_at in (await servers.removals(store.read)).items():
            if not self._ours(guild):
                continue
            present = self._client.get_guild(guild) is not None
            if present != (removed_at is None) and removed_at != servers.PURGING:
                changes[guild] = None if present else at
            elif removed_at is not None and at - removed_at >= servers.PURGE_AFTER:
                expired.append(guild)

        async def mark(tx: Transaction) -> None:
            await moderation.drop_expired_bans(tx, at)
            for guild, removed_at in changes.items():
                await servers.mark_removed(tx, guild, removed_at)

        await store.write(mark)
        for guild in expired:
            await dealer.purge(guild)
            log.info("Purged the data of server %d", guild)
