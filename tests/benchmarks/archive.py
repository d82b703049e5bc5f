"""A large database that passes the audit: a million hands and 10,000 wallets on one server.

20,000 ring hands go through the product's own recording, with their standings and transfers. They
are 2,000 dealt hands, seated ten times over with other people. SQL copies them to make up the
million, as practice hands, which count in no standings. Member 1 has played in every hand.
"""

import random
import time
from collections import Counter

from msgspec.structs import replace

from bot.dealer import watch
from bot.dealer.dealer import Dealer
from data.fair_play import backlog
from data.people import ledger, members
from data.results import hands
from data.store.opening import open_store
from engine.table.state import Person, Play
from tests.engine.dealt import dealt

PEOPLE, RING_HANDS, COPIES = 10_000, 20_000, 49
REGULAR = 1_000_001
"""The user id of member 1."""


async def build(path, guild):
    luck, now, nets = random.Random(0), time.time(), Counter()

    async def people(tx):
        for n in range(PEOPLE):
            await members.register(tx, guild, REGULAR + n, f"Player {n}", f"player{n}", now)

    async def ring_hands(tx):
        for number in range(1, RING_HANDS + 1):
            deal = dealt()[number % len(dealt())]
            seated = [1, *luck.sample(range(2, PEOPLE + 1), len(deal.people) - 1)]
            deal = replace(deal, number=number, people=tuple(Person(n, 0, "", "") for n in seated))
            await hands.record(tx, guild, 1, Play.RING, deal, now)
            for member, net, _ in hands.results(Play.RING, deal):
                nets[member] += net
        await members.issue(tx, guild, "stake", now, list(nets), 10**7, "grant")
        moves = [(member, -(10**7), "buy-in") for member in nets]
        moves += [(member, 10**7 + net, "cash-out") for member, net in nets.items()]
        await ledger.transfer(tx, guild, 1, "table", now, moves)

    async def copy(tx, shift):
        await tx.run(
            "INSERT INTO hands SELECT guild_id, number + ?1, 2, 'practice', ended_at, NULL, NULL,"
            " format, json_set(record, '$.number', number + ?1), channel_id FROM hands"
            " WHERE guild_id = ?2 AND number <= ?3",
            (shift, guild, RING_HANDS),
        )
        await tx.run(
            "INSERT INTO hand_players SELECT guild_id, member, hand + ?1, net, NULL"
            " FROM hand_players WHERE guild_id = ?2 AND hand <= ?3",
            (shift, guild, RING_HANDS),
        )

    async with open_store(path) as store:
        await store.write(people)
        await store.write(ring_hands)
        for n in range(1, COPIES + 1):
            await store.write(lambda tx, n=n: copy(tx, n * RING_HANDS))
        dealer = Dealer(store, time.time)
        while await backlog.servers_behind(store.read, [guild]):
            await watch.catch_up(dealer, guild)
