"""A tournament's lobby, its lists of players and its final standings."""

from collections.abc import Sequence

import discord

from bot.chat.messages.payload import FELT, GOLD, GREEN, Button, Payload, control_id
from bot.words import text
from bot.words.text import NAME_WIDTH, bold
from data.games.tournaments import Record
from engine.parsing.amounts import show_duration
from engine.tournament.places import Standing
from engine.tournament.plan import Plan
from engine.tournament.state import Outcome
from engine.tournament.views import LobbyView, stakes

PAGE = 20

_NAMED, _LEADERS, _PRIZES, _TABLES = 20, 5, 5, 30
_MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 "}
_ENDINGS = {
    Outcome.WON: "has finished.",
    Outcome.DESERTED: "has finished. Everybody was away, so the stacks decided the places.",
    Outcome.TOO_FEW: "is off: it had fewer than 2 entrants. Every buy-in is refunded.",
    Outcome.LAPSED: "has lapsed after 30 days without a new entry. Every buy-in is refunded.",
    Outcome.CANCELLED: "is cancelled. Every buy-in is refunded.",
    Outcome.SKIPPED: "is off for this week. Every buy-in is refunded.",
}


def ordinal(place: int) -> str:
    teen = place % 100 in (11, 12, 13)
    return f"{place}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def expected_length(plan: Plan, players: int) -> str:
    hours, minutes = divmod(plan.expected_seconds(players) // 60, 60)
    length = " ".join(f"{n} {unit}" for n, unit in ((hours, "h"), (minutes, "min")) if n)
    return f"About {length} for {players} players"


def register_button(game: int, label: str = "Register") -> Button:
    return Button(f"{label} (cards by DM)", control_id("enter", game), GREEN)


def progress(view: LobbyView) -> str:
    """Where the tournament stands, in one line."""
    if view.paused:
        return "⏸️ Paused by a host"
    if view.started:
        return f"Level {view.level + 1} · {view.alive} of {len(view.entrants)} left"
    if view.starts_at is None:
        return "Starts when full, or by a host"
    return f"Starts {text.when(view.starts_at)}"


def lobby(game: int, view: LobbyView) -> Payload:
    plan = view.plan
    lines = [f"**{progress(view)}**", *(_playing(view) if view.started else _waiting(view))]
    embed = discord.Embed(
        title=f"🏆 {text.safe(plan.name, NAME_WIDTH)}", description="\n".join(lines), colour=FELT
    )
    for name, value in (_prizes(view), *(_play(view) if view.started else [_entrants(view)])):
        embed.add_field(name=name, value=value, inline=False)
    own = []
    if view.takes_entries:
        again = "Enter or re-enter" if plan.re_entries else "Enter late"
        own.append(register_button(game, again if view.started else "Register"))
    if view.started:
        own.append(Button("My table", control_id("my-table", game)))
    else:
        own.append(Button("Unregister", control_id("unregister", game)))
    lists = [
        Button("Players", control_id("field", game, 0)),
        Button("Blinds and prizes", control_id("structure", game)),
    ]
    return Payload(embed=embed, rows=[own, lists])


def _terms(plan: Plan) -> list[str]:
    price = f"Buy-in {plan.buy_in:,}" if plan.buy_in else "Freeroll"
    return [f"{plan.limit.capitalize()} {plan.variant.name}", f"{price} · stack {plan.stack:,}"]


def _late_entry(plan: Plan) -> list[str]:
    lines = [f"Late entry through level {plan.late_levels}"] if plan.late_levels else []
    return [*lines, f"Re-entries: {plan.re_entries} each"] if plan.re_entries else lines


def _waiting(view: LobbyView) -> list[str]:
    plan = view.plan
    lines = [text.when(view.starts_at, "F")] if view.starts_at else []
    if plan.weekly:
        lines.append("Every week")
    players = max(len(view.entrants), min(plan.field, plan.seats))
    return [
        *lines,
        "",
        *_terms(plan),
        f"{plan.speed.capitalize()} · {plan.structure.level_seconds // 60} min levels"
        f" · {plan.seats} seats",
        f"Level 1: {stakes(plan.options(0))}",
        f"Next: {stakes(plan.options(1))}",
        *_late_entry(plan),
        expected_length(plan, players),
    ]


def _playing(view: LobbyView) -> list[str]:
    plan = view.plan
    ends = f" {text.when(view.level_ends)}" if view.level_ends and not view.paused else ""
    coming = f"Next: {stakes(plan.options(view.level + 1))}"
    if view.on_break:
        lines = [f"☕ The break ends{ends or ' after the pause'}", coming]
    else:
        lines = [f"Level {view.level + 1}: {stakes(plan.options(view.level))}"]
        breaks = plan.break_follows(view.level) and ends
        lines += [f"Break{ends}", coming] if breaks else [coming + ends]
    if view.hand_for_hand:
        lines.append("On the bubble: hand for hand")
    return [*lines, "", *_terms(plan), *(_late_entry(plan) if view.takes_entries else ())]


def _prize_lines(prizes: Sequence[int]) -> list[str]:
    return [f"{ordinal(place)} · {prize:,}" for place, prize in enumerate(prizes, 1)]


def _prizes(view: LobbyView) -> tuple[str, str]:
    lines = _prize_lines(view.prizes[:_PRIZES])
    if view.prizes[_PRIZES:]:
        lines.append(f"… {len(view.prizes)} places are paid")
    if not view.pool:
        lines = ["It grows with each entry" if view.plan.buy_in else "Played for league points"]
    return f"Prize pool {view.pool:,}", "\n".join(lines)


def _entrants(view: LobbyView) -> tuple[str, str]:
    names: list[str] = []
    for person in view.entrants[:_NAMED]:
        if text.size(", ".join(names)) < 850:
            names.append(text.name(person))
    more = len(view.entrants) - len(names)
    words = ", ".join(names) + (f" and {more} more" if more else "")
    return f"Entrants {len(view.entrants)}/{view.plan.field}", words or "Nobody yet"


def _play(view: LobbyView) -> list[tuple[str, str]]:
    leaders = [_line(row, final=False) for row in view.standings[:_LEADERS] if row.chips]
    rooms = [f"<#{channel}>" for channel in view.channels.values() if channel]
    lines = [" ".join(rooms[:_TABLES]) + " …" * bool(rooms[_TABLES:])]
    if waiting := len(view.channels) - len(rooms):
        lines.append(f"Waiting for {text.count(waiting, 'thread')}")
    return [
        ("Leaders", "\n".join(leaders)),
        (text.count(len(view.channels), "table"), "\n".join(lines).strip()),
    ]


def structure(view: LobbyView) -> Payload:
    plan = view.plan
    last = max(view.level + 5, plan.expected_levels(max(plan.seats, view.entries)) + 2)
    lines = []
    for level in range(last):
        line = f"`{level + 1:>2}` {stakes(plan.options(level))}"
        lines.append(f"**{line}** ◀" if view.started and level == view.level else line)
        if plan.break_follows(level):
            lines.append(f"☕ {plan.structure.break_seconds // 60} min break")
    embed = discord.Embed(
        title=f"Levels of {show_duration(plan.structure.level_seconds)}",
        description="\n".join(lines[-50:]),
        colour=FELT,
    )
    if view.pool:
        name = f"Prizes with {text.count(len(view.entrants), 'player')}"
        embed.add_field(name=name, value="\n".join(_prize_lines(view.prizes)), inline=False)
    return Payload(embed=embed)


def _line(row: Standing, final: bool) -> str:
    medal = _MEDALS.get(row.place, "") if final else ""
    line = f"{medal}**{ordinal(row.place)}** {text.name(row.person, 16)}"
    if final:
        return f"{line} · {row.prize:,}" if row.prize else line
    return f"{line} · {row.chips:,}" if row.chips else f"{line} · out"


def _paged(game: int, title: str, lines: list[str], page: int, colour: int) -> Payload:
    last = max(0, len(lines) - 1) // PAGE
    page = min(page, last)
    shown = "\n".join(lines[page * PAGE :][:PAGE]) or "Nobody yet"
    embed = discord.Embed(title=title, description=shown, colour=colour)
    if not last:
        return Payload(embed=embed)
    embed.set_footer(text=f"Page {page + 1} of {last + 1} · {len(lines)} players")
    pages = [
        Button("Previous", control_id("field", game, max(0, page - 1)), disabled=page == 0),
        Button("Next", control_id("field", game, page + 1), disabled=page == last),
    ]
    return Payload(embed=embed, rows=[pages])


def players(game: int, view: LobbyView, page: int) -> Payload:
    if view.started:
        lines = [_line(row, final=False) for row in view.standings]
    else:
        lines = [f"◦ {text.name(person)}" for person in view.entrants]
    return _paged(game, f"{text.safe(view.plan.name, NAME_WIDTH)} · players", lines, page, FELT)


def final_standings(record: Record, rows: Sequence[Standing], page: int) -> Payload:
    title = f"{text.safe(record.name, NAME_WIDTH)} · final standings"
    return _paged(record.id, title, [_line(row, final=True) for row in rows], page, GOLD)


def ending(record: Record) -> str:
    assert record.outcome is not None
    return f"🏆 {bold(record.name)} {_ENDINGS[record.outcome]}"


def result(record: Record, rows: Sequence[Standing]) -> Payload:
    if not rows:
        return Payload(ending(record))
    winners = [row.person for row in rows if row.place == 1][:10]
    verb = "share first place" if winners[1:] else "wins"
    page = final_standings(record, rows, 0)
    return Payload(
        f"{ending(record)}\n{' '.join(map(text.mention, winners))} {verb}!",
        page.embed,
        page.rows,
        notify=[person.user for person in winners if person.user],
    )
