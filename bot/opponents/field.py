"""A few hundred holdings that anybody might have, scored once a street. All of it is public."""

from math import sqrt

import numpy as np

from bot.opponents import scoring
from bot.opponents.scoring import Boards, Grader, Holdings, Numbers, Power, Scores, card_masks
from bot.opponents.starting_values import starting_values
from engine.cards.deck import DECK, Cards
from engine.cards.ranking_tables import Indexes
from engine.hand.state import BOARD_CARDS, Street
from engine.odds.range_deals import Luck
from engine.rules import Variant

_HOLDINGS_A_CARD = 130
"""The more hole cards, the more of the field a player's own rule out. Two boards cost more time."""


class StreetField:
    """The field on one street, with some of the ways in which its boards may be finished."""

    def __init__(self, held: Holdings, boards: Boards) -> None:
        self.boards = boards
        self.scores = scores = boards.score(held)
        self._power = Power(scores, boards)
        by_board = self._power.by_board(scores)
        powers = scoring.on_average(by_board, scores)[None]
        self.possible = scores.possible.sum(axis=0) > 0
        self._grader = Grader(powers, self.possible[None], 4096)
        self.grades: Numbers = self._grader.of(powers)[0]
        self.final_grades = Grader(by_board, scores.possible, 256).of(by_board)
        """By finished board."""

    def grades_of(self, scores: Scores) -> Numbers:
        powers = scoring.on_average(self._power.by_board(scores), scores)
        grades: Numbers = self._grader.of(powers[None])[0]
        return grades


class Field:
    """One hand's. The same holdings stay from the flop on, so that each action can weigh them."""

    def __init__(self, variant: Variant, boards: tuple[Cards, ...], luck: int) -> None:
        self._variant, self._luck = variant, luck
        self._start = starting_values(variant)
        flops = card_masks(np.array([card for board in boards for card in board[:3]]))
        free = np.flatnonzero(self._start.pool.masks & flops == 0)
        count = min(len(free), round(_HOLDINGS_A_CARD * variant.hole_cards / sqrt(len(boards))))
        self.chosen: Indexes = np.random.default_rng(luck).choice(free, count, replace=False)
        self.held = self._start.pool[self.chosen]
        self._streets: dict[Street, StreetField] = {}

    def on(self, street: Street, boards: tuple[Cards, ...]) -> StreetField:
        if street not in self._streets:
            known = np.array([board[: BOARD_CARDS[street]] for board in boards])
            finished = _finish(known, np.random.default_rng([self._luck, street]))
            dead = int(card_masks(known.ravel()))
            self._streets[street] = StreetField(
                self.held, Boards(finished, self._variant.hi_lo, dead)
            )
        return self._streets[street]

    def grades(self, street: Street, boards: tuple[Cards, ...]) -> Numbers:
        if street is Street.PREFLOP:
            return self._start.pool_grades[self.chosen]
        return self.on(street, boards).grades


def _finish(known: Indexes, luck: Luck) -> Indexes:
    """Every card comes equally often, so that even so few boards count a draw's outs right."""
    to_come = 5 - known.shape[1]
    if not to_come:
        return known
    unseen = luck.permutation(sorted(set(DECK).difference(known.ravel().tolist())))
    drawn = np.array([np.roll(unseen, -card) for card in range(to_come)]).T
    if len(known) > 1:
        drawn = drawn[::to_come]  # Each card once is enough, and keeps a decision quick.
    return np.concatenate([np.hstack([np.tile(board, (len(drawn), 1)), drawn]) for board in known])
