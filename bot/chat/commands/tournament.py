"""Creating, entering and running tournaments."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from msgspec.structs import replace

from bot.chat import cases, gates
from bot.chat.commands.group import top_level
from bot.chat.commands.hosting import WHY, Reason
from bot.chat.commands.tables import GAME_CHOICES, LIMIT_CHOICES, Seats
from bot.chat.context import Context, control, slash, suggests
from bot.chat.messages import text
from bot.chat.messages import tournament as shown
from bot.chat.messages.buttons import dm_button
from bot.chat.messages.payload import FELT, Payload
from bot.dealer.running import Frozen
from bot.times import parse_time
from data import tournaments
from data.sql import Transaction
from data.tournaments import Record
from engine.commands import Command, Pause
from engine.errors import Refusal, Stale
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
from engine.tournament.state import Cancel, Register, Start, Unregister
from engine.tournament.views import LobbyView

MOST_TOURNAMENTS = 25
"""On one server, so that one list and one menu hold them all."""

tournament = top_level(app_commands.Group(name="tournament", description="Play Omaha to a winner"))

_WHICH = "Which tournament (default: this channel's)"
_SPEEDS = [
    Choice(name=f"{speed}: {pace.level_seconds // 60}-minute levels", value=speed.value)
    for speed, pace in PACES.items()
]


def _key(name: str) -> str:
    return text.plain(name, shown.NAME_WIDTH).casefold()


async def _visible(ctx: Context) -> list[Record]:
    records = await tournaments.running(ctx.store.read, ctx.guild)
    return [record for record in records if ctx.can_see(record.channel)]


async def _chosen(ctx: Context, name: str) -> Record:
    """By name, or else the one at this table, in this channel, or alone on the server."""
    records = await _visible(ctx)
    if not records:
        raise Refusal("There is no tournament. A host can `/tournament create` one.")
    if name.strip():
        found = [record for record in records if _key(record.name) == _key(name)]
        why = f"There is no tournament called {shown.bold(name)}."
    else:
        table = ctx.games.at(ctx.guild, ctx.channel)
        here = {ctx.channel, getattr(ctx.interaction.channel, "parent_id", None)}
        records = found = (
            [record for record in records if table and record.id == table.game]
            or [record for record in records if record.channel in here]
            or records
        )
        why = "Say which tournament, with `name`."
    if len(found) != 1:
        names = ", ".join(shown.bold(record.name) for record in records[:10])
        raise Refusal(f"{why} Choose from: {names}{' …' * bool(records[10:])}")
    return found[0]


@suggests
async def _names(ctx: Context, typed: str) -> dict[str, str]:
    return {r.name: r.name for r in await _visible(ctx) if _key(typed) in _key(r.name)}


def _view(ctx: Context, game: int) -> LobbyView:
    return ctx.games.lobby(ctx.ref(game, 0))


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
        if any(_key(other.name) == _key(plan.name) for other in others):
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


@tournament.command(description="Enter a tournament, or enter it again. Your cards come by DM")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@slash
async def register(ctx: Context, name: str = "") -> None:
    await _register(ctx, (await _chosen(ctx, name)).id)


@control("enter")
async def _register(ctx: Context, game: int) -> None:
    before, member = _view(ctx, game), await ctx.member()
    ctx.publisher.private.forget(ctx.guild, ctx.user)
    command = Register(member.person, member.wallet)
    await ctx.submit(ctx.ref(game, 0), command, lambda tx: gates.require_unbanned(ctx, tx))
    plan = before.plan
    words = f"You are in {shown.bold(plan.name)}"
    if plan.buy_in:
        words += f" for {plan.buy_in:,}, leaving {member.wallet - plan.buy_in:,} in your wallet"
    seat = _whereabouts(ctx, _view(ctx, game)) if before.started else "You are pinged at the start."
    where = "by DM, and privately at your table" if member.wants_dms else "privately at your table"
    words += f".\n{seat}\nYour cards come {where}."
    await ctx.conclude(Payload(words, rows=[[dm_button(member.wants_dms)]]))


@tournament.command(description="Take back your entry and your buy-in, before the start")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@slash
async def unregister(ctx: Context, name: str = "") -> None:
    await _unregister(ctx, (await _chosen(ctx, name)).id)


@control("unregister")
async def _unregister(ctx: Context, game: int) -> None:
    plan = _view(ctx, game).plan
    await ctx.submit(ctx.ref(game, 0), Unregister(ctx.user))
    refund = f" Your {plan.buy_in:,} is back in your wallet." if plan.buy_in else ""
    await ctx.conclude(f"You are no longer in {shown.bold(plan.name)}.{refund}")


def _whereabouts(ctx: Context, view: LobbyView) -> str:
    if not any(person.is_user(ctx.user) for person in view.entrants):
        return "You are not in this tournament."
    if not view.started:
        return "You are registered."
    row = next(row for row in view.standings if row.person.is_user(ctx.user))
    if ctx.user not in view.table_of:
        again = ", and may enter again" if ctx.user in view.may_re_enter else ""
        return f"You are out{again}."
    channel = view.channels[view.table_of[ctx.user]]
    table = f"Your table is in <#{channel}>." if channel else "Your table waits for its thread."
    return f"{table}\nYou are {shown.ordinal(row.place)} of {view.alive}, with {row.chips:,}."


@tournament.command(description="See a tournament's level, prizes and leaders, and your place")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@slash
async def status(ctx: Context, name: str = "") -> None:
    game = (await _chosen(ctx, name)).id
    view = _view(ctx, game)
    await ctx.say(replace(shown.lobby(game, view), content=_whereabouts(ctx, view)))


@control("my-table")
async def _my_table(ctx: Context, game: int) -> None:
    await ctx.say(_whereabouts(ctx, _view(ctx, game)))


@control("structure")
async def _structure(ctx: Context, game: int) -> None:
    await ctx.say(shown.structure(_view(ctx, game)))


@control("field")
async def _field(ctx: Context, game: int, page: int) -> None:
    record = await tournaments.find(ctx.store.read, ctx.guild, game)
    if record is None or record.outcome is None:
        await ctx.conclude(shown.players(game, _view(ctx, game), page))
    elif rows := await tournaments.standings(ctx.store.read, ctx.guild, game):
        await ctx.conclude(shown.final_standings(record, rows, page))
    else:
        raise Stale(shown.ending(record))


@tournament.command(name="list", description="List this server's tournaments")
@slash
async def list_all(ctx: Context) -> None:
    records = await _visible(ctx)
    if not records:
        raise Refusal("There is no tournament. A host can `/tournament create` one.")
    embed = discord.Embed(title=text.count(len(records), "tournament"), colour=FELT)
    for record in records:
        try:
            view = _view(ctx, record.id)
            about = f"{len(view.entrants)} in · pool {view.pool:,}\n{shown.progress(view)}"
        except Frozen:
            about = "Frozen until a host cancels it"
        name = text.safe(record.name, shown.NAME_WIDTH)
        embed.add_field(name=name, value=f"<#{record.channel}> · {about}", inline=False)
    await ctx.say(Payload(embed=embed))


async def _host_act(
    ctx: Context, act: str, name: str, reason: str, command: Command, done: str
) -> None:
    case = await cases.begin(ctx, f"tournament {act}", reason=reason)
    record = await _chosen(ctx, name)
    case.detail(shown.bold(record.name))
    await ctx.submit(ctx.ref(record.id, 0), command, case.record)
    await case.finish(f"{shown.bold(record.name)} {done}", announce=[record.channel])


@tournament.command(name="start", description="Start a tournament now (hosts only)")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@slash
async def start_now(ctx: Context, name: str = "") -> None:
    await _host_act(ctx, "start", name, "", Start(), "is starting.")


@tournament.command(description="Stop a tournament's tables and its blind clock (hosts only)")
@app_commands.describe(name=_WHICH, reason=WHY)
@app_commands.autocomplete(name=_names)
@slash
async def pause(ctx: Context, name: str = "", reason: Reason = "") -> None:
    await _host_act(ctx, "pause", name, reason, Pause(True), "waits for `/tournament resume`.")


@tournament.command(description="Carry on with a paused tournament (hosts only)")
@app_commands.describe(name=_WHICH, reason=WHY)
@app_commands.autocomplete(name=_names)
@slash
async def resume(ctx: Context, name: str = "", reason: Reason = "") -> None:
    await _host_act(ctx, "resume", name, reason, Pause(False), "goes on.")


@tournament.command(description="End a tournament and refund every buy-in (hosts only)")
@app_commands.describe(
    name=_WHICH, reason=WHY, keep_weekly="Cancel a weekly game for this week alone"
)
@app_commands.autocomplete(name=_names)
@slash
async def cancel(
    ctx: Context, name: str = "", reason: Reason = "", keep_weekly: bool = False
) -> None:
    done = "is cancelled, and every buy-in is refunded."
    await _host_act(ctx, "cancel", name, reason, Cancel(keep_weekly), done)
