"""Players' private messages with the tokens that edit them, so that a restart leaves none stale."""

from msgspec.structs import astuple

from data.store.sql import Reader, Transaction
from engine.rules import Value


class Kept(Value, frozen=True):
    guild: int
    game: int
    message: int
    table: int
    user: int
    channel: int
    token: str
    received: float
    is_menu: bool
    hand: int
    turn: int
    """With `hand`, the turn that the message was sent for; 0 if for none."""

    def __repr__(self) -> str:
        """The token is a secret."""
        return f"Kept(message={self.message})"


async def load(db: Reader) -> list[Kept]:
    """Oldest first."""
    rows = await db.rows(
        "SELECT guild_id, game_id, message_id, number, user_id, channel_id, token, received,"
        " is_menu, hand, turn FROM panels ORDER BY message_id"
    )
    return [Kept(*row) for row in rows]


async def save(tx: Transaction, kept: Kept) -> None:
    # The game may have ended, or the person deleted their data, while the message was on its way.
    tx.put(
        "INSERT OR REPLACE INTO panels SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11"
        " FROM games JOIN members USING (guild_id)"
        " WHERE guild_id = ?1 AND game_id = ?2 AND user_id = ?5",
        astuple(kept),
    )


async def delete(tx: Transaction, guild: int, game: int, message: int) -> None:
    sql = "DELETE FROM panels WHERE guild_id = ? AND game_id = ? AND message_id = ?"
    tx.put(sql, (guild, game, message))
