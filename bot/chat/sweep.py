"""Running the house's sweep at each start and a few times a day."""

from collections.abc import Callable

import discord

from bot.chat.publisher.alarm import Alarm
from bot.chat.services import Services
from bot.house import bans
from bot.house.sweep import sweep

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
        self._services.outbox.tasks.spawn(bans.enforce_all(self._services.house))

    def stop(self) -> None:
        self._next.cancel()

    async def _sweep(self) -> None:
        # Discord lists a server that is in an outage, so only a removal makes one missing.
        if connected(self._client):
            await sweep(self._services.house, self._ours, self._present)

    def _present(self, guild: int) -> bool:
        return self._client.get_guild(guild) is not None
