"""Who may do what, and where. Checked in code, as a server can override a command's defaults."""

import discord

from bot.chat.context import Context
from bot.chat.messages import text
from data import moderation
from data.servers import ServerSettings
from data.sql import Reader
from engine.errors import Refusal

_NEEDED = {
    "view_channel": "View Channel",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_IN_CHANNEL = {"send_messages": "Send Messages"}
_IN_THREAD = {"send_messages_in_threads": "Send Messages in Threads"}
_MAKE_THREADS = {"create_public_threads": "Create Public Threads"}


def manages_server(ctx: Context) -> bool:
    permissions = ctx.interaction.permissions
    return permissions.manage_guild or permissions.administrator


async def is_host(ctx: Context) -> bool:
    return manages_server(ctx) or ctx.has_role((await ctx.settings()).host_role)


async def require_host(ctx: Context) -> None:
    if not await is_host(ctx):
        role = (await ctx.settings()).host_role
        also = f" or the <@&{role}> role" if role else ""
        raise Refusal(f"Only a host can do that: somebody with Manage Server{also}.")


async def require_unbanned(ctx: Context, db: Reader) -> None:
    """Inside a command's own transaction, no ban can slip in between."""
    if ban := await moderation.ban_of(db, ctx.guild, ctx.user, ctx.now):
        until = f" until {text.when(ban.until, 'f')}" if ban.until else ""
        raise Refusal(f"A host has banned you from poker on this server{until}.")


def require_poker_channel(ctx: Context, settings: ServerSettings) -> None:
    here = {ctx.channel, getattr(ctx.interaction.channel, "parent_id", None)}
    if settings.channels and here.isdisjoint(settings.channels):
        allowed = ", ".join(f"<#{channel}>" for channel in settings.channels)
        raise Refusal(f"On this server, poker is played in {allowed}.")


def require_bot_permissions(ctx: Context, *, threads: bool = False) -> None:
    in_thread = isinstance(ctx.interaction.channel, discord.Thread)
    needed = _NEEDED | (_IN_THREAD if in_thread else _IN_CHANNEL)
    if threads:
        needed |= _MAKE_THREADS | _IN_THREAD
    granted = ctx.interaction.app_permissions
    missing = [name for flag, name in needed.items() if not getattr(granted, flag)]
    if missing and not granted.administrator:
        raise Refusal(
            f"I can't deal here without **{'**, **'.join(missing)}**. "
            "Ask a moderator to give me that in this channel's permissions."
        )


async def require_may_open(ctx: Context, settings: ServerSettings) -> None:
    require_poker_channel(ctx, settings)
    await require_unbanned(ctx, ctx.store.read)
    if settings.hosts_open and not ctx.has_role(settings.opener_role) and not await is_host(ctx):
        also = f" and <@&{settings.opener_role}>" if settings.opener_role else ""
        raise Refusal(f"On this server, only hosts{also} can open tables.")
    require_bot_permissions(ctx)
