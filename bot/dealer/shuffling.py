"""The only source of chance in a deal: the operating system."""

import secrets

from engine.cards.deck import DECK
from engine.table.state import Shuffle


def shuffle(hand_number: int) -> Shuffle:
    deck = list(DECK)
    secrets.SystemRandom().shuffle(deck)
    return Shuffle(hand_number, tuple(deck), secrets.token_bytes(32))
