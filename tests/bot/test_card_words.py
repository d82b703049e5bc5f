import pytest

from bot.words import cards
from bot.words.durations import duration
from engine.history.stars_hands import high_text, low_text
from engine.rules import GAMES, Limit


def test_every_variant_has_a_name_of_its_own():
    assert len({cards.variant_name(variant) for variant in GAMES.values()}) == len(GAMES)
    rotation = cards.limit_and_variants(Limit.POT, GAMES["hi"], GAMES["big-o"])
    assert rotation == "Pot-limit Omaha Hi → Big O"


def test_english_names_hands_as_exported_histories_do():
    for value in range(1, 7_463):
        assert cards.high_name(value) == high_text(value)
    for value in range(1, 57):
        assert cards.low_name(value).split("-") == low_text(value).split(",")
    assert (cards.high_title(7_462), cards.low_name(0)) == ("Royal flush", "no low")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0, "0 seconds"), (1, "1 second"), (3_722, "1 hour 2 minutes 2 seconds")],
)
def test_lengths_of_time(seconds, words):
    assert duration(seconds) == words
