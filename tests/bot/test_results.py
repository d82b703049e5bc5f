"""How chances and winnings are told."""

import pytest

from bot.chat.messages import result
from bot.words import text
from tests.club import club, stacked


@pytest.mark.parametrize(
    ("fraction", "words"),
    [(0, "0%"), (0.001, "<1%"), (0.456, "46%"), (0.999, ">99%"), (1 - 1e-15, "100%")],
)
def test_only_what_is_certain_reads_as_certain(fraction, words):
    assert text.percent(fraction) == words


async def test_the_picture_has_one_row_for_each_winner_of_each_half(tmp_path, monkeypatch):
    async with club(tmp_path) as c:
        c.decks.next.append(stacked(["As2sKdKh", "Ad2dQcJc", "9h9s8h7s"], "3c4h8dKs9c"))
        await c.start("Ann", "Bob", "Di", game="hi-lo", limit="no-limit", chips=[300, 1000, 600])
        for _ in range(3):
            await c.slash(c.actor(), "allin")
        await c.check_down()
        hand = c.view().hand
    # Bob has three quarters of the main pot, and scoops the side pot with the same cards.
    monkeypatch.setattr(result, "showdown_picture", lambda boards, winners, short: winners)
    assert [(w.name, w.half, w.word, w.chips, w.pot) for w in result.showdown(hand)] == [
        ("Bob", "high", "wins", 750, "2 pots"),
        ("Bob", "low", "wins", 525, "2 pots"),
        ("Ann", "low", "quartered", 225, "main pot"),
    ]
