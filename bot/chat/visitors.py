"""Discord's people and interactions as the house knows them."""

import discord

from bot.house.caller import Caller, Visitor


def visitor(user: discord.abc.User, rights: discord.Permissions | None = None) -> Visitor:
    if not isinstance(user, discord.Member):
        return Visitor(user.id, user.display_name, user.name, bot=user.bot)
    rights = user.guild_permissions if rights is None else rights
    roles = frozenset(role.id for role in user.roles)
    manages = rights.manage_guild or rights.administrator
    return Visitor(user.id, user.display_name, user.name, roles, manages, user.bot)


def caller(interaction: discord.Interaction, now: float) -> Caller:
    return Caller(
        guild=interaction.guild_id or 0,
        person=visitor(interaction.user, interaction.permissions),
        language=interaction.locale.value,
        channel=interaction.channel_id or 0,
        parent=getattr(interaction.channel, "parent_id", None) or 0,
        request=interaction.id,
        now=now,
    )
