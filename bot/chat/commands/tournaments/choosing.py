"""The command group, and its option that names a tournament."""

from discord import app_commands

from bot.chat.commands.group import top_level
from bot.chat.context import Context, suggests
from bot.house.tournament_choice import Which, suggestions
from bot.words import text

tournament = top_level(app_commands.Group(name="tournament", description="Play Omaha to a winner"))

WHICH = "Which tournament (default: this channel's)"


def which(ctx: Context, name: str) -> Which:
    return Which(text.plain(name, text.NAME_WIDTH), ctx.can_see)


@suggests
async def tournament_names(ctx: Context, typed: str) -> dict[str, str]:
    return {name: name for name in await suggestions(ctx.house, ctx.caller, which(ctx, typed))}
