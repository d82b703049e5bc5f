"""Facts about the file as a whole, which belong to no server."""

from typing import Any

from data.store.sql import Reader, Transaction

DMS_QUARANTINED = "dms_quarantined"
"""The time at which Discord barred the bot from opening DMs."""


async def get(db: Reader, name: str) -> Any:
    """What was put, or None. The command line also reads schemas that have no facts."""
    if not await db.value("SELECT 1 FROM sqlite_schema WHERE name = 'facts'"):
        return None
    return await db.value("SELECT value FROM facts WHERE name = ?", (name,))


async def put(tx: Transaction, name: str, value: str | float | None) -> None:
    """None deletes the fact."""
    if value is None:
        await tx.run("DELETE FROM facts WHERE name = ?", (name,))
    else:
        await tx.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))
