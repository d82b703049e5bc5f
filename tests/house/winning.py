"""Finished ring hands put straight into the house's books, so that they pass the audit."""

from data.people import ledger
from data.results import hands
from engine.table.state import Play
from tests.data.results import steal
from tests.night import GUILD

_GAME = 1


async def win(floor, winner, loser, channel=None, game="hi"):
    """One member takes 100 chips from another. Returns the hand's number."""
    deal, now = steal(winner, loser, game=game), floor.house.now()

    async def work(tx):
        await hands.record(tx, GUILD, _GAME, Play.RING, deal, now, channel)
        moves = [(loser, -100, "buy-in"), (winner, 100, "cash-out")]
        await ledger.transfer(tx, GUILD, _GAME, f"hand:{deal.number}", now, moves)

    await floor.house.store.write(work)
    return deal.number
