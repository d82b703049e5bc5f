"""A person's own chips and data."""

import pytest

from bot.house import privacy, seating, wallets
from bot.words.wallets import reason
from data.people import ledger, members
from engine.table.events import Purpose
from tests.house.tables import ANN, ring
from tests.night import GUILD


def test_every_stored_reason_has_its_words():
    codes = [code.value for code in (*ledger.Reason, *Purpose)]
    assert [reason(code) for code in codes] == codes


async def test_the_refill_counts_chips_in_play_and_comes_once_a_day(floor):
    house = floor.house
    await ring(floor, ANN)
    assert (await wallets.balance(house, floor.caller(ANN))).in_play == 1_000
    with pytest.raises(wallets.TooRichToRefill):
        await wallets.refill(house, floor.caller(ANN))

    async def take(key, chips):
        await house.store.write(
            lambda tx: members.issue(tx, GUILD, key, 0, [1], -chips, ledger.Reason.REVOKE)
        )

    await take("all", 9_000)
    refilled = await wallets.refill(house, floor.caller(ANN))
    assert refilled.chips == refilled.total - 1_000
    await take("one", 1)
    with pytest.raises(wallets.AlreadyRefilled):
        await wallets.refill(house, floor.caller(ANN))


async def test_a_deletion_gives_up_only_the_games_that_were_named(floor):
    house, ref = floor.house, await ring(floor)
    await wallets.balance(house, floor.caller(ANN))
    asked = await privacy.ask_to_delete(house, floor.caller(ANN))
    await seating.join(house, floor.caller(ANN), ref)
    again = await privacy.delete(house, floor.caller(ANN), 1, asked.mark)
    assert [held.ref for held in again.held] == [ref]
    assert await privacy.delete(house, floor.caller(ANN), 1, again.mark) is None
    assert (await privacy.kept(house, floor.caller(ANN))).member is None
    assert not house.games.games_of(GUILD, ANN)
