"""Every command. Importing a module of this package registers its commands and controls."""

import importlib
import pkgutil

from bot.chat import commands
from bot.chat.commands.group import COMMANDS, Command


def all_commands() -> list[Command]:
    for module in pkgutil.walk_packages(commands.__path__, f"{commands.__name__}."):
        importlib.import_module(module.name)
    return COMMANDS
