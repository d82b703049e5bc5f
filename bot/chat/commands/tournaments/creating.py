"""Hosts creating tournaments."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat import cases, gates
from bot.chat.commands.options import GAME_CHOICES, LIMIT_CHOICES, Seats
from bot.chat.commands.tournaments.choosing import (
    name_key,
    tournament,
)
from bot.chat.context import Context, slash
from bot.chat.messages import tournament as shown
from bot.times.moments import parse_time
from bot.words import text
from data.games import tournaments
from data.store.sql import Transaction
from engine.errors import Refusal
from engine.parsing.options import option
from engine.rules import Limit
from engine.tournament.opening import MOST_RE_ENTRIES, Request, make_plan, open_tournament
from engine.tournament.structure import MOST_PLAYERS, PACES, Speed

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
    clock="Time for a turn, at most one level (default: 45s)",
)
@app_commands.choices(game=GAME_CHOICES, limit=LIMIT_CHOICES, speed=_SPEEDS)
@slash
async def create(
    ctx: Context,
    name: Range[str, 1, text.NAME_WIDTH],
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
        name=text.plain(name, text.NAME_WIDTH),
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
    case.detail(text.bold(plan.name))

    async def record(tx: Transaction) -> None:
        others = await tournaments.running(tx, ctx.guild)
        if any(name_key(other.name) == name_key(plan.name) for other in others):
            raise Refusal(f"`name`: There is already a {text.bold(plan.name)}. Choose another.")
        if len(others) >= MOST_TOURNAMENTS:
            raise Refusal(f"A server can have {MOST_TOURNAMENTS} tournaments. Cancel one first.")
        await case.record(tx)

    ref = await ctx.dealer.open(
        ctx.guild, ctx.interaction.id, open_tournament(plan, starts_at, ctx.now), record
    )
    when = "when full, or on `/tournament start`."
    if starts_at:
        when = f"{text.when(starts_at, 'F')}. This server's time zone is {settings.time_zone}."
    fields = sorted({min(plan.seats, plan.field), plan.field})
    lines = [f"{text.bold(plan.name)} starts {when}"]
    lines += [f"{shown.expected_length(plan, players)}." for players in fields]
    if plan.buy_in > settings.starting_chips:
        lines.append(f"The buy-in, {plan.buy_in:,}, is more than a new wallet holds.")
    if cause := await ctx.publisher.first_post(ref):
        lines.append(f"⚠️ Nobody can see its lobby yet. {cause} I will keep trying.")
    await case.finish("\n".join(lines))
