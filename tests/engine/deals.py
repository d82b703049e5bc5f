"""Seeded spots, and the outside evaluators' answers for them."""

import poker_equity

from engine.cards.deck import DECK, notation, parse_cards

_VARIANTS = {4: "omaha", 5: "omaha_five", 6: "omaha_six"}


def deal(rng, players, hole_size=4, board_size=5, deck=DECK):
    """Random holes and a board, and the rest of the deck in a random order."""
    cards = tuple(rng.sample(deck, len(deck)))
    holes = [cards[n * hole_size : (n + 1) * hole_size] for n in range(players)]
    rest = cards[players * hole_size :]
    return holes, rest[:board_size], rest[board_size:]


def hands(text):
    return [parse_cards(hand) for hand in text.split()]


def peer_arguments(holes, board, hi_lo, dead=()):
    """A spot as `poker_equity.exact_from_text` takes it."""
    variant = _VARIANTS[len(holes[0])] + ("_hi_lo" if hi_lo else "")
    return variant, [notation(hole) for hole in holes], notation(board), notation(dead)


def peer_equities(holes, board, hi_lo, dead=()):
    return poker_equity.exact_from_text(*peer_arguments(holes, board, hi_lo, dead))["players"]
