"""Banning a player, and seeing the ban through when a game or the disk holds it up."""

import asyncio

from bot.dealer.clocks import RETRY
from bot.dealer.directory import Directory
from bot.dealer.running import TableRef
from bot.house import access, cases
from bot.house.caller import Caller, Visitor
from bot.house.cases import Filed
from bot.house.holdings import Holding, Kind, stack
from bot.house.house import House
from bot.house.removal import Removal, Removed, mark, removable, remove
from data.people import moderation
from data.people.acts import Act, BannedFor
from data.store.sql import Transaction
from data.store.writer import StorageFailure
from engine.errors import Refusal, Stale
from engine.parsing.durations import parse_duration
from engine.parsing.options import option
from engine.rules import Value
from engine.table.commands import Close
from engine.table.events import Notice
from engine.table.views import TableView

_LONGEST = 3_650 * 86_400
_FOR_GOOD = (
    *("for good", "forever", "for ever", "indefinite", "indefinitely"),
    *("perm", "perma", "permanent", "permanently"),
)


class NoUnit(Refusal):
    pass


class LengthOutOfRange(Refusal):
    pass


class StacksChanged(Stale):
    """Since the host was asked."""


class Question(Value, frozen=True):
    """Nothing was done: the host must agree to the loss of these tournament stacks."""

    stacks: list[Holding]
    seconds: int


class Imposed(Removed, frozen=True):
    seconds: int


async def ban(
    house: House, caller: Caller, player: Visitor, duration: str, reason: str
) -> Imposed | Question:
    await access.require_may_act_on(house, caller, player)
    seconds = _seconds(duration)
    if stacks := await _stacks(house, caller, player.user):
        return Question(stacks, seconds)
    return await _ban(house, caller, player, seconds, reason)


async def confirm(
    house: House, caller: Caller, player: Visitor, seconds: int, asked: int, reason: str
) -> Imposed:
    """Answer a `Question`. `asked` is the `mark` of its stacks."""
    await access.require_may_act_on(house, caller, player)
    if not 0 <= seconds <= _LONGEST:
        raise LengthOutOfRange
    stacks = await _stacks(house, caller, player.user)
    if not stacks or mark(stacks) != asked:
        raise StacksChanged
    return await _ban(house, caller, player, seconds, reason)


async def unban(house: House, caller: Caller, player: Visitor, reason: str) -> Filed:
    await access.require_may_act_on(house, caller, player)
    await moderation.require_banned(house.store.read, caller.guild, player.user, caller.now)
    draft = await cases.begin(house, caller, Act.UNBAN, target=player, reason=reason)

    async def record(tx: Transaction) -> None:
        await moderation.unban(tx, caller.guild, player.user, caller.now)
        await draft.record(tx)

    await house.store.write(record)
    return draft.filed


def _seconds(duration: str) -> int:
    """0 for good."""
    if duration.strip().lower() in ("", *_FOR_GOOD):
        return 0
    with option("duration"):
        if duration.strip().isdigit():
            raise NoUnit
        seconds = parse_duration(duration)
        if not 0 < seconds <= _LONGEST:
            raise LengthOutOfRange
    return seconds


async def _ban(house: House, caller: Caller, player: Visitor, seconds: int, reason: str) -> Imposed:
    draft = await cases.begin(house, caller, Act.BAN, target=player, reason=reason)

    async def record(tx: Transaction) -> None:
        await draft.record(tx, BannedFor(seconds))
        until = caller.now + seconds if seconds else None
        await moderation.ban(tx, caller.guild, player.user, until, draft.filed.case)

    try:
        await house.store.write(record)
    finally:  # Even a commit that reports failure may have landed.
        removal = await enforce(house, caller.guild, player.user)
    return Imposed(draft.filed, removal, seconds)


def _within_ban(games: Directory, guild: int, user: int) -> list[Holding]:
    # The ban itself bars a re-entry, for as long as it lasts.
    held = [each for each in removable(games, guild, user) if each.kind is not Kind.RE_ENTRY]
    # Somebody who is leaving a tournament could still take a prize once their hand is over.
    for ref in set(games.games_of(guild, user)) - {each.ref for each in held}:
        view = games.view(ref)
        if view.options.tournament and (seat := view.seat_of(user)):
            held.append(stack(ref, games.lobby(ref), user, seat.chips))
    return held


async def _stacks(house: House, caller: Caller, user: int) -> list[Holding]:
    """Those that a ban would cost. An earlier ban has already taken any that they are leaving."""
    banned = await moderation.ban_of(house.store.read, caller.guild, user, caller.now)
    held = (removable if banned else _within_ban)(house.games, caller.guild, user)
    return [each for each in held if each.kind is Kind.STACK]


async def _close_empty_tables(house: House, guild: int, user: int, removal: Removal) -> None:
    """Those that the user opened, and where nobody else sits."""
    for ref in house.games.opened_by(user):
        if ref.guild != guild or not (status := house.games.find(ref)) or status.frozen:
            continue
        view = house.games.view(ref)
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
    doubt = any(game.in_doubt for game in house.games.in_server(guild))
    if not await moderation.ban_of(house.store.read, guild, user, house.now()):
        return Removal()
    removal = await remove(house, _within_ban(house.games, guild, user), user, banned=True)
    await _close_empty_tables(house, guild, user, removal)
    if removal.failure or doubt:
        house.tasks.spawn(_enforce_later(house, guild, user))
    return removal


async def _enforce_later(house: House, guild: int, user: int) -> None:
    await asyncio.sleep(RETRY)
    await enforce(house, guild, user)


async def enforce_all(house: House, only: int | None = None) -> None:
    """Every ban in force, or those of one server."""
    for guild, user in await moderation.banned(house.store.read, house.now()):
        if only in (None, guild) and house.games.in_server(guild):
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
            self._house.tasks.spawn(enforce_all(self._house, ref.guild))

    def dissolved(self, ref: TableRef) -> None:
        self._frozen.discard(ref.game)

    def noticed(self, ref: TableRef, notice: Notice) -> None:
        pass
