"""Who may do what, and where. Checked in code, as a server can override a command's defaults."""

from typing import TypeAlias

import discord

from bot.chat.context import Context
from bot.words import text
from bot.words.refusals import permissions
from data.people import moderation
from data.people.servers import ServerSettings
from data.store.sql import Reader
from engine.errors import Refusal

Target: TypeAlias = discord.User | discord.Member | discord.Object
"""Whom a host acts on. A button gives only their id."""

_NEEDED = ("view_channel", "embed_links", "attach_files")


def manages_server(ctx: Context) -> bool:
    permissions = ctx.interaction.permissions
    return permissions.manage_guild or permissions.administrator


async def is_banned(ctx: Context) -> bool:
    return await moderation.ban_of(ctx.store.read, ctx.guild, ctx.user, ctx.now) is not None


async def is_host(ctx: Context) -> bool:
    """A ban ends the rights of a host by role. Manage Server is Discord's to take away."""
    if manages_server(ctx):
        return True
    return ctx.has_role((await ctx.settings()).host_role) and not await is_banned(ctx)


async def require_host(ctx: Context) -> None:
    if not await is_host(ctx):
        role = (await ctx.settings()).host_role
        if ctx.has_role(role):
            raise Refusal("You are banned from poker on this server, so you cannot act as a host.")
        also = f" or the <@&{role}> role" if role else ""
        raise Refusal(f"Only a host can do that: somebody with Manage Server{also}.")


async def require_may_act_on(ctx: Context, target: Target) -> None:
    """Only Manage Server acts on a host, so no host by role can act on themself either."""
    await require_host(ctx)
    if not isinstance(target, discord.Object) and target.bot:
        raise Refusal("Bots do not play here. Choose a person.")
    if manages_server(ctx) or not isinstance(target, discord.Member):
        return
    role = (await ctx.settings()).host_role
    if target.id == ctx.user or target.get_role(role) or target.guild_permissions.manage_guild:
        raise Refusal(f"<@{target.id}> is a host. Only somebody with Manage Server can do that.")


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
    """Refuse where it is known beforehand that the bot could not post."""
    # Discord reports full permissions in the first two cases, but never told us of the place.
    server = ctx.interaction.client.get_guild(ctx.guild)
    if server is None:
        raise permissions.BotNotInServer
    channel, granted = ctx.interaction.channel, ctx.interaction.app_permissions
    thread = channel if isinstance(channel, discord.Thread) else None
    if thread and not (granted.manage_threads or granted.administrator):
        if thread.is_private() and not thread.archived and not server.get_thread(thread.id):
            raise permissions.BotNotInThread
        if thread.locked:
            raise permissions.LockedThread
    needed = [*_NEEDED, "send_messages_in_threads" if thread else "send_messages"]
    if threads:
        needed += ["create_public_threads", "send_messages_in_threads"]
    missing = tuple(flag for flag in dict.fromkeys(needed) if not getattr(granted, flag))
    if missing and not granted.administrator:
        raise permissions.MissingPermissions(missing)


async def require_may_open(ctx: Context, settings: ServerSettings) -> None:
    require_poker_channel(ctx, settings)
    await require_unbanned(ctx, ctx.store.read)
    if settings.hosts_open and not ctx.has_role(settings.opener_role) and not await is_host(ctx):
        also = f" and <@&{settings.opener_role}>" if settings.opener_role else ""
        raise Refusal(f"On this server, only hosts{also} can open tables.")
    require_bot_permissions(ctx)
