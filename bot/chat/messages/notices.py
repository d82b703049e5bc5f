"""News that a table posts as a message of its own."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from bot.chat.messages.buttons import at_table
from bot.chat.messages.payload import FELT, GREEN, Button, Payload
from bot.dealer.running import TableRef
from bot.words import text
from data.people.ledger import Tally
from engine.table.events import Closure, Reason, SeatNotice
from engine.table.views import TableView

_MOST_TALLIES = 30
_MOST_PINGS = 70
"""Of Discord's 100."""
_MENTION_WIDTH = 23

_WHY_CLOSED = {
    Closure.IDLE: " after a long time without a hand",
    Closure.CHANNEL_GONE: " because its channel was deleted",
    Closure.UNSHOWN: " because I could not show it for ten minutes",
}


def mentioning(users: Sequence[int], payload: Payload) -> list[Payload]:
    """The payload with a ping for each user, as many times over as it takes to fit them."""
    step = max(1, min(_MOST_PINGS, (2_000 - text.size(payload.content)) // _MENTION_WIDTH))
    payloads = []
    for first in range(0, max(1, len(users)), step):
        some = users[first : first + step]
        mentions = " ".join(f"<@{user}>" for user in some)
        content = f"{payload.content}\n{mentions}".strip()
        payloads.append(replace(payload, content=content, notify=some))
    return payloads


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


def voided_by_restore(hand: int) -> Payload:
    return Payload(
        f"Hand #{hand} is void, and every bet went back: the bot was restored from a backup, "
        "and that hand's cards may have been seen since."
    )


def unshown(view: TableView, trouble: str) -> str:
    """For the hosts."""
    end = "moves to a new thread" if view.options.tournament else "closes"
    return f"A table has stopped. {trouble} Unless that is mended in ten minutes, the table {end}."


def stacks(*, reset: bool) -> str:
    """What became of a closed table's chips."""
    if reset:
        return "Wallets were reset, so these stacks do not carry over."
    return "Every stack is back in its wallet."


def closed_unseen(channel: int, closure: Closure, chips: str) -> str:
    """For those who cannot read it at the table."""
    table = "Your table" if closure is Closure.CHANNEL_GONE else f"The table in <#{channel}>"
    return f"{table} has closed{_WHY_CLOSED.get(closure, '')}. {chips}".strip()


def closing(tallies: list[Tally], closure: Closure, chips: str) -> Payload:
    """Each player's buy-ins and result; of a long list, the best and the worst."""
    lines = [
        f"**{text.safe(tally.name, 20)}** {text.signed(tally.net)} · bought {tally.bought:,}"
        for tally in tallies
    ]
    why = f"Table closed{_WHY_CLOSED.get(closure, '')}."
    if not lines:
        return Payload(why)
    files = []
    if len(lines) > _MOST_TALLIES:
        half = _MOST_TALLIES // 2
        lines[half:-half] = [f"… and {len(lines) - _MOST_TALLIES:,} more, in the file"]
        rows = (f"{text.plain(t.name)}: {t.net:+,} (bought {t.bought:,})" for t in tallies)
        files.append(("results.txt", "\n".join(rows).encode()))
    embed = discord.Embed(title="Results", description="\n".join(lines), colour=FELT)
    return Payload(f"{why} {chips}", embed, files=files)
