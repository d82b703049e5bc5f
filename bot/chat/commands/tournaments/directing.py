"""Hosts creating and running tournaments."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat import cases, gates
from bot.chat.commands.options import GAME_CHOICES, LIMIT_CHOICES, WHY, Reason, Seats
from bot.chat.commands.tournaments.choosing import (
    WHICH,
    chosen,
    name_key,
    tournament,
    tournament_names,
)
from bot.chat.context import Context, slash
from bot.chat.messages import text
from bot.chat.messages import tournament as shown
from bot.times import parse_time
from data import tournaments
from data.sql import Transaction
from engine.commands import Command, Pause
from engine.errors import Refusal
from engine.ring.opening import option
from engine.rules import Limit
from engine.tournament.opening import (
    MOST_PLAYERS,
    MOST_RE_ENTRIES,
    Request,
    make_plan,
    open_tournament,
)
from engine.tournament.plan import PACES, Speed
from engine.tournament.state import Cancel, Start

MOST_TOURNAMENTS = 25
"""On one server, so that one list and one menu hold them all."""

_SPEEDS = [
    Choice(name=f"{speed}: {pace.level_seconds // 60}-minute levels", value=speed.value)
    for speed, pace in PACES.items()
]


@tournament.command(description="Announce a tournament in this channel (hosts only)")
@app_commands.describe(
    name="What to call it",
    game="Default: Omaha Hi",
    limit="Default: pot-limit",
    seats="At each table, 2 to 10 (default: 9)",
    buy_in="From each wallet into the prize pool; 0 for a freeroll (default: 1,000)",
    stack="Tournament chips to start with (default: 10,000)",
    speed="Default: normal",
    start="Like 20:00, friday 8pm or in 30m (default: when full, or on /tournament start)",
    weekly="Repeat it every week, at the same local time",
    late_entry="How long after the start one may still enter, like 30m (default: none)",
    re_entries="How often each may enter again in late entry, until one has won (default: 0)",
    field="The most players, 2 to 200 (default: 200)",
    ante="Add a big-blind ante",
    breaks="Take five minutes after each hour of play",
    clock="Time for a turn (default: 45s)",
)
@app_commands.choices(game=GAME_CHOICES, limit=LIMIT_CHOICES, speed=_SPEEDS)
@slash
async def create(
    ctx: Context,
    name: Range[str, 1, shown.NAME_WIDTH],
    game: str = "hi",
    limit: str = Limit.POT.value,
    seats: Seats | None = None,
    buy_in: str = "",
    stack: str = "",
    speed: str = Speed.NORMAL.value,
    start: str = "",
    weekly: bool = False,
    late_entry: str = "",
    re_entries: Range[int, 0, MOST_RE_ENTRIES] = 0,
    field: Range[int, 2, MOST_PLAYERS] = MOST_PLAYERS,
    ante: bool = False,
    breaks: bool = False,
    clock: str = "",
) -> None:
    case = await cases.begin(ctx, "tournament create", channel=ctx.channel)
    settings = await ctx.settings()
    gates.require_poker_channel(ctx, settings)
    await gates.require_unbanned(ctx, ctx.store.read)
    if getattr(ctx.interaction.channel, "type", None) is not discord.ChannelType.text:
        raise Refusal("Create a tournament in a plain text channel, where it can make threads.")
    with option("start"):
        starts_at = parse_time(start, settings.time_zone, ctx.now) if start.strip() else None
    request = Request(
        name=text.plain(name, shown.NAME_WIDTH),
        game=game,
        limit=Limit(limit),
        seats=seats,
        buy_in=buy_in.strip(),
        stack=stack.strip(),
        speed=Speed(speed),
        weekly=weekly,
        late_entry=late_entry,
        re_entries=re_entries,
        field=field,
        ante=ante,
        breaks=breaks,
        clock=clock,
    )
    plan = make_plan(request, ctx.channel, starts_at, settings.time_zone)
    gates.require_bot_permissions(ctx, threads=plan.field > plan.seats)
    case.detail(shown.bold(plan.name))

    async def record(tx: Transaction) -> None:
        others = await tournaments.running(tx, ctx.guild)
        if any(name_key(other.name) == name_key(plan.name) for other in others):
            raise Refusal(f"`name`: There is already a {shown.bold(plan.name)}. Choose another.")
        if len(others) >= MOST_TOURNAMENTS:
            raise Refusal(f"A server can have {MOST_TOURNAMENTS} tournaments. Cancel one first.")
        await case.record(tx)

    await ctx.dealer.open(
        ctx.guild, ctx.interaction.id, open_tournament(plan, starts_at, ctx.now), record
    )
    when = "when full, or on `/tournament start`."
    if starts_at:
        when = f"{text.when(starts_at, 'F')}. This server's time zone is {settings.time_zone}."
    fields = sorted({min(plan.seats, plan.field), plan.field})
    lines = [f"{shown.bold(plan.name)} starts {when}"]
    lines += [f"{shown.expected_length(plan, players)}." for players in fields]
    if plan.buy_in > settings.starting_chips:
        lines.append(f"The buy-in, {plan.buy_in:,}, is more than a new wallet holds.")
    await case.finish("\n".join(lines))


async def _host_act(
    ctx: Context, act: str, name: str, reason: str, command: Command, done: str
) -> None:
    case = await cases.begin(ctx, f"tournament {act}", reason=reason)
    record = await chosen(ctx, name)
    case.detail(shown.bold(record.name))
    await ctx.submit(ctx.ref(record.id, 0), command, case.record)
    await case.finish(f"{shown.bold(record.name)} {done}", announce=[record.channel])


@tournament.command(name="start", description="Start a tournament now (hosts only)")
@app_commands.describe(name=WHICH)
@app_commands.autocomplete(name=tournament_names)
@slash
async def start_now(ctx: Context, name: str = "") -> None:
    await _host_act(ctx, "start", name, "", Start(), "is starting.")


@tournament.command(description="Stop a tournament's tables and its blind clock (hosts only)")
@app_commands.describe(name=WHICH, reason=WHY)
@app_commands.autocomplete(name=tournament_names)
@slash
async def pause(ctx: Context, name: str = "", reason: Reason = "") -> None:
    await _host_act(ctx, "pause", name, reason, Pause(True), "waits for `/tournament resume`.")


@tournament.command(description="Carry on with a paused tournament (hosts only)")
@app_commands.describe(name=WHICH, reason=WHY)
@app_commands.autocomplete(name=tournament_names)
@slash
async def resume(ctx: Context, name: str = "", reason: Reason = "") -> None:
    await _host_act(ctx, "resume", name, reason, Pause(False), "goes on.")


@tournament.command(description="End a tournament and refund every buy-in (hosts only)")
@app_commands.describe(
    name=WHICH, reason=WHY, keep_weekly="Cancel a weekly game for this week alone"
)
@app_commands.autocomplete(name=tournament_names)
@slash
async def cancel(
    ctx: Context, name: str = "", reason: Reason = "", keep_weekly: bool = False
) -> None:
    done = "is cancelled, and every buy-in is refunded."
    await _host_act(ctx, "cancel", name, reason, Cancel(keep_weekly), done)
