"""The watch knows a person by their newest member number, so deleting wipes no evidence.

Biggest hands stay behind, as they would name hands that were played before the deletion.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from data.fair_play import backlog, tallies
from data.store.sql import Transaction
from engine.fair_play.verdicts import Tallies
from engine.table.state import Deal

_NUMBERED = (
    ("player_tallies", "member"),
    ("pair_tallies", "giver"),
    ("pair_tallies", "taker"),
    ("surrenders", "taker"),
    ("dealings", "member"),
    ("dealings", "other"),
)


def renumbered(deal: Deal, newest: Mapping[int, int]) -> Deal:
    """For a hand that is watched after one of its players has come back."""
    people = (replace(each, member=newest.get(each.member, each.member)) for each in deal.people)
    return replace(deal, people=tuple(people))


async def inherit(tx: Transaction, guild: int, old: int, heir: int) -> None:
    """The new version makes a batch under way start again."""
    sql = "SELECT taker FROM pair_tallies WHERE guild_id = ? AND giver = ?"
    takers = {taker for (taker,) in await tx.rows(sql, (guild, old))}
    for table, column in _NUMBERED:
        sql = f"UPDATE {table} SET {column} = ? WHERE guild_id = ? AND {column} = ?"
        await tx.run(sql, (heir, guild, old))
    changed = Tallies()
    known = await tallies.load(tx, guild, [(heir, taker) for taker in takers])
    for member, player in known.players.items():
        met = (replace(n, member=heir) if n.member == old else n for n in player.newcomers)
        changed.players[member] = replace(player, newcomers=tuple(met))
    tallies.save(tx, guild, changed)
    backlog.save(tx, guild, (await backlog.of(tx, guild)).without(()))
