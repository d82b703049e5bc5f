"""One person, as a host sees them."""

from bot.dealer import watch
from bot.house import access, host_log
from bot.house.caller import Caller
from bot.house.house import House
from data.fair_play import backlog, dealings, flags
from data.fair_play.flags import Flag
from data.people import departures, ledger, members, moderation
from data.people.members import Member
from data.people.moderation import Ban, Case
from data.results import strikes
from data.store.sql import Reader
from engine.rules import Value
from engine.table.state import Person

LATEST = 3


class Record(Value, frozen=True):
    member: Member
    in_play: int
    biggest: dealings.Hands
    won_from: list[tuple[Person, int]]
    lost_to: list[tuple[Person, int]]
    incomplete: bool
    """Some hands are yet to be added up, as after an upgrade."""


class Profile(Value, frozen=True):
    user: int
    numbers: list[int]
    """Their member numbers, the newest last. A deletion that is remembered has left one."""
    ban: Ban | None
    strikes: tuple[int, ...]
    flags: list[Flag]
    cases: list[Case]
    """The latest few."""
    record: Record | None
    """None for somebody who has no data here."""


async def profile(house: House, caller: Caller, user: int) -> Profile:
    await access.require_host(house, caller)
    db, guild = house.store.read, caller.guild
    ban = await moderation.ban_of(db, guild, user, caller.now)
    try:
        cases = (await host_log.about(house, caller, user)).cases[:LATEST]
    except host_log.NoCasesAbout:
        cases = []
    if not (number := await members.newest_number(db, guild, user)):
        return Profile(user, [], ban, (), [], cases, None)
    await watch.catch_up(house.dealer, guild)
    member = await members.find(db, guild, user)
    return Profile(
        user,
        await departures.same_person(db, guild, number),
        ban,
        await strikes.of(db, guild, number),
        await flags.naming(db, guild, number),
        cases,
        await _record(db, guild, member) if member else None,
    )


async def _record(db: Reader, guild: int, member: Member) -> Record:
    number = member.person.member
    incomplete = bool(await backlog.servers_behind(db, [guild]))
    return Record(
        member,
        await ledger.in_play(db, guild, number),
        (await dealings.biggest(db, guild, [number])).get(number, []),
        await dealings.opponents(db, guild, number, 1),
        await dealings.opponents(db, guild, number, -1),
        incomplete,
    )
