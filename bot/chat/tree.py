"""Answering the commands that fail before they reach their handlers."""

import logging

import discord
from discord import app_commands

from bot.chat.context import Context, guarded
from bot.words.refusals.interactions import CommandChanged, UnusableChoice

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        async def fail(_: Context) -> None:
            match error:
                case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
                    raise CommandChanged
                case app_commands.TransformerError():
                    raise UnusableChoice
            raise error

        if interaction.type is discord.InteractionType.autocomplete:
            log.debug("No suggestions for an outdated command: %s", error)
        else:
            await guarded(interaction, fail)
