"""Hosts striking a player from the leaderboards, and putting them back."""

from typing import Any

from bot.house import access, cases
from bot.house.caller import Caller, Visitor
from bot.house.cases import Filed
from bot.house.house import House
from data.people import departures, members
from data.people.acts import Act, OfSeason
from data.results import periods, seasons, strikes
from data.results.seasons import Season
from data.store.sql import Reader, Transaction
from data.store.writer import Work
from engine.errors import Refusal
from engine.rules import Value
from engine.table.state import Person


class NoResults(Refusal):
    user: int


class Struck(Value, frozen=True):
    season: Season | None
    """None for every leaderboard."""
    filed: Filed
    remaining: tuple[int, ...]
    """What they are now struck from, as `strikes.of` gives it."""


async def holder(house: House, guild: int, member: int) -> Person:
    """Who has that member number, under their newest. `user` is 0 while their data is deleted."""
    return await _holder(house.store.read, guild, member)


async def _holder(db: Reader, guild: int, member: int) -> Person:
    newest = (await departures.same_person(db, guild, member))[-1]
    return (await members.people(db, guild, [newest]))[newest]


async def strike(
    house: House,
    caller: Caller,
    player: Visitor | int,
    number: int | None = None,
    *,
    undo: bool = False,
    reason: str = "",
    also: Work[Any] | None = None,
) -> Struck:
    """From every leaderboard, or from the season of that number. `also` shares the transaction.

    Give a member number only for somebody whose `holder` has no id, as it shows no roles.
    """
    guild, act = caller.guild, Act.UNSTRIKE if undo else Act.STRIKE
    target = player if isinstance(player, Visitor) else None
    if isinstance(player, int):
        await access.require_host(house, caller)
        if user := (await holder(house, guild, player)).user:
            target = Visitor(user)
    draft = await cases.begin(house, caller, act, target=target, reason=reason)

    async def work(tx: Transaction) -> Struck:
        who = await _holder(tx, guild, await _member(tx, guild, player))
        season = await seasons.get(tx, guild, number) if number else None
        if undo and not season:
            season = await _latest_strike(tx, guild, who.member)
        scope = season.number if season else periods.EVERY
        await (strikes.undo if undo else strikes.strike)(tx, guild, who.member, scope)
        await draft.record(tx, OfSeason(season.number) if season else None, deleted=who)
        if also:
            await also(tx)
        return Struck(season, draft.filed, await strikes.of(tx, guild, who.member))

    return await house.store.write(work)


async def _member(db: Reader, guild: int, player: Visitor | int) -> int:
    if isinstance(player, int):
        return player
    if known := await members.find(db, guild, player.user):
        return known.person.member
    if earlier := await departures.of(db, guild, player.user):
        return earlier[-1].member
    raise NoResults(player.user)


async def _latest_strike(db: Reader, guild: int, member: int) -> Season | None:
    """With no strike from every leaderboard to lift, a plain undo lifts the latest season's."""
    struck, latest = await strikes.of(db, guild, member), await seasons.latest(db, guild)
    return latest if latest and latest.number in struck and periods.EVERY not in struck else None
