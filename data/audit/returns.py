"""The audit of deletions, and of what people have come back with."""

from collections.abc import AsyncIterator

from data.people import departures
from data.people.ledger import Reason
from data.results import strikes
from data.store.sql import Reader


async def faults(db: Reader, guild: int) -> AsyncIterator[str]:
    people = dict(await db.rows("SELECT member, user_id FROM members WHERE guild_id = ?", (guild,)))
    rows = await db.rows(
        "SELECT member, hash, heir, chips FROM departures WHERE guild_id = ?", (guild,)
    )
    here = {}
    if rows:
        hashing = await departures.hashing(db, guild)
        here = {hashing(user): member for member, user in people.items() if user}
    latest = {hashed: member for member, hashed, *_ in sorted(rows)} | here
    for member, hashed, heir, chips in rows:
        if people.get(member) or heir != here.get(hashed):
            yield f"the deletion of member {member} is not tied to their return"
        if await strikes.of(db, guild, member) != await strikes.of(db, guild, latest[hashed]):
            yield f"the strikes of member {member} have not followed them"
        if chips > -await _moved(db, guild, member, Reason.GIVEN_UP):
            yield f"more chips are kept for member {member} than they left with"
        if heir and await _moved(db, guild, heir, Reason.STARTING_CHIPS, Reason.HAD_BEFORE):
            yield f"member {heir} was given the starting chips again"
    gained = await db.value(
        "SELECT coalesce(sum(chips), 0) FROM ledger WHERE guild_id = ? AND reason IN (?, ?)",
        (guild, Reason.GIVEN_UP, Reason.BROUGHT_BACK),
    )
    if gained + sum(chips for *_, chips in rows) > 0:
        yield "people have come back with more chips than they left with"


async def _moved(db: Reader, guild: int, member: int, *reasons: Reason) -> int:
    chips: int = await db.value(
        "SELECT coalesce(sum(chips), 0) FROM ledger INDEXED BY ledger_by_member"
        f" WHERE guild_id = ? AND member = ? AND reason IN ({', '.join('?' * len(reasons))})",
        (guild, member, *reasons),
    )
    return chips
