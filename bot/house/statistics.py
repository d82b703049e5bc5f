"""One player's results, at the tables and in tournaments."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.dealer import archive
from bot.house.caller import Caller
from bot.house.hands import Sight
from bot.house.house import House
from bot.house.standings import Wanted, leaderboard_for
from data.people import members
from data.results import hand_index, periods, player_stats, seasons, tournament_stats
from data.results.leaderboards import Metric
from data.results.player_stats import PlayerStats
from data.results.seasons import Season
from data.results.tournament_stats import TournamentStats
from data.store.sql import snapshot
from engine.cards.ranking import Made
from engine.errors import Refusal
from engine.rules import Value, Variant
from engine.table.state import Person


class Scope(Value, frozen=True):
    period: int
    variant: int
    season: Season | None


class NoStatistics(Refusal):
    user: int
    own: bool
    scope: Scope


class Statistics(Value, frozen=True):
    person: Person
    scope: Scope
    ring: PlayerStats | None
    tournaments: TournamentStats | None
    best: Made | None = None
    """The best high hand that they have shown, unless it is withheld or its record is damaged."""
    withheld: bool = False


@asynccontextmanager
async def statistics(
    house: House,
    caller: Caller,
    user: int,
    audience_sees: Sight,
    period: str | None = None,
    variant: Variant | None = None,
    season: int | None = None,
) -> AsyncIterator[Statistics]:
    """Draw them inside the block, which is a turn at heavy reads.

    Cards come only from a channel that all their audience can see.
    """
    guild = caller.guild
    chosen = await leaderboard_for(house, caller, Wanted(Metric.NET, period, variant, season))
    named = None
    if periods.is_season(chosen.period):
        named = await seasons.get(house.store.read, guild, chosen.period)
    scope = Scope(chosen.period, chosen.variant, named)
    async with house.heavy.turn(guild, caller.user):
        ring = played = None
        async with snapshot(house.store.path) as db:
            if found := await members.find(db, guild, user):
                key = (guild, found.person.member, scope.period, scope.variant)
                ring = await player_stats.read(db, *key)
                played = await tournament_stats.read(db, *key)
        if found is None or not (ring or played):
            raise NoStatistics(user, user == caller.user, scope)
        best, withheld = None, False
        if ring and (number := ring.best_number):
            hand = await hand_index.access(house.store.read, guild, number, None)
            withheld = not (hand and hand.channel and await audience_sees(hand.channel))
            if not withheld:
                best = await archive.shown_hand(
                    house.store.read, guild, number, found.person.member
                )
        yield Statistics(found.person, scope, ring, played, best, withheld)
