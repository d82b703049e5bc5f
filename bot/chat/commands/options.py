"""The options that several commands share."""

import inspect
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.context import Context
from bot.words import text
from bot.words.cards import limit_name, variant_name
from engine.ring.opening import Request
from engine.rules import GAMES, MAX_SEATS, Limit

T = TypeVar("T", bound=Callable[..., Any])
Seats: TypeAlias = Range[int, 2, MAX_SEATS]
Reason: TypeAlias = Range[str, 1, 300]

WHY = "Kept in the log, and announced with the act"
GAME_CHOICES = [Choice(name=variant_name(variant), value=key) for key, variant in GAMES.items()]
LIMIT_CHOICES = [Choice(name=limit_name(limit), value=limit.value) for limit in Limit]
_HEADS_UP = {
    "small-blind": "The button posts the small blind",
    "big-blind": "The button posts the big blind",
}
TABLE_HELP = {
    "game": "Default: Omaha Hi",
    "limit": "Default: pot-limit",
    "stakes": "The blinds, like 5/10; in fixed-limit, the two bet sizes",
    "seats": "2 to 10 (default: 9)",
    "buy_in": "The least and the most, like 200-2000 or 20-200bb",
    "small_blind": "Another small blind, up to the big blind",
    "ante": "From every player, each hand; at most the big blind",
    "clock": "Time for a turn, from 15s to 1d (default: 45s)",
    "heads_up": "Who posts which blind when two play",
    "straddle": "Allow a live straddle from under the gun",
    "run_twice": "Run all-ins twice when everyone in the pot agrees",
    "bomb_pot_every": "Deal a bomb pot every so many hands (0: never)",
    "bomb_pot_boards": "One board or two in a bomb pot",
    "rotation": "Games to play in turn, an orbit each, like: hi, hi-lo, big-o",
    "hand_help": "Tell players their hand's standing and draws (default: True)",
    "counts": "False: real chips, but no hand goes into the standings",
}


def table_option_help(command: T) -> T:
    """Describe those of a table's options that the command takes."""
    taken = inspect.signature(command).parameters
    heads_up = [Choice(name=name, value=value) for value, name in _HEADS_UP.items()]
    choices = {"game": GAME_CHOICES, "limit": LIMIT_CHOICES, "heads_up": heads_up}
    offer = app_commands.choices(**{name: choices[name] for name in choices if name in taken})
    about = {name: TABLE_HELP[name] for name in TABLE_HELP if name in taken}
    return offer(app_commands.describe(**about)(command))


def typed_request(ctx: Context) -> Request:
    """The table options of the command that is running."""
    typed = {name: value for name, value in ctx.interaction.namespace if name in TABLE_HELP}
    if heads_up := typed.pop("heads_up", None):
        typed["big_blind_on_button"] = heads_up == "big-blind"
    if limit := typed.get("limit"):
        typed["limit"] = Limit(limit)
    return Request(**typed)


def preset_key(name: str) -> str:
    return "-".join(text.plain(name, 32).lower().replace("/", " ").split())
