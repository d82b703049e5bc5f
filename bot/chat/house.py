"""The running parts that commands work with."""

from collections import Counter

import discord

from bot.chat.heavy import HeavyReads
from bot.chat.publisher.outbox import Outbox
from bot.chat.publisher.publisher import Publisher
from bot.dealer.dealer import Dealer
from data.store import Store
from engine.errors import Refusal

COMMANDS_A_MINUTE = 600


def now() -> float:
    return discord.utils.utcnow().timestamp()


class House:
    def __init__(
        self, client: discord.Client, store: Store, global_limit: int, contact: str
    ) -> None:
        self.store = store
        self.contact = contact
        """How to reach whoever runs the bot; may be empty."""
        self.outbox = Outbox(client, now, global_limit)
        self.dealer = Dealer(store, now)
        self.publisher = Publisher(self.dealer, self.outbox)
        self.dealer.listeners.append(self.publisher)
        self.dealer.watchers.append(self.publisher)
        self.heavy = HeavyReads()
        self.closed = False
        self._minute = 0
        self._commands = Counter[int]()

    def count_command(self, user: int) -> None:
        if (minute := int(now() // 60)) != self._minute:
            self._minute = minute
            self._commands.clear()
        self._commands[user] += 1
        if self._commands[user] > COMMANDS_A_MINUTE:
            raise Refusal(f"That is over {COMMANDS_A_MINUTE} commands in a minute. Wait a moment.")

    async def close(self) -> None:
        self.closed = True
        await self.dealer.close()
        await self.outbox.tasks.stop(grace=2)
        await self.dealer.tasks.drain()
        self.publisher.stop()
