"""Which game is left, and what the leaver is told."""

import pytest

from bot.house import finding, leaving, seating
from bot.house.holdings import Holding, Kind
from bot.words import leaving as words
from bot.words.seating import sat_out
from data.people import ledger
from engine.table.commands import Leave
from tests.house.tables import ANN, BOB, CY, ring
from tests.night import GUILD, HOME

TABLE, ELSEWHERE = 900, 901


def asks(floor, channel):
    meant = leaving.choose(floor.house, floor.caller(ANN, channel=channel))
    return not isinstance(meant, Holding)


async def test_a_live_hand_is_not_folded_unasked_from_another_channel(floor):
    await ring(floor, ANN, BOB, channel=TABLE)
    assert not asks(floor, ELSEWHERE)
    await floor.night.tick()
    assert asks(floor, ELSEWHERE) and not asks(floor, TABLE)


async def test_in_a_tournaments_channel_no_other_game_is_left_unasked(floor):
    await floor.night.create()
    await ring(floor, ANN, channel=TABLE)
    assert asks(floor, HOME) and not asks(floor, ELSEWHERE)


async def test_a_stack_goes_only_once_that_is_agreed(floor):
    user, *_ = await floor.night.start(3)
    house, ref = floor.house, floor.night.ref
    for agreed in (None, Kind.RE_ENTRY):
        assert (await leaving.leave(house, floor.caller(user), ref, agreed)).kind is Kind.STACK
    left = await leaving.leave(house, floor.caller(user), ref, Kind.STACK)
    assert left.outcome is leaving.Outcome.GAVE_UP


async def test_somebody_who_is_out_has_no_table_of_their_own(floor):
    user, other, *_ = await floor.night.start(3)
    await floor.night.do(Leave(user))
    for who, channel in ((user, 0), (other, floor.night.game.tables[0].channel)):
        with pytest.raises(finding.NoTableHere) as refusal:
            finding.table(floor.house, floor.caller(who, channel=ELSEWHERE))
        assert refusal.value.own_channel == channel


async def test_after_a_reset_nobody_is_promised_their_chips(floor):
    house, ref = floor.house, await ring(floor, ANN, BOB, CY)
    await floor.night.tick()
    await house.store.write(lambda tx: ledger.reset_wallets(tx, GUILD, 5_000, "reset", 0))
    actor = floor.night.actor(0)
    later, resting = {ANN, BOB, CY} - {actor}
    told = [sat_out(await seating.sit_out(house, floor.caller(resting), ref))]
    for user in (later, actor):
        told.append(words.left(await leaving.leave(house, floor.caller(user), ref), HOME))
    assert all("do not carry over" in each and "back to your" not in each for each in told)
    assert told[-1].endswith("Your wallet holds 5,000.")
