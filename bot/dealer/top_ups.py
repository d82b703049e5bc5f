"""The wallets that pay for automatic top-ups, which are bought in the deal's own transaction."""

import sqlite3
from collections.abc import Sequence

from data.people import ledger, moderation
from data.store.sql import Reader
from data.store.writer import Work
from engine.table.state import Person


class _BannedMeanwhile(Exception):
    """Not a refusal, as nobody is told."""


OVERTAKEN = (_BannedMeanwhile, ledger.Overdrawn, ledger.TableExpired, sqlite3.Error)
"""What can go wrong between reading the wallets and the commit. The deal goes on without them."""


async def prepare(
    db: Reader, guild: int, buyers: Sequence[Person], now: float
) -> tuple[tuple[tuple[int, int], ...], Work[None]]:
    """The wallets of those who may buy, and the check for the deal's transaction."""

    async def unbanned(db: Reader, people: Sequence[Person]) -> list[Person]:
        return [p for p in people if not await moderation.ban_of(db, guild, p.user, now)]

    async def check(tx: Reader) -> None:
        if await unbanned(tx, allowed) != allowed:
            raise _BannedMeanwhile

    allowed = await unbanned(db, buyers)
    return tuple([(p.member, await ledger.wallet(db, guild, p.member)) for p in allowed]), check
