"""`/host export`."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import cases, gates
from bot.chat.commands.group import host
from bot.chat.commands.options import GAME_CHOICES
from bot.chat.commands.standings.choices import (
    BOARD_HELP,
    PERIOD_CHOICES,
    SeasonNumber,
    board_named,
    chosen_board,
)
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import BLUE, Button, Payload, control_id
from bot.chat.messages.standings import board_numbers, board_scope
from bot.words import text
from data.results import exports
from data.results.leaderboards import Board, Metric
from data.store.sql import snapshot
from engine.errors import Refusal

_METRICS = {"standings": Metric.NET, "league": Metric.LEAGUE}


@host.command(description="Get the standings, the league or the ledger as a spreadsheet (CSV)")
@app_commands.describe(what="Default: standings", **BOARD_HELP)
@app_commands.choices(
    what=[Choice(name=what.capitalize(), value=what) for what in (*_METRICS, "ledger")],
    period=PERIOD_CHOICES,
    game=GAME_CHOICES,
)
@slash
async def export(
    ctx: Context,
    what: str = "standings",
    period: str | None = None,
    game: str | None = None,
    season: SeasonNumber | None = None,
) -> None:
    await gates.require_host(ctx)
    if what in _METRICS:
        await _send(ctx, await chosen_board(ctx, _METRICS[what], period, game, season), 0)
    elif period or game or season:
        raise Refusal("The ledger is exported whole. Leave out period, game and season.")
    else:
        await _send(ctx, None, 0)


@control("export-ledger")
async def _more_ledger(ctx: Context, skip: int) -> None:
    await _send(ctx, None, skip)


@control("export-board")
async def _more_board(ctx: Context, metric: int, period: int, game: int, skip: int) -> None:
    await gates.require_host(ctx)
    await _send(ctx, board_named(ctx, metric, period, game), skip)


async def _send(ctx: Context, board: Board | None, skip: int) -> None:
    act = await cases.begin(ctx, "export")
    async with ctx.heavy():
        await _send_file(ctx, act, board, skip)


async def _send_file(ctx: Context, act: cases.HostAct, board: Board | None, skip: int) -> None:
    """One file of a board or, with none, of the ledger."""
    zone = (await ctx.settings()).time_zone
    async with snapshot(ctx.store.path) as db:
        if board is None:
            what, rows = "ledger", exports.ledger(db, ctx.guild, zone, skip)
        elif board.metric is Metric.LEAGUE:
            what, rows = "league", exports.league_standings(db, board, skip)
        else:
            what, rows = "standings", exports.table_standings(db, board, skip)
        sheet = await exports.sheet(rows)

    done = skip + sheet.rows
    extent, filename = text.count(sheet.rows, "row"), f"{what}.csv"
    if sheet.rows and (skip or sheet.more):
        extent, filename = f"rows {skip + 1:,}–{done:,}", f"{what}-from-{skip + 1}.csv"
    detail = f"{what} ({board_scope(board)}), {extent}" if board else f"{what}, {extent}"
    act.detail(detail)
    await ctx.store.write(act.record)

    words, buttons = f"The {detail}.", []
    if sheet.more:
        words += " There is more: save this file, as the next takes its place."
        more = ("export-board", board_numbers(board)) if board else ("export-ledger", ())
        buttons.append(Button("Next file", control_id(more[0], *more[1], done), BLUE))
    await act.finish(Payload(words, rows=[buttons], files=[(filename, sheet.csv)]))
