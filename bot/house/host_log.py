"""Reading the numbered cases, newest first."""

from bot.house import access, flags
from bot.house.caller import Caller
from bot.house.house import House
from data.fair_play.flags import still_open
from data.people import members, moderation
from data.people.moderation import Case
from engine.errors import Refusal
from engine.rules import Value

PAGE = 6
FLAGS = 5


class NoCases(Refusal):
    pass


class NoCasesAbout(Refusal):
    user: int


class Page(Value, frozen=True):
    cases: list[Case]
    strangers: dict[int, int]
    """Banned users who have no data here, by the number of their case."""
    member: int = 0
    """Whom the log is narrowed to, or 0."""
    before: int = 0
    older: int | None = None
    """The `before` of the next page, if there is one."""
    open_flags: tuple[flags.Named, ...] = ()
    """The newest few, on the first page of the whole log."""
    older_flags: int = 0


async def page(house: House, caller: Caller, member: int = 0, before: int = 0) -> Page:
    await access.require_host(house, caller)
    db = house.store.read
    found = await moderation.cases(db, caller.guild, PAGE + 1, before, member)
    waiting = [] if member or before else await still_open(db, caller.guild)
    if not found and not waiting:
        raise NoCases
    strangers = await moderation.banned_strangers(db, caller.guild)
    newest = tuple(await flags.named(house, caller.guild, waiting[:FLAGS]))
    older = _older(found)
    return Page(found[:PAGE], strangers, member, before, older, newest, len(waiting[FLAGS:]))


async def about(house: House, caller: Caller, user: int) -> Page:
    await access.require_host(house, caller)
    db, guild = house.store.read, caller.guild
    member = await members.newest_number(db, guild, user)
    found = await moderation.cases(db, guild, PAGE + 1, target=member) if member else []
    strangers = await moderation.banned_strangers(db, guild)
    if ban := next((number for number, banned in strangers.items() if banned == user), None):
        found += await moderation.cases(db, guild, 1, before=ban + 1)
    if not found:
        raise NoCasesAbout(user)
    found.sort(key=lambda case: -case.number)
    return Page(found[:PAGE], strangers, member, older=_older(found))


def _older(found: list[Case]) -> int | None:
    return found[PAGE - 1].number if found[PAGE:] else None
