"""When a table or a lobby cannot be shown, people are told, and why."""

from tests.bot.test_tournament_chat import announce, lobby, rooms, running, said, start
from tests.club import club, text_of


def refuse(c, channel, code=50013):
    for method in ("POST", "PATCH"):
        path = f"/channels/{channel}/messages*"
        c.env.inject_error(method, path, status=403, code=code, times=None)


def heard(c, who, words):
    return [text for dm in c.dms(who) if words in (text := text_of(dm))]


async def keep_log(c):
    log = c.guild.create_text_channel("log")
    await c.slash(c.person("Admin", host=True), "host settings", log_channel=log)
    return log


async def test_hosts_hear_why_a_table_stopped_and_its_players_that_it_paid_out(tmp_path):
    async with club(tmp_path) as c:
        log = await keep_log(c)
        players = await c.start("Ann", "Bob")
        refuse(c, c.channel.id, 160005)
        await c.slash(c.actor(), "call")
        await c.env.advance_time(590)
        assert len(said(log, "thread is locked")) == 1 and c.ref()
        await c.env.advance_time(20)
        assert not c.ref() and said(log, "has closed")
        for who in players:
            (words,) = heard(c, who, "has closed")
            assert "back in its wallet" in words and "thread is locked" in words
            assert (await c.member(who)).wallet == 10_000


async def test_without_a_log_the_opener_hears_of_it(tmp_path):
    async with club(tmp_path) as c:
        opener, other = await c.start("Ann", "Bob")
        refuse(c, c.channel.id)
        await c.slash(c.actor(), "call")
        await c.env.advance_time(1)
        assert heard(c, opener, "Send Messages") and not heard(c, other, "Send Messages")


async def test_players_hear_that_their_channel_was_deleted(tmp_path):
    async with club(tmp_path) as c:
        _, entrants = await announce(c, 1)
        players = await c.start("Ann", "Bob")
        await c.env.bot.get_channel(c.channel.id).delete()
        await c.env.advance_time(1)
        assert all(heard(c, who, "its channel was deleted") for who in players)
        assert len(heard(c, entrants[0], "called off")) == 1


async def test_a_refused_tournament_table_plays_on_in_a_new_thread(tmp_path):
    async with club(tmp_path) as c:
        host, _ = await announce(c, 4, seats=2, clock="3m", speed="deep")
        await start(c, host)
        await c.env.advance_time(5.1)
        first, deal = rooms(c)[0], running(c).game.tables[0].live_deal
        refuse(c, first.id)
        await c.env.advance_time(20)
        assert said(c.channel, f"I can't post in <#{first.id}>")
        await c.env.advance_time(600)
        table = running(c).game.tables[0]
        assert table.channel not in (0, first.id, c.channel.id) and not running(c).held
        assert table.live_deal == deal
        texts = [message.content async for message in rooms(c)[0].history()]
        assert sum("to act" in text for text in texts) == 1
        assert sum("Take your seat" in text for text in texts) == 1


async def test_a_tournament_that_every_thread_refuses_is_called_off_with_the_cause(tmp_path):
    async with club(tmp_path) as c:
        log = await keep_log(c)
        host, people = await announce(c, 2)
        await start(c, host)
        await c.env.advance_time(5.1)
        open_ids = {str(log.id), *(str(who.user.dm_channel.id) for who in people)}
        refuse(c, c.channel.id)
        # The threads to come: patterns for every id above the newest.
        newest = max(map(int, open_ids))
        for at in range(len(str(newest))):
            if (digit := int(str(newest)[at])) < 9:
                refuse(c, f"{str(newest)[:at]}[{digit + 1}-9]*")
        await c.slash(c.actor(), "call")
        await c.env.advance_time(1_850)
        assert not list(c.dealer.games)
        made = [r for r in c.env.http_requests if r.path.endswith("/threads")]
        assert len(made) == 1 and said(log, "is held up") and said(log, "called off")
        for who in people:
            (words,) = heard(c, who, "called off")
            assert "Send Messages in Threads" in words
            assert (await c.member(who)).wallet == 10_000


async def test_a_deleted_lobby_comes_back_however_quiet_it_is(tmp_path):
    async with club(tmp_path) as c:
        await announce(c, 1)
        for quiet in (5, 3_600):
            await c.env.advance_time(quiet)
            old = lobby(c)
            await (
                c.env.bot.get_partial_messageable(c.channel.id).get_partial_message(old.id).delete()
            )
            await c.env.advance_time(301)
            assert lobby(c).id != old.id


async def test_hosts_hear_once_of_a_lobby_that_is_refused(tmp_path):
    async with club(tmp_path) as c:
        log = await keep_log(c)
        await announce(c, 1)
        refuse(c, c.channel.id, 50001)
        await c.env.advance_time(3_600)
        (alert,) = said(log, "has no lobby on show")
        assert "View Channel" in text_of(alert)
