"""Entrants who never act. They are refunded and leave the field, as if they had not entered."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.table.events import Event, Purpose, Transfer
from engine.table.state import Seat, Table
from engine.tournament.news import NoShows
from engine.tournament.state import Tournament


def dismiss_due(game: Tournament) -> tuple[Tournament, list[Event]]:
    """Those who are leaving, have no chips or have had their time, once their hand is over."""

    def due(table: Table, seat: Seat) -> bool:
        if table.player_at(seat) is not None:
            return False
        if seat.leaving or not seat.stack:
            return True
        # A missed turn makes a player absent, so whoever is not has a turn still to come.
        return seat.away_since is not None and game.levels_played >= game.entrant_at(seat).acts_by

    return _dismiss(game, due)


def dismiss_absent(game: Tournament) -> tuple[Tournament, list[Event]]:
    """At the end, when no hand is being played. Whoever is not absent was owed a turn."""
    return _dismiss(game, lambda table, seat: seat.away_since is not None)


def _dismiss(
    game: Tournament, due: Callable[[Table, Seat], bool]
) -> tuple[Tournament, list[Event]]:
    events: list[Event] = []
    plan = game.plan
    for table in game.tables:
        gone = [seat for seat in table.seats if seat.yet_to_act and due(table, seat)]
        for seat in gone:
            entrant = game.entrant_at(seat)
            game = replace(
                game.with_table(game.tables[table.number].without(seat)),
                entrants=tuple(other for other in game.entrants if other is not entrant),
                entries=game.entries - 1,
                no_shows=(*game.no_shows, entrant),
                forfeited=game.forfeited + seat.stack,
            )
            if plan.buy_in:
                events.append(Transfer(seat.person.member, -plan.buy_in, Purpose.REFUND))
        if gone:
            people = tuple(seat.person for seat in gone)
            events.append(NoShows(table.number, people, plan.name, plan.buy_in))
    return game, events
