"""Hosts' acts that ask first, and what their buttons do later."""

import pytest

from bot.chat.messages.payload import Button, Payload
from data.games import tournaments
from data.results import seasons
from engine.errors import BrokenInvariant
from tests.bot.test_host_rights import staff
from tests.bot.test_hosts import cases, public, wallet
from tests.club import answers, buttons, club, stacked, text_of

REASON = "**rude** to <@1> \\ _twice_"


async def cup(c, host, *names, started=True, **options):
    await c.slash(host, "tournament create", **{"name": "Cup"} | options)
    people = [c.person(name) for name in names]
    for person in people:
        await c.slash(person, "tournament register")
    if started:
        await c.slash(host, "tournament start")
        await c.env.advance_time(10)
    return people


def heard(c, who):
    return "\n".join(map(text_of, c.dms(who)))


def lobby(c):
    (running,) = (each for each in c.dealer._games if hasattr(each.game, "plan"))
    return c.dealer.games.lobby(running.ref())


async def answer(c, who, label, question, where=None):
    await c.press(who, label, question)
    return text_of(c.private(who, where)[-1])


async def replay(c, who, control):
    """Press a button of an old question, which another device may still show."""
    payload = Payload("Old", rows=[[Button("Press", control)]])
    await c.env.bot.services.publisher.post(c.guild.id, c.channel.id, payload)
    return text_of(await c.press(who, "Press", c.channel.last_message))


async def test_a_kick_from_several_games_asks_which_and_tells_the_player(tmp_path):
    async with club(tmp_path) as c:
        host, office = c.person("Host", host=True), c.guild.create_text_channel("office")
        (ann,) = await cup(c, host, "Ann", started=False, start="in 3h")
        await c.slash(ann, "poker open")
        await c.slash(ann, "poker join")
        asked = await c.slash(host, "host kick", office, player=ann, reason=REASON)
        assert "in 2 games" in text_of(asked) and await wallet(c, ann) == 8_000
        stale = buttons(answers(asked)[0])["All of them"]

        await c.restart()
        reply = await answer(c, host, "2. Cup", asked, office)
        assert "**Cup**" in reply and "1,000 refunded" in reply
        assert "1,000 refunded" in heard(c, ann) and "rude" in heard(c, ann)
        assert (await cases(c))[-1].reason == REASON and "· kick" in public(c.channel)
        assert "nothing was done" in await replay(c, host, stale)
        assert c.view().seat_of(ann.id) and await wallet(c, ann) == 9_000


async def test_a_tournament_that_they_are_out_of_is_no_game_to_be_kicked_from(tmp_path):
    async with club(tmp_path) as c:
        host, ring = c.person("Host", host=True), c.guild.create_text_channel("ring")
        c.decks.next = [stacked(["AsAhKsKh", "7c2d8c3d", "9c4d9d4c"], "AdAcKd5s6h")] * 2
        people = await cup(c, host, "Ann", "Bob", "Cy", limit="no-limit")
        await c.slash(c.actor(), "fold")
        await c.slash(c.actor(), "allin")
        await c.slash(c.actor(), "call")
        await c.check_down()
        (busted,) = (person for person in people if not c.view().seat_of(person.id))
        assert "not in any game" in text_of(await c.slash(host, "host kick", player=busted))
        await c.slash(busted, "poker open", ring)
        await c.slash(busted, "poker join", ring)
        reply = text_of(await c.slash(host, "host kick", player=busted))
        assert f"<#{ring.id}>: unseated, with 1,000" in reply and "Cup" not in reply
        assert not c.view(ring).seats and f"<#{ring.id}>" in heard(c, busted)


@pytest.mark.parametrize("act", ["kick", "ban"])
async def test_a_tournament_stack_is_forfeited_only_once_confirmed(tmp_path, act):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        ann, *_ = await cup(c, host, "Ann", "Bob", "Cy")
        asked = await c.slash(host, f"host {act}", player=ann)
        assert "stack of 10,000" in text_of(asked) and "cannot be undone" in text_of(asked)
        assert "Nothing was changed" in await answer(c, host, "Never mind", asked)
        assert not c.view().seat_of(ann.id).leaving

        asked = await c.slash(host, f"host {act}", player=ann, reason=REASON)
        control = buttons(answers(asked)[0])[act.capitalize()]
        assert "forfeited" in await answer(c, host, act.capitalize(), asked)
        assert "forfeited" in heard(c, ann)
        assert "nothing was done" in await replay(c, host, control)
        assert [(case.act, case.reason) for case in (await cases(c))[2:]] == [(act, REASON)]


@pytest.mark.parametrize("kicked_first", [False, True])
async def test_a_player_banned_while_all_in_gets_no_prize(tmp_path, kicked_first):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        await cup(c, host, "Ann", "Bob", limit="no-limit")
        await c.slash(rogue := c.actor(), "allin")
        game, other = c.ref().game, c.actor()
        if kicked_first:
            await c.press(host, "Kick", await c.slash(host, "host kick", player=rogue))
        asked = await c.slash(host, "host ban", player=rogue)
        assert "no prize" in text_of(asked) and "**Cup**" in text_of(asked)
        assert "forfeited" in await answer(c, host, "Ban", asked)
        await c.slash(other, "call")
        while c.ref():
            await c.tick()
        assert (await tournaments.find(c.store.read, c.guild.id, game)).outcome == "won"
        assert (await wallet(c, rogue), await wallet(c, other)) == (9_000, 11_000)
        board = text_of(await c.slash(host, "leaderboard", metric="league"))
        assert other.name in board and rogue.name not in board


async def test_a_button_for_a_refund_takes_no_stack_once_the_game_has_started(tmp_path):
    async with club(tmp_path) as c:
        host, ring = c.person("Host", host=True), c.guild.create_text_channel("ring")
        ann, _ = await cup(c, host, "Ann", "Bob", started=False, start="in 3h", weekly=True)
        await c.slash(ann, "poker open", ring)
        await c.slash(ann, "poker join", ring)
        kick = await c.slash(host, "host kick", player=ann)
        cancel = await c.slash(host, "tournament cancel")
        await c.slash(host, "tournament start")
        await c.env.advance_time(10)
        for label, asked in (("1. Cup", kick), ("All", kick), ("Cancel this week", cancel)):
            assert "nothing was done" in text_of(await c.press(host, label, asked))
        assert lobby(c).alive == 2 and c.view(ring).seats


async def test_every_button_checks_rights_again(tmp_path):
    async with club(tmp_path) as c:
        owner, floor, _ = await staff(c)
        await c.slash(floor, "season start")
        ann, *_ = await cup(c, floor, "Ann", "Bob", "Cy")
        asked = {
            "Kick": await c.slash(floor, "host kick", player=ann),
            "Ban": await c.slash(floor, "host ban", player=ann),
            "Cancel": await c.slash(floor, "tournament cancel"),
            "End": await c.slash(floor, "season end", reset_wallets=True),
        }
        both = c.guild.create_role("Both")
        for member in (floor, ann):
            c.env.backend.add_member_role(c.guild.id, member.id, both.id)
        await c.slash(owner, "host settings", host_role=both)
        for label in ("Kick", "Ban"):
            assert "is a host" in text_of(await c.press(floor, label, asked[label]))
        await c.slash(owner, "host ban", player=floor)
        before = await cases(c)
        for label, question in asked.items():
            assert "cannot act as a host" in text_of(await c.press(floor, label, question))
        assert await cases(c) == before


@pytest.mark.parametrize("choice", ["this week", "for good"])
async def test_cancelling_a_weekly_game_asks_for_how_long_and_tells_entrants(tmp_path, choice):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        (ann,) = await cup(c, host, "Ann", started=False, start="in 3h", weekly=True)
        asked = await c.slash(host, "tournament cancel", reason="snow")
        assert await wallet(c, ann) == 9_000
        control = buttons(answers(asked)[0])[f"Cancel {choice}"]
        assert choice in await answer(c, host, f"Cancel {choice}", asked)
        assert all(words in heard(c, ann) for words in (choice, "snow", "refunded"))
        assert "nothing was done" in await replay(c, host, control)
        left = await tournaments.running(c.store.read, c.guild.id)
        assert len(left) == (choice == "this week") and await wallet(c, ann) == 10_000


@pytest.mark.parametrize("frozen", [False, True])
async def test_cancelling_a_running_tournament_asks_and_tells_its_tables_why(tmp_path, frozen):
    async with club(tmp_path, errors_expected=frozen) as c:
        host = c.person("Host", host=True)
        ann, *_ = await cup(c, host, "Ann", "Bob", "Cy", "Di", seats=2)
        threads = set(lobby(c).channels.values())
        if frozen:
            c.dealer._committer.freeze(next(iter(c.dealer._games)), BrokenInvariant("planted"))
        asked = await c.slash(host, "tournament cancel", reason="power cut")
        assert "All stacks are lost" in text_of(asked) and await wallet(c, ann) == 9_000
        await c.press(host, "Cancel", asked)
        told = {
            int(request.path.split("/")[2])
            for request in c.env.http_requests
            if request.path.startswith("/channels/") and "power cut" in str(request.json)
        }
        assert len(threads) == 2 and threads <= told and await wallet(c, ann) == 10_000


async def test_a_reset_of_wallets_asks_first_and_ends_no_later_season(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        await c.slash(host, "season start")
        await c.slash(host, "host grant", player=host, chips="5000")
        asked = await c.slash(host, "season end", reset_wallets=True)
        assert "largest holds 15,000" in text_of(asked) and "cannot be undone" in text_of(asked)
        await c.slash(host, "season end")
        await c.slash(host, "season start")
        assert "Nothing was done" in text_of(await c.press(host, "End", asked))
        assert (await seasons.running(c.store.read, c.guild.id)).number == 2
        assert await wallet(c, host) == 15_000
