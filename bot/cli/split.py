"""`omaha split`."""

import asyncio
from pathlib import Path

import click

from bot import settings
from data import servers
from data.split import copy_servers
from data.store import open_existing
from engine.errors import Refusal


@click.command()
@click.argument("count", type=click.IntRange(2, 256))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def split(count: int, folder: Path) -> None:
    """Divide the database among COUNT shards, as new files in FOLDER. Stop the bot first."""
    targets = [folder / f"shard-{shard}-of-{count}.db" for shard in range(count)]
    if taken := [target for target in targets if target.exists()]:
        raise Refusal(f"{taken[0]} already exists. Choose another folder.")
    asyncio.run(_split(settings.load().database, targets))


async def _split(database: Path, targets: list[Path]) -> None:
    # Holding the original's lock keeps the bot from playing on while it is copied.
    async with open_existing(database) as original:
        guilds = list(await servers.removals(original.read))
        for shard, target in enumerate(targets):
            own = [guild for guild in guilds if settings.shard_of(guild, len(targets)) == shard]
            copy_servers(database, target, own)
            click.echo(
                f"OMAHA_SHARD_COUNT={len(targets)} OMAHA_SHARD_IDS={shard} OMAHA_DB={target}"
                f"  # servers: {len(own):,}"
            )
