"""Entrants who never act."""

import pytest
from msgspec.structs import replace

from bot.house import tournaments as entering
from bot.words.tournaments import whereabouts
from data.games import tournaments
from engine.hand.legal import legal
from engine.table.commands import Forget, Leave, Move, SitIn, SitOut
from engine.tournament.news import KnockedOut, NoShows
from engine.tournament.state import Cancel, Outcome
from engine.tournament.structure import Speed
from tests.night import FIRST_USER, GAME, GUILD
from tests.refusals import refused

LATE = FIRST_USER + 100


@pytest.fixture
def n(floor):
    return floor.night


async def start(n, players, absent, **options):
    """Those who play, and those who are away from the first."""
    users = await n.start(players + absent, present=False, speed=Speed.TURBO, **options)
    for user in users[players:]:
        await n.do(SitOut(user))
    return users[:players], users[players:]


async def play(n, until=lambda game: False, move=None):
    """Whoever is asked takes ten seconds to make that move, or else to check or fold."""
    while n.running and not until(n.game):
        asked = [table for table in n.game.tables if n.actor(table.number)]
        table = min(asked, key=lambda table: table.deadline, default=None)
        if table is None or n.running.due < n.now + 10:
            await n.tick()
        else:
            n.now += 10
            passive = Move.FOLD if legal(table.deal.hand).call else Move.CHECK
            await n.act(table.number, move or passive)


def told(n):
    return sorted(person.user for notice in n.heard(NoShows) for person in notice.people)


async def outcome(n):
    return (await tournaments.find(n.store.read, GUILD, GAME)).outcome


async def wallets(n, users):
    return {await n.wallet(user) for user in users}


async def nights(n):
    return await n.store.read.rows("SELECT place, field, points FROM nights ORDER BY place")


async def test_two_who_never_press_a_button_take_no_place_of_fourteen(n):
    players, absent = await start(n, 12, 2)
    await play(n, lambda game: game.alive <= 3, Move.ALL_IN)
    await play(n, move=Move.ALL_IN)
    rows = await n.standings()
    assert sorted(row.person.user for row in rows) == players
    assert sum(row.prize for row in rows) == 12_000
    assert told(n) == absent and await wallets(n, absent) == {10_000}
    assert [field for _, field, _ in await nights(n)] == [12] * 12


async def test_a_stack_leaves_play_after_the_second_level(floor, n):
    _, (absent,) = await start(n, 3, 1)
    await play(n, lambda game: game.level == 1 and game.level_ends - n.now < 20)
    await n.restart()
    assert n.game.table_of(absent) and not told(n)
    await play(n, lambda game: game.level == 2)
    hands = n.game.tables[0].hands_dealt
    await play(n, lambda game: game.no_shows)
    assert n.game.tables[0].hands_dealt == hands and not n.heard(KnockedOut)
    assert (n.game.alive, n.game.pool, n.game.prizes) == (3, 3_000, (3_000,))
    assert told(n) == [absent] and await n.wallet(absent) == 10_000 and not await n.faults()
    assert "no-show" in whereabouts(n.dealer.games.lobby(n.ref), absent)
    await n.do(Cancel())
    assert await n.wallet(absent) == 10_000


async def test_one_action_is_enough(n):
    (user, *_), _ = await start(n, 3, 0)
    await play(n, lambda game: not game.table_of(user).find(user).yet_to_act)
    await n.do(SitOut(user))
    await play(n, lambda game: game.level == 3)
    assert n.game.table_of(user) and not told(n)


async def test_nobody_is_removed_before_they_have_had_a_turn(n):
    await start(n, 3, 0, clock="1h")
    while n.game.level < 3:
        await n.tick()
    await play(n, lambda game: game.level == 4)
    assert n.game.alive == 3 and not told(n)


async def test_coming_back_without_acting_only_puts_it_off_for_a_turn(n):
    _, (absent,) = await start(n, 2, 1)
    await play(n, lambda game: game.level == 1 and game.level_ends - n.now < 15)
    await n.do(SitIn(absent))
    while not told(n):
        await play(n, lambda game: told(n) or n.actor(0) == absent)
        await n.tick()
    assert told(n) == [absent] and n.game.level == 2


async def test_a_late_entrant_has_two_levels_of_their_own_and_may_then_enter_again(n):
    await start(n, 3, 0, late_entry="6 levels")
    await play(n, lambda game: game.level == 1)
    await n.enter(LATE)
    await n.do(SitOut(LATE))
    await play(n, lambda game: game.no_shows)
    assert n.game.level == 3
    await n.enter(LATE)
    assert n.game.pool == 4_000 and await n.wallet(LATE) == 9_000


async def test_a_re_entry_is_never_a_no_show(n):
    await start(n, 3, 0, re_entries=1)
    await n.deal()
    await n.act(0, Move.FOLD)
    await play(n, lambda game: game.alive == 2, Move.ALL_IN)
    (user,) = n.dealer.games.lobby(n.ref).may_re_enter
    await n.enter(user)
    await n.do(Leave(user))
    assert not told(n) and await n.wallet(user) == 8_000


async def test_somebody_blinded_out_is_refunded(n):
    _, (absent,) = await start(n, 2, 1)
    game = n.game
    seat = game.tables[0].find(absent)
    table = game.tables[0].with_seat(replace(seat, stack=1))
    n.running.game = replace(game.with_table(table), forfeited=seat.stack - 1)
    await play(n, lambda game: game.no_shows)
    assert n.game.level < 2 and n.game.forfeited == seat.stack - 1
    assert await n.wallet(absent) == 10_000 and not n.heard(KnockedOut)


@pytest.mark.parametrize("players", [0, 1])
async def test_fewer_than_two_players_win_nothing_from_a_padded_field(n, players):
    present, absent = await start(n, players, 7)
    await play(n)
    assert await outcome(n) is Outcome.NO_SHOWS and told(n) == absent
    assert await wallets(n, present + absent) == {10_000}
    assert not await n.standings() and not await nights(n)


@pytest.mark.parametrize("banned", [False, True])
async def test_friends_who_leave_at_once_pad_no_field(n, banned):
    _, friends = await start(n, 2, 7, late_entry="3 levels")
    for user in friends:
        await n.do(Leave(user, banned))
    with refused("cannot enter again"):
        await n.enter(friends[0])
    await play(n, move=Move.ALL_IN)
    assert await nights(n) == [(1, 2, 141), (2, 2, 100)]
    assert await wallets(n, friends) == {10_000}


async def test_the_last_one_left_does_not_win_without_acting(n):
    (first, second), (absent,) = await start(n, 2, 1)
    await play(n, lambda game: sum(seat.yet_to_act for seat in game.tables[0].seats) == 1)
    await play(n, lambda game: not game.tables[0].live_deal)
    await n.do(Leave(first))
    await n.do(Leave(second))
    assert await outcome(n) is Outcome.WALKOVER and told(n) == [absent]
    assert await wallets(n, [first, second, absent]) == {10_000} and not await n.standings()


@pytest.mark.parametrize("players", [2, 3])
async def test_those_who_give_up_do_not_beat_somebody_who_had_no_turn(n, players):
    users, _ = await start(n, players, 0)
    await n.deal()
    for _ in range(players - 1):
        await n.act(0, Move.FOLD)
    for seat in n.game.tables[0].seats:
        if not seat.yet_to_act:
            await n.do(Leave(seat.person.user))
    assert await outcome(n) is Outcome.WALKOVER and not told(n)
    assert await wallets(n, users) == {10_000}
    assert not await n.standings() and not await nights(n)


async def test_a_deserted_game_pays_only_those_who_played(n):
    players, absent = await start(n, 2, 5, seats=9)
    await play(n, lambda game: sum(seat.yet_to_act for seat in game.tables[0].seats) == 5)
    for user in players:
        await n.do(SitOut(user))
    await play(n)
    assert await outcome(n) is Outcome.DESERTED and told(n) == absent
    assert sorted(row.person.user for row in await n.standings()) == players


async def test_a_game_stored_before_the_rule_has_no_no_shows(n):
    await start(n, 2, 1)
    sql = "UPDATE game_tables SET state = replace(state, ?, '')"
    await n.store.write(lambda tx: tx.run(sql, (',"yet_to_act":true',)))
    await n.restart()
    await play(n, lambda game: game.level == 3)
    assert n.game.alive == 3 and not told(n)


async def test_a_no_show_who_deletes_their_data_is_forgotten(n):
    _, (absent,) = await start(n, 2, 1)
    await play(n, lambda game: game.no_shows)
    assert n.dealer.games.games_of(GUILD, absent)
    await n.do(Forget(absent))
    sql = "SELECT state FROM games UNION ALL SELECT state FROM game_tables"
    assert str(absent) not in str(await n.store.read.rows(sql))


async def test_status_gives_a_place_that_is_final_once_nobody_can_be_a_no_show(floor, n):
    async def status(user):
        lobby = await entering.status(floor.house, floor.caller(user), GAME)
        return whereabouts(lobby.view, user)

    (first, *_), (absent,) = await start(n, 4, 1)
    await play(n, lambda game: sum(seat.yet_to_act for seat in game.tables[0].seats) == 1)
    await play(n, lambda game: not game.tables[0].live_deal)
    await n.do(Leave(first))
    assert await status(first) == "You are out, in 5th of 5 for now."
    await n.do(Leave(absent))
    assert await status(first) == "You are out, in 4th of 4."
