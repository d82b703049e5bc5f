"""Who may be dealt in. `House.submit` asks, so that no way to a seat can skip it."""

from bot.house.caller import Caller
from data.people import moderation
from data.store.sql import Reader
from engine.errors import Refusal


class Banned(Refusal):
    until: float | None


async def require_unbanned(db: Reader, caller: Caller) -> None:
    """Inside a command's own transaction, no ban can slip in between."""
    if ban := await moderation.ban_of(db, caller.guild, caller.user, caller.now):
        raise Banned(ban.until)
