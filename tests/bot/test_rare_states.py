"""Rare turns of play, each of which could stall or freeze a game."""

from bot.dealer.archive import Format, seen
from engine.hand.state import Verb
from engine.table.commands import Forget, Join, Move, Pause
from tests.club import club, text_of
from tests.night import GUILD, night
from tests.refusals import refused


async def test_a_walk_with_no_small_blind_is_a_hand_without_a_pot(tmp_path):
    async with club(tmp_path) as c:
        await c.start("Ann", "Bob", "Cat", "Dan")
        hand = c.view().hand
        big = next(hand.players[a.player] for a in hand.log if a.verb is Verb.BIG_BLIND)
        await c.slash(c.people[big.person.user], "poker sitout")
        for number in (1, 2):
            assert c.view().hand.number == number
            while not c.view().hand.over:
                await c.press(c.actor(), "Fold")
            hand, shown = c.view().hand, text_of(c.table_message())
            await c.tick()
        assert all(player.stack == player.starting_stack for player in hand.players)
        assert "Next hand" in shown and c.view().hand.number == 3
        assert "Hand #2" in text_of(await c.slash(c.actor(), "hand show", number=2))
        record = await seen(c.store.read, c.guild.id, 2, None)
        assert not hand.pot and all(kind.write(record, 1) for kind in Format)


async def test_nobody_gets_a_second_seat_through_a_deletion_that_stopped_half_way(tmp_path):
    async with club(tmp_path) as c:
        await c.start("Ann", "Bob", "Cat")
        person = next(s.person for s in c.view().seats if s.person.user != c.actor().id)
        await c.dealer.submit(c.ref(), Forget(person.user))
        with refused("before you deleted your data"):
            await c.dealer.submit(c.ref(), Join(person, 9_000))
        await c.check_down()
        await c.dealer.submit(c.ref(), Join(person, 9_000))


async def test_nobody_enters_twice_through_a_deletion_that_stopped_half_way(tmp_path):
    async with night(tmp_path) as n:
        users = await n.start(3, re_entries=1)
        await n.do(Forget(users[0]))
        with refused("cannot enter again"):
            await n.enter(users[0])


async def test_whoever_holds_every_chip_has_won_although_re_entry_is_open(tmp_path):
    async with night(tmp_path) as n:
        await n.start(2, re_entries=1)
        while n.running:
            assert n.game.takes_entries
            await (n.act(0, Move.ALL_IN) if n.actor(0) else n.tick())
        assert [row.prize for row in await n.standings()] == [2_000, 0]


async def test_a_pause_during_an_outage_costs_the_level_no_time(tmp_path):
    async with night(tmp_path) as n:
        await n.start(3)
        await n.deal()
        left = n.game.level_ends - n.now
        n.dealer.go_offline(GUILD)
        n.now += 200
        await n.do(Pause(True))
        n.dealer.go_online(GUILD)
        n.now += 50
        await n.do(Pause(False))
        assert n.game.level_ends - n.now == left


async def test_a_fault_in_showing_a_change_does_not_stop_the_game(tmp_path, caplog):
    async with night(tmp_path) as n:
        await n.start(2)
        n.table_changed = lambda ref, view: 1 / 0
        while n.running:
            await (n.act(0, Move.ALL_IN) if n.actor(0) else n.tick())
        assert "could not be shown" in caplog.text and await n.standings()
