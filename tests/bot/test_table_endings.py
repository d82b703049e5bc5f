"""The table's message once a hand is over: the result, and the wait that may follow."""

import random
import re

import pytest
from msgspec.structs import replace

from bot.chat.messages.fitting import height
from bot.chat.messages.hand import picture_height
from bot.chat.messages.table import table_message
from bot.dealer.running import TableRef
from bot.words import text
from engine.table.commands import Join, Pause
from engine.table.state import Person
from engine.table.views import TournamentView
from tests.engine.tables import playing, ring

REF = TableRef(1, 2)
NAMES = ["Margaret", "pokerdan88", "Tom H", "Alexander", "Alexandra", "Priya"]


def words(view):
    return table_message(REF, view, picture=False).content


def showdown(seed, game, seated, shown, all_in):
    room = ring(game=game, seats=6)
    room.rng = random.Random(seed)
    for user, name in enumerate(NAMES[:seated], 1):
        chips = 40 + 15 * user if all_in else 1000
        room.do(Join(Person(user, user, name, f"user{user}"), 10_000, str(chips), False))
    room.deal()
    room.play("f " * (seated - shown))
    while room.table.live_deal:
        if not room.actor:
            room.tick()
        elif all_in and (legal := room.view.hand.legal).least:
            room.play(str(legal.most))
        else:
            room.play("c")
    return room.view


@pytest.mark.parametrize("all_in", [False, True])
@pytest.mark.parametrize(("seated", "shown"), [(2, 2), (3, 3), (6, 3), (4, 4), (6, 4)])
@pytest.mark.parametrize("game", ["hi", "hi-lo", "big-o"])
def test_a_showdown_names_every_winner_and_shows_every_hand(game, seated, shown, all_in):
    for seed in range(6):
        view = showdown(seed, game, seated, shown, all_in)
        hand, message = view.hand, table_message(REF, view, picture=False)
        lines = message.content.split("\n")
        assert "…" not in message.content
        assert height(lines) + picture_height(hand) + 38 * len(message.rows) <= 600 - 210 - 38
        won = {award.player for pot in hand.pots for award in pot.awards}
        for index, player in enumerate(hand.players):
            name = f"**{player.person.name}**"
            own = "".join(line for line in lines if name in line)
            assert text.cards(player.shown).replace(" ", "") in own.replace(" ", "")
            if index in won and player.stack < player.starting_stack:
                assert f"{name} gets back" in own or f"{name} −" in own
            else:
                assert (f"🏆 {name}" in own) == (index in won)


def test_a_waiting_table_drops_those_who_left_and_shows_a_top_up():
    room = playing(3)
    room.finish()
    room.leave(2)
    room.leave(3)
    room.wait(10)
    assert "Waiting for players" in words(room.view)
    assert re.findall(r"Player (\d)\W+([\d,]{3,})", words(room.view)) == [("1", "1,005")]
    room.top_up(1, 500)
    assert re.findall(r"Player (\d)\W+([\d,]{3,})", words(room.view)) == [("1", "1,505")]


def test_a_paused_tournament_says_that_all_its_tables_wait_and_for_what():
    room = playing(2)
    room.do(Pause(True))
    assert "tournament" not in words(room.view)
    view = replace(room.view, tournament=TournamentView("Cup", True, False, False, None))
    assert "whole tournament" in words(view) and "`/tournament resume`" in words(view)
