"""Drawing seats, and balancing and breaking tables."""

import hashlib
from collections.abc import Iterable

from msgspec.structs import replace

from engine.table.blinds import next_blinds
from engine.table.events import Event
from engine.table.state import Person, Seat, Table
from engine.tournament.news import Moved, Seated
from engine.tournament.state import Tournament


def draw_seats(game: Tournament) -> tuple[Tournament, list[Event]]:
    """Seat the whole field at the start."""
    count = game.plan.tables_for(len(game.entrants))
    if count == 1:
        # It plays in the channel, even if a thread was made while the field was larger.
        game = game.with_table(game.new_table(0))
    game = set_out_tables(game, count)
    people = {entrant.person.member: entrant.person for entrant in game.entrants}
    for index, member in enumerate(_shuffled(game, people, "field")):
        game = _sit_at_random(game, game.tables[index % count], _fresh_seat(game, people[member]))
    return game, [seated(table) for table in game.in_play]


def set_out_tables(game: Tournament, count: int) -> Tournament:
    for number in range(len(game.tables), count):
        game = game.with_table(game.new_table(number))
    return game


def seated(table: Table) -> Seated:
    return Seated(table.number, tuple(seat.person for seat in table.seats))


def seat_late(game: Tournament, person: Person, has_acted: bool) -> tuple[Tournament, list[Event]]:
    table = _shortest(game.in_play)
    if len(table.seats) == game.plan.seats:
        empty = next((table for table in game.tables if not table.seats), None)
        table = (
            game.new_table(empty.number, empty.channel)
            if empty
            else game.new_table(len(game.tables))
        )
    seat = replace(_fresh_seat(game, person), yet_to_act=not has_acted)
    return _sit_at_random(game, table, seat), [Seated(table.number, (person,))]


def balance(game: Tournament) -> tuple[Tournament, list[Event]]:
    """Break and even out tables, as far as can be done without taking anybody from a hand."""
    before = game
    while moved := _break_one(game) or _move_one(game):
        game = moved
    if game is before:
        return game, []
    now_at = {seat.person.member: table.number for table in game.tables for seat in table.seats}
    events: list[Event] = []
    for table in before.tables:
        gone = tuple(s.person for s in table.seats if now_at[s.person.member] != table.number)
        if gone:
            events.append(Moved(table.number, gone, tuple(now_at[p.member] for p in gone)))
    return game, events


def _break_one(game: Tournament) -> Tournament | None:
    idle = [table for table in game.in_play if not table.live_deal]
    if not idle or len(game.in_play) <= game.plan.tables_for(game.alive):
        return None
    broken = _shortest(reversed(idle))
    game = game.with_table(replace(broken, seats=()))
    for number in _shuffled(game, (seat.number for seat in broken.seats), "break"):
        game = _sit_at_random(game, _shortest(game.in_play), broken.at(number))
    final, *others = game.in_play
    return game if others else game.with_table(replace(final, blinds=None))


def redraw(game: Tournament, table: Table) -> Table:
    """The seats for a table's next hand. A new final table has no blinds, and draws them again."""
    if table.blinds or not table.deal:
        return table
    drawn = replace(table, seats=())
    numbers = _shuffled(game, drawn.free, "final table")
    for seat, number in zip(table.seats, numbers, strict=False):
        drawn = drawn.with_seat(replace(seat, number=number))
    return drawn


def _move_one(game: Tournament) -> Tournament | None:
    tables = game.in_play
    short, most = _shortest(tables), max(len(table.seats) for table in tables)
    full = next((t for t in tables if len(t.seats) == most and not t.live_deal), None)
    if full is None or most - len(short.seats) <= 1:
        return None
    seat = full.at(next_blinds(full)[0].big)
    last_big = short.blinds.big if short.blinds else -1
    number = min(short.free, key=lambda free: (free - last_big - 1) % short.options.seats)
    game = game.with_table(full.without(seat))
    return game.with_table(short.with_seat(replace(seat, number=number)))


def _shortest(tables: Iterable[Table]) -> Table:
    return min(tables, key=lambda table: len(table.seats))


def _fresh_seat(game: Tournament, person: Person) -> Seat:
    return Seat(
        0, person, game.plan.stack, game.plan.options(game.level).time_bank, yet_to_act=True
    )


def _sit_at_random(game: Tournament, table: Table, seat: Seat) -> Tournament:
    number = _shuffled(game, table.free, f"seat {seat.person.member}")[0]
    return game.with_table(table.with_seat(replace(seat, number=number)))


def _shuffled(game: Tournament, numbers: Iterable[int], draw: str) -> list[int]:
    """An order that nobody can foresee without the seed, and that differs for every draw."""
    salt = game.seed + f"{draw} {game.round} {game.entries} ".encode()
    return sorted(numbers, key=lambda number: hashlib.sha256(b"%b%d" % (salt, number)).digest())
