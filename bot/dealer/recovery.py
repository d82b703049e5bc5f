"""Taking up the stored games at a start, and telling the sound from the damaged."""

from collections.abc import Callable

from bot.dealer.registry import Registry
from bot.dealer.running import Running
from data.games import recovery
from data.games import snapshots as stored_games
from data.store.sql import Reader
from engine import games
from engine.errors import BrokenInvariant


async def restore(
    db: Reader, registry: Registry, ours: Callable[[int], bool]
) -> list[tuple[Running, Exception | None]]:
    """File each game of our servers, and return it with its fault if it has one."""
    holdings, expired = await recovery.holdings(db), await recovery.expired(db)
    restored = await recovery.restored(db)
    found = []
    for stored in await stored_games.load(db):
        if ours(stored.guild):
            key = (stored.guild, stored.id)
            fault = _fault(stored, holdings[key])
            running = Running(
                *key, None if fault else stored.game, (), stored.version, stored.account
            )
            running.stopped_since, running.may_be_expired = stored.saved_at, key in expired
            running.restored = key in restored
            registry.place(running, stored.channels)
            found.append((running, fault))
    # A damaged game may have lost its tables. It is filed under the channel where it was opened,
    # so that a host hears of it there and can void it.
    for running in (running for running, fault in found if fault):
        home = await recovery.home(db, running.guild, running.id)
        if home and not registry.at(running.guild, home):
            registry.place(running, (*running.channels, home))
    return found


def _fault(stored: stored_games.Stored, holdings: dict[int, int]) -> Exception | None:
    if stored.game is None:
        return BrokenInvariant("its snapshot cannot be read")
    try:
        games.check(stored.game, stored.game.tables, stored.account)
        if games.holdings(stored.game) != holdings:
            return BrokenInvariant("its players' chips differ from their recorded holdings")
    except Exception as fault:
        return fault
    return None
