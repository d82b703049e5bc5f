"""Leaving from anywhere, and being asked before anything is lost."""

from bot.chat.messages.buttons import at_table
from bot.chat.messages.payload import control_id
from engine.table.commands import Leave
from tests.bot.test_tournament_chat import announce, running, start
from tests.club import club, text_of
from tests.night import turn_up


async def two_tables(c, players=4, **options):
    """A tournament in two threads, dealt."""
    host, people = await announce(c, players, seats=3, clock="2m", **options)
    await start(c, host)
    await c.env.advance_time(31)
    return people


def table_of(c, who):
    return running(c).game.table_of(who.id)


def room(c, table):
    return next(thread for thread in c.channel.threads if thread.id == table.channel)


async def test_the_only_seat_is_left_from_any_channel(tmp_path):
    async with club(tmp_path) as c:
        ann, chat = c.person("Ann"), c.guild.create_text_channel("chat")
        await c.slash(ann, "poker open")
        await c.slash(ann, "poker join")
        words = text_of(await c.slash(ann, "poker leave", chat))
        assert words == f"<#{c.channel.id}>: You leave with 1,000. Your wallet holds 10,000."
        assert "not seated" in text_of(await c.slash(ann, "poker leave", chat))


async def test_with_several_games_or_at_anothers_table_it_asks_which(tmp_path):
    async with club(tmp_path) as c:
        ann = c.person("Ann")
        one, two = (c.guild.create_text_channel(name) for name in ("one", "two"))
        for where, chips in ((one, "500"), (two, "700")):
            await c.slash(ann, "poker open", where)
            await c.slash(ann, "poker join", where, chips=chips)
        asked = await c.slash(ann, "poker leave")
        assert f"2. Your 700 chips at the table in <#{two.id}>" in text_of(asked)
        assert "You leave with 700" in text_of(await c.press(ann, "Leave 2", asked))
        assert "Which game" in text_of(await c.slash(ann, "poker leave", two))
        assert c.view(one).seats


async def test_a_table_that_cannot_be_shown_can_be_left(tmp_path):
    async with club(tmp_path) as c:
        await c.start("Ann", "Bob", "Cat")
        chat = c.guild.create_text_channel("chat")
        c.env.inject_error("*", f"/channels/{c.channel.id}/*", status=403, code=50001, times=None)
        await c.slash(c.actor(), "call")
        hand = c.view().hand
        for player in (hand.actor, hand.actor + 1):
            who = c.people[hand.players[player].person.user]
            asked = await c.slash(who, "poker leave", chat)
            assert "You leave with" in text_of(await c.press(who, "Leave 1", asked))


async def test_leaving_before_the_start_refunds(tmp_path):
    async with club(tmp_path) as c:
        _, (ann, _) = await announce(c, 2, buy_in="500")
        assert "500 is back in your wallet" in text_of(await c.slash(ann, "poker leave"))
        assert (await c.member(ann)).wallet == 10_000


async def test_a_stack_is_given_up_only_after_a_question(tmp_path):
    async with club(tmp_path) as c:
        ann, *_ = await two_tables(c)
        assert "your 1,000 is refunded" in text_of(await c.slash(ann, "poker leave"))
        await turn_up(c.dealer, running(c))
        other = next(t for t in running(c).game.in_play if not t.find(ann.id))
        for asked in (
            await c.press_control(ann, at_table("leave", running(c).ref(other.number))),
            await c.slash(ann, "poker leave", room(c, other)),
            await c.slash(ann, "poker leave"),
        ):
            assert "**Friday** gives up your stack of 10,000" in text_of(asked)
            assert "There is no refund" in text_of(asked)
            assert not running(c).game.entrant(ann.id).left
        assert "You have left **Friday**" in text_of(await c.press(ann, "Give up", asked))
        assert running(c).game.entrant(ann.id).left


async def test_a_re_entry_is_given_up_only_after_a_question(tmp_path):
    async with club(tmp_path) as c:
        host, people = await announce(c, 3, re_entries=1)
        await start(c, host)
        await c.tick()
        for command in ("fold", "allin", "allin"):
            await c.slash(c.actor(), command)
        while running(c).game.alive == 3:
            await c.tick()
        (out,) = [who for who in people if not table_of(c, who)]
        asked = await c.slash(out, "poker leave")
        assert "gives up your right to enter again" in text_of(asked)
        assert "You are in" in text_of(await c.slash(out, "tournament register"))
        assert "gives up your stack" in text_of(await c.press(out, "Give up", asked))
        assert not running(c).game.entrant(out.id).left


async def test_a_moved_player_is_sent_to_their_table(tmp_path):
    async with club(tmp_path) as c:
        people = await two_tables(c)
        old = {who: table_of(c, who) for who in people}
        await c.dealer.submit(running(c).ref(), Leave(people[0].id))
        while len(running(c).game.in_play) > 1:
            await c.env.advance_time(60)
        moved = next(w for w in people[1:] if table_of(c, w).number != old[w].number)
        link = f"You play at another table: <#{table_of(c, moved).channel}>."
        ref = running(c).ref(old[moved].number)
        for name, *numbers in (("cards",), ("more",), ("act", 1, 2, 0, 0), ("queue", 1, 0, 0)):
            assert text_of(await c.press_control(moved, at_table(name, ref, *numbers))) == link
        assert text_of(await c.slash(moved, "call", room(c, old[moved]))) == link


async def test_deleting_ones_data_names_what_is_in_play(tmp_path):
    async with club(tmp_path) as c:
        _, (ann,) = await announce(c, 1, buy_in="500")
        earlier, ring = await c.slash(ann, "privacy delete"), c.guild.create_text_channel("ring")
        await c.slash(ann, "poker open", ring)
        await c.slash(ann, "poker join", ring, chips="700")
        number = (await c.member(ann)).person.member
        for asked in (
            await c.press_control(ann, control_id("delete-me", number)),
            await c.press(ann, "Delete", earlier),
            await c.slash(ann, "privacy delete"),
        ):
            words = text_of(asked)
            assert f"Your 700 chips at the table in <#{ring.id}>" in words
            assert "wallet of 8,800" in words and "**Friday**, for which you paid 500" in words
        assert "is deleted" in text_of(await c.press(ann, "Delete", asked))
