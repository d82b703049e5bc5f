"""Numbers and codes that databases already hold."""

from engine.rules import GAMES
from engine.table.events import Purpose


def test_variants_keep_their_ids():
    ids = {key: variant.id for key, variant in GAMES.items()}
    first = {"hi": 8, "hi-lo": 9, "5-card": 10, "big-o": 11, "6-card": 12, "6-card-hi-lo": 13}
    assert ids.items() >= first.items()
    assert len(set(ids.values())) == len(ids)


def test_transfers_keep_their_codes():
    ring = {"buy-in", "top-up", "cash-out"}
    tournament = {"tournament entry", "tournament refund", "tournament prize"}
    assert {purpose.value for purpose in Purpose} >= ring | tournament
