"""The names of poker hands in PokerStars-style text, which is never translated."""

from engine.cards.deck import RANKS
from engine.cards.ranking import low_ranks
from engine.cards.ranking_tables import ACE, Category, high_hands

_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
_PLURALS = tuple(word + ("es" if word == "six" else "s") for word in _WORDS)
_HIGH_NAMES = {
    Category.HIGH_CARD: "{top} high",
    Category.PAIR: "pair of {tops}",
    Category.TWO_PAIR: "two pair, {tops} and {seconds}",
    Category.THREE_OF_A_KIND: "three {tops}",
    Category.STRAIGHT: "straight, {top} high",
    Category.FLUSH: "flush, {top} high",
    Category.FULL_HOUSE: "full house, {tops} over {seconds}",
    Category.FOUR_OF_A_KIND: "four {tops}",
    Category.STRAIGHT_FLUSH: "straight flush, {top} high",
}


def high_text(value: int) -> str:
    kind, (top, _, _, second, _) = high_hands()[value - 1]
    if kind is Category.STRAIGHT_FLUSH and top == ACE:
        return "royal flush"
    return _HIGH_NAMES[kind].format(top=_WORDS[top], tops=_PLURALS[top], seconds=_PLURALS[second])


def low_text(value: int) -> str:
    return ",".join(RANKS[rank] for rank in low_ranks(value))
