"""Flags of chips given away: hosts read them, and strike the taker or dismiss them."""

from collections.abc import Iterable

from bot.dealer import watch
from bot.house import access, cases, strikes
from bot.house.caller import Caller, Visitor
from bot.house.cases import Filed
from bot.house.house import House
from data.fair_play import flags, tallies
from data.fair_play.flags import Flag, Outcome
from data.people import departures, members
from data.people.acts import Act, OfFlag
from data.results.seasons import Podium
from data.results.strikes import AlreadyStruck
from data.store.sql import Reader, Transaction
from engine.errors import Refusal
from engine.rules import Value
from engine.table.state import Person


class NoSuchFlag(Refusal):
    pass


class Settled(Refusal):
    flag: Flag


class NamedInFlag(Refusal):
    pass


class FlagHasGrown(Refusal):
    number: int


class Named(Value, frozen=True):
    """An open flag, with its people as they are now, even if they have deleted and come back."""

    flag: Flag
    taker: Person
    givers: tuple[Person, ...]

    def names(self, user: int) -> bool:
        return any(person.user == user for person in (self.taker, *self.givers))


async def _named(house: House, guild: int, flag: Flag) -> Named:
    numbers = (flag.taker, *flag.finding.givers)
    taker, *givers = [await strikes.holder(house, guild, member) for member in numbers]
    return Named(flag, taker, tuple({giver.member: giver for giver in givers}.values()))


async def named(house: House, guild: int, some: Iterable[Flag]) -> list[Named]:
    return [await _named(house, guild, flag) for flag in some]


async def _still_open(db: Reader, guild: int, number: int) -> Flag:
    if (flag := await flags.find(db, guild, number)) is None:
        raise NoSuchFlag
    if flag.outcome is not Outcome.OPEN:
        raise Settled(flag)
    return flag


async def read(house: House, caller: Caller, number: int) -> Named:
    await access.require_host(house, caller)
    flag = await _still_open(house.store.read, caller.guild, number)
    return await _named(house, caller.guild, flag)


async def untold(house: House, guild: int) -> list[Named]:
    """The oldest first."""
    return await named(house, guild, reversed(await flags.untold(house.store.read, guild)))


async def mark_told(house: House, guild: int, number: int) -> None:
    await house.store.write(lambda tx: flags.mark_told(tx, guild, number))


async def on_podium(house: House, guild: int, podium: Podium) -> list[Named]:
    """Open flags whose takers stand on it, the newest first."""
    await watch.catch_up(house.dealer, guild)
    placed = {line.person.member for lines in podium.values() for line in lines}
    db = house.store.read
    found = [
        flag
        for flag in await flags.still_open(db, guild)
        if placed.intersection(await departures.same_person(db, guild, flag.taker))
    ]
    return await named(house, guild, found)


async def _may_settle(db: Reader, caller: Caller, number: int) -> Flag:
    """Only Manage Server settles a flag that names them."""
    flag = await _still_open(db, caller.guild, number)
    own = await members.find(db, caller.guild, caller.user)
    if own and not caller.person.manages_server:
        theirs = await departures.same_person(db, caller.guild, own.person.member)
        if {flag.taker, *flag.finding.givers}.intersection(theirs):
            raise NamedInFlag
    return flag


async def _settle(tx: Transaction, caller: Caller, number: int, outcome: Outcome) -> Flag:
    flag = await _may_settle(tx, caller, number)
    await flags.settle(tx, caller.guild, number, outcome)
    dismissed = outcome is Outcome.DISMISSED
    await tallies.close(tx, caller.guild, flag.finding.givers, flag.taker, dismissed=dismissed)
    return flag


async def dismiss(house: House, caller: Caller, number: int, size: int) -> Filed:
    """`size` is the finding's, as it was shown. The case names nobody, as anybody may read it."""
    draft = await cases.begin(house, caller, Act.DISMISS, detail=OfFlag(number))
    await watch.catch_up(house.dealer, caller.guild)

    async def work(tx: Transaction) -> None:
        await draft.record(tx)
        if (await _settle(tx, caller, number, Outcome.DISMISSED)).finding.size != size:
            raise FlagHasGrown(number)

    await house.store.write(work)
    return draft.filed


async def strike(
    house: House, caller: Caller, number: int, taker: Visitor | None
) -> strikes.Struck:
    """Strike the taker from every leaderboard. `taker` is None if their data is deleted."""
    await access.require_host(house, caller)
    flag = await _may_settle(house.store.read, caller, number)

    async def settle(tx: Transaction) -> None:
        await _settle(tx, caller, number, Outcome.STRUCK)

    try:
        return await strikes.strike(house, caller, taker or flag.taker, also=settle)
    except AlreadyStruck as struck:
        remaining = (struck.season,)
    # By `/host strike`, which leaves only the flag to be put away.
    draft = await cases.begin(house, caller, Act.STRIKE, target=taker, detail=OfFlag(number))

    async def work(tx: Transaction) -> None:
        await draft.record(tx)
        await settle(tx)

    await house.store.write(work)
    return strikes.Struck(None, draft.filed, remaining)
