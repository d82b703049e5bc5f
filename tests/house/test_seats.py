"""Automatic top-ups against the real ledger, new names, and showing late."""

import pytest
from msgspec.structs import replace

from bot.dealer import top_ups
from bot.house import leaving, seating, showing
from data.people import ledger, members
from engine.table import refusals
from engine.table.commands import Move
from engine.table.events import TopUpStopped
from tests.house.tables import ANN, BOB, CY, ban, move, restart, ring
from tests.night import GUILD


async def short_ann(floor):
    """Ann has 200 and tops up automatically; the first deal is next."""
    ref = await ring(floor, BOB)
    await seating.join(floor.house, floor.caller(ANN), ref, "200")
    await seating.auto_top_up(floor.house, floor.caller(ANN), ref, True)
    return ref


async def revoke(floor):
    taken = [((await floor.night.member(ANN)).person.member, -9_500, ledger.Reason.REVOKE)]
    await floor.house.store.write(lambda tx: ledger.transfer(tx, GUILD, 0, "x", 0, taken))


async def reset(floor):
    await floor.house.store.write(lambda tx: ledger.reset_wallets(tx, GUILD, 10_000, "x", 0))


async def ban_ann(floor):
    await ban(floor, ANN)


async def test_it_is_booked_like_any_top_up_in_the_deals_one_commit_after_a_restart(floor):
    ref = await short_ann(floor)
    await restart(floor)
    commits = floor.night.dealer.commits
    await floor.night.tick()
    view = floor.house.games.view(ref)
    assert view.hand and view.seat_of(ANN).chips == 1000
    assert floor.night.dealer.commits == commits + 1 and await floor.night.wallet(ANN) == 9_000
    (entry,) = await ledger.recent(
        floor.house.store.read, GUILD, view.seat_of(ANN).person.member, 1
    )
    assert (entry.chips, entry.reason) == (-800, "top-up")


@pytest.mark.parametrize("meanwhile", [False, True])
@pytest.mark.parametrize("trouble", [revoke, reset, ban_ann])
async def test_the_hand_is_dealt_without_a_top_up_that_may_not_be(
    floor, monkeypatch, trouble, meanwhile
):
    ref, prepare = await short_ann(floor), top_ups.prepare

    async def overtaken(*args):
        prepared = await prepare(*args)
        await trouble(floor)
        return prepared

    if meanwhile:
        monkeypatch.setattr(top_ups, "prepare", overtaken)
    else:
        await trouble(floor)
    await floor.night.tick()
    view = floor.house.games.view(ref)
    assert view.hand and view.seat_of(ANN).chips == 200
    assert bool(floor.night.heard(TopUpStopped)) == (trouble is revoke and not meanwhile)


async def test_even_a_banned_player_can_switch_it_off(floor):
    ref = await short_ann(floor)
    await ban_ann(floor)
    view = await seating.auto_top_up(floor.house, floor.caller(ANN), ref, False)
    assert not view.seat_of(ANN).auto_top_up


async def test_a_new_name_is_stored_once_and_only_for_somebody_seated(floor):
    ref, db = await ring(floor, ANN), floor.house.store.read
    commits = floor.night.dealer.commits
    for user in (ANN, ANN, CY):
        caller = floor.caller(user)
        renamed = replace(caller, person=replace(caller.person, name="Sam"))
        await seating.keep_name(floor.house, renamed, ref)
    assert floor.house.games.view(ref).seat_of(ANN).person.name == "Sam"
    assert (await members.find(db, GUILD, ANN)).person.name == "Sam"
    assert floor.night.dealer.commits == commits + 1 and not await members.find(db, GUILD, CY)


async def test_the_winner_may_show_until_the_next_hand_is_followed_by_another(floor):
    ref, house = await ring(floor, ANN, BOB), floor.house
    await floor.night.tick()
    loser = floor.night.actor(0)
    (winner,) = {ANN, BOB} - {loser}
    hole = house.games.private_view(ref, winner).hole
    await move(floor, Move.FOLD)
    await floor.night.tick()
    assert [await showing.may_show_last(house, floor.caller(u), ref) for u in (winner, loser)] == [
        True,
        False,
    ]
    with pytest.raises(refusals.OnlyWinnerShows):
        await showing.show_last(house, floor.caller(loser), ref, 1)
    person, cards = await showing.show_last(house, floor.caller(winner), ref, 1)
    assert (person.user, cards) == (winner, hole)
    with pytest.raises(refusals.AlreadyShown):
        await showing.show_last(house, floor.caller(winner), ref, 1)
    await move(floor, Move.FOLD)
    await floor.night.tick()
    with pytest.raises(refusals.TooLateToShow):
        await showing.show_last(house, floor.caller(winner), ref, 1)


async def test_a_frozen_game_is_not_offered_to_leave(floor):
    await ring(floor, ANN)
    floor.night.running.frozen = True
    with pytest.raises(leaving.Frozen):
        leaving.choose(floor.house, floor.caller(ANN, channel=1234))
