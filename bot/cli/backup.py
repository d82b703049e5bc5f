"""`omaha backup`."""

import asyncio
import datetime
from pathlib import Path

import click

from bot import settings
from data.schema import back_up, inspecting


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=Path))
def backup(target: Path | None) -> None:
    """Copy the database to TARGET, a new file or a folder. Safe while the bot runs."""
    database = settings.load().database
    target = target or database.parent
    if target.is_dir():
        target /= f"{database.stem}-{datetime.datetime.now(datetime.UTC):%Y%m%d-%H%M%S}.db"
    asyncio.run(_copy(database, target))
    click.echo(target)


async def _copy(database: Path, target: Path) -> None:
    async with inspecting(database, any_version=True):
        await back_up(database, target)
