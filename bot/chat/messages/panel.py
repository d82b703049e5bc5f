"""A player's own cards: the private panel in the channel, their whole turn, and the DM."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from bot.chat.messages.buttons import action_rows, at_table, hint_button
from bot.chat.messages.density import DENSITIES, Density
from bot.chat.messages.fitting import DOT, SMALL, SMALL_LINE, height, row_fits
from bot.chat.messages.payload import BLUE, Button, Payload
from bot.chat.messages.pot import pot_and_board
from bot.chat.messages.seats import player_names, stacks
from bot.chat.messages.story import story
from bot.chat.pictures import hole_picture
from bot.dealer.running import TableRef
from bot.words import panel as words
from bot.words import text
from bot.words.draws import Detail, reading_lines
from bot.words.hand import board_label, seal
from bot.words.stakes import hand_title
from bot.words.table import clock
from engine.cards.deck import Cards
from engine.odds.draws import Reading, read_hand
from engine.table.views import HandView, PrivateView, TableView

_TWO_LINES, _TURN = 42, 330
"""Pixels for words: on a panel that shares the screen with the table, and on a whole turn."""
_DETAILS = tuple(Detail)
"""Going through an enum is slow."""


def panel(ref: TableRef, view: PrivateView, note: str, *, queueing: bool, apart: bool) -> Payload:
    """`apart` says that the table is in another channel."""
    row = _queue_row(ref, view) if queueing else []
    if view.queued and not row:
        note = words.queued(view.queued.price)
    # A panel with buttons is never behind, so it need not say which hand and street it is of.
    return Payload(_holding(view, note, dated=not row, apart=apart), rows=[row])


def last_panel(view: PrivateView, *, apart: bool) -> Payload:
    """With nothing that can stop being true."""
    return Payload(_holding(view, "", dated=True, apart=apart))


def turn(ref: TableRef, table: TableView, view: PrivateView, note: str) -> Payload:
    """All that a decision needs, for a player who cannot see the table."""
    hand = table.hand
    assert hand is not None and hand.legal is not None
    own = [words.your_cards(view.hole), *(f"**{line}**" for line in reading(view))]
    own += [*_small(note), words.your_turn(hand.legal.call), SMALL + clock(table)]

    def told(density: Density) -> list[str]:
        names = player_names(hand, density)
        past = [SMALL + hand_title(hand), *story(hand, names, density)]
        return [*past, *stacks(hand, names, density), *pot_and_board(hand, density), *own]

    rows = action_rows(ref, hand, [hint_button(ref, hand)] if table.practice else [])
    return Payload(_fit(_TURN, map(told, DENSITIES)), rows=rows)


def news(hand: HandView, view: PrivateView, user: int) -> str:
    """What the clock or the queue last did for the player, on this street or the one before."""
    for turn in reversed(range(hand.turn) if hand.timeouts else ()):
        action = hand.log[turn]
        if hand.players[action.player].person.is_user(user):
            if turn in hand.timeouts and not view.queued and view.street <= action.street + 1:
                return words.timed_out(action.verb)
            break
    fate = view.dequeued
    return words.dequeued(fate) if fate and view.street <= fate.queued.street + 1 else ""


def result(hand: HandView, view: PrivateView, user: int) -> str:
    """For a player who stayed to the end, and may not see the table."""
    if not hand.paid or view.folded:
        return ""
    return words.result(hand.player_of(user).net)


def with_picture(payload: Payload, view: PrivateView) -> Payload:
    return replace(payload, picture=hole_picture(view.hole))


def direct_message(hand: HandView, view: PrivateView, channel: int, place: str) -> Payload:
    return Payload(
        f"## {text.cards(view.hole)}\n"
        f"{hand_title(hand)}\n"
        f"{words.play_in(channel, place)}\n"
        f"-# {seal(hand.commitment)}\n"
        f"-# {words.how_to_stop()}"
    )


def _holding(view: PrivateView, note: str, *, dated: bool, apart: bool) -> str:
    cards = f"**{text.cards(view.hole)}**"
    heading, date = (words.heading(view), words.date(view)) if dated else ("", "")

    def choices() -> Iterator[list[str]]:
        for detail in _DETAILS:
            made = [] if note and (view.folded or view.over) else reading(view, detail)
            yield [*_small(heading), _joined(cards, *made), *_small(note)]
            yield [SMALL + _joined(date, cards, note), *made]
            yield [SMALL + _joined(date, cards, note), *(SMALL + line for line in made)]
            yield [SMALL + _joined(date, cards, *made, note)]
        if view.boards[1:]:
            yield [SMALL + _joined(date, cards, *(line.split(DOT)[0] for line in made), note)]

    boards = [
        f"{board_label(view.boards, index)}: {text.cards(board)}\n"
        for index, board in enumerate(view.boards)
        if board and apart
    ]
    # While there is betting the table leaves room for buttons, which words may use instead.
    spare = SMALL_LINE if dated and view.may_queue and (note or view.boards[1:]) else 0
    return "".join(boards) + _fit(_TWO_LINES + spare, choices())


def _fit(room: float, choices: Iterable[list[str]]) -> str:
    """The first that fits, or else the shortest."""
    tried = []
    for lines in choices:
        if height(lines) <= room:
            return "\n".join(lines)
        tried.append(lines)
    return "\n".join(min(tried, key=height))


def _joined(*parts: str) -> str:
    return DOT.join(filter(None, parts))


def _small(line: str) -> list[str]:
    return [SMALL + line] if line else []


def reading(view: PrivateView, detail: Detail = Detail.FULL) -> list[str]:
    if not view.hand_help:
        return []
    readings = _readings(view.hole, view.boards, view.rules.variant.hi_lo)
    return reading_lines(readings, detail, warn=not (view.over or view.folded))


@lru_cache(maxsize=512)
def _readings(hole: Cards, boards: tuple[Cards, ...], hi_lo: bool) -> list[Reading]:
    """A panel with buttons is laid out at every action, and its board changes once a street."""
    return [read_hand(hole, board, hi_lo) for board in boards]


def _queue_row(ref: TableRef, view: PrivateView) -> list[Button]:
    if view.queued:
        label = words.cancel_queued(view.queued.price)
        return [Button(label, at_table("unqueue", ref, view.hand), BLUE)]
    if not view.may_queue:
        return []
    at = view.hand, view.street
    prices = [0, view.price] if view.price else [0]
    for short in False, True:
        labels = [words.queue(price, short=short) for price in prices]
        if row_fits(labels):
            break
    ids = (at_table("queue", ref, *at, price) for price in prices)
    return list(map(Button, labels, ids))
