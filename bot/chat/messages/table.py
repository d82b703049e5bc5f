"""A table's public message: who is to act, the hand, and the buttons."""

import discord

from bot.chat.messages import result
from bot.chat.messages.buttons import table_rows
from bot.chat.messages.hand import hand_embed, hand_picture
from bot.chat.messages.payload import FELT, Payload
from bot.dealer.running import TableRef
from bot.words import table as words
from bot.words import text
from bot.words.language import number
from bot.words.stakes import table_game
from engine.table.state import Person
from engine.table.views import HandView, SeatView, TableView


def table_message(
    ref: TableRef, view: TableView, *, picture: bool, current: bool = True
) -> Payload:
    """Once it is no longer `current`, the message stays as the hand's record."""
    hand = view.hand
    title = words.title(view)
    lines = []
    if hand is None:
        embed = _first_page(view, title)
    else:
        marks = {seat.person.member: words.mark(seat) for seat in view.seats} if current else {}
        embed = hand_embed(hand, title, marks, _others(view, hand) if current else "")
        if hand.over:
            lines.append(result.headline(hand) if hand.paid else words.voided())
    people = awaited(view) if current else []
    if current:
        lines.append(words.status(view, people))
    return Payload(
        content="\n".join(lines),
        embed=embed,
        rows=table_rows(ref, view) if current else (),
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


def _others(view: TableView, hand: HandView) -> str:
    dealt = {player.person.member for player in hand.players}
    lines = [
        _seat_line(seat, words.next_hand())
        for seat in view.seats
        if seat.person.member not in dealt
    ]
    return "\n".join(lines + words.news(view))


def _seat_line(seat: SeatView, otherwise: str = "") -> str:
    mark = words.mark(seat) or otherwise
    line = f"◦\u00a0{text.name(seat.person)} · {number(seat.chips)}"
    return f"{line} · *{mark}*" if mark else line


def _first_page(view: TableView, title: str) -> discord.Embed:
    lines = [*words.house_rules(view), "", *map(_seat_line, view.seats), *words.news(view)]
    embed = discord.Embed(
        title=table_game(view.options), description="\n".join(lines).strip(), colour=FELT
    )
    return embed.set_author(name=title) if title else embed
