"""Taking a player out of games, and seeing a ban through when a game or the disk holds it up."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.chat.commands.holdings import Holding, Kind, holdings
from bot.chat.house import House, now
from bot.dealer.clocks import RETRY
from bot.dealer.directory import Directory
from bot.dealer.running import Frozen, TableRef
from data import members, moderation
from data.store import StorageFailure, Work
from engine.commands import Close, Leave
from engine.errors import Refusal
from engine.events import Notice
from engine.tournament.state import Unregister
from engine.views import TableView


@dataclass(slots=True)
class Removal:
    left: dict[Holding, int] = field(default_factory=dict)
    """The games that they left, each with the chips that it paid them there and then."""
    channels: list[int] = field(default_factory=list)
    """Of those games: their table's, or else a tournament's own."""
    closed: list[int] = field(default_factory=list)
    """The channels of their empty tables."""
    frozen: bool = False
    failure: StorageFailure | None = None


def removable(games: Directory, guild: int, user: int) -> list[Holding]:
    """What the user has in each game, but for seats that they are already leaving."""

    def leaving(ref: TableRef) -> bool:
        seat = games.view(ref).seat_of(user)
        return seat is not None and seat.leaving

    held = holdings(games, guild, user)
    return [each for each in held if each.kind is Kind.FROZEN or not leaving(each.ref)]


def _within_ban(games: Directory, guild: int, user: int) -> list[Holding]:
    # The ban itself bars a re-entry, for as long as it lasts.
    held = [each for each in removable(games, guild, user) if each.kind is not Kind.RE_ENTRY]
    # Somebody who is leaving a tournament could still take a prize once their hand is over.
    for ref in set(games.games_of(guild, user)) - {each.ref for each in held}:
        view = games.view(ref)
        if view.options.tournament and (seat := view.seat_of(user)):
            held.append(Holding(ref, Kind.STACK, view.channel, seat.chips))
    return held


async def remove(
    house: House,
    held: Sequence[Holding],
    user: int,
    record: Work[None] | None = None,
    *,
    banned: bool = False,
) -> Removal:
    """Take the user out of those games. `record` joins the transaction of the first, if any."""
    removal = Removal()
    for each in held:
        # Should the tournament start meanwhile, only a ban may cost the stack unasked.
        refund = each.kind is Kind.ENTRY and not banned
        command = Unregister(user) if refund else Leave(user, banned=banned)
        try:
            table = house.dealer.games.status(each.ref).channels[each.ref.table]
            member = await members.find(house.store.read, each.ref.guild, user)
            done = await house.dealer.submit(
                each.ref, command, also=None if removal.left else record
            )
        except StorageFailure as failure:
            removal.failure = failure
            break
        except Frozen:
            removal.frozen = True
        except Refusal:
            continue  # They are already leaving, or the game has ended.
        else:
            removal.left[each] = done.paid_to(member.person.member) if member else 0
            removal.channels.append(table if table and each.kind is Kind.STACK else each.channel)
    return removal


async def _close_empty_tables(house: House, guild: int, user: int, removal: Removal) -> None:
    """Those that the user opened, and where nobody else sits."""
    games = house.dealer.games
    for ref in games.opened_by(user):
        if ref.guild != guild or not (running := games.find(ref)) or running.frozen:
            continue
        view = games.view(ref)
        people = (*(seat.person for seat in view.seats), *view.waiting)
        if any(not person.computer and not person.is_user(user) for person in people):
            continue
        try:
            await house.dealer.submit(ref, Close())
        except StorageFailure as failure:
            removal.failure = failure
            return
        except Refusal:
            continue  # It is closing already.
        removal.closed.append(view.channel)


async def enforce(house: House, guild: int, user: int) -> Removal:
    """If the user is banned, take them out of every game: now, or once the disk allows."""
    # A commit in doubt may turn out to have seated them.
    doubt = any(game.in_doubt for game in house.dealer.games.in_server(guild))
    if not await moderation.ban_of(house.store.read, guild, user, now()):
        return Removal()
    removal = await remove(house, _within_ban(house.dealer.games, guild, user), user, banned=True)
    await _close_empty_tables(house, guild, user, removal)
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
