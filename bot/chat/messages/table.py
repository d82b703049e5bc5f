"""A table's public message, set as roomily as a phone's screen allows.

What is past comes first, in small text. What a decision needs comes last, by the buttons.
"""

from collections.abc import Mapping, Sequence

from bot.chat.messages import result, seats
from bot.chat.messages.buttons import table_rows
from bot.chat.messages.density import COMPACT, DENSITIES, ROOMY, Density
from bot.chat.messages.fitting import DOT, LINE, SMALL, SMALL_LINE, first_within, flow, height
from bot.chat.messages.hand import hand_picture, picture_height
from bot.chat.messages.payload import Payload
from bot.chat.messages.pot import pot_and_board
from bot.chat.messages.story import story
from bot.dealer.running import TableRef
from bot.words import table as words
from bot.words import text, tournament_table
from bot.words.stakes import hand_title, table_game
from engine.odds.all_in import Outlook
from engine.table.state import Person
from engine.table.views import HandView, TableView

# Pixels.
_SCREEN_FOR_SIX, _SCREEN = 600, 650
_PANEL, _PANEL_WITH_BUTTONS = 210, 238
_HEADER, _ROW = 38, 38
_TALLEST_STATUS = 60


def table_message(
    ref: TableRef, view: TableView, *, picture: bool, current: bool = True
) -> Payload:
    """Once it is no longer `current`, the message stays as the hand's record."""
    hand, people = view.hand, awaited(view) if current else []
    rows = table_rows(ref, view) if current else []
    if hand is None:
        lines = _first_page(view) + (status_lines(view) if current else [])
    elif current:
        crowd = max(len(view.seats), len(hand.players)) > 6
        tallest = _SCREEN if crowd else _SCREEN_FOR_SIX
        tallest -= _PANEL_WITH_BUTTONS if hand.legal else _PANEL
        lines = _fitted(view, hand, tallest - _HEADER - _ROW * len(rows) - picture_height(hand))
    else:
        lines = _record(hand)
    return Payload(
        content="\n".join(lines),
        rows=rows,
        picture=hand_picture(hand) if hand and picture else None,
        notify=[person.user for person in people],
    )


def awaited(view: TableView) -> list[Person]:
    """The people whom the clock is running for."""
    hand = view.hand
    if hand is None or view.paused:
        return []
    players = hand.undecided if hand.actor is None else (hand.actor,)
    return [hand.players[i].person for i in players if hand.players[i].person.user]


def status_lines(view: TableView, *, tight: bool = False) -> list[str]:
    """What the table is waiting for, and until when."""
    people = awaited(view)
    if not people:
        return [SMALL * tight + words.status(view, people)]
    clock = words.clock(view)
    for named in range(len(people), 0, -1):
        status = words.status(view, people[:named])
        apart, joined = [status, SMALL + clock], [SMALL + status + DOT + clock]
        if tight and height(_as_read(joined, people)) == SMALL_LINE:
            return joined
        for lines in apart, joined:
            if height(_as_read(lines, people)) < _TALLEST_STATUS:
                return lines
    return lines


def _as_read(lines: Sequence[str], people: Sequence[Person]) -> Sequence[str]:
    """Discord draws a mention as the whole name."""
    for person in people:
        name = f"**@{text.safe(person.name)}** "
        lines = [line.replace(text.mention(person), name) for line in lines]
    return lines


def _record(hand: HandView) -> list[str]:
    names = seats.player_names(hand)
    ending = result.winners(hand, names, COMPACT) if hand.over else []
    return [SMALL + hand_title(hand), *ending]


def _fitted(view: TableView, hand: HandView, room: float) -> list[str]:
    marks = {s.person.member: words.mark(s) for s in view.seats}
    shares, waited = seats.chances(hand), awaited(view)
    people = [player.person for player in hand.players]
    dealt = {person.member for person in people}
    people += [seat.person for seat in view.seats if seat.person.member not in dealt]
    statuses: dict[bool, tuple[list[str], float]] = {}
    for density in DENSITIES:
        if density.tight not in statuses:
            status = status_lines(view, tight=density.tight)
            statuses[density.tight] = status, height(_as_read(status, waited))
        status, taken = statuses[density.tight]
        if hand.legal and not density.last and taken + _least(view, hand, density) > room:
            continue
        names = text.names(people, density.name)
        players = [names[player.person.member] for player in hand.players]
        lines = _heading(view, hand, density) + _bystanders(view, hand, names, density)
        lines += _body(hand, players, density, marks, shares)
        if taken + height(lines) <= room:
            return lines + status
    if hand.legal and hand.boards[0]:
        # As a last resort, the hand's number shares a line with the start of the story.
        start = lines[1].removeprefix(SMALL).split(DOT)
        lines[:2] = flow([words.short_titles(hand)[-1], *start], small=True)[:1]
    return lines + status


def _least(view: TableView, hand: HandView, density: Density) -> float:
    """The height if nothing wraps and stacks go three to a line. It spares many a vain try."""
    live = len([player for player in hand.players if not player.folded])
    streets = hand.log[-1].street + 1 if density.story else 1
    small = 1 + streets + (len(hand.pots) > 1)
    if density.extras:
        folded = len(hand.players) - live
        small += min(density.extras, (folded + 2) // 3) + _invites(view, hand)
    if density.listed:
        return small * SMALL_LINE + (live + 1) * LINE
    rows = (live + 2) // 3
    return small * SMALL_LINE + LINE + rows * (SMALL_LINE if density.small and rows > 1 else LINE)


def _invites(view: TableView, hand: HandView) -> bool:
    """Whether a seat is free while the buttons have no room for Join."""
    free = len(view.seats) < view.options.seats and not view.closing and not view.practice
    return bool(free and view.buy_in and hand.legal and hand.boards[0])


def _heading(view: TableView, hand: HandView, density: Density) -> list[str]:
    title = SMALL + hand_title(hand)
    if density.brief:
        title = first_within(1, [title, *(SMALL + short for short in words.short_titles(hand))])
    name = words.title(view, 2 * density.name) if density.extras else ""
    notes = [note for note in (name, *words.news(view), *tournament_table.notes(view)) if note]
    if not notes:
        return [title]
    return [title, *flow(notes, small=True)[: max(density.extras, bool(density.story))]]


def _body(
    hand: HandView,
    names: Sequence[str],
    density: Density,
    marks: seats.Marks,
    shares: Mapping[int, Outlook],
) -> list[str]:
    # Once the betting is over, the cards matter more than how it went.
    settled = hand.over or shares
    lines = story(hand, names, density) if not settled or density.extras > 2 else []
    if (once := hand.runs_once) and density.story:
        lines.append(SMALL + words.runs_once(once.why, [names[i] for i in once.players]))
    if hand.over:
        return lines + result.outcome(hand, names, density, marks)
    lines = seats.folded(hand, names, density, marks) + lines
    if shares:
        lines += seats.face_up(hand, names, density, shares)
    else:
        lines += seats.stacks(hand, names, density, marks)
    return lines + pot_and_board(hand, density)


def _bystanders(
    view: TableView, hand: HandView, names: Mapping[int, str], density: Density
) -> list[str]:
    """Those who have a seat but no cards, and how to become one of them."""
    dealt = {player.person.member for player in hand.players}
    entries = []
    for seat in view.seats:
        if seat.person.member not in dealt:
            name = names[seat.person.member]
            entry = f"{name} {density.chips(seat.chips)}" if seat.chips else name
            entries.append(seats.marked(entry, words.mark(seat) or words.next_hand()))
    lines = seats.clipped(entries, density.extras) if entries else []
    if density.extras and _invites(view, hand):
        lines.append(SMALL + words.how_to_join())
    return lines


def _first_page(view: TableView) -> list[str]:
    names = text.names([seat.person for seat in view.seats])
    seated = [
        seats.marked(f"**{names[s.person.member]}** {ROOMY.chips(s.chips)}", words.mark(s))
        for s in view.seats
    ]
    notes = [words.title(view), *words.house_rules(view), *tournament_table.notes(view)]
    return [
        f"**{table_game(view.options)}**",
        *(SMALL + note for note in notes + words.news(view) if note),
        *flow(seated, small=False),
    ]
