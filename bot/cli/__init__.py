"""The `omaha` command."""

import importlib
from typing import Any

import click

from bot.cli.reasons import reason
from engine.errors import Refusal

VERBS = {
    "run": "Run the bot.",
    "demo": "Play computer opponents in your browser.",
    "doctor": "Check the set-up, and say how to mend it.",
    "audit": "Prove that no chip was made or lost.",
    "backup": "Copy the database, even while the bot runs.",
    "restore": "Check a copy and put it in the database's place.",
    "split": "Divide the database among shards.",
    "forget": "Delete one person's data.",
    "export": "Write a server's finished hands to a file.",
    "replay": "Check PHH hands against the engine.",
    "verify": "Check a proof from /hand verify.",
    "equity": "Work out each hand's exact share of the pot.",
}


class _Verbs(click.Group):
    """Each verb is a module of its name, imported when asked for: discord.py is slow to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(VERBS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        command: click.Command = getattr(importlib.import_module(f"bot.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(reason(refusal)) from None


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="omaha-dealer")
def main() -> None:
    """Deal Omaha Hi and Hi/Lo in Discord, for play chips."""
