"""The list of top-level commands, and the groups whose subcommands live in several modules."""

from typing import Any, TypeAlias, TypeVar

from discord import app_commands

Command: TypeAlias = app_commands.Command[Any, ..., None] | app_commands.Group
C = TypeVar("C", bound=Command)

COMMANDS: list[Command] = []


def top_level(command: C) -> C:
    COMMANDS.append(command)
    return command


poker = top_level(app_commands.Group(name="poker", description="Open, join and leave Omaha tables"))

# No default permissions: they would hide the commands from those who are hosts by role alone.
host = top_level(app_commands.Group(name="host", description="Run poker here (hosts only)"))
