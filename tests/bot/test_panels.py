"""The private panel: one to a player, the whole turn when it is needed, and never stale."""

import json
import re

import pytest

from tests.bot.test_chat_hands import BOARD, HOLES, hole, seated
from tests.bot.test_tournament_chat import announce, start
from tests.club import buttons, club, stacked, text_of
from tests.phone import needs_chromium, phone

SILENT = 4096


def panel(c, who, where=None):
    """The one below the table."""
    table = 0 if where else c.table_message().id
    (only,) = [m for m in c.private(who, where) if m.attachments and m.id > table]
    return only


def offers(c, who, where=None):
    return [label for message in c.private(who, where) for label in buttons(message)]


async def tokens(c):
    return await c.store.read.value("SELECT count(*) FROM panels")


async def three(c, **options):
    """The small blind, the big blind, and the button, who is to act."""
    c.decks.next.append(stacked(HOLES, BOARD))
    await c.start("Ann", "Bob", "Cy", game="hi-lo", **options)
    return seated(c)


def poker(labels):
    return [label for label in labels if re.match("Queue|Cancel|Call|Check|Fold|Pot|Min", label)]


async def test_one_panel_lasts_through_many_tokens(tmp_path):
    async with club(tmp_path) as c:
        players = await c.start("Ann", "Bob", clock="5m")
        ids = set()
        for number in range(1, 9):
            for who in players:
                assert f"Hand #{number} " in panel(c, who).content
                assert hole(c, who) in text_of(panel(c, who))
                assert len([m for m in c.private(who) if m.attachments]) == 1
                ids.add(panel(c, who).id)
            await c.env.advance_time(170)
            await c.press(c.actor(), "Pot")
            await c.press(c.actor(), "Fold")
            await c.tick()
        assert 2 < len(ids) <= 8 and await tokens(c) == 2


async def test_the_whole_turn_can_be_played_from_another_channel(tmp_path):
    async with club(tmp_path) as c:
        small, big, button = await three(c)
        away = c.guild.create_text_channel("general")
        for label in ("Pot", "Call", "Call", "Pot"):
            await c.press(c.actor(), label)
        await c.slash(big, "cards", away)
        turn = panel(c, big, away)
        assert not [m for m in c.private(big) if m.attachments]
        for part in ("Your turn", hole(c, big), "K♣ 7♥ 5♠", "210", "nut low draw", "<t:"):
            assert part.lower() in text_of(turn).lower()
        for part in ("Pre-flop", "35", small.name, button.name, "860", "965"):
            assert part in text_of(turn)
        await c.press(big, "Call 105", turn)
        assert "You call 105." in panel(c, big, away).content
        assert offers(c, big, away) == ["Queue check/fold"]
        await c.press(button, "Fold")
        await c.press(small, "Check")
        assert "8♦" in text_of(panel(c, big, away)) and "Check" in offers(c, big, away)
        await c.press(big, "Check")
        await c.check_down()
        await c.tick()
        assert "Hand #2" in panel(c, big).content and not c.private(big, away)


async def test_chat_brings_the_turn_unasked(tmp_path):
    async with club(tmp_path) as c:
        small, _, button = await three(c)
        chat = await small.send(c.channel, "who is in for Friday?")
        await c.env.advance_time(16)
        assert panel(c, button).id > chat.id and "Your turn" in panel(c, button).content
        await c.press(button, "Call", panel(c, button))
        assert "You call 10." in panel(c, button).content and not poker(offers(c, button))
        assert panel(c, small).id > chat.id and "Call 5" in offers(c, small)


async def fold(c, who):
    await c.slash(who, "fold")


async def time_out(c, who):
    while not c.view().hand.players[2].folded:
        await c.tick()
    assert "Time ran out, so you folded." in panel(c, who).content


async def pause(c, who):
    await c.slash(c.person("Host", host=True), "host pause")


async def leave(c, who):
    await c.slash(who, "poker leave")


async def restart_and_fold(c, who):
    await c.restart()
    assert "Call 10" in offers(c, who) and "Min 20" in offers(c, who)
    await c.press(who, "Fold")


@pytest.mark.parametrize("end", [fold, time_out, pause, leave, restart_and_fold])
async def test_no_button_outlives_its_turn(tmp_path, end):
    async with club(tmp_path) as c:
        *_, button = await three(c)
        await c.press(button, "My cards")
        await c.press(button, "Raise…", panel(c, button))
        assert {"Call 10", "Min 20"} <= {*offers(c, button)}
        await end(c, button)
        assert not poker(offers(c, button))
        assert not [m for m in c.private(button) if re.search("Your turn|Raise to", m.content)]


async def test_a_restart_keeps_prices_queues_and_streets_true(tmp_path):
    async with club(tmp_path) as c:
        small, big, button = await three(c)
        await c.press(small, "My cards")
        await c.press(big, "My cards")
        await c.press(big, "Queue check/fold", panel(c, big))
        before = [panel(c, who).id for who in (small, big, button)]
        await c.restart()
        await c.press(button, "Pot")
        assert "Queue call 5" not in offers(c, small)
        await c.press(small, "Call")
        assert "You folded, as queued." in panel(c, big).content and not poker(offers(c, big))
        assert "on the flop" in panel(c, button).content
        assert [panel(c, who).id for who in (small, big, button)] == before


async def test_a_price_keeps_up_and_whoever_queues_keeps_the_buttons(tmp_path):
    async with club(tmp_path) as c:
        small, big, button = await three(c)
        assert not buttons(panel(c, big))
        await c.press(big, "My cards")
        await c.press(button, "Pot")
        await c.press(big, "Queue call 25", panel(c, big))
        await c.press(small, "Fold")
        await c.press(big, "Pot")
        await c.press(button, "Fold")
        assert not buttons(panel(c, big))
        await c.tick()
        assert "Queue call 5" in buttons(panel(c, big)) and not buttons(panel(c, small))


async def test_a_queue_button_on_ones_own_turn_makes_no_move(tmp_path):
    async with club(tmp_path) as c:
        *_, button = await three(c)
        turn = c.view().hand.turn
        answer = await c.press_control(button, f"queue:{c.ref().game}:0:1:0:0")
        assert c.view().hand.turn == turn and "nothing was queued" in text_of(answer)
        assert "Call 10" in buttons(panel(c, button))


async def test_a_token_is_kept_only_while_it_lives_and_leaves_nothing_stale(tmp_path):
    async with club(tmp_path) as c:
        players = await three(c, clock="1d")
        for who in players:
            await c.press(who, "My cards")
        await c.press(players[2], "Raise…")
        assert await tokens(c) == 4
        await c.env.advance_time(14 * 60)
        assert await tokens(c) == 0
        for who in players:
            assert not poker(offers(c, who)) and "Hand #1 · your cards" in panel(c, who).content


async def test_a_panel_goes_with_its_player_and_with_its_table(tmp_path):
    async with club(tmp_path) as c:
        small, big, button = await three(c)
        await c.slash(button, "poker leave")
        await c.slash(small, "fold")
        await c.tick()
        assert not [m for m in c.private(button) if m.attachments] and await tokens(c) == 2
        last = panel(c, big).id
        await c.slash(c.person("Host", host=True), "poker close")
        await c.press(c.actor(), "Fold")
        await c.env.advance_time(30)
        assert last not in [m.id for m in c.private(big)] and await tokens(c) == 0


async def test_answers_to_moves_are_cleared_away(tmp_path):
    async with club(tmp_path) as c:
        small, big, button = await three(c)

        def below(who):
            return [m.content for m in c.private(who) if m.id > panel(c, who).id]

        await c.press(button, "Min", await c.press(button, "Raise…"))
        assert c.view().hand.legal.bet == 20 and not below(button)
        await c.slash(small, "call")
        assert below(small) == ["You call 15."]
        for _ in range(3):
            await c.press(button, "Call")
        await c.env.advance_time(6)
        assert not below(small) and len(below(button)) == 1
        await c.env.advance_time(15)
        assert not below(button)

        await c.press(big, "Raise…", await c.press(big, "My cards"))
        await c.press(big, "Min", c.private(big)[-1])
        assert not below(big) and "You raise to 30." in panel(c, big).content


async def test_a_menu_that_outlasts_the_hand_says_whose_seal_it_has(tmp_path):
    async with club(tmp_path) as c:
        ann, _ = await c.start("Ann", "Bob")
        assert "Hand #1 · Deck seal" in text_of(await c.press(ann, "More…"))


async def test_whoever_cannot_see_the_table_is_told_how_the_hand_ended(tmp_path):
    async with club(tmp_path) as c:
        players = await three(c)
        await players[0].send(c.channel, "who is in for Friday?")
        await c.env.advance_time(16)
        await c.check_down()
        for who, me in zip(players, c.view().hand.players, strict=True):
            net = me.stack - me.starting_stack
            assert f"You are {'up' if net > 0 else 'down'} {abs(net)} " in panel(c, who).content


async def test_dms_are_silent_for_the_active_and_the_absent_get_none(tmp_path):
    async with club(tmp_path) as c:
        await c.start("Ann", "Bob", clock="1d")
        active = c.actor()
        await c.env.advance_time(600)
        await c.press(active, "Fold")
        await c.tick()
        for who in c.people.values():
            sent = [r.json for r in c.env.http_requests if str(who.user.dm_channel.id) in r.path]
            silent = [bool(body.get("flags", 0) & SILENT) for body in sent]
            assert silent == [True, who is active], json.dumps(sent)


async def test_a_leaver_is_offered_no_queue(tmp_path):
    async with club(tmp_path) as c:
        _, big, _ = await three(c)
        await c.press(big, "My cards")
        await c.press(big, "Queue check/fold", panel(c, big))
        await c.slash(big, "poker leave")
        assert not poker(offers(c, big)) and "Queued" not in panel(c, big).content


async def test_with_the_help_off_a_panel_has_the_cards_alone(tmp_path):
    async with club(tmp_path) as c:
        small, *_ = await three(c, hand_help=False)
        for label in ("Call", "Call", "Check"):
            await c.press(c.actor(), label)
        assert text_of(panel(c, small)).endswith(f"**{hole(c, small)}**")
        assert not re.search("(?i)pair|draw", text_of(await c.press(small, "My cards")))


async def test_a_press_picks_up_a_new_nickname(tmp_path):
    async with club(tmp_path) as c:
        *_, button = await three(c)
        c.env.backend.edit_member(c.guild.id, button.id, {"nick": "Shark"})
        await c.press(button, "Call")
        assert "Shark" in text_of(c.table_message())


@needs_chromium
async def test_the_whole_turn_fits_a_phone_at_a_full_table(tmp_path):
    async with club(tmp_path) as c:
        await c.start(*(f"{letter}{'W' * 30}" for letter in "ABCDEFGHIJ"), game="hi-lo", seats=10)
        for _ in range(3):
            await c.slash(c.actor(), "raise", amount="min")
            street = c.view().hand.street
            while c.view().hand.street == street:
                await c.press(c.actor(), ("Call", "Check"))
        await c.press(c.actor(), "Pot")
        await c.press(c.actor(), "My cards")
        async with phone(c, c.actor()) as screen:
            turn = (await screen.look())[-1]
        assert "Your turn" in turn.text and "River" in turn.text
        assert turn.height <= 600 and not turn.overflows and not turn.buttons_wrap


async def test_a_tournament_sends_no_cards_to_the_absent(tmp_path):
    async with club(tmp_path) as c:
        host, people = await announce(c, 3)
        await start(c, host)
        if not c.view().hand:
            await c.tick()
        absent = c.actor()
        await c.press(absent, "Fold")
        await c.slash(absent, "poker sitout")
        await c.press(c.actor(), "Fold")
        await c.tick()
        assert len(c.view().hand.players) == 3
        for who in people:
            assert any("Hand #2" in dm.content for dm in c.dms(who)) == (who is not absent)
