"""`omaha backup`."""

import asyncio
import datetime
import os
from pathlib import Path

import click

from bot import settings
from data.store.schema import back_up, inspecting


@click.command()
@click.argument("target", required=False, type=click.Path())
def backup(target: str | None) -> None:
    """Copy the database to TARGET, a new file or a folder/. Safe while the bot runs."""
    database = settings.load().database
    copy = Path(target or database.parent)
    if copy.is_dir() or (target or "").endswith(("/", "/.", os.sep)):
        copy /= f"{database.stem}-{datetime.datetime.now(datetime.UTC):%Y%m%d-%H%M%S}.db"
    asyncio.run(_copy(database, copy))
    click.echo(copy)


async def _copy(database: Path, target: Path) -> None:
    async with inspecting(database, as_it_is=True):
        await back_up(database, target)
