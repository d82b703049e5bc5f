"""News that a table posts as a message of its own."""

import discord

from bot.chat.messages import text
from bot.chat.messages.buttons import at_table
from bot.chat.messages.payload import FELT, GREEN, Button, Payload
from bot.dealer.running import TableRef
from data.ledger import Tally
from engine.events import Reason, SeatNotice

_MOST_TALLIES = 30


def seat_notice(ref: TableRef, notice: SeatNotice) -> Payload:
    words, buttons = {
        Reason.MISSED_TURNS: (
            "missed two turns and is sitting out.",
            [Button("I'm back", at_table("sit-in", ref, False), GREEN)],
        ),
        Reason.LONG_ABSENCE: (
            "was away a long time, so their chips went back to their wallet.",
            [],
        ),
        Reason.SEAT_OFFERED: (
            "a seat is free, and is held for you for a short while.",
            [Button("Join (cards by DM)", at_table("join", ref), GREEN)],
        ),
    }[notice.reason]
    person = notice.person
    notify = [person.user] if person.user else []
    return Payload(f"{text.mention(person)} {words}", rows=[buttons], notify=notify)


def closing(tallies: list[Tally], idle: bool) -> Payload:
    """Each player's buy-ins and result; of a long list, the best and the worst."""
    lines = [
        f"**{text.safe(tally.name, 20)}** {text.signed(tally.net)} · bought {tally.bought:,}"
        for tally in tallies
    ]
    why = "Table closed after a long time without a hand." if idle else "Table closed."
    if not lines:
        return Payload(why)
    files = []
    if len(lines) > _MOST_TALLIES:
        half = _MOST_TALLIES // 2
        lines[half:-half] = [f"… and {len(lines) - _MOST_TALLIES:,} more, in the file"]
        rows = (f"{text.plain(t.name)}: {t.net:+,} (bought {t.bought:,})" for t in tallies)
        files.append(("results.txt", "\n".join(rows).encode()))
    embed = discord.Embed(title="Results", description="\n".join(lines), colour=FELT)
    return Payload(f"{why} Every stack is back in its wallet.", embed, files=files)
