"""Striking a player from the leaderboards."""

from bot.house.strikes import Struck
from bot.words import seasons, text
from bot.words.language import say, say_n
from data.results import periods

_MOST_NAMED = 10


def news(struck: Struck, undo: bool) -> str:
    """For the player."""
    if struck.season is None:
        if undo:
            return _with_rest(say("A host has put you back on the leaderboards."), struck)
        return say("A host has struck you from every leaderboard. Your chips stand.")
    season = seasons.name(struck.season)
    if undo:
        lifted = say("A host has lifted your strike from **{season}**.", season=season)
        return _with_rest(lifted, struck)
    return say("A host has struck you from the standings of **{season}**.", season=season)


def done(struck: Struck, undo: bool) -> str:
    """For the host."""
    player = text.user(struck.filed.user) if struck.filed.user else text.deleted_player()
    if struck.season is None:
        if undo:
            return _with_rest(say("{player} is back on the leaderboards.", player=player), struck)
        return say(
            "{player} is struck from every leaderboard and podium, past and to come. "
            "Their chips stand. `/host strike undo:True` brings back every result.",
            player=player,
        )
    fields = {"player": player, "season": seasons.name(struck.season)}
    if undo:
        return _with_rest(say("{player}'s strike from **{season}** is lifted.", **fields), struck)
    return say("{player} is struck from **{season}**. Nothing else changes.", **fields)


def _with_rest(words: str, struck: Struck) -> str:
    return " ".join([words, in_force(struck.remaining)]).strip()


def in_force(strikes: tuple[int, ...]) -> str:
    if not strikes:
        return ""
    if periods.EVERY in strikes:
        return say("A strike from every leaderboard stands.")
    return say_n(
        "A strike from {n} season stands: number {numbers}.",
        "Strikes from {n} seasons stand, among them numbers {numbers}.",
        len(strikes),
        numbers=", ".join(map(str, strikes[-_MOST_NAMED:])),
    )
