"""Copying some of a database's servers into a new one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from data.store import copies, shards
from data.store.schema import new_file
from data.store.shards import Shards


def copy_servers(source: Path, target: Path, guilds: list[int], shard: Shards) -> None:
    """Every table but `facts` has a `guild_id`, so this needs to know no other by name."""
    with (
        new_file(target) as partial,
        closing(sqlite3.connect(partial.resolve().as_uri(), uri=True)) as db,
    ):
        db.execute("ATTACH ? AS source", (f"{source.resolve().as_uri()}?mode=ro",))
        db.execute("PRAGMA main.journal_mode = OFF")
        # Indexes and triggers come after the rows: the ledger's would book each transfer again.
        for kind, name, sql in db.execute(
            "SELECT type, name, sql FROM source.sqlite_schema WHERE sql NOT NULL"
            " ORDER BY type != 'table', rowid"
        ).fetchall():
            db.execute(sql)
            if name == "facts":
                db.execute("INSERT INTO main.facts SELECT * FROM source.facts")
            elif kind == "table":
                db.execute(
                    f"INSERT INTO main.{name} SELECT * FROM source.{name}"
                    " WHERE guild_id IN (SELECT value FROM json_each(?))",
                    (str(guilds),),
                )
        db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (shards.FACT, shard.encode()))
        copies.hand_down(db)
        for pragma in ("application_id", "user_version"):
            (value,) = db.execute(f"PRAGMA source.{pragma}").fetchone()
            db.execute(f"PRAGMA main.{pragma} = {value}")
        db.commit()
