"""Showing an uncontested winner's cards during the next hand, which comes within seconds."""

from bot.dealer import archive
from bot.dealer.running import TableRef
from bot.house.caller import Caller
from bot.house.house import House
from engine.cards.deck import Cards
from engine.table.refusals import TooLateToShow
from engine.table.state import Person


async def may_show_last(house: House, caller: Caller, ref: TableRef) -> bool:
    number = house.games.view(ref).last_hand
    return await archive.may_show(house.store.read, ref.guild, number, caller.user)


async def show_last(house: House, caller: Caller, ref: TableRef, hand: int) -> tuple[Person, Cards]:
    if hand != house.games.view(ref).last_hand:
        raise TooLateToShow
    return await house.store.write(lambda tx: archive.show(tx, ref.guild, hand, caller.user))
