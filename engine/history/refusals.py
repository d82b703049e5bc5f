"""Why a hand's history is withheld, or its deck proof fails."""

from engine.cards.deck import Card
from engine.errors import Refusal
from engine.rules import Value


class Part(Value, frozen=True):
    """A player's hand or one of two boards, counted from 1. With neither, the only board."""

    player: int = 0
    board: int = 0


class NotASeal(Refusal):
    least: int


class SealsDisagree(Refusal):
    pass


class AnotherDeck(Refusal):
    pass


class Misdealt(Refusal):
    part: Part


class NotTheSealedCard(Refusal):
    card: Card
    part: Part


class SealedTwice(Refusal):
    card: Card


class TooManyHands(Refusal):
    pass


class BadBoards(Refusal):
    pass


class BadSharing(Refusal):
    pass


class StillBeingPlayed(Refusal):
    hand: int
