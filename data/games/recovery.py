"""What is known of running games apart from their snapshots, which may be damaged."""

from collections import defaultdict

from data.store.sql import Reader, Transaction


async def save_home(tx: Transaction, guild: int, game_id: int, channel: int) -> None:
    await tx.run("INSERT INTO game_homes VALUES (?, ?, ?)", (guild, game_id, channel))


async def home(db: Reader, guild: int, game_id: int) -> int | None:
    sql = "SELECT channel_id FROM game_homes WHERE guild_id = ? AND game_id = ?"
    channel: int | None = await db.value(sql, (guild, game_id))
    return channel


async def holdings(db: Reader) -> defaultdict[tuple[int, int], dict[int, int]]:
    """Of every game, by (guild, id): each member's chips in it."""
    found = defaultdict[tuple[int, int], dict[int, int]](dict)
    sql = "SELECT guild_id, game_id, member, chips FROM holdings"
    for guild, game_id, member, chips in await db.rows(sql):
        found[guild, game_id][member] = chips
    return found


async def expired(db: Reader) -> set[tuple[int, int]]:
    """The (guild, id) of each ring game that a reset of wallets has left to close."""
    return set(await db.rows("SELECT guild_id, game_id FROM expired_games"))


async def restored(db: Reader) -> set[tuple[int, int]]:
    """The (guild, id) of each game whose decks players may have seen since a copy was made."""
    return set(await db.rows("SELECT guild_id, game_id FROM restored_games"))


async def owe_forgetting(tx: Transaction, guild: int, user: int) -> None:
    """Note the user for each restored game that names them."""
    for table in ("games", "game_tables"):
        await tx.run(
            "INSERT OR IGNORE INTO restored_people"
            f" SELECT guild_id, game_id, ?2 FROM {table} WHERE guild_id = ?1 AND instr(state, ?2)",
            (guild, user),
        )


async def forgotten(db: Reader, guild: int, game_id: int) -> list[int]:
    """The users whom a restored game names, though they have deleted their data."""
    sql = "SELECT user_id FROM restored_people WHERE guild_id = ? AND game_id = ?"
    return [user for (user,) in await db.rows(sql, (guild, game_id))]


async def clear_restored(tx: Transaction, guild: int, game_id: int) -> None:
    await tx.run("DELETE FROM restored_games WHERE guild_id = ? AND game_id = ?", (guild, game_id))
