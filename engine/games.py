"""The one door to every kind of game: the dealer knows nothing else of them."""

from collections.abc import Collection, Iterable
from typing import TypeAlias

from msgspec.structs import replace

from engine.commands import Command
from engine.errors import BrokenInvariant
from engine.events import Event
from engine.ring import transitions as rings
from engine.ring.state import Ring
from engine.table.state import Table
from engine.table.transitions import check as check_table
from engine.views import TableView, table_view

Game: TypeAlias = Ring
"""Each kind has `tables`, indexed by their numbers, and `over`."""


def apply(game: Game, table: int, command: Command, now: float) -> tuple[Game, list[Event]]:
    """Carry out a command addressed to one of the game's tables, or raise `Refusal`."""
    return rings.apply(game, command, now)


def due(game: Game, held: Collection[int]) -> float | None:
    """When the dealer must next tick. Nothing falls due at a table whose clock is held."""
    return None if game.over else rings.due(game, held)


def holdings(game: Game) -> dict[int, int]:
    """Wallet chips in the game, by member: what each would get back if it vanished now."""
    return rings.holdings(game)


def check(game: Game, tables: Iterable[Table], account: int) -> None:
    """Raise `BrokenInvariant` unless those tables are sound and the game holds `account` chips."""
    if [table.number for table in game.tables] != [0]:
        raise BrokenInvariant("a table is missing")
    for table in tables:
        check_table(table)
    if (chips := sum(holdings(game).values())) != account:
        raise BrokenInvariant(f"it holds {chips:,} chips but its account has {account:,}")


def users(game: Game) -> set[int]:
    """Everybody who has, or waits for, a place in the game."""
    people = [*(seat.person for seat in game.table.seats), *(w.person for w in game.waiting)]
    return {person.user for person in people if person.user}


def view(game: Game, table: int) -> TableView:
    return replace(
        table_view(game.tables[table]),
        practice=game.practice,
        buy_in=(game.least_buy_in, game.most_buy_in),
        opener=game.opener,
        role=game.role,
        waiting=tuple(waiter.person for waiter in game.waiting),
        closing=game.closing,
        over=game.over,
    )
