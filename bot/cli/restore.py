"""`omaha restore`."""

import asyncio
from pathlib import Path

import click

from bot import settings as config
from data.store import restore as stored
from data.store.shards import Shards
from data.store.witness import beside
from engine.errors import Diagnostic


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
def restore(file: str) -> None:
    """Check the copy in FILE (- for standard input) and put it in place. Stop the bot first."""
    settings = config.load()
    database, log = settings.database, beside(Path(file), "-wal")
    if Path(file).resolve() == database.resolve():
        raise Diagnostic(f"{file} is the database itself. Name a copy of it.")
    wanted = Shards.of(settings.shard_count, settings.shard_ids)
    with click.open_file(file, "rb") as source:
        done = asyncio.run(stored.restore(database, source, log if log.is_file() else None, wanted))
    verdict = "passed the audit"
    if done.faults:
        verdict = f"has all its chips, but `omaha audit` finds {_count(len(done.faults), 'fault')}"
    click.echo(f"Restored {database}, with {_count(done.servers, 'server')}. The copy {verdict}.")
    if done.games:
        click.echo(
            f"When the bot starts, it voids the hands in progress in {_count(done.games, 'game')}, "
            "as their cards may have been seen."
        )
    if done.deletions:
        deletions = _count(done.deletions, "deletion")
        click.echo(f"When the bot starts, it repeats {deletions} of people's data.")
    if not done.old_was_read:
        click.echo(
            "No old database could be read here. If anybody deleted their data since the copy "
            "was made, `omaha forget` makes sure of it."
        )
    if done.old_files:
        click.echo(f"The old files are in {done.old_files}. Delete that when all is well.")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
