"""A person's own chips."""

import datetime
from zoneinfo import ZoneInfo

from bot.house import access
from bot.house.caller import Caller
from bot.house.house import House
from data.people import ledger
from data.store.sql import Transaction
from engine.errors import Refusal
from engine.rules import Value

_RECENT = 8


class NoRefill(Refusal):
    pass


class TooRichToRefill(Refusal):
    refill: int
    wallet: int
    in_play: int


class AlreadyRefilled(Refusal):
    next_at: float


class Balance(Value, frozen=True):
    wallet: int
    in_play: int
    recent: list[ledger.Entry]


class Refilled(Value, frozen=True):
    chips: int
    total: int


async def balance(house: House, caller: Caller) -> Balance:
    member = await house.enrol(caller)
    whose = house.store.read, caller.guild, member.person.member
    return Balance(
        member.wallet, await ledger.in_play(*whose), await ledger.recent(*whose, _RECENT)
    )


async def refill(house: House, caller: Caller) -> Refilled:
    await access.require_unbanned(house.store.read, caller)
    guild, settings = caller.guild, await house.settings(caller.guild)
    member = (await house.enrol(caller)).person.member
    if not settings.refill:
        raise NoRefill
    zone = ZoneInfo(settings.time_zone)
    today = datetime.datetime.fromtimestamp(caller.now, zone).date()

    async def work(tx: Transaction) -> int:
        await access.require_unbanned(tx, caller)
        wallet = await ledger.wallet(tx, guild, member)
        in_play = await ledger.in_play(tx, guild, member)
        chips = settings.refill - wallet - in_play
        if chips <= 0:
            raise TooRichToRefill(settings.refill, wallet, in_play)
        await ledger.refill(tx, guild, member, chips, today, caller.now)
        return chips

    try:
        return Refilled(await house.store.write(work), settings.refill)
    except ledger.AlreadyDone:
        tomorrow = datetime.datetime.combine(today + datetime.timedelta(1), datetime.time(), zone)
        raise AlreadyRefilled(tomorrow.timestamp()) from None
