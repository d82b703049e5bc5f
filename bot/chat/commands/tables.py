"""Opening, finding and closing tables."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat import cases, gates, opening
from bot.chat.commands.group import poker
from bot.chat.commands.options import (
    GAME_CHOICES,
    LIMIT_CHOICES,
    TABLE_HELP,
    Seats,
    preset_key,
    table_option_help,
    typed_request,
)
from bot.chat.commands.seating import join_table
from bot.chat.context import Context, control, slash, suggests
from bot.chat.messages.payload import FELT, Button, Payload, control_id
from bot.words import text
from data.people.servers import ServerSettings
from engine.errors import Refusal
from engine.ring.opening import PRESETS, Request, open_practice, open_ring, table_options
from engine.table.commands import Close

_LOBBY_PAGE = 10
_NOT_FOR_PRACTICE = ("seats", "buy_in", "small_blind", "ante", "heads_up")


def _with_preset(ctx: Context, settings: ServerSettings, name: str) -> Request:
    presets = PRESETS | settings.presets
    preset = presets.get(preset_key(name.partition(" · ")[0]) or "standard")
    if preset is None:
        known = ", ".join(map(text.safe, presets))
        raise Refusal(f"There is no preset called {text.safe(name, 32)}. Choose from: {known}.")
    return typed_request(ctx).over(preset)


@suggests
async def _presets(ctx: Context, typed: str) -> dict[str, str]:
    presets = PRESETS | (await ctx.settings()).presets
    return {
        name: f"{name} · {text.table_summary(table_options(request))}"
        for name, request in presets.items()
        if preset_key(typed) in name
    }


@poker.command(
    name="open", description="Open a table here. With no options: pot-limit Omaha Hi, 5/10"
)
@app_commands.describe(
    preset="A ready-made table; other options change it", role="Only this role may join"
)
@app_commands.autocomplete(preset=_presets)
@table_option_help
@slash
async def open_table(
    ctx: Context,
    preset: str = "",
    game: str | None = None,
    limit: str | None = None,
    stakes: str | None = None,
    seats: Seats | None = None,
    buy_in: str | None = None,
    small_blind: str | None = None,
    ante: str | None = None,
    clock: str | None = None,
    heads_up: str | None = None,
    role: discord.Role | None = None,
    straddle: bool | None = None,
    run_twice: bool | None = None,
    bomb_pot_every: Range[int, 0, 100] | None = None,
    bomb_pot_boards: Range[int, 1, 2] | None = None,
    rotation: Range[str, 1, 100] | None = None,
) -> None:
    settings = await ctx.settings()
    await gates.require_may_open(ctx, settings)
    request = _with_preset(ctx, settings, preset)
    ring = open_ring(request, ctx.channel, ctx.user, ctx.now, role.id if role else 0)
    old = ctx.games.at(ctx.guild, ctx.channel)
    await opening.open_table(ctx, ring)
    words = f"Table open: {text.table_game(ring.table.options)}. Press **Join** to take a seat."
    if old:
        words += " It takes the place of the empty table that was here."
    if ring.least_buy_in > settings.starting_chips:
        words += f" The least buy-in, {ring.least_buy_in:,}, is more than a new wallet holds."
    await ctx.say(words)


@poker.command(description="Learn against computer players, with chips that count for nothing")
@app_commands.describe(
    opponents="How many computer players (default: 3)",
    preset="A ready-made table; other options change it",
    **{name: words for name, words in TABLE_HELP.items() if name not in _NOT_FOR_PRACTICE},
)
@app_commands.choices(game=GAME_CHOICES, limit=LIMIT_CHOICES)
@app_commands.autocomplete(preset=_presets)
@slash
async def practice(
    ctx: Context,
    game: str | None = None,
    limit: str | None = None,
    opponents: Range[int, 1, 9] | None = None,
    preset: str = "",
    stakes: str | None = None,
    clock: str | None = None,
    straddle: bool | None = None,
    run_twice: bool | None = None,
    bomb_pot_every: Range[int, 0, 100] | None = None,
    bomb_pot_boards: Range[int, 1, 2] | None = None,
    rotation: Range[str, 1, 100] | None = None,
) -> None:
    settings = await ctx.settings()
    await gates.require_may_open(ctx, settings)
    request = _with_preset(ctx, settings, preset).over(Request(clock="2m"))
    ring = open_practice(request, opponents, ctx.channel, ctx.user, ctx.now)
    await join_table(ctx, await opening.open_table(ctx, ring))


@poker.command(description="Show the table again, at the bottom of the channel")
@slash
async def table(ctx: Context) -> None:
    ref = ctx.table()
    await _to_bottom(ctx, ref.game, ref.table)


@control("bottom")
async def _to_bottom(ctx: Context, game: int, table: int) -> None:
    ref = ctx.ref(game, table)
    await gates.require_unbanned(ctx, ctx.store.read)
    gates.require_bot_permissions(ctx)
    screen = ctx.publisher.screen(ref)
    with ctx.limits.reposts_by_person.counting(ctx.user):
        ctx.limits.reposts_of_table.count(ref)
    await ctx.conclude("The table is coming to the bottom of the channel.")
    screen.to_bottom()


@poker.command(description="Close this table after the current hand (its opener or a host)")
@slash
async def close(ctx: Context) -> None:
    ref = ctx.table()
    screen = ctx.publisher.screen(ref)
    if screen.view.opener == ctx.user and not await gates.is_banned(ctx):
        await ctx.submit(ref, Close())
        await ctx.say(_closed(screen.view.over))
    elif await gates.is_host(ctx):
        case = await cases.begin(ctx, "close", channel=ctx.channel)
        await ctx.submit(ref, Close(), case.record)
        await case.finish(_closed(screen.view.over), announce=[ctx.channel])
    else:
        await gates.require_unbanned(ctx, ctx.store.read)
        raise Refusal("Only whoever opened this table, or a host with Manage Server, can close it.")


def _closed(already: bool) -> str:
    return "The table is closed." if already else "The table closes after this hand."


@poker.command(description="List this server's tables")
@slash
async def lobby(ctx: Context) -> None:
    await ctx.say(_lobby(ctx, 0))


@control("lobby")
async def _lobby_page(ctx: Context, page: int) -> None:
    await ctx.conclude(_lobby(ctx, page))


def _lobby(ctx: Context, page: int) -> Payload:
    refs = [ref for ref, channel in ctx.games.tables(ctx.guild).items() if ctx.can_see(channel)]
    if not refs:
        return Payload("No table is open. `/poker open` starts one. Alone? `/poker practice`.")
    last = (len(refs) - 1) // _LOBBY_PAGE
    page, lines = min(page, last), []
    for ref in refs[page * _LOBBY_PAGE :][:_LOBBY_PAGE]:
        running = ctx.games.status(ref)
        lines.append(f"<#{running.channels[ref.table]}>")
        if running.frozen:
            lines.append("Frozen until a host voids it")
            continue
        view = ctx.games.view(ref)
        marks = {
            "practice": view.practice,
            text.safe(view.title, 40): view.title,
            "paused": view.paused,
            f"{len(view.waiting)} waiting": view.waiting,
            f"for <@&{view.role}>": view.role,
        }
        lines[-1] += f" · {len(view.seats)}/{view.options.seats} seated"
        lines.append(" · ".join([text.table_game(view.options), *(m for m in marks if marks[m])]))
    embed = discord.Embed(
        title=text.count(len(refs), "table"), description="\n".join(lines), colour=FELT
    )
    pages = [
        Button("Previous", control_id("lobby", max(0, page - 1)), disabled=page == 0),
        Button("Next", control_id("lobby", page + 1), disabled=page == last),
    ]
    return Payload(embed=embed, rows=[pages] if last else ())
