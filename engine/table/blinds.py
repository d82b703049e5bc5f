"""The dead button: who is dealt in, who posts, and where a newcomer should sit."""

from collections.abc import Sequence

from engine.rules import MAX_SEATS
from engine.table.state import Blinds, Seat, Table


def between(start: int, seat: int, end: int) -> bool:
    """Whether `seat` lies strictly between the other two, clockwise."""
    return 0 < (seat - start) % MAX_SEATS < (end - start) % MAX_SEATS


def clockwise(seats: Sequence[Seat], after: int) -> list[Seat]:
    return sorted(seats, key=lambda seat: (seat.number - after - 1) % MAX_SEATS)


def next_blinds(table: Table, first_draw: int = 0) -> tuple[Blinds, list[Seat]]:
    """The next hand's positions, and its players from the button's left. Two must be ready."""
    ready, last = table.ready, table.blinds
    if last is None:
        return _afresh(table, ready[first_draw % len(ready)], ready)
    # Changing seats does not earn the big blind twice running.
    big = next(s for s in clockwise(ready, last.big) if s.person.member != last.big_member)
    willing = [
        seat
        for seat in ready
        if seat is big or not (seat.waits_for_blind or between(last.big, seat.number, big.number))
    ]
    dealt = [s for s in willing if s is big or not between(last.small, s.number, last.big)]
    if len(dealt) > 2:
        blinds = Blinds(last.small, last.big, big.number, big.person.member)
        return blinds, clockwise(dealt, blinds.button)
    if len(dealt) < 2:
        return _afresh(table, big, ready)  # Too few others can play, so nobody waits.
    # A game of two has no button to wait behind: whoever joins it there takes the button.
    small_stays = any(seat.number == last.big for seat in dealt)
    return _afresh(table, big, willing if small_stays else dealt)


def any_out_of_place(seats: Sequence[Seat], last: Blinds) -> bool:
    """Unless so, `next_blinds` passes over nobody but those who wait for the big blind."""
    for seat in seats:
        moved = seat.person.member == last.big_member and seat.number != last.big
        if moved or between(last.small, seat.number, last.big):
            return True
    return False


def _afresh(table: Table, big: Seat, dealt: list[Seat]) -> tuple[Blinds, list[Seat]]:
    """The small blind and the button go to the players on the big blind's right."""
    *_, before, other, _ = clockwise(dealt, big.number) * 2
    button, small = before.number, other.number
    if len(dealt) == 2:
        button = big.number if table.options.big_blind_on_button else small
    return Blinds(button, small, big.number, big.person.member), clockwise(dealt, button)


def best_seat(table: Table) -> int:
    """A seat that gets cards next hand, with room on both sides for those who come later."""
    size, last = table.options.seats, table.blinds

    def merit(number: int) -> tuple[bool, int, int]:
        gaps = [min((number - s.number) % size, (s.number - number) % size) for s in table.seats]
        waits = last is not None and between(last.small, number, last.big)
        return not waits, min(gaps, default=0), -number

    return max(table.free, key=merit)
