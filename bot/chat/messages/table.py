"""A table's public message: who is to act, the hand, and the buttons."""

import discord

from bot.chat.messages import result
from bot.chat.messages.buttons import table_rows
from bot.chat.messages.hand import hand_embed, hand_picture
from bot.chat.messages.payload import FELT, Payload
from bot.dealer.running import TableRef
from bot.words import text
from engine.parsing.amounts import show_duration
from engine.table.starting import BOMB_POT_ANTE
from engine.table.state import Person
from engine.table.views import HandView, SeatView, TableView

_PRACTICE = "Practice table: nothing here touches wallets or standings"


def table_message(
    ref: TableRef, view: TableView, *, picture: bool, current: bool = True
) -> Payload:
    """Once it is no longer `current`, the message stays as the hand's record."""
    hand = view.hand
    title = _PRACTICE if view.practice else text.plain(view.title, 100)
    lines = []
    if hand is None:
        embed = _first_page(view, title)
    else:
        marks = {seat.person.member: _mark(seat) for seat in view.seats} if current else {}
        embed = hand_embed(hand, title, marks, _others(view, hand) if current else "")
        if hand.over:
            lines.append(
                result.headline(hand) if hand.paid else "Hand voided: every bet went back."
            )
    if current:
        lines.append(_status(view))
    return Payload(
        content="\n".join(lines),
        embed=embed,
        rows=table_rows(ref, view) if current else (),
        picture=hand_picture(hand) if hand and picture else None,
        notify=[person.user for person in awaited(view)] if current else (),
    )


def awaited(view: TableView) -> list[Person]:
    """The people whom the clock is running for."""
    hand = view.hand
    if hand is None or view.paused:
        return []
    players = hand.undecided if hand.actor is None else (hand.actor,)
    return [hand.players[i].person for i in players if hand.players[i].person.user]


def _status(view: TableView) -> str:
    hand = view.hand
    if view.over:
        return "This table has closed."
    if view.paused:
        return "⏸️ Paused by a host. The clock is stopped."
    if view.deadline is None:
        if view.buy_in is None:
            return "Waiting for the next hand."
        return (
            "Waiting for you to sit in."
            if view.practice
            else "Waiting for players: two make a game."
        )
    ends = text.when(view.deadline)
    if hand is None or hand.over:
        return f"{'Next' if hand else 'First'} hand {ends}"
    if hand.undecided:
        return f"{' '.join(map(text.mention, awaited(view)))} run it twice?\nDecide {ends}"
    if hand.actor is None or hand.legal is None:
        return "All-in! " + ("Running it on two boards…" if hand.boards[1:] else "Running it out…")
    person = hand.players[hand.actor].person
    if person.computer:
        return f"{text.mention(person)} is thinking…"
    price = f" · {hand.legal.call:,} to call" if hand.legal.call else ""
    clock = "⏳ Time bank ends" if view.on_time_bank else "Time's up"
    return f"{text.mention(person)} to act{price}\n{clock} {ends}"


def _mark(seat: SeatView) -> str:
    if seat.leaving:
        return "leaving"
    if not seat.chips:
        return "out of chips"
    return "sitting out" if seat.away else "waits for the big blind" * seat.waits_for_blind


def _others(view: TableView, hand: HandView) -> str:
    dealt = {player.person.member for player in hand.players}
    lines = [
        _seat_line(seat, "next hand") for seat in view.seats if seat.person.member not in dealt
    ]
    return "\n".join(lines + _news(view))


def _seat_line(seat: SeatView, otherwise: str = "") -> str:
    mark = _mark(seat) or otherwise
    return f"◦\u00a0{text.name(seat.person)} · {seat.chips:,}" + (f" · *{mark}*" if mark else "")


def _news(view: TableView) -> list[str]:
    lines = [view.note] if view.note else []
    if view.waiting:
        more = f" and {len(view.waiting) - 3} more" if view.waiting[3:] else ""
        lines.append(f"Waiting list: {', '.join(map(text.name, view.waiting[:3]))}{more}")
    if view.closing and not view.over:
        lines.append("Last hand: the table closes after it.")
    return lines


def house_rules(view: TableView) -> list[str]:
    options = view.options
    lines = [f"Blinds {options.small_blind:,}/{options.big_blind:,}"]
    if options.ante:
        lines[0] += f" · ante {options.ante:,}"
    if options.big_blind_ante:
        lines[0] += f" · big-blind ante {options.big_blind_ante:,}"
    if view.buy_in:
        lines[0] += " · buy-in {:,}–{:,}".format(*view.buy_in)
    lines.append(f"{options.seats} seats · {show_duration(options.clock)} a turn")
    if options.big_blind_on_button:
        lines.append("Heads-up, the button posts the big blind")
    if options.games[1:]:
        lines.append("The game changes every orbit")
    if options.straddle:
        lines.append("Straddles allowed (under More…)")
    if options.run_twice:
        lines.append("All-ins run twice if all agree")
    if every := options.bomb_pot_every:
        kind = "Double-board bomb pot" if options.bomb_pot_boards == 2 else "Bomb pot"
        lines.append(f"{kind} every {every} hands, {BOMB_POT_ANTE * options.big_blind:,} each")
    if view.role:
        lines.append(f"For <@&{view.role}> only")
    return lines


def _first_page(view: TableView, title: str) -> discord.Embed:
    lines = [*house_rules(view), "", *map(_seat_line, view.seats), *_news(view)]
    embed = discord.Embed(
        title=text.table_game(view.options), description="\n".join(lines).strip(), colour=FELT
    )
    return embed.set_author(name=title) if title else embed
