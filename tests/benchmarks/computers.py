"""The computer player's winnings heads-up, its style at fuller tables, and its speed."""

import time

from engine.rules import Limit
from tests.engine.matches import OPPONENTS, match, style

HANDS = 20_000
STYLE_HANDS = 500


def main():
    for game in ("hi", "hi-lo"):
        for name, opponent in OPPONENTS.items():
            rate, interval = match(game, opponent, HANDS)
            print(f"{game} against {name}: {rate:+.0f} ± {interval:.0f} bb/100", flush=True)
    for game in ("hi", "hi-lo"):
        for seats in (2, 4, 6, 9):
            started = time.process_time()
            seen = style(game, Limit.POT, seats, STYLE_HANDS)
            each = (time.process_time() - started) / seen.decisions * 1e3
            print(
                f"{game}, {seats} computers: VPIP {seen.vpip:.0%}, raises {seen.raises:.0%} before "
                f"the flop; later bets {seen.bets:.0%} and folds to {seen.folds:.0%} of bets; "
                f"{each:.2f} ms a decision"
            )


if __name__ == "__main__":
    main()
