"""The command group, and telling which tournament a command means."""

from discord import app_commands

from bot.chat.commands.group import top_level
from bot.chat.context import Context, suggests
from bot.words import text
from data.games import tournaments
from data.games.tournaments import Record
from engine.errors import Refusal

tournament = top_level(app_commands.Group(name="tournament", description="Play Omaha to a winner"))

WHICH = "Which tournament (default: this channel's)"


def name_key(name: str) -> str:
    return text.plain(name, text.NAME_WIDTH).casefold()


async def visible(ctx: Context) -> list[Record]:
    """Those that the caller can see. Refuses if there is none."""
    records = await tournaments.running(ctx.store.read, ctx.guild)
    if seen := [record for record in records if ctx.can_see(record.channel)]:
        return seen
    raise Refusal("There is no tournament. A host can `/tournament create` one.")


async def chosen(ctx: Context, name: str) -> Record:
    """By name, or else the one at this table, in this channel, or alone on the server."""
    records = await visible(ctx)
    if name.strip():
        found = [record for record in records if name_key(record.name) == name_key(name)]
        why = f"There is no tournament called {text.bold(name)}."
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
        names = ", ".join(text.bold(record.name) for record in records[:10])
        raise Refusal(f"{why} Choose from: {names}{' …' * bool(records[10:])}")
    return found[0]


@suggests
async def tournament_names(ctx: Context, typed: str) -> dict[str, str]:
    return {r.name: r.name for r in await visible(ctx) if name_key(typed) in name_key(r.name)}
