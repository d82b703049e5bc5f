import csv
import datetime
import io
import json
import random

import pytest
from msgspec.structs import replace

from bot.dealer import archive
from data.audit import checks, recount
from data.people import ledger, members, servers
from data.privacy import erasure, personal_data
from data.results import (
    exports,
    hands,
    leaderboards,
    league,
    periods,
    player_stats,
    seasons,
    standings,
    strikes,
)
from data.results.leaderboards import Leaderboard, Metric, Own
from data.store.opening import open_store
from data.store.sql import snapshot
from engine.rules import GAMES
from engine.table.state import Play
from tests.data.results import GUILD, enrol, faults, finished, record, steal
from tests.engine.hands import deal, play, play_out, shuffled, stacked
from tests.refusals import refused


@pytest.fixture
async def store(tmp_path):
    async with open_store(tmp_path / "omaha.db") as store:
        await enrol(store, 30)
        yield store


async def listed(store, metric=Metric.NET, period=0, variant=0, page=1):
    lines = (
        await leaderboards.page(store.read, Leaderboard(GUILD, metric, period, variant), page)
    ).lines
    return [(line.rank, line.person.member, line.score) for line in lines]


async def start(store, best_nights=None):
    return await store.write(lambda tx: seasons.start(tx, GUILD, "", best_nights, 0))


async def end(store):
    return await store.write(lambda tx: seasons.end(tx, GUILD, 1))


async def strike(store, season, member, struck=True):
    async def work(tx):
        await (strikes.strike if struck else strikes.undo)(tx, GUILD, member, season)

    await store.write(work)


async def delete(store, member):
    async def work(tx):
        await erasure.erase(tx, GUILD, await members.find(tx, GUILD, member))

    await store.write(work)


async def set_zone(store, zone):
    settings = servers.ServerSettings(time_zone=zone)
    await store.write(lambda tx: servers.save_settings(tx, GUILD, settings))


async def night(store, game, *finishers):
    places = [(member, place) for place, member in enumerate(finishers, 1)]
    await store.write(lambda tx: league.record(tx, GUILD, game, 0, places))


async def podium(store, season, metric=Metric.NET):
    lines = (await seasons.podium(store.read, GUILD, season))[metric]
    return [(line.rank, line.person.name_in_files) for line in lines]


async def exported(store, user):
    pieces = personal_data.as_json(
        store.read, GUILD, user, await members.find(store.read, GUILD, user), 0
    )
    return json.loads(b"".join([piece async for piece in pieces]))["standings"]


async def test_ties_share_a_rank_across_pages(store):
    await record(store, steal(13, 30, 300), *(steal(n, 30) for n in range(1, 13)))
    assert await listed(store) == [(1, 13, 300), *((2, n, 100) for n in range(1, 10))]
    assert await listed(store, page=2) == [
        (2, 10, 100),
        (2, 11, 100),
        (2, 12, 100),
        (14, 30, -1500),
    ]
    assert await listed(store, page=3) == await listed(store)
    leaderboard = Leaderboard(GUILD, Metric.NET, 0)
    assert await leaderboards.own(store.read, leaderboard, 30) == Own(13, 14, -1500)
    for member, page in (9, 1), (10, 2):
        own = await leaderboards.own(store.read, leaderboard, member)
        assert (own.rank, await leaderboards.page_of(store.read, leaderboard, member, own)) == (
            2,
            page,
        )


async def test_a_rate_needs_enough_hands(store):
    await record(store, *(steal(1, 2) for _ in range(standings.LEAST_HANDS - 1)))
    assert await listed(store, Metric.RATE) == []
    assert await leaderboards.own(store.read, Leaderboard(GUILD, Metric.RATE, 0), 1) == Own(99)
    await record(store, steal(2, 1))
    assert await listed(store, Metric.RATE) == [(1, 1, 980), (2, 2, -980)]
    assert await faults(store) == []


async def test_only_ring_hands_that_were_paid_count(store):
    await record(store, steal(1, 2), play=Play.PRACTICE)
    await record(store, steal(1, 2), play=Play.TOURNAMENT)
    await record(store, finished(deal([1000] * 2), (1, 2), voided=True))
    assert await listed(store) == []
    await record(store, steal(2, 1, game="hi-lo"))
    assert (await player_stats.read(store.read, GUILD, 1)).lines()[0].tolist() == [-100]
    for game, count in ("hi", 0), ("hi-lo", 2):
        assert len(await listed(store, variant=GAMES[game].id)) == count
    assert await faults(store) == []


async def test_weeks_and_months_turn_in_the_servers_zone(store):
    sunday_night = datetime.datetime(2027, 1, 31, 23, tzinfo=datetime.UTC).timestamp()
    await record(store, steal(1, 2), now=sunday_night)
    await set_zone(store, "Asia/Tokyo")
    await record(store, steal(3, 4), now=sunday_night)
    for period, winner in (2027_01_25, 1), (2027_01, 1), (2027_02_01, 3), (2027_02, 3):
        assert await listed(store, period=period) == [(1, winner, 100), (2, winner + 1, -100)]
    assert periods.week(datetime.date(2027, 1, 3)) == 2026_12_28
    assert await faults(store) == []


async def test_the_best_hand_is_a_shown_one(store):
    deck = stacked(["As Ks 2d 3d", "9h 9d 9c 4d"], "Qs Js Ts 2c 3c")
    royal = finished(play(deal([1000] * 2, deck=deck), "c c / 100 f /"), (1, 2))
    early = finished(play(deal([1000] * 2, deck=deck), "f /"), (1, 2))
    await record(store, royal, early)
    await store.write(lambda tx: hands.record_show(tx, GUILD, replace(early, winner_shows=True)))
    assert (await player_stats.read(store.read, GUILD, 1)).best_number == 0
    await store.write(lambda tx: hands.record_show(tx, GUILD, replace(royal, winner_shows=True)))
    stats = await player_stats.read(store.read, GUILD, 1)
    best = await archive.shown_hand(store.read, GUILD, stats.best_number, 1)
    assert (best.value, stats.best_number, stats.totals.hands) == (7462, royal.number, 2)
    assert (await player_stats.read(store.read, GUILD, 2)).best_number == 0
    assert await faults(store) == []


async def test_a_strike_lasts_the_season_and_can_be_undone(store):
    await start(store)
    await record(store, steal(1, 2))
    await night(store, 1, 1, 2)
    await strike(store, 1, 1)
    with refused("already struck"):
        await strike(store, 1, 1)
    await record(store, steal(1, 2))
    await night(store, 2, 1, 2)
    assert await listed(store, period=1) == [(1, 2, -200)]
    assert await listed(store, Metric.LEAGUE, 1) == [(1, 2, 200)]
    assert (await listed(store))[0] == (1, 1, 200)
    await end(store)
    assert await podium(store, 1) == [(1, "Player 2")]
    await strike(store, 1, 1, struck=False)
    assert await podium(store, 1) == [(1, "Player 1"), (2, "Player 2")]
    assert await listed(store, Metric.LEAGUE, 1) == [(1, 1, 282), (2, 2, 200)]
    assert await faults(store) == []


async def test_a_podium_holds_ties_and_outlives_a_deletion(store):
    await start(store)
    await record(store, steal(1, 9, 300), steal(2, 9, 200), steal(3, 9), steal(4, 9))
    await end(store)
    await delete(store, 1)
    await record(store, steal(1, 9))  # The hand that they were leaving.
    expected = [(1, "Deleted player"), (2, "Player 2"), (3, "Player 3"), (3, "Player 4")]
    assert await podium(store, 1) == expected
    assert await listed(store) == [(1, 2, 200), (2, 3, 100), (2, 4, 100), (4, 9, -800)]
    assert await faults(store) == []


async def test_the_league_counts_the_best_nights_of_each_season(store):
    assert [league.points(*f) for f in [(1, 2), (1, 10), (10, 10), (1, 200)]] == [
        141,
        316,
        100,
        1414,
    ]
    await start(store, best_nights=2)
    await night(store, 1, 1, 2, 3, 4)
    await night(store, 2, 2, 1)
    await night(store, 3, 1, 2)
    assert await listed(store, Metric.LEAGUE, 1) == [
        (1, 1, 341),
        (2, 2, 282),
        (3, 3, 115),
        (4, 4, 100),
    ]
    await end(store)
    assert (await start(store)).best_nights == 2
    await night(store, 4, 4, 1)
    assert await listed(store, Metric.LEAGUE, 2) == [(1, 4, 141), (2, 1, 100)]
    assert await podium(store, 1, Metric.LEAGUE) == [(n, f"Player {n}") for n in (1, 2, 3)]
    about = await exported(store, 1)
    assert [n["place"] for n in about["tournaments"]] == [1, 2, 1, 2]


async def test_the_recount_agrees_through_every_kind_of_change(store):
    rng, now = random.Random(4), 1.8e9
    for step in range(12):
        await (end(store) if step % 2 else start(store, 2))
        await set_zone(store, rng.choice(["UTC", "Pacific/Kiritimati", "America/Adak"]))
        for _ in range(12):
            now += rng.uniform(0, 80_000)
            stacks = [rng.randint(100, 4000) for _ in range(rng.randint(2, 5))]
            hand = play_out(deal(stacks, game=rng.choice([*GAMES]), deck=shuffled(rng)), rng)
            await record(store, finished(hand, rng.sample(range(1, 14), len(stacks))), now=now)
        await night(store, step, *rng.sample(range(1, 14), 5))
        await strike(store, rng.randint(1, step // 2 + 1), step + 1)
        if step % 4 == 0:
            await delete(store, 13 - step)
    assert await faults(store) == []
    stats = await player_stats.read(store.read, GUILD, 2)
    net, adjusted = stats.lines()
    assert (len(net), net[-1]) == (stats.totals.hands, stats.totals.net)
    assert adjusted is not None
    about = await exported(store, 2)
    assert sum(result["net"] for result in about["results"]) == stats.totals.net


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE standings SET scoops = 1 WHERE member = 2 AND period > 999999",
        "DELETE FROM standings WHERE member = 1 AND game != 0",
        "UPDATE standings SET rate = 7",
        "UPDATE hand_players SET luck = 5",
        "UPDATE hands SET record = '{'",
        "UPDATE hands SET ended_at = ended_at + 200000",
        "DELETE FROM hands",
        "INSERT INTO strikes VALUES (1, 1, 1)",
        "INSERT INTO strikes VALUES (1, 1, 0)",
        "DELETE FROM podiums WHERE rank = 1",
        "UPDATE league SET points = 1",
        "UPDATE nights SET place = 2",
        "UPDATE podiums SET score = 1",
    ],
)
async def test_the_recount_finds_damage(store, damage):
    await start(store)
    await record(store, steal(1, 2))
    await night(store, 1, 1, 2)
    await end(store)
    await store.write(lambda tx: tx.run(damage))
    assert await faults(store)


async def test_a_reset_charges_a_prize_pool_to_the_new_stack(store):
    async def enter(tx):
        await tx.run("INSERT INTO games VALUES (1, 7, 1, 1, 0, '')")
        await tx.run("INSERT INTO holdings VALUES (1, 7, 1, 4000)")
        await tx.run(
            "INSERT INTO tournaments (guild_id, game_id, name, channel_id) VALUES (1, 7, 'Cup', 5)"
        )
        await ledger.transfer(tx, GUILD, 7, "entry", 0, [(1, -4000, "tournament entry")])

    await store.write(enter)
    with refused("4,000 chips in tournament buy-ins"):
        await store.write(lambda tx: ledger.reset_wallets(tx, GUILD, 3000, "reset", 0))
    assert await store.write(lambda tx: ledger.reset_wallets(tx, GUILD, 5000, "reset", 0)) == []
    assert [await ledger.wallet(store.read, GUILD, n) for n in (1, 2)] == [1000, 5000]


def cells(sheet):
    return list(csv.reader(io.StringIO(sheet.csv.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('Zoë, "Z"', 'Zoë, "Z"'),
        ("=1+1", "'=1+1"),
        ("\t @SUM(A1)", "'@SUM(A1)"),
        ("＝1", "'＝1"),
        ("-2", "'-2"),
        ("007", "'007"),
        ("a;=1\r\n+2", "a;'=1 +2"),
    ],
)
async def test_names_stay_text_in_a_spreadsheet(store, name, cell):
    await store.write(lambda tx: tx.run("UPDATE members SET name = ?", (name,)))
    sheet = await exports.sheet(exports.ledger(store.read, GUILD, "Asia/Tokyo", 0))
    assert sheet.csv.startswith(b"\xef\xbb\xbfEntry,Time (Asia/Tokyo),")
    assert cells(sheet)[1][:7] == [
        "1",
        "1970-01-01 09:00:00",
        "1",
        cell,
        "player1",
        "<@1>",
        "10000",
    ]


async def test_files_continue_where_the_last_stopped(store, monkeypatch):
    await record(store, *(steal(n, 30, 100 if n % 3 else 200) for n in range(1, 30)))
    monkeypatch.setattr(exports, "_BATCH", 4)
    for rows in (
        lambda skip: exports.ledger(store.read, GUILD, "UTC", skip),
        lambda skip: exports.table_standings(store.read, Leaderboard(GUILD, Metric.NET, 0), skip),
    ):
        monkeypatch.setattr(exports, "FILE_BYTES", 10**6)
        whole, parts, more = cells(await exports.sheet(rows(0))), [], True
        monkeypatch.setattr(exports, "FILE_BYTES", 500)
        while more:
            sheet = await exports.sheet(rows(len(parts)))
            assert len(sheet.csv) < 600
            parts, more = parts + cells(sheet)[1:], sheet.more
        assert parts == whole[1:] and len(parts) == 30


async def test_the_audit_takes_any_game_but_a_tournament_for_a_ring_game(store):
    async def faults_of_books():
        async with snapshot(store.path) as db:
            return await checks.audit(db), await checks.unbalanced(db)

    moves = [(1, -50, "tournament entry"), (2, 50, "prize")]
    await store.write(lambda tx: ledger.transfer(tx, GUILD, 7, "moved", 0, moves))
    unearned = [
        "Server 1: member 1 won 0 in hands but gained -50.",
        "Server 1: member 2 won 0 in hands but gained 50.",
    ]
    assert await faults_of_books() == (unearned, [])
    sql = "INSERT INTO tournaments (guild_id, game_id, name, channel_id) VALUES (1, 7, 'Cup', 5)"
    await store.write(lambda tx: tx.run(sql))
    assert await faults_of_books() == ([], [])


async def test_the_recount_works_out_the_luck_of_a_sample_and_counts_all_else(store, monkeypatch):
    deals = [steal(1, 2) for _ in range(4)]
    await record(store, *deals)
    monkeypatch.setattr(recount, "LUCK_SAMPLE", deals[-1].number / 2)
    assert await faults(store) == []
    for damage, found in (
        ("luck = 5 WHERE hand % 2", False),
        ("luck = 5 WHERE NOT hand % 2", True),
        ("luck = iif(hand % 2, NULL, 0)", True),
        ("luck = 0, net = net + hand % 2", True),
    ):
        await store.write(lambda tx, damage=damage: tx.run(f"UPDATE hand_players SET {damage}"))
        assert bool(await faults(store)) == found
