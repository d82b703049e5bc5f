"""Tournaments as people meet them in Discord."""

import pytest
from msgspec.structs import replace

from bot.chat.messages import tournament as shown
from bot.chat.messages.tournament_news import messages
from bot.dealer.running import TableRef
from bot.words import text
from bot.words.text import ordinal
from data.games import tournaments
from engine.table.commands import Leave
from engine.table.state import Person
from engine.tournament import news
from engine.tournament.opening import Request, make_plan, open_tournament
from engine.tournament.seating import draw_seats
from engine.tournament.state import Entrant
from engine.tournament.views import lobby_view
from tests.club import answers, buttons, club, text_of
from tests.night import turn_up


def public(channel):
    return [message for message in channel.history() if not message.flags.ephemeral]


def said(channel, words):
    return [message for message in public(channel) if words in text_of(message)]


def lobby(c):
    (message,) = [m for m in public(c.channel) if "Blinds and prizes" in buttons(m)]
    return message


def running(c):
    return next(r for r in c.dealer._games if hasattr(r.game, "plan"))


async def announce(c, players, **options):
    host = c.person("Host", host=True)
    await c.slash(host, "tournament create", **{"name": "Friday", "limit": "no-limit"} | options)
    people = [c.person(f"P{number}") for number in range(players)]
    for person in people:
        await c.press(person, "Register", lobby(c))
    return host, people


async def start(c, host):
    await c.slash(host, "tournament start")
    await c.env.advance_time(0.1)


async def play_out(c):
    while c.ref():
        if not (hand := c.view().hand) or hand.actor is None or hand.over:
            await c.tick()
        else:
            await c.slash(c.actor(), "allin")


def rooms(c):
    return [c.env.bot.get_channel(table.channel) for table in running(c).game.in_play]


def posts(c, channel):
    path = f"/channels/{channel}/messages"
    return [r.json for r in c.env.http_requests if (r.method, r.path) == ("POST", path)]


async def test_a_small_field_plays_in_the_channel_to_a_winner(tmp_path):
    async with club(tmp_path) as c:
        host, (ann, bob) = await announce(c, 2, buy_in="500", name="@everyone **x**")
        await c.env.advance_time(2)
        assert "Prize pool 1,000" in text_of(lobby(c)) and "Entrants 2/200" in text_of(lobby(c))
        assert "@everyone" not in text_of(lobby(c))
        assert "Only a host" in text_of(await c.slash(ann, "tournament start"))
        await start(c, host)
        await c.tick()
        assert "Level 1" in text_of(c.table_message())
        assert "/tournament register" in text_of(await c.slash(c.person("Late"), "poker join"))
        assert "of 2, with 10,000" in text_of(await c.press(ann, "My table", lobby(c)))
        await play_out(c)
        (result,) = said(c.channel, "final standings")
        assert "**1st**" in text_of(result) and "1,000\n🥈 **2nd**" in text_of(result)
        assert not said(c.channel, "Prize pool")
        wallets = [text_of(await c.slash(person, "balance")) for person in (ann, bob)]
        assert sorted("10,500" in wallet for wallet in wallets) == [False, True]
        log = text_of(await c.slash(host, "host log"))
        assert "tournament create" in log and "tournament start" in log


async def test_played_nights_make_a_seasons_league_of_the_best_ones(tmp_path):
    async with club(tmp_path) as c:
        host, ann, bob = c.person("Host", host=True), c.person("Ann"), c.person("Bob")
        await c.slash(host, "season start", best_nights=2)
        points = {ann: [], bob: []}
        for _ in range(3):
            options = {"limit": "no-limit", "buy_in": "free", "late_entry": "none", "field": 2}
            await c.slash(host, "tournament create", name="Friday", **options)
            for person in points:
                await c.slash(person, "tournament register")
            await c.env.advance_time(0.1)
            await play_out(c)
            result = said(c.channel, "final standings")[-1].content
            for person, nights in points.items():
                nights.append(141 if f"<@{person.id}> wins" in result else 100)
        for person, nights in points.items():
            board = text_of(await c.slash(person, "leaderboard", metric="league"))
            assert f"{sum(sorted(nights)[1:])} in 3 nights" in board
        assert "Nobody is ranked" in text_of(await c.slash(ann, "leaderboard"))
        await c.slash(host, "season end")
        assert "League points" in text_of(said(c.channel, "The season is over")[0])


async def test_creation_shows_the_time_and_the_length_and_names_what_is_wrong(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)

        async def create(**options):
            return text_of(await c.slash(host, "tournament create", **options))

        words = await create(name="Friday", start="friday 8pm", weekly=True)
        assert ":F>" in words and "for 9 players" in words and "for 200 players" in words
        assert "already a" in await create(name="FRIDAY")
        assert "`start`: 03/04 can be read in two ways" in await create(name="B", start="03/04")
        await create(name="Quick", buy_in="0")
        assert "Say which" in text_of(await c.slash(host, "tournament register"))
        assert "You are in **Quick**." in text_of(
            await c.slash(host, "tournament register", name="quick")
        )
        assert "2 tournaments" in text_of(await c.slash(host, "tournament list"))
        await c.slash(host, "tournament cancel", name="Friday", keep_weekly=True)
        assert said(c.channel, "off for this week") and len(said(c.channel, "Every week")) == 1


async def test_a_scheduled_game_reminds_and_leaves_its_channel_to_a_ring_game(tmp_path):
    async with club(tmp_path) as c:
        _, people = await announce(c, 2, start="in 20m")
        await c.slash(people[0], "poker open")
        await c.restart()
        await c.env.advance_time(301)
        (reminder,) = said(c.channel, "⏰")
        assert all(f"<@{person.id}>" in reminder.content for person in people)
        await c.env.advance_time(900)
        (thread,) = rooms(c)
        assert thread.parent_id == c.channel.id and c.view().buy_in and lobby(c)


async def test_threads_moves_kicks_and_paged_standings(tmp_path):
    async with club(tmp_path) as c:
        host, people = await announce(c, 22, seats=8)
        assert len(c.env.bot.get_channel(c.channel.id).threads) == 3
        await start(c, host)
        await turn_up(c.dealer, running(c))
        threads = rooms(c)
        assert [thread.name for thread in threads] == [f"Friday · Table {n}" for n in (1, 2, 3)]
        await c.press(host, "Ban", await c.slash(host, "host ban", player=people[0]))
        assert "You are out" in text_of(await c.slash(people[0], "tournament status"))
        for person in people[1:-1]:
            await c.dealer.submit(running(c).ref(), Leave(person.id))
        await c.env.bot.services.outbox.tasks.drain()
        moves = [p for t in threads for p in posts(c, t.id) if p and "you move" in p["content"]]
        assert moves and all(p["allowed_mentions"]["users"] and "<#" in p["content"] for p in moves)
        await c.restart()
        (result,) = said(c.channel, "final standings")
        page = await c.press(people[3], "Next", result)
        assert "**21st** P1\n**22nd** P0" in text_of(page) and answers(page)[0].flags.ephemeral


async def test_deleting_ones_data_keeps_the_place_and_loses_the_name(tmp_path):
    async with club(tmp_path) as c:
        host, (gone, winner) = await announce(c, 2)
        await start(c, host)
        await turn_up(c.dealer, running(c))
        await c.press(gone, "Delete", await c.slash(gone, "privacy delete"))
        await c.env.bot.services.outbox.tasks.drain()
        (result,) = said(c.channel, "final standings")
        assert "**1st** P1 · 2,000\n🥈 **2nd** Deleted player" in text_of(result)
        league = text_of(await c.slash(winner, "leaderboard", metric="league"))
        assert "P1" in league and "141" in league and "P0" not in league
        assert f"<@{winner.id}> wins" in result.content


async def test_a_result_that_could_not_be_posted_is_posted_after_a_restart(tmp_path):
    async with club(tmp_path) as c:
        host, _ = await announce(c, 1)
        path = f"/channels/{c.channel.id}/messages"
        c.env.inject_error("POST", path, status=403, code=50013, times=2)
        await c.slash(host, "tournament cancel")
        assert not said(c.channel, "is cancelled")
        for _ in range(2):
            await c.restart()
            assert len(said(c.channel, "is cancelled")) == 1


async def test_a_refused_or_deleted_thread_is_made_again(tmp_path):
    async with club(tmp_path) as c:
        c.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
        host, _ = await announce(c, 4, seats=2)
        await start(c, host)
        await c.env.advance_time(300)
        assert said(c.channel, "Create Public Threads") and running(c).game.level_ends is None
        await c.restart()
        await c.env.advance_time(5.1)
        first, deal = rooms(c)[0], running(c).game.tables[0].live_deal
        await first.delete()
        await c.env.settle()
        assert rooms(c)[0].id != first.id and running(c).game.tables[0].live_deal == deal
        assert len(posts(c, rooms(c)[0].id)) == 2


@pytest.mark.parametrize("started", [False, True])
async def test_a_deleted_channel_strands_no_chips(tmp_path, started):
    async with club(tmp_path) as c:
        host, people = await announce(c, 4 if started else 1, seats=2)
        if started:
            await start(c, host)
        await c.env.bot.get_channel(c.channel.id).delete()
        await c.env.settle()
        other = c.guild.create_text_channel("other")
        assert "**10,000**" in text_of(await c.slash(people[0], "balance", other))
        assert not list(c.dealer.games) and not await tournaments.unannounced(c.store.read)


def test_the_largest_tournament_fits_discords_limits():
    request = Request("*" * 40, seats=2, buy_in="1000m", stack="100m", ante=True, breaks=True)
    game = open_tournament(make_plan(request, 2**62, None, "UTC"), None, 0)
    people = tuple(Person(n, 2**62 + n, "א*" * 16, "u") for n in range(1, 201))
    game = replace(game, entrants=tuple(map(Entrant, people)), entries=2_200)
    playing, _ = draw_seats(replace(game, seed=b"seed"))
    playing = replace(playing, tables=tuple(replace(t, channel=2**62) for t in playing.tables))
    for view in map(lobby_view, (game, playing)):
        for payload in (shown.lobby(1, view), shown.structure(view), shown.players(1, view, 0)):
            assert len(payload.embed) < 5_000 and text.size(payload.embed.description) <= 4_096
            assert all(text.size(field.value) <= 1_024 for field in payload.embed.fields)
        pings = [p for _, p in messages(TableRef(1, 1), 0, view, news.PutOff(0, people))]
        assert sum(len(p.notify) for p in pings) == 200
        assert all(text.size(p.content) <= 2_000 for p in pings)


def test_ordinals():
    places = (1, 2, 3, 4, 11, 12, 13, 21, 102, 111, 200)
    expected = "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th 200th"
    assert " ".join(map(ordinal, places)) == expected
