"""`python -m bot.opponents.train` remakes the weights of starting hands, in about a minute."""

from typing import Any

import numpy as np

from bot.opponents import scoring
from bot.opponents.scoring import GRADES, Boards, Floats, Power
from bot.opponents.starting_values import BANDS, WEIGHTS, StartingValues, features, random_holes
from engine.cards.ranking_tables import Indexes
from engine.odds.range_deals import Luck
from engine.rules import GAMES, Variant

_ROUNDS, _HOLDINGS, _BOARDS, _RIVALS_A_BAND = 150, 400, 300, 12


def _boards(variant: Variant, luck: Luck) -> Boards:
    return Boards(random_holes(_BOARDS, Variant(hole_cards=5), luck), variant.hi_lo)


def _powers(holes: Indexes, boards: Boards) -> Floats:
    scores = boards.score(scoring.holdings(holes))
    return scoring.on_average(Power(scores, boards).by_board(scores), scores)


def _equities(holes: Indexes, rivals: Indexes, boards: Boards) -> Floats:
    """Each holding's equity against each band, whose rivals lie together."""
    held, against = scoring.holdings(holes), scoring.holdings(rivals)
    mine = boards.score(held)
    results = scoring.outcomes(mine, boards.score(against), boards.hi_lo)
    sums = np.einsum("bomr,bm->omr", results, mine.possible.astype(np.float32))
    sums *= held.masks[:, None] & against.masks == 0
    sums = sums.reshape(len(sums), len(holes), len(BANDS), -1).sum(axis=3)
    equities: Floats = (sums[1:].mean(axis=0) + 0.5) / (sums[0] + 1)
    return equities


def fit(variant: Variant, rounds: int = _ROUNDS) -> Floats:
    """Least squares, first of power and then of equity against the bands that power makes."""
    luck = np.random.default_rng(variant.id)
    batches = [random_holes(_HOLDINGS, variant, luck) for _ in range(rounds)]
    rows = np.concatenate([features(holes) for holes in batches]).astype(float)
    solver = np.linalg.inv(rows.T @ rows + np.eye(rows.shape[1]))

    powers = np.concatenate([_powers(holes, _boards(variant, luck)) for holes in batches])
    for_power = solver @ (rows.T @ powers[:, None])
    values = StartingValues(variant, for_power)
    bands = [values.holes[abs(GRADES[values.pool_grades] - band) < 0.3] for band in BANDS]
    equities = []
    for holes in batches:
        rivals = np.concatenate([luck.choice(band, _RIVALS_A_BAND) for band in bands])
        equities.append(_equities(holes, rivals, _boards(variant, luck)))
    return np.hstack([for_power, solver @ (rows.T @ np.concatenate(equities))])


if __name__ == "__main__":
    fitted: dict[str, Any] = {str(v.id): fit(v).astype(np.float16) for v in GAMES.values()}
    np.savez_compressed(str(WEIGHTS), **fitted)
