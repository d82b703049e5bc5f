"""What the table's message says, and its buttons."""

import re

import pytest
from msgspec.structs import replace

from bot.chat.messages.density import ROOMY
from bot.chat.messages.fitting import wraps
from bot.chat.messages.seats import player_names
from bot.chat.messages.story import story
from bot.chat.messages.table import table_message
from bot.dealer.running import TableRef
from bot.words import text
from bot.words.hand import seal
from engine.history.deck_proof import read_seal
from engine.rules import Limit
from engine.table.state import Person
from engine.table.views import TournamentView
from tests.club import stacked
from tests.engine.tables import playing, ring
from tests.spots import LONG, SHORT, evening

REF = TableRef(1, 2)


def six(**options):
    room = ring(seats=6, **options)
    for user in range(1, 7):
        room.join(user, 1000)
    room.deal()
    return room


def named(view):
    """With Ann, Bob and so on in the order of the hand."""
    players = [
        replace(player, person=replace(player.person, name=name))
        for player, name in zip(view.hand.players, SHORT, strict=False)
    ]
    return replace(view, hand=replace(view.hand, players=tuple(players)))


def words(room):
    return table_message(REF, named(room.view), picture=False).content


def labels(room):
    rows = table_message(REF, room.view, picture=False).rows
    return [[button.label for button in row] for row in rows]


def test_on_the_river_each_street_is_still_told():
    room = six()
    room.play("35 c f f f f  50 c  c c")
    lines = words(room).split("\n")
    assert [line for line in lines if re.match("-# (Pre-flop|Flop|Turn):", line)] == [
        "-# Pre-flop: Cy raises to 35, Dee calls",
        "-# Flop: Cy bets 50, Dee calls",
        "-# Turn: Cy and Dee check",
    ]
    assert "**Cy** 915" in lines[-4] and lines[-3].startswith("**Pot 185** · ")
    assert lines[-2] == f"<@{room.actor}> to act" and "Turn ends <t:" in lines[-1]


def test_a_raising_war_keeps_its_last_raiser():
    room = six(limit=Limit.NO)
    room.play("20 c 40 c 60 c 80 c 100 c 120 c")
    hand = named(room.view).hand
    (line,) = story(hand, player_names(hand))
    assert line == "-# Pre-flop: … Ann raises to 120, Bob calls" and wraps(line) == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_first_mention_acts_and_the_pot_and_price_are_exact(seed):
    for view, _ in evening(seed, "hi", 10, LONG, range(1, 11), big_blind=2_000_000, hands=1):
        if legal := (hand := view.hand).legal:
            content = table_message(REF, view, picture=False).content
            assert re.findall(r"<@(\d+)>", content) == [str(hand.players[hand.actor].person.user)]
            assert f"**Pot {hand.pot:,}**" in content
            assert (f"**{legal.call:,}** to call" in content) == bool(legal.call)


def test_buttons_offer_half_the_pot_and_the_pot_but_no_minimum():
    room = playing(2)
    room.play("30 90 c")
    assert labels(room) == [["Check", "Bet 90", "Pot 180"], ["Bet…", "My cards", "More…"]]
    room.play("180")
    assert labels(room) == [
        ["Call 180", "Raise to 450", "Pot 720"],
        ["Raise…", "My cards", "More…", "Fold"],
    ]
    room.play("450")
    assert labels(room)[1] == ["My cards", "More…", "All-in", "Fold"]


def test_before_the_flop_a_seat_and_the_last_hand_are_one_tap_away():
    room = playing(3)
    room.deal()
    assert labels(room)[0] == ["Last hand", "Join (cards by DM)"]
    room.play("c c c")
    assert len(labels(room)) == 2 and "Join is under **More…**" in words(room)


def test_a_timeout_is_no_plain_fold():
    room = playing(3)
    while not room.view.hand.timeouts:
        room.tick()
    assert "Cy times out" in words(room) and "*(timed out)*" in words(room)


def test_whoever_lost_chips_gets_no_trophy():
    room = ring(400, 400, game="hi-lo", limit=Limit.NO)
    room.deal(stacked(["As2sKdKh", "Ad2dQcJc"], "3c4h8dKs9c"))
    room.play("400 c")
    room.finish()
    assert "🏆 **Ann** wins 600" in words(room) and "**Bob** gets back 200" in words(room)
    assert words(room).count("🏆") == 1


def test_a_bomb_pot_says_who_paid_less():
    room = ring(1000, 1000, 50, bomb_pot_every=2)
    room.deal()
    room.deal()
    hand = room.view.hand
    short = next(player for player in hand.players if player.starting_stack < 100)
    log = [replace(a, chips=7) if hand.players[a.player] is short else a for a in hand.log]
    hand = replace(hand, log=tuple(log))
    assert story(hand, player_names(hand), ROOMY) == ["-# 💣 Bomb pot: 2 paid 20 each, Player 3 7"]


def test_a_tournaments_last_hand_does_not_say_that_the_table_closed():
    room = playing(2)
    room.finish()
    view = replace(room.view, over=True, tournament=TournamentView("Cup", False, True, False, None))
    content = table_message(REF, view, picture=False).content
    assert "🏆" in content and "closed" not in content


@pytest.mark.parametrize(
    ("people", "width", "expected"),
    [
        ([("Sam", "sam1"), ("sam", "sam2")], 20, ["Sam (sam1)", "sam (sam2)"]),
        ([("Sam", "sam"), ("Sam\u200d", "smith")], 7, ["Sam", "smith"]),
        ([("Alexander", "a"), ("Alexandra", "b")], 6, ["Alex…¹", "Alex…²"]),
        ([("\u3164", "ghost"), ("\u2800\ufe0f", "\u3164")], 20, ["ghost", "Player"]),
    ],
)
def test_namesakes_and_blank_names_can_be_told_apart(people, width, expected):
    listed = [Person(n, n, *names) for n, names in enumerate(people, 1)]
    assert list(text.plain_names(listed, width).values()) == expected


def test_the_seal_breaks_into_lines_and_is_read_back():
    line = seal("ab" * 32)
    assert max(map(len, line.split())) == 16 and read_seal(line) == "ab" * 32
