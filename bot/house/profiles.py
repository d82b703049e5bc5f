"""One person, as a host sees them."""

from bot.dealer import watch
from bot.house import access, host_log
from bot.house.caller import Caller
from bot.house.house import House
from data.fair_play import backlog, dealings, flags
from data.fair_play.flags import Flag
from data.people import departures, members, moderation
from data.people.members import Member
from data.people.moderation import Ban, Case
from data.results import strikes
from engine.rules import Value
from engine.table.state import Person

LATEST = 3


class Record(Value, frozen=True):
    member: Member
    flags: list[Flag]
    biggest: dealings.Hands
    won_from: list[tuple[Person, int]]
    lost_to: list[tuple[Person, int]]
    incomplete: bool
    """Some hands are yet to be added up, as after an upgrade."""


class Profile(Value, frozen=True):
    user: int
    ban: Ban | None
    strikes: tuple[int, ...]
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
    if (member := await members.find(db, guild, user)) is None:
        earlier = await departures.of(db, guild, user)
        struck = await strikes.of(db, guild, earlier[-1].member) if earlier else ()
        return Profile(user, ban, struck, cases, None)
    await watch.catch_up(house.dealer, guild)
    number = member.person.member
    incomplete = bool(await backlog.servers_behind(db, [guild]))
    record = Record(
        member,
        await flags.naming(db, guild, number),
        (await dealings.biggest(db, guild, [number])).get(number, []),
        await dealings.opponents(db, guild, number, 1),
        await dealings.opponents(db, guild, number, -1),
        incomplete,
    )
    return Profile(user, ban, await strikes.of(db, guild, number), cases, record)
