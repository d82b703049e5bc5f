"""Hosts' acts, called as no command would call them."""

import pytest

from bot.house import access, bans, grants, host_log, kicks, settings
from bot.house.caller import Visitor
from bot.house.interventions import intervene
from bot.house.sweep import sweep
from data.people import acts, moderation, servers
from engine.ring.opening import Request
from engine.table.commands import Void
from tests.night import GUILD, HOME
from tests.refusals import refused

BOSS, DEPUTY, ANN, ROLE = 901, 902, 903, 77
ON_A_PLAYER = {
    "grant": lambda house, caller, who: grants.grant(house, caller, who, "5", ""),
    "revoke": lambda house, caller, who: grants.revoke(house, caller, who, "5", ""),
    "kick": lambda house, caller, who: kicks.kick(house, caller, who, ""),
    "confirm kick": lambda house, caller, who: kicks.confirm(house, caller, who, 0, 0, ""),
    "ban": lambda house, caller, who: bans.ban(house, caller, who, "", ""),
    "confirm ban": lambda house, caller, who: bans.confirm(house, caller, who, 0, 0, ""),
    "unban": lambda house, caller, who: bans.unban(house, caller, who, ""),
}
EVERY_ACT = ON_A_PLAYER | {
    "grant to all": lambda house, caller, _: grants.grant_to_all(house, caller, "5", ""),
    "void": lambda house, caller, _: intervene(house, caller, HOME, Void(), ""),
    "log": lambda house, caller, _: host_log.page(house, caller),
    "log about": lambda house, caller, who: host_log.about(house, caller, who.user),
    "show": lambda house, caller, _: settings.show(house, caller),
    "change": lambda house, caller, _: settings.change(house, caller, settings.Change(refill="1")),
    "preset": lambda house, caller, _: settings.save_preset(house, caller, "x", Request()),
}


def boss(floor):
    return floor.caller(BOSS, manager=True)


async def test_only_a_host_who_is_not_banned_can_act_and_not_on_another_host(floor):
    house = floor.house
    await settings.change(house, boss(floor), settings.Change(host_role=ROLE))
    for act in ON_A_PLAYER.values():
        with pytest.raises(access.TargetIsAHost):
            await act(house, floor.caller(DEPUTY, roles=[ROLE]), boss(floor).person)
    await bans.ban(house, boss(floor), Visitor(DEPUTY), "", "")
    for act in EVERY_ACT.values():
        with pytest.raises(access.NotAHost):
            await act(house, floor.caller(ANN), Visitor(ANN))
        with pytest.raises(access.BannedHost):
            await act(house, floor.caller(DEPUTY, roles=[ROLE]), Visitor(ANN))
    assert [case.act for case in (await host_log.page(house, boss(floor))).cases] == [
        acts.Act.BAN,
        acts.Act.SETTINGS,
    ]


async def test_a_grant_and_its_case_stand_or_fall_together(floor):
    house, ann = floor.house, floor.caller(ANN)
    await house.enrol(ann)
    done = await grants.grant(house, boss(floor), ann.person, "2.5k", "prize")
    assert (done.wallet, done.filed.case.detail) == (12_500, acts.Chips(2_500))
    with refused("has only 12,500"):
        await grants.revoke(house, boss(floor), ann.person, "12501", "")
    assert (await host_log.about(house, boss(floor), ANN)).cases == [done.filed.case]


async def test_a_case_of_settings_holds_what_changed(floor):
    house = floor.house
    await settings.change(house, boss(floor), settings.Change(log_channel=5, host_role=ROLE))
    asked = settings.Change(log_channel=0, refill="2000", opener_role=8)
    filed = await settings.change(house, floor.caller(DEPUTY, roles=[ROLE]), asked)
    assert filed.case.detail == acts.SettingValues(log_channel=0, openers=(True, 8))
    assert (filed.former_log_channel, filed.settings.log_channel) == (5, 0)
    assert (await host_log.page(house, boss(floor))).cases[0] == filed.case
    with pytest.raises(settings.HostRoleNeedsManager):
        await settings.change(house, floor.caller(DEPUTY, roles=[ROLE]), settings.Change(0))


async def test_a_banned_stranger_is_named_only_while_the_ban_lasts(floor):
    house, stranger = floor.house, Visitor(ANN, "Ann", "ann_1")
    done = await bans.ban(house, boss(floor), stranger, "1h", f"{stranger.name} spams")
    page = await host_log.about(house, boss(floor), ANN)
    assert page.strangers == {done.filed.case.number: ANN}
    assert (page.cases[0].detail, page.cases[0].reason) == (acts.BannedFor(3600), "[deleted] spams")
    floor.night.now += 3_600
    await sweep(house, lambda _: True, lambda _: True)
    assert await moderation.banned_strangers(house.store.read, GUILD) == {}


async def test_a_server_is_purged_once_the_bot_has_long_been_gone(floor):
    house = floor.house
    await house.enrol(floor.caller(ANN))
    await sweep(house, lambda _: False, lambda _: False)
    assert await servers.removals(house.store.read) == {GUILD: None}
    for wait, kept in ((0, True), (servers.PURGE_AFTER - 1, True), (1, False)):
        floor.night.now += wait
        await sweep(house, lambda _: True, lambda _: False)
        assert (GUILD in await servers.removals(house.store.read)) == kept
