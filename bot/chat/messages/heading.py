"""The top of a table's message, and the names in it: what an action leaves as it was."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from bot.chat.messages import seats
from bot.chat.messages.density import Density
from bot.chat.messages.fitting import SMALL, first_within, flow, height
from bot.words import table as words
from bot.words import text, tournament_table
from bot.words.language import Language, spoken
from bot.words.practice import style
from bot.words.stakes import hand_title
from engine.table.state import Person
from engine.table.views import HandView, TableView


class Heading(Struct, frozen=True):
    lines: tuple[str, ...]
    height: float
    names: tuple[str, ...]
    """In the order of the hand's players."""


class Headings(dict[Density, Heading]):
    """Each is set when it is first asked for."""

    def __init__(
        self, view: TableView, titles: tuple[str, ...], dealt: tuple[Person, ...], join_under: str
    ) -> None:
        """`join_under` is the button to lead a newcomer to, if any."""
        self._view, self._titles, self._dealt, self._join_under = view, titles, dealt, join_under
        members = {person.member for person in dealt}
        self._others = [seat for seat in view.seats if seat.person.member not in members]
        people = [*dealt, *(seat.person for seat in self._others)]
        self._names = _names(tuple(sorted(people, key=attrgetter("member"))), spoken())
        self._notes = [*words.news(view), *tournament_table.notes(view)]
        self.marks: seats.Marks = {
            seat.person.member: words.mark(seat) or style(view.options.skill, seat.person)
            for seat in view.seats
        }

    def __missing__(self, density: Density) -> Heading:
        names = self._names(density.name)
        lines = (*self._title(density), *self._bystanders(names, density))
        players = tuple([names[person.member] for person in self._dealt])
        heading = self[density] = Heading(lines, height(lines), players)
        return heading

    def _title(self, density: Density) -> list[str]:
        titles = self._titles if density.brief else self._titles[:1]
        title = first_within(1, (SMALL + title for title in titles))
        name = words.title(self._view, 2 * density.name) if density.extras else ""
        notes = flow([note for note in (name, *self._notes) if note], small=True)
        return [title, *notes[: max(density.extras, bool(density.story))]]

    def _bystanders(self, names: Mapping[int, str], density: Density) -> list[str]:
        """Those who have a seat but no cards, and how to become one of them."""
        if not density.extras:
            return []
        entries = []
        for seat in self._others:
            name = names[seat.person.member]
            entry = f"{name} {density.chips(seat.chips)}" if seat.chips else name
            entries.append(seats.marked(entry, self.marks[seat.person.member] or words.next_hand()))
        lines = seats.clipped(entries, density.extras)
        return [*lines, SMALL + words.how_to_join(self._join_under)] if self._join_under else lines


def headings(view: TableView, hand: HandView, more: str) -> Headings:
    """`more` is the label that More… has now."""
    free = len(view.seats) < view.options.seats and not view.closing and not view.practice
    # Once the board is out, the buttons have no room for Join.
    invites = bool(free and view.buy_in and hand.legal and hand.boards[0])
    lasting = replace(view, hand=None, deadline=None, on_time_bank=False, bank=0)
    titles = hand_title(hand), *words.short_titles(hand)
    dealt = tuple([player.person for player in hand.players])
    return _headings(lasting, titles, dealt, more if invites else "", spoken())


@lru_cache(maxsize=1_280)
def _headings(
    view: TableView,
    titles: tuple[str, ...],
    dealt: tuple[Person, ...],
    join_under: str,
    _: Language,
) -> Headings:
    return Headings(view, titles, dealt, join_under)


@lru_cache(maxsize=1_280)
def _names(people: tuple[Person, ...], _: Language) -> Callable[[int], Mapping[int, str]]:
    """Gives a table's names at any width, in the language of the key, for all of its hands."""
    return cache(partial(text.names, people))
