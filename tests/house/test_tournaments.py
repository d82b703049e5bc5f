"""The house's tournaments, with no Discord."""

import pytest

from bot.house import access, tournaments
from bot.house import tournament_choice as choice
from bot.house import tournament_hosting as hosting
from data.people import members, moderation
from data.people.acts import Act, OfTournament
from engine.tournament.opening import Request
from tests.night import GUILD, HOME
from tests.refusals import refused

HOST, ANN = 1, 2


def named(name=""):
    return choice.Which(name, lambda channel: True)


def host(floor, channel=HOME):
    return floor.caller(HOST, manager=True, channel=channel)


async def create(floor, name="Cup", *, caller=None, start="", **options):
    return await hosting.create(
        floor.house,
        caller or host(floor),
        Request(name, **options),
        start,
        text_channel=True,
        require_room=lambda plan: None,
    )


async def ban(floor, user):
    await floor.house.store.write(lambda tx: moderation.ban(tx, GUILD, user, None))


async def entrants(floor):
    lobby = await tournaments.status(floor.house, host(floor), named())
    return [person.user for person in lobby.view.entrants]


async def wallet(floor, user):
    return (await floor.house.enrol(floor.caller(user))).wallet


async def test_an_entry_is_paid_for_and_refunded(floor):
    await create(floor, buy_in="300")
    before = await wallet(floor, ANN)
    entry = await tournaments.register(floor.house, floor.caller(ANN), named("cup"))
    assert entry.wallet == await wallet(floor, ANN) == before - 300
    assert await entrants(floor) == [ANN]
    await tournaments.unregister(floor.house, floor.caller(ANN), named())
    assert (await entrants(floor), await wallet(floor, ANN)) == ([], before)


async def test_a_banned_person_enters_neither_by_name_nor_by_id(floor):
    new = await create(floor)
    await ban(floor, ANN)
    for which in (named(), named("Cup"), new.ref.game):
        with pytest.raises(access.Banned):
            await tournaments.register(floor.house, floor.caller(ANN, manager=True), which)
    with pytest.raises(access.Banned):
        await create(floor, "Own", caller=floor.caller(ANN, manager=True))
    assert await entrants(floor) == []


async def test_a_banned_stranger_gets_no_wallet(floor):
    await create(floor)
    await ban(floor, ANN)
    with pytest.raises(access.Banned):
        await tournaments.register(floor.house, floor.caller(ANN), named())
    assert await members.find(floor.house.store.read, GUILD, ANN) is None


async def test_a_ban_that_comes_during_an_entry_stops_it(floor, monkeypatch):
    await create(floor)
    before, submit = await wallet(floor, ANN), floor.house.submit

    async def ban_first(*args):
        await ban(floor, ANN)
        return await submit(*args)

    monkeypatch.setattr(floor.house, "submit", ban_first)
    with pytest.raises(access.Banned):
        await tournaments.register(floor.house, floor.caller(ANN), named())
    assert (await entrants(floor), await wallet(floor, ANN)) == ([], before)


async def test_only_hosts_create_and_steer(floor):
    game, house, ann = (await create(floor)).ref.game, floor.house, floor.caller(ANN)
    for attempt in (
        lambda: create(floor, "Own", caller=ann),
        lambda: hosting.start(house, ann, named()),
        lambda: hosting.pause(house, ann, named()),
        lambda: hosting.resume(house, ann, named()),
        lambda: hosting.cancel(house, ann, named(), None),
        lambda: hosting.confirm_cancel(house, ann, game, keep_weekly=False, started=True),
    ):
        with pytest.raises(access.NotAHost):
            await attempt()
    cases = await moderation.cases(house.store.read, GUILD, 9)
    assert [(case.act, case.detail) for case in cases] == [
        (Act.TOURNAMENT_CREATE, OfTournament("Cup"))
    ]


async def test_the_one_at_hand_is_chosen_and_a_hidden_one_is_never_named(floor):
    await create(floor)
    await create(floor, "Secret", caller=host(floor, HOME + 1))
    with refused("already a ..CUP"):
        await create(floor, "CUP")
    assert (await choice.chosen(floor.house, floor.caller(ANN), named())).name == "Cup"
    with pytest.raises(choice.SeveralTournaments):
        await choice.chosen(floor.house, floor.caller(ANN, channel=HOME + 2), named())
    hidden = choice.Which("Secret", lambda channel: channel == HOME)
    with pytest.raises(choice.UnknownTournament) as caught:
        await tournaments.register(floor.house, floor.caller(ANN), hidden)
    assert caught.value.names == ("Cup",)


async def test_cancelling_a_weekly_game_asks_first(floor):
    game = (await create(floor, start="in 2h", weekly=True)).ref.game
    before = await wallet(floor, ANN)
    await tournaments.register(floor.house, floor.caller(ANN), game)
    asked = await hosting.cancel(floor.house, host(floor), named(), None)
    assert (asked.weekly, asked.keep_weekly, asked.started) == (True, None, False)
    assert await entrants(floor) == [ANN]
    answer = {"keep_weekly": False, "started": False}
    done = await hosting.confirm_cancel(floor.house, host(floor), game, **answer)
    assert (done.entrants, done.filed.case.detail) == ([ANN], OfTournament("Cup", False))
    assert await wallet(floor, ANN) == before
    with pytest.raises(hosting.AlreadyOver):
        await hosting.confirm_cancel(floor.house, host(floor), game, **answer)
    with refused("is cancelled", tournaments.EndedUnplayed):
        await tournaments.standings(floor.house, floor.caller(ANN), game)
