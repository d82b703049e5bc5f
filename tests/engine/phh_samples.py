"""A small PHH hand for tests to vary."""

HOLES = ["d dh p1 KdKh9c9d", "d dh p2 QcQh9h9s", "d dh p3 JcJd2c2d"]
BOARD = ["d db Kc8d7h", "d db 3s", "d db Qd"]
"""p1 beats p2, who beats p3."""

ALL_IN = ["p3 f", "p1 cbr 100", "p2 cc"]


def record(*actions, **fields):
    """No-limit 5/10 for three stacks of 100. A field set to None is left out."""
    table = {
        "variant": "NO",
        "ante_trimming_status": True,
        "antes": [0, 0, 0],
        "blinds_or_straddles": [5, 10, 0],
        "min_bet": 10,
        "starting_stacks": [100, 100, 100],
        "actions": list(actions or [*HOLES, *ALL_IN, *BOARD]),
    }
    return {name: value for name, value in (table | fields).items() if value is not None}
