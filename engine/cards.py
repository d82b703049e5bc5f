"""Cards as small ints: rank `card >> 2` (0 is a deuce, 12 an ace) and suit `card & 3`."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from engine.errors import Refusal

Card: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SIGNS = "♣♦♥♠"
DECK: Cards = tuple(range(52))
UNKNOWN: Card = -1
"""A card that a recorded hand does not reveal."""

_SUIT_LETTERS = str.maketrans(SUIT_SIGNS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[2-9tjqka])\s*([cdhs])|[\s,]+|([^\s,]{1,3})")


def parse_cards(text: str) -> Cards:
    """Read cards as people type them: `AsKh`, `as kh`, `A♠️, 10♥️`."""
    cards: list[Card] = []
    for match in _CARD.finditer(text.lower().translate(_SUIT_LETTERS)):
        rank, suit, junk = match.groups()
        if junk:
            raise Refusal(f"{junk!r} is not a card. Write a rank and a suit, like As, 10h or Td.")
        if rank:
            card = RANKS.index(rank.upper().replace("10", "T")) * 4 + SUITS.index(suit)
            if card in cards:
                raise Refusal(f"{show((card,))} appears twice.")
            cards.append(card)
    return tuple(cards)


def rank_text(card: Card) -> str:
    return RANKS[card >> 2].replace("T", "10")


def show(cards: Iterable[Card]) -> str:
    """Cards for people: `A♠ 10♥`."""
    return " ".join(rank_text(card) + SUIT_SIGNS[card & 3] for card in cards)


def notation(cards: Iterable[Card]) -> str:
    """Cards for files: `AsTh`."""
    return "".join("??" if c == UNKNOWN else RANKS[c >> 2] + SUITS[c & 3] for c in cards)


def high_first(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, reverse=True))
