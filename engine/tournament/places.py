"""Who finishes where, and what each place pays."""

from itertools import groupby

from engine.hand.pots import divide
from engine.rules import Value
from engine.table.state import Person
from engine.tournament.state import Tournament


class Standing(Value, frozen=True):
    person: Person
    place: int
    prize: int = 0
    chips: int = 0
    """The stack of somebody still playing, as their latest hand began."""
    banned: bool = False


def standings(game: Tournament) -> list[Standing]:
    """Those still playing by their stacks, and then those who are out. Equals share prizes."""
    seats = sorted((s for table in game.tables for s in table.seats), key=lambda s: -s.stack)
    rows = [Standing(seat.person, place, chips=seat.stack) for place, seat in enumerate(seats, 1)]
    banned = [entrant.person for entrant in game.entrants if entrant.out and entrant.banned]
    first, *others = game.prizes
    # The winner takes the prizes for which nobody is left.
    runners_up = max(0, len(game.entrants) - len(banned) - 1)
    prizes = [first + sum(others[runners_up:]), *others[:runners_up]]
    outs = [(e.out, e.person) for e in game.entrants if e.out and not e.banned]
    for _, group in groupby(sorted(outs, key=lambda o: o[0], reverse=True), lambda o: o[0]):
        equals, above = [person for _, person in group], len(rows)
        shares = divide(sum(prizes[above : above + len(equals)]), len(equals))
        rows += [Standing(p, above + 1, share) for p, share in zip(equals, shares, strict=True)]
    return rows + [Standing(person, len(rows) + 1, banned=True) for person in banned]
