"""Hosts starting, pausing and cancelling tournaments."""

from discord import app_commands

from bot.chat import cases, gates, questions
from bot.chat.commands.options import WHY, Reason
from bot.chat.commands.tournaments.choosing import WHICH, chosen, tournament, tournament_names
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import RED, Button, Payload, control_id
from bot.words import text
from bot.words.text import bold
from data.games import tournaments
from data.games.tournaments import Record
from engine.errors import Stale
from engine.table.commands import Command, Pause
from engine.tournament.state import Cancel, Start
from engine.tournament.views import LobbyView


def _lobby(ctx: Context, record: Record) -> LobbyView | None:
    """None if it is frozen, or has just ended."""
    running = ctx.games.find(ctx.ref(record.id, 0))
    return ctx.games.lobby(running.ref()) if running and not running.frozen else None


def _channels(ctx: Context, record: Record) -> list[int]:
    """Its own, and those of its tables."""
    tables = ctx.games.tables(ctx.guild)
    return [record.channel, *(tables[ref] for ref in tables if ref.game == record.id)]


async def _act(
    ctx: Context, act: str, name: str, reason: str, command: Command
) -> tuple[cases.HostAct, Record]:
    case = await cases.begin(ctx, f"tournament {act}", reason=reason)
    record = await chosen(ctx, name)
    case.detail(bold(record.name))
    await ctx.submit(ctx.ref(record.id, 0), command, case.record)
    return case, record


@tournament.command(name="start", description="Start a tournament now (hosts only)")
@app_commands.describe(name=WHICH)
@app_commands.autocomplete(name=tournament_names)
@slash
async def start_now(ctx: Context, name: str = "") -> None:
    case, record = await _act(ctx, "start", name, "", Start())
    await case.finish(f"{bold(record.name)} is starting.", [record.channel])


@tournament.command(description="Stop a tournament's tables and its blind clock (hosts only)")
@app_commands.describe(name=WHICH, reason=WHY)
@app_commands.autocomplete(name=tournament_names)
@slash
async def pause(ctx: Context, name: str = "", reason: Reason = "") -> None:
    case, record = await _act(ctx, "pause", name, reason, Pause(True))
    words = f"{bold(record.name)} waits for `/tournament resume`."
    await case.finish(words, _channels(ctx, record))


@tournament.command(description="Carry on with a paused tournament (hosts only)")
@app_commands.describe(name=WHICH, reason=WHY)
@app_commands.autocomplete(name=tournament_names)
@slash
async def resume(ctx: Context, name: str = "", reason: Reason = "") -> None:
    case, record = await _act(ctx, "resume", name, reason, Pause(False))
    words = _resumed(bold(record.name), _lobby(ctx, record), ctx.dealer.now())
    await case.finish(words, _channels(ctx, record))


def _resumed(name: str, view: LobbyView | None, now: float) -> str:
    if view is None:
        return f"{name} is no longer paused."
    if view.started:
        return f"{name} goes on."
    if view.starts_at is None:
        return f"{name} starts when full, or on `/tournament start`."
    if view.starts_at > now:
        return f"{name} starts {text.when(view.starts_at)}."
    if len(view.entrants) < 2:
        return f"{name} is past its start with too few entrants, so it is called off."
    return f"{name} is past its start, so it starts now."


@tournament.command(description="End a tournament and refund every buy-in (hosts only)")
@app_commands.describe(
    name=WHICH,
    reason=WHY,
    keep_weekly="Cancel a weekly game for this week alone (default: you are asked)",
)
@app_commands.autocomplete(name=tournament_names)
@slash
async def cancel(
    ctx: Context, name: str = "", reason: Reason = "", keep_weekly: bool | None = None
) -> None:
    await gates.require_host(ctx)
    record = await chosen(ctx, name)
    view = _lobby(ctx, record)
    started = view is None or view.started
    weekly = view is not None and view.plan.weekly is not None
    undecided = weekly and keep_weekly is None
    if not started and not undecided:
        await _cancel(ctx, record, bool(keep_weekly), reason)
        return

    def answer(label: str, keep: bool) -> Button:
        return Button(label, control_id("cancel", record.id, keep, started), RED)

    question, answers = f"Cancel {bold(record.name)}?", [answer("Cancel it", bool(keep_weekly))]
    if view is None:  # Frozen. Should it be weekly, the series is kept unless they said otherwise.
        answers = [answer("Cancel it", keep_weekly is not False)]
    elif undecided:
        question = f"Cancel {bold(record.name)} for this week, or for good?"
        answers = [answer("Cancel this week", True), answer("Cancel for good", False)]
    elif weekly:
        question = f"Cancel {bold(record.name)} {_how_long(bool(keep_weekly))}?"
    loss = "Every entry is withdrawn, and any buy-in is refunded."
    if started:
        loss = "All stacks are lost, and nobody gets a prize or points. Any buy-in is refunded."
    await questions.ask(ctx, question, f"{loss} **It cannot be undone.**", answers, reason)


@control("cancel")
async def _cancel_confirmed(ctx: Context, game: int, keep: int, started: int) -> None:
    await gates.require_host(ctx)
    record = await tournaments.find(ctx.store.read, ctx.guild, game)
    if record is None or record.outcome:
        raise Stale("That tournament is already over, so nothing was done.")
    if (view := _lobby(ctx, record)) and view.started and not started:
        raise Stale("It has started since, so nothing was done. `/tournament cancel` asks anew.")
    await _cancel(ctx, record, bool(keep), questions.reason(ctx))


def _how_long(keep_weekly: bool) -> str:
    return "for this week" if keep_weekly else "for good"


async def _cancel(ctx: Context, record: Record, keep_weekly: bool, reason: str) -> None:
    case = await cases.begin(ctx, "tournament cancel", reason=reason)
    name, view, channels = bold(record.name), _lobby(ctx, record), _channels(ctx, record)
    words = f"{name} is cancelled."
    case.detail(name)
    if view and view.plan.weekly:
        words = f"{name} is cancelled {_how_long(keep_weekly)}."
        case.detail(f"{name}, {_how_long(keep_weekly)}")
    if view is None or view.pool:
        words += " Every buy-in is refunded."
    await ctx.submit(ctx.ref(record.id, 0), Cancel(keep_weekly), case.record)
    if view:
        entrants = [person.user for person in view.entrants if person.user]
        news = Payload(words + cases.reason_line(case.case))
        ctx.publisher.tell(ctx.guild, entrants, news, record.channel)
    await case.finish(words, channels)
