"""Taking a player out of games, and seeing a ban through when a game or the disk holds it up."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.chat.services import Services, now
from bot.dealer.clocks import RETRY
from bot.dealer.directory import Directory
from bot.dealer.running import Frozen, TableRef
from bot.house.holdings import Holding, Kind, holdings
from data.people import members, moderation
from data.store.writer import StorageFailure, Work
from engine.errors import Refusal
from engine.table.commands import Close, Leave
from engine.table.events import Notice
from engine.table.views import TableView
from engine.tournament.state import Unregister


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
    services: Services,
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
            table = services.dealer.games.status(each.ref).channels[each.ref.table]
            member = await members.find(services.store.read, each.ref.guild, user)
            done = await services.dealer.submit(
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


async def _close_empty_tables(services: Services, guild: int, user: int, removal: Removal) -> None:
    """Those that the user opened, and where nobody else sits."""
    games = services.dealer.games
    for ref in games.opened_by(user):
        if ref.guild != guild or not (running := games.find(ref)) or running.frozen:
            continue
        view = games.view(ref)
        people = (*(seat.person for seat in view.seats), *view.waiting)
        if any(not person.computer and not person.is_user(user) for person in people):
            continue
        try:
            await services.dealer.submit(ref, Close())
        except StorageFailure as failure:
            removal.failure = failure
            return
        except Refusal:
            continue  # It is closing already.
        removal.closed.append(view.channel)


async def enforce(services: Services, guild: int, user: int) -> Removal:
    """If the user is banned, take them out of every game: now, or once the disk allows."""
    # A commit in doubt may turn out to have seated them.
    doubt = any(game.in_doubt for game in services.dealer.games.in_server(guild))
    if not await moderation.ban_of(services.store.read, guild, user, now()):
        return Removal()
    removal = await remove(
        services, _within_ban(services.dealer.games, guild, user), user, banned=True
    )
    await _close_empty_tables(services, guild, user, removal)
    if removal.failure or doubt:
        services.outbox.tasks.spawn(_enforce_later(services, guild, user))
    return removal


async def _enforce_later(services: Services, guild: int, user: int) -> None:
    await asyncio.sleep(RETRY)
    await enforce(services, guild, user)


async def enforce_all(services: Services, only: int | None = None) -> None:
    """Every ban in force, or those of one server."""
    for guild, user in await moderation.banned(services.store.read, now()):
        if only in (None, guild) and services.dealer.games.in_server(guild):
            await enforce(services, guild, user)


class Thaws:
    """A dealer's listener. Nobody can leave a frozen game, so bans reach it when it revives."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._frozen: set[int] = set()

    def frozen(self, ref: TableRef, channel: int) -> None:
        self._frozen.add(ref.game)

    def table_changed(self, ref: TableRef, view: TableView) -> None:
        if ref.game in self._frozen:
            self._frozen.remove(ref.game)
            self._services.outbox.tasks.spawn(enforce_all(self._services, ref.guild))

    def dissolved(self, ref: TableRef) -> None:
        self._frozen.discard(ref.game)

    def noticed(self, ref: TableRef, notice: Notice) -> None:
        pass
