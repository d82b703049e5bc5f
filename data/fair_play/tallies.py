"""The detector's memory. It comes from folded cards, so none of it may be shown or exported."""

from collections.abc import Iterable

import msgspec

from data.fair_play import backlog, surrenders
from data.people import departures
from data.store.sql import Reader, Transaction
from engine.fair_play import verdicts
from engine.fair_play.tallies import Pair, Player
from engine.fair_play.verdicts import Tallies

_PLAYER, _PAIR = msgspec.json.Decoder(Player), msgspec.json.Decoder(Pair)


async def _players(db: Reader, guild: int, members: set[int]) -> dict[int, Player]:
    rows = await db.rows(
        "SELECT member, tally FROM player_tallies"
        " WHERE guild_id = ? AND member IN (SELECT value FROM json_each(?))",
        (guild, str([*members])),
    )
    return {member: _PLAYER.decode(tally) for member, tally in rows}


async def load(db: Reader, guild: int, pairs: Iterable[tuple[int, int]]) -> Tallies:
    """Of those pairs, their players, and the newcomers whom those have met."""
    wanted = sorted({*pairs})
    players = await _players(db, guild, {member for pair in wanted for member in pair})
    met = {each.member for player in players.values() for each in player.newcomers}
    players |= await _players(db, guild, met - players.keys())
    rows = await db.rows(
        "SELECT giver, taker, tally FROM json_each(?) CROSS JOIN pair_tallies WHERE guild_id = ?"
        " AND giver = json_extract(value, '$[0]') AND taker = json_extract(value, '$[1]')",
        (msgspec.json.encode(wanted).decode(), guild),
    )
    return Tallies(players, {(giver, taker): _PAIR.decode(tally) for giver, taker, tally in rows})


def save(tx: Transaction, guild: int, changed: Tallies) -> None:
    for member, player in changed.players.items():
        row = (guild, member, msgspec.json.encode(player).decode())
        tx.put("INSERT OR REPLACE INTO player_tallies VALUES (?, ?, ?)", row)
    for members, pair in changed.pairs.items():
        sql = "INSERT OR REPLACE INTO pair_tallies VALUES (?, ?, ?, ?)"
        tx.put(sql, (guild, *members, msgspec.json.encode(pair).decode()))


async def close(
    tx: Transaction, guild: int, givers: tuple[int, ...], taker: int, *, dismissed: bool
) -> None:
    """Hosts have dealt with these signs. The new version makes a batch under way start again."""
    newest = await departures.newest_numbers(tx, guild)
    givers, taker = tuple(newest.get(giver, giver) for giver in givers), newest.get(taker, taker)
    was = await load(tx, guild, [(giver, taker) for giver in givers])
    save(tx, guild, verdicts.close(was, givers, taker, dismissed=dismissed))
    await surrenders.take(tx, guild, taker)
    backlog.save(tx, guild, (await backlog.of(tx, guild)).without(()))
