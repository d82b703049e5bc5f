"""Taking a player out of games, and seeing a ban through when a game or the disk holds it up."""

import asyncio
from dataclasses import dataclass, field

from bot.chat.house import House, now
from bot.dealer.clocks import RETRY
from bot.dealer.running import Frozen, TableRef
from data import moderation
from data.store import StorageFailure, Work
from engine.commands import Leave
from engine.errors import Refusal
from engine.events import Notice
from engine.views import TableView


@dataclass(slots=True)
class Removal:
    channels: list[int] = field(default_factory=list)
    """Of the games that they left; 0 for one that has no table yet."""
    frozen: bool = False
    failure: StorageFailure | None = None


async def remove(
    house: House, refs: list[TableRef], user: int, record: Work[None] | None = None
) -> Removal:
    """Take the user out of those games. `record` joins the transaction of the first, if any."""
    removal = Removal()
    for ref in refs:
        try:
            channel = house.dealer.games.running(ref).channels[ref.table]
            await house.dealer.submit(ref, Leave(user), also=None if removal.channels else record)
        except StorageFailure as failure:
            removal.failure = failure
            break
        except Frozen:
            removal.frozen = True
        except Refusal:
            continue  # They are already leaving, or the game has ended.
        else:
            removal.channels.append(channel)
    return removal


async def enforce(house: House, guild: int, user: int) -> Removal:
    """If the user is banned, take them out of every game: now, or once the disk allows."""
    # A commit in doubt may turn out to have seated them.
    doubt = any(running.doubt for running in house.dealer.games.in_server(guild))
    if not await moderation.ban_of(house.store.read, guild, user, now()):
        return Removal()
    removal = await remove(house, house.dealer.games.games_of(guild, user), user)
    if removal.failure or doubt:
        house.outbox.tasks.spawn(_enforce_later(house, guild, user))
    return removal


async def _enforce_later(house: House, guild: int, user: int) -> None:
    await asyncio.sleep(RETRY)
    await enforce(house, guild, user)


async def enforce_all(house: House, only: int | None = None) -> None:
    """Every ban in force, or those of one server."""
    for guild, user in await moderation.banned(house.store.read, now()):
        if only in (None, guild) and house.dealer.games.in_server(guild):
            await enforce(house, guild, user)


class Thaws:
    """A dealer's listener. Nobody can leave a frozen game, so bans reach it when it revives."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._frozen: set[int] = set()

    def frozen(self, ref: TableRef, channel: int) -> None:
        self._frozen.add(ref.game)

    def table_changed(self, ref: TableRef, view: TableView) -> None:
        if ref.game in self._frozen:
            self._frozen.remove(ref.game)
            self._house.outbox.tasks.spawn(enforce_all(self._house, ref.guild))

    def dissolved(self, ref: TableRef) -> None:
        self._frozen.discard(ref.game)

    def noticed(self, ref: TableRef, notice: Notice) -> None:
        pass
