"""The next night of a weekly tournament."""

import secrets

from bot.times import next_week
from engine.games import Game
from engine.tournament.opening import open_tournament
from engine.tournament.state import Outcome, Tournament


def sequel(game: Game, now: float) -> tuple[int, Tournament] | None:
    """The id and the state of the game that follows one which has just ended."""
    if not isinstance(game, Tournament) or game.outcome in (None, Outcome.CANCELLED):
        return None
    if (weekly := game.plan.weekly) is None:
        return None
    # A night that is played early, or skipped, is used up all the same.
    starts_at = next_week(weekly.first, weekly.zone, max(now, game.night))
    # Other games are named by a Discord id, and those are all larger.
    return 1 + secrets.randbits(52), open_tournament(game.plan, starts_at, now)
