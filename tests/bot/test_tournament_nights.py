"""Whole seeded tournaments, through the dealer and the database."""

import random
from collections import Counter

import pytest

from bot.dealer import watch
from data.fair_play import backlog, flags
from engine.hand.legal import legal
from engine.rules import Limit
from engine.table.commands import ChannelGone, Leave, Move, Pause, SitIn, SitOut, Void
from engine.tournament.news import KnockedOut, Moved, NoShows
from engine.tournament.structure import Speed
from tests.night import FIRST_USER, GUILD, night


def check_tables(game):
    seats = [seat for table in game.tables for seat in table.seats]
    stacks = game.entries + len(game.no_shows)
    assert sum(s.stack for s in seats) + game.forfeited == stacks * game.plan.stack
    assert len({seat.person.member for seat in seats}) == len(seats)
    tables = game.in_play
    for table in tables:
        assert len({seat.number for seat in table.seats}) == len(table.seats) <= game.plan.seats
    if game.to_deal:
        return
    idle = [len(table.seats) for table in tables if not table.live_deal]
    sizes = [len(table.seats) for table in tables]
    assert len(tables) == game.plan.tables_for(len(seats)) or not idle
    assert max(sizes) - min(sizes) <= 1 or max(sizes) not in idle


async def play_one_step(n, luck, waiting, seen, acted):
    game, roll = n.game, luck.random()
    seats = [seat for table in game.tables for seat in table.seats if not seat.leaving]
    again = [e.person.user for e in game.entrants if game.takes_entries and game.has_re_entry(e)]
    away = [seat for seat in seats if seat.away_since is not None]
    asked = [table for table in game.tables if n.actor(table.number)]
    if waiting and game.takes_entries and (roll < 0.3 or game.alive <= 3):
        seen["late"] += 1
        await n.enter(waiting.pop())
    elif again and roll < 0.1:
        seen["again"] += 1
        await n.enter(luck.choice(again))
    elif not waiting and luck.random() < 2 / (20 + 3 * len(game.entrants)):
        seen["restart"] += 1
        await n.restart(down=luck.choice([1, 4_000]))
        assert n.game.level == game.level
    elif 0.3 < roll < 0.33 and (seat := luck.choice(seats)).away_since is None:
        seen["away"] += 1
        await n.do(SitOut(seat.person.user))
    elif 0.33 < roll < 0.35 and away:
        await n.do(SitIn(luck.choice(away).person.user))
    elif 0.35 < roll < 0.353 and len(seats) > 5:
        await n.do(Leave(luck.choice(seats).person.user))
    elif 0.36 < roll < 0.37:
        table = luck.choice(game.in_play)
        await n.do(Pause(True))
        await n.do(ChannelGone(), table.number)
        await n.do(Pause(False))
    elif 0.37 < roll < 0.375 and asked:
        await n.do(Void(), luck.choice(asked).number)
    elif asked and roll < 0.97:
        table = luck.choice(asked)
        passive = Move.FOLD if legal(table.deal.hand).call else Move.CHECK
        n.now += 0.1
        acted.add(n.actor(table.number))
        await n.act(table.number, luck.choices([Move.ALL_IN, Move.CALL, passive], [3, 1, 3])[0])
    else:
        await n.tick()


@pytest.mark.parametrize(
    ("field", "seed", "options"),
    [
        (2, 1, {}),
        (3, 2, {"seats": 2}),
        (10, 3, {"limit": Limit.POT, "game": "hi-lo", "ante": True}),
        (11, 4, {"seats": 2, "limit": Limit.FIXED, "stack": "500"}),
        (37, 5, {"seats": 6, "game": "big-o", "breaks": True}),
        (200, 6, {"ante": True}),
    ],
)
async def test_a_whole_tournament(tmp_path, field, seed, options):
    luck, seen, acted = random.Random(seed), Counter(), set()
    async with night(tmp_path, seed) as n:
        early = max(2, field * 3 // 4)
        await n.start(early, present=False, re_entries=1, speed=Speed.TURBO, **options)
        waiting = list(range(FIRST_USER + early, FIRST_USER + field))
        await n.restart()
        while n.running:
            game = n.game
            check_tables(game)
            await play_one_step(n, luck, waiting, seen, acted)

        rows = await n.standings()
        absent = {person.user for notice in n.heard(NoShows) for person in notice.people}
        assert {await n.wallet(user) for user in absent} <= {10_000}
        users = sorted(set(range(FIRST_USER, FIRST_USER + field)) - absent)
        assert set(users) == acted and not waiting
        assert sorted(row.person.user for row in rows) == users
        assert all(row.place == 1 + sum(r.place < row.place for r in rows) for row in rows)
        assert sum(row.prize for row in rows) == 1_000 * (len(users) + seen["again"])
        paid = game.plan.structure.places_paid(len(users))
        assert not any(row.prize for row in rows if row.place > paid)
        paid = {e.person.user: 1_000 * e.entries for e in game.entrants}
        for row in rows:
            assert await n.wallet(row.person.user) == 10_000 - paid[row.person.user] + row.prize
        assert await n.store.read.value("SELECT count(*) FROM nights") == len(users)
        assert await n.store.read.rows("SELECT DISTINCT play FROM hands") == [("tournament",)]
        while await backlog.servers_behind(n.store.read, [GUILD]):
            await watch.catch_up(n.dealer, GUILD)
        assert await flags.still_open(n.store.read, GUILD) == []
        if field >= 37:
            assert all(seen[what] for what in ("late", "again", "restart", "away"))
            assert any(notice.people[1:] for notice in n.heard(KnockedOut)) and n.heard(Moved)
