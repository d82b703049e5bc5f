"""What the watch has put before the hosts: at most one open flag for each taker of chips."""

from enum import StrEnum

import msgspec

from data.people import departures
from data.results import periods, seasons
from data.store.sql import Reader, Transaction
from engine.fair_play.surrenders import TournamentVerdict
from engine.fair_play.verdicts import Verdict, Why
from engine.rules import Value

_HANDS_NAMED = 5


class Outcome(StrEnum):
    OPEN = "open"
    STRUCK = "struck"
    DISMISSED = "dismissed"


class Finding(Value, frozen=True):
    whys: tuple[Why, ...] = ()
    givers: tuple[int, ...] = ()
    chips: int = 0
    """Won at ring tables."""
    hands: tuple[int, ...] = ()
    tournament_chips: int = 0

    @property
    def size(self) -> int:
        """No sum to show: it only tells whether the finding has grown."""
        return self.chips + self.tournament_chips

    def plus(self, verdict: Verdict) -> "Finding":
        """The first hands stay, as hosts may have been shown them."""
        hands = (*self.hands[:3], *verdict.hands, *self.hands[3:])
        ring = 0 if isinstance(verdict, TournamentVerdict) else verdict.chips
        return Finding(
            tuple(dict.fromkeys((*self.whys, verdict.why))),
            tuple(dict.fromkeys((*self.givers, *verdict.givers))),
            self.chips + ring,
            tuple(dict.fromkeys(hands))[:_HANDS_NAMED],
            self.tournament_chips + verdict.chips - ring,
        )


class Flag(Value, frozen=True):
    number: int
    at: float
    taker: int
    finding: Finding
    outcome: Outcome
    case: int
    """The one that settled it, or 0."""


_FINDING = msgspec.json.Decoder(Finding)
_THEIRS = "(SELECT value FROM json_each(?2))"


async def _where(db: Reader, condition: str, *parameters: int | str) -> list[Flag]:
    """The newest first."""
    rows = await db.rows(
        "SELECT number, at, taker, finding, outcome, case_number FROM flags"
        f" WHERE guild_id = ?1 AND {condition} ORDER BY number DESC",
        parameters,
    )
    return [
        Flag(number, at, taker, _FINDING.decode(finding), Outcome(outcome), case)
        for number, at, taker, finding, outcome, case in rows
    ]


async def find(db: Reader, guild: int, number: int) -> Flag | None:
    return next(iter(await _where(db, "number = ?2", guild, number)), None)


async def still_open(db: Reader, guild: int) -> list[Flag]:
    return await _where(db, "outcome = 'open'", guild)


async def untold(db: Reader, guild: int) -> list[Flag]:
    return await _where(db, "outcome = 'open' AND NOT told", guild)


async def servers_untold(db: Reader) -> list[int]:
    sql = "SELECT DISTINCT guild_id FROM flags WHERE outcome = 'open' AND NOT told"
    return [guild for (guild,) in await db.rows(sql)]


async def naming(db: Reader, guild: int, member: int) -> list[Flag]:
    """As taker or giver. They follow somebody through a deletion."""
    return await _where(
        db,
        f"(taker IN {_THEIRS} OR EXISTS"
        f" (SELECT 1 FROM json_each(finding, '$.givers') g WHERE g.value IN {_THEIRS}))",
        guild,
        str(await departures.same_person(db, guild, member)),
    )


async def report(tx: Transaction, guild: int, verdict: Verdict, now: float) -> None:
    """Open a flag, or add to the taker's. One who is already off every leaderboard gets none."""
    if await seasons.is_struck(tx, guild, periods.EVERY, verdict.taker):
        return
    theirs = str(await departures.same_person(tx, guild, verdict.taker))
    earlier = await _where(tx, f"outcome = 'open' AND taker IN {_THEIRS}", guild, theirs)
    finding = (earlier[0].finding if earlier else Finding()).plus(verdict)
    row = (guild, verdict.taker, msgspec.json.encode(finding).decode())
    if earlier:
        sql = "UPDATE flags SET taker = ?2, finding = ?3 WHERE guild_id = ?1 AND number = ?4"
        await tx.run(sql, (*row, earlier[0].number))
    else:
        await tx.run(
            "INSERT INTO flags (guild_id, taker, finding, at, number)"
            " SELECT ?1, ?2, ?3, ?4, coalesce(max(number), 0) + 1 FROM flags WHERE guild_id = ?1",
            (*row, now),
        )


async def mark_told(tx: Transaction, guild: int, number: int) -> None:
    await tx.run("UPDATE flags SET told = 1 WHERE guild_id = ? AND number = ?", (guild, number))


async def settle(tx: Transaction, guild: int, number: int, outcome: Outcome) -> None:
    """By the case that this transaction has just recorded."""
    await tx.run(
        "UPDATE flags SET outcome = ?3, case_number ="
        " (SELECT max(number) FROM cases WHERE guild_id = ?1) WHERE guild_id = ?1 AND number = ?2",
        (guild, number, outcome),
    )
