"""`omaha split`."""

import asyncio
from pathlib import Path

import click

from bot import settings
from data.people import servers
from data.store import shards
from data.store.opening import open_existing
from data.store.shards import Shards
from data.store.split import copy_servers
from engine.errors import Diagnostic


@click.command()
@click.argument("count", type=click.IntRange(2, 256))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def split(count: int, folder: Path) -> None:
    """Divide the database among COUNT shards, as new files in FOLDER. Stop the bot first."""
    asyncio.run(_split(settings.load().database, count, folder))


async def _split(database: Path, count: int, folder: Path) -> None:
    # Holding the original's lock keeps the bot from playing on while it is copied.
    async with open_existing(database) as original:
        whole = await shards.held(original.read, database) or Shards()
        # A part gives only its own parts: a file for any other shard would lack its wallets.
        parts = [part for n in range(count) if whole.covers(part := Shards(count, (n,)))]
        if len(parts) * whole.count != len(whole.ids) * count:
            raise Diagnostic(f"{database} is for {whole}. Split it by a multiple of {whole.count}.")
        targets = [folder / f"shard-{part.ids[0]}-of-{count}.db" for part in parts]
        if taken := [target for target in targets if target.exists()]:
            raise Diagnostic(f"{taken[0]} already exists. Choose another folder.")
        guilds = list(await servers.removals(original.read))
        for part, target in zip(parts, targets, strict=True):
            own = [guild for guild in guilds if part.has(guild)]
            copy_servers(database, target, own, part)
            click.echo(f"{part} OMAHA_DB={target}  # servers: {len(own):,}")
