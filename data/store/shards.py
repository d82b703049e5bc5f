"""Which of Discord's shards a database holds the servers of."""

import math
import re
from pathlib import Path

import msgspec

from data.store import facts
from data.store.sql import DatabaseRefused, Reader, Transaction
from engine.rules import Value

FACT = "shards"


class Shards(Value, frozen=True):
    count: int = 1
    ids: tuple[int, ...] = (0,)

    @classmethod
    def of(cls, count: int | None, ids: list[int] | None) -> "Shards":
        """From the settings, where no ids means all."""
        return cls(count, tuple(ids)) if count and ids else cls()

    def __str__(self) -> str:
        return f"OMAHA_SHARD_COUNT={self.count} OMAHA_SHARD_IDS={','.join(map(str, self.ids))}"

    def has(self, guild: int) -> bool:
        return (guild >> 22) % self.count in self.ids

    def covers(self, other: "Shards") -> bool:
        """Whether every server of the other's would be on one of these."""
        step = math.gcd(self.count, other.count)
        return all(n in self.ids for id in other.ids for n in range(id % step, self.count, step))

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()


async def held(db: Reader, path: Path) -> Shards | None:
    """None for a file that was never divided."""
    if stored := await facts.get(db, FACT):
        return msgspec.json.decode(stored, type=Shards)
    # A part that 0.2.0 made says so only in its name, which counts if its servers bear it out.
    if named := re.fullmatch(r"shard-(\d+)-of-([1-9]\d*)\.db", path.name):
        part = Shards(int(named[2]), (int(named[1]),))
        if all(part.has(guild) for (guild,) in await db.rows("SELECT guild_id FROM servers")):
            return part
    return None


async def check(db: Reader, path: Path, wanted: Shards) -> None:
    """Refuse to serve servers whose wallets are in another file, as they would get new ones."""
    if own := await held(db, path):
        if not own.covers(wanted):
            raise DatabaseRefused(
                f"{path} holds only the servers of {own}, and others would get new wallets. "
                "Set those, or point OMAHA_DB at this process's own file."
            )
        return
    guilds = await db.rows("SELECT guild_id FROM servers")
    if guilds and not any(wanted.has(guild) for (guild,) in guilds):
        raise DatabaseRefused(
            f"{path} holds only other shards' servers, and none of {wanted}. "
            "Point OMAHA_DB at this shard's own file, which `omaha split` makes."
        )


async def claim(tx: Transaction, path: Path, wanted: Shards) -> None:
    """As `check`. A new file becomes that of the shards which first use it."""
    await check(tx, path, wanted)
    is_new = not await facts.get(tx, FACT) and not await tx.value("SELECT count(*) FROM servers")
    if is_new and not wanted.covers(Shards()):
        await facts.put(tx, FACT, wanted.encode())
