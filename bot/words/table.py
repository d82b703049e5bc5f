"""A table's public message: whose turn it is, who waits, and the house rules."""

from collections.abc import Sequence

from bot.words import text, tournament_table
from bot.words.language import say, say_as, say_n
from bot.words.stakes import time_a_turn
from engine.table.starting import BOMB_POT_ANTE
from engine.table.state import Options, Person
from engine.table.views import HandView, SeatView, TableView

_MOST_WAITING = 3


def title(view: TableView) -> str:
    if view.practice:
        return say("Practice table: nothing here touches wallets or standings")
    return text.plain(tournament_table.title(view), 100)


def voided() -> str:
    return say("Hand voided: every bet went back.")


def status(view: TableView, awaited: Sequence[Person]) -> str:
    """What the table is waiting for."""
    if view.over:
        return say("This table has closed.")
    if view.paused:
        return say("⏸️ Paused by a host. The clock is stopped.")
    if view.deadline is None:
        if view.buy_in is None:
            return say("Waiting for the next hand.")
        if view.practice:
            return say("Waiting for you to sit in.")
        return say("Waiting for players: two make a game.")
    hand, ends = view.hand, text.when(view.deadline)
    if hand is None:
        return say("First hand {countdown}", countdown=ends)
    if hand.over:
        return say("Next hand {countdown}", countdown=ends)
    if hand.undecided:
        players = " ".join(map(text.mention, awaited))
        return say("{players} run it twice?\nDecide {countdown}", players=players, countdown=ends)
    return _turn(hand, ends, view.on_time_bank)


def _turn(hand: HandView, ends: str, on_time_bank: bool) -> str:
    if hand.actor is None or hand.legal is None:
        if hand.boards[1:]:
            return say("All-in! Running it on two boards…")
        return say("All-in! Running it out…")
    person = hand.players[hand.actor].person
    player = text.mention(person)
    if person.computer:
        return say("{player} is thinking…", player=player)
    if hand.legal.call:
        turn = say("{player} to act · {chips} to call", player=player, chips=hand.legal.call)
    else:
        turn = say("{player} to act", player=player)
    if on_time_bank:
        clock = say("⏳ Time bank ends {countdown}", countdown=ends)
    else:
        clock = say("Time's up {countdown}", countdown=ends)
    return f"{turn}\n{clock}"


def your_turn(people: Sequence[Person], hand: int, link: str) -> str:
    return say(
        "{players} your turn in [hand #{hand}](<{link}>)",
        players=" ".join(map(text.mention, people)),
        hand=str(hand),
        link=link,
    )


def mark(seat: SeatView) -> str:
    """What is unusual about a seat, if anything."""
    if seat.leaving:
        return say_as("seat", "leaving")
    if not seat.chips:
        return say_as("seat", "out of chips")
    if seat.away:
        return say_as("seat", "sitting out")
    return say_as("seat", "waits for the big blind") if seat.waits_for_blind else ""


def next_hand() -> str:
    return say_as("seat", "next hand")


def news(view: TableView) -> list[str]:
    note = tournament_table.note(view)
    lines = [note] if note else []
    if view.waiting:
        lines.append(_waiting_list(view.waiting))
    if view.closing and not view.over:
        lines.append(say("Last hand: the table closes after it."))
    return lines


def _waiting_list(people: Sequence[Person]) -> str:
    names = ", ".join(map(text.name, people[:_MOST_WAITING]))
    if more := len(people[_MOST_WAITING:]):
        return say_n(
            "Waiting list: {names} and {n} more",
            "Waiting list: {names} and {n} more",
            more,
            names=names,
        )
    return say("Waiting list: {names}", names=names)


def house_rules(view: TableView) -> list[str]:
    options = view.options
    prices = [say("Blinds {small}/{big}", small=options.small_blind, big=options.big_blind)]
    if options.ante:
        prices.append(say("ante {chips}", chips=options.ante))
    if options.big_blind_ante:
        prices.append(say("big-blind ante {chips}", chips=options.big_blind_ante))
    if view.buy_in:
        prices.append(say("buy-in {least}–{most}", least=view.buy_in[0], most=view.buy_in[1]))
    seats = say_n("{n} seat", "{n} seats", options.seats)
    lines = [" · ".join(prices), f"{seats} · {time_a_turn(options.clock)}"]
    if options.big_blind_on_button:
        lines.append(say("Heads-up, the button posts the big blind"))
    if options.games[1:]:
        lines.append(say("The game changes every orbit"))
    if options.straddle:
        lines.append(say("Straddles allowed (under More…)"))
    if options.run_twice:
        lines.append(say("All-ins run twice if all agree"))
    if options.bomb_pot_every:
        lines.append(_bomb_pots(options))
    if view.role:
        lines.append(say("For {role} only", role=text.role(view.role)))
    return lines


def _bomb_pots(options: Options) -> str:
    every, chips = options.bomb_pot_every, BOMB_POT_ANTE * options.big_blind
    if options.bomb_pot_boards == 2:
        return say_n(
            "Double-board bomb pot every hand, {chips} each",
            "Double-board bomb pot every {n} hands, {chips} each",
            every,
            chips=chips,
        )
    return say_n(
        "Bomb pot every hand, {chips} each",
        "Bomb pot every {n} hands, {chips} each",
        every,
        chips=chips,
    )
