"""The buttons under a table's public message."""

from collections.abc import Sequence
from functools import lru_cache

from bot.chat.messages.payload import BLUE, GREEN, GREY, RED, Button, control_id
from bot.dealer.running import TableRef
from bot.words import buttons as words
from bot.words.language import Language, spoken
from engine.hand.legal import Legal
from engine.table.commands import Move
from engine.table.views import HandView, TableView

MOVES = list(Move)


def at_table(name: str, ref: TableRef, *numbers: int) -> str:
    return control_id(name, ref.game, ref.table, *numbers)


def move_id(ref: TableRef, hand: HandView, move: Move, total: int = 0) -> str:
    return at_table("act", ref, hand.number, hand.turn, MOVES.index(move), total)


def dm_button(wanted: bool) -> Button:
    return Button(words.switch_dms(wanted), control_id("dms", not wanted))


def table_rows(ref: TableRef, view: TableView) -> list[Sequence[Button]]:
    hand = view.hand
    if view.over:
        return []
    joinable = bool(view.buy_in) and not view.closing
    full = len(view.seats) >= view.options.seats
    always = _always(ref, hand is not None, joinable, full, spoken())
    if hand is None or view.paused:
        return [always]
    if hand.legal and hand.actor is not None and not hand.players[hand.actor].person.computer:
        common, drastic = _moves(ref, hand, hand.legal)
        # A row lies between them, so that a slip of the thumb neither folds nor shoves.
        return [common, always, drastic]

    offers = []
    if hand.undecided:
        offers.append(Button(words.run_twice(), at_table("twice", ref, hand.number, True), GREEN))
        offers.append(Button(words.run_once(), at_table("twice", ref, hand.number, False)))
    if hand.paid and not any(p.shown or (p.person.computer and not p.folded) for p in hand.players):
        offers.append(Button(words.show_cards(), at_table("show", ref, hand.number)))
    if view.buy_in and any(not seat.chips and not seat.leaving for seat in view.seats):
        offers.append(Button(words.top_up(), at_table("top-up", ref), GREEN))
    return [offers, always]


@lru_cache(maxsize=2_048)
def _always(
    ref: TableRef, dealt: bool, joinable: bool, full: bool, _: Language
) -> tuple[Button, ...]:
    """The row that stays the same from turn to turn."""
    row = [Button(words.my_cards(), at_table("cards", ref))] if dealt else []
    if joinable:
        label = words.wait_list() if full else words.join()
        row.append(Button(label, at_table("join", ref), GREY if dealt else GREEN))
    return (*row, Button(words.more(), at_table("more", ref)))


def _moves(ref: TableRef, hand: HandView, legal: Legal) -> tuple[list[Button], list[Button]]:
    assert hand.actor is not None
    if legal.call:
        label = words.call(legal.call, all_in=legal.call == hand.players[hand.actor].stack)
        common = [Button(label, move_id(ref, hand, Move.CALL), GREEN)]
        drastic = [Button(words.fold(), move_id(ref, hand, Move.FOLD), RED)]
    else:
        common, drastic = [Button(words.check(), move_id(ref, hand, Move.CHECK), GREEN)], []
    if not legal.least:
        return common, drastic

    sizes = {legal.least: words.least(legal)}
    if legal.least < legal.pot <= legal.most:
        sizes[legal.pot] = words.pot(legal.pot)
    for total, label in sizes.items():
        if total < legal.all_in:
            common.append(Button(label, move_id(ref, hand, Move.RAISE, total), BLUE))
    if legal.least < legal.most:
        label = words.other_size(legal)
        common.append(Button(label, at_table("sizes", ref, hand.number, hand.turn), BLUE))
    if legal.most == legal.all_in:
        drastic.append(Button(words.all_in(legal.most), move_id(ref, hand, Move.ALL_IN), RED))
    return common, drastic
