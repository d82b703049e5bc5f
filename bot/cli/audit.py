"""`omaha audit`."""

import asyncio
from pathlib import Path

import click

from bot import settings
from data.audit import checks as books
from data.store.schema import inspecting


@click.command()
def audit() -> None:
    """Prove that no chip was made or lost; exit 1 otherwise. Safe while the bot runs."""
    faults, totals = asyncio.run(_read(settings.load().database))
    for fault in faults:
        click.echo(fault)
    if faults:
        raise click.ClickException(f"The audit found {len(faults):,} faults.")
    click.echo(
        f"Audit clean: {-totals['issuer']:,} chips issued, {totals['wallet']:,} in wallets "
        f"and {totals['game']:,} in play."
    )


async def _read(path: Path) -> tuple[list[str], dict[str, int]]:
    async with inspecting(path) as db:
        return await books.audit(db), await books.totals(db)
