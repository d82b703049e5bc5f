"""Turning what a host typed at `/tournament create` into a tournament."""

import re

from engine.errors import Refusal
from engine.parsing.amounts import parse_chips, parse_duration, show_duration, zero_if_none
from engine.parsing.options import option
from engine.ring.opening import parse_clock, table_size
from engine.rules import GAMES, Limit, Value
from engine.tournament.clock import set_start
from engine.tournament.plan import Plan, Weekly
from engine.tournament.state import Tournament
from engine.tournament.structure import MOST_PLAYERS, PACES, Speed, make_structure

MOST_RE_ENTRIES = 10
USUAL_BUY_IN, MOST_BUY_IN = 1_000, 10**9
LEAST_STACK, USUAL_STACK, MOST_STACK = 500, 10_000, 10**8
_USUAL_LATE_LEVELS, _MOST_LATE_LEVELS = 3, 6


class Request(Value, frozen=True):
    """The options of a tournament as typed."""

    name: str
    game: str = "hi"
    limit: Limit = Limit.POT
    seats: int | None = None
    buy_in: str = ""
    stack: str = ""
    speed: Speed = Speed.NORMAL
    weekly: bool = False
    late_entry: str = ""
    re_entries: int = 0
    field: int = MOST_PLAYERS
    ante: bool = False
    breaks: bool = False
    clock: str = ""


def make_plan(request: Request, channel: int, starts_at: float | None, zone: str) -> Plan:
    if not request.name:
        raise Refusal("`name`: Give the tournament a name that can be read.")
    if not 2 <= request.field <= MOST_PLAYERS:
        raise Refusal(f"`field`: A tournament takes 2 to {MOST_PLAYERS} players.")
    if not 0 <= request.re_entries <= MOST_RE_ENTRIES:
        raise Refusal(f"`re_entries`: Allow each player 0 to {MOST_RE_ENTRIES}.")
    if request.weekly and starts_at is None:
        raise Refusal("`weekly`: A weekly game needs a `start`, like friday 8pm.")
    if request.ante and request.limit is Limit.FIXED:
        raise Refusal("`ante`: The big-blind ante is for pot-limit and no-limit.")
    with option("buy_in"):
        typed = zero_if_none(request.buy_in)
        buy_in = parse_chips(typed, zero=True) if typed else USUAL_BUY_IN
        if buy_in > MOST_BUY_IN:
            raise Refusal(f"It can be from 0, a freeroll, to {MOST_BUY_IN:,}.")
    with option("stack"):
        stack = parse_chips(request.stack) if request.stack else USUAL_STACK
        if not LEAST_STACK <= stack <= MOST_STACK:
            raise Refusal(f"It can be from {LEAST_STACK:,} to {MOST_STACK:,}.")
    variant = GAMES[request.game]
    return Plan(
        name=request.name,
        channel=channel,
        variant=variant,
        limit=request.limit,
        seats=table_size(request.seats, variant.most_seats()),
        clock=_clock(request),
        buy_in=buy_in,
        stack=stack,
        speed=request.speed,
        field=request.field,
        structure=make_structure(stack, request.speed, request.limit),
        ante=request.ante,
        breaks=request.breaks,
        late_levels=_late_levels(request),
        re_entries=request.re_entries,
        weekly=Weekly(starts_at, zone) if request.weekly and starts_at else None,
    )


def open_tournament(plan: Plan, starts_at: float | None, now: float) -> Tournament:
    game = Tournament((), plan, night=starts_at or 0)
    game = game.with_table(game.new_table(0))
    return game if starts_at is None else set_start(game, starts_at, now)


def _clock(request: Request) -> int:
    clock, level = parse_clock(request.clock), PACES[request.speed].level_seconds
    if clock > level:
        raise Refusal(
            f"`clock`: At {request.speed} speed the blinds rise every {show_duration(level)}, "
            "so a turn can be at most that long."
        )
    return clock


def _late_levels(request: Request) -> int:
    typed, level = request.late_entry.strip().lower(), PACES[request.speed].level_seconds
    if not typed:
        return _USUAL_LATE_LEVELS if request.re_entries else 0
    with option("late_entry"):
        typed = zero_if_none(typed)
        if counted := re.fullmatch(r"(\d+) ?levels?", typed):
            levels = int(counted[1])
        else:
            levels = -(-parse_duration(f"{typed}m" if typed.isdigit() else typed) // level)
        if levels > _MOST_LATE_LEVELS:
            most = show_duration(_MOST_LATE_LEVELS * level)
            raise Refusal(f"At {request.speed} speed it can be at most {most}.")
        if request.re_entries and not levels:
            raise Refusal("Re-entries are made during late entry, so it cannot be 0.")
    return levels
