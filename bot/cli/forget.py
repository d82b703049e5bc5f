"""`omaha forget`."""

import asyncio
from functools import partial
from pathlib import Path

import click

from bot import settings
from data.people import members, servers
from data.privacy import erasure
from data.store.opening import open_existing
from engine.errors import Diagnostic


@click.command()
@click.argument("user", type=click.IntRange(1, 2**63 - 1))
@click.option("--server", type=int, help="The id of one server. Default: all.")
def forget(user: int, server: int | None) -> None:
    """Delete the data of the person whose Discord id is USER. Stop the bot first."""
    asyncio.run(_forget(settings.load().database, user, server))


async def _forget(database: Path, user: int, server: int | None) -> None:
    deleted, playing = 0, []
    async with open_existing(database) as store:
        for guild in await servers.removals(store.read):
            if server not in (None, guild):
                continue
            if await erasure.in_a_game(store.read, guild, user):
                playing.append(str(guild))
            elif member := await members.find(store.read, guild, user):
                with store.scrub.afterwards():
                    await store.write(partial(erasure.erase, guild=guild, member=member))
                deleted += 1
        scrubbed = await store.scrub.now()
    click.echo(f"Deleted their data on {deleted:,} server{'s' * (deleted != 1)}.")
    if playing:
        raise Diagnostic(
            f"A running game still names them on server {', '.join(playing)}, so nothing was "
            "deleted there. Try again when it has ended."
        )
    if not scrubbed:
        raise Diagnostic(
            "Old copies are still in the database's files, as another program is reading them, "
            "the disk refused or a table is damaged. Once that is over, run this again."
        )
