"""`/host export`."""

from discord import app_commands
from discord.app_commands import Choice
from msgspec.structs import astuple

from bot.chat.announcing import Announcement
from bot.chat.commands.group import host
from bot.chat.commands.options import GAME_CHOICES
from bot.chat.commands.standings.choices import LEADERBOARD_HELP, LEADERBOARD_PERIODS, SeasonNumber
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import BLUE, Button, Payload, control_id
from bot.house import standings
from bot.house.standings import Again, Wanted, Which
from bot.words import spreadsheets as words
from data.results.leaderboards import Metric
from engine.rules import GAMES

_METRICS = {"standings": Metric.NET, "league": Metric.LEAGUE}


@host.command(description="Get the standings, the league or the ledger as a spreadsheet (CSV)")
@app_commands.describe(what="Default: standings", **LEADERBOARD_HELP)
@app_commands.choices(
    what=[
        Choice(name="Standings", value="standings"),
        Choice(name="League", value="league"),
        Choice(name="Ledger", value="ledger"),
    ],
    period=LEADERBOARD_PERIODS,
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
    if what in _METRICS:
        await _send(ctx, Wanted(_METRICS[what], period, GAMES[game] if game else None, season), 0)
    else:
        await _send(ctx, None, 0, narrowed=bool(period or game or season))


@control("export-ledger")
async def _more_ledger(ctx: Context, skip: int) -> None:
    await _send(ctx, None, skip)


@control("export-board")
async def _more_standings(ctx: Context, metric: int, period: int, variant: int, skip: int) -> None:
    await _send(ctx, Again(metric, period, variant), skip)


async def _send(ctx: Context, which: Which | None, skip: int, narrowed: bool = False) -> None:
    async with standings.export(ctx.house, ctx.caller, which, skip, narrowed=narrowed) as made:
        sheet, contents = made.sheet, made.contents
        stem = f"{contents.what}-from-{contents.first}" if contents.first else contents.what
        rest = control_id("export-ledger", skip + sheet.rows)
        if made.leaderboard:
            numbers = astuple(Again.of(made.leaderboard))
            rest = control_id("export-board", *numbers, skip + sheet.rows)
        buttons = [Button(words.next_button(), rest, BLUE)] if sheet.more else []
        reply = Payload(
            words.caption(contents, sheet.more), rows=[buttons], files=[(f"{stem}.csv", sheet.csv)]
        )
        await Announcement(ctx, made.filed).finish(reply)
