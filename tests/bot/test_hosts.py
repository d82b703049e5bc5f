import discord
import pytest

from data.people import moderation
from engine.errors import BrokenInvariant
from tests.bot.test_disk_faults import tournament
from tests.club import buttons, club, text_of


async def wallet(c, who):
    return (await c.member(who)).wallet


async def cases(c):
    return (await moderation.cases(c.store.read, c.guild.id, 100))[::-1]


def public(channel):
    return "\n".join(text_of(m) for m in channel.history() if not m.flags.ephemeral)


async def test_a_host_by_role_pauses_and_resumes_and_it_is_logged(tmp_path):
    async with club(tmp_path) as c:
        owner, role = c.person("Owner", host=True), c.guild.create_role("Floor")
        log = c.guild.create_text_channel("log")
        await c.slash(owner, "host settings", host_role=role, log_channel=log)
        floor = c.person("Floor", roles=[role])
        assert "host pause" in floor.available_commands(c.channel)
        await c.start("Ann", "Bob")
        actor = c.actor()

        await c.slash(floor, "host pause", reason="@everyone **dinner**")
        assert "paused" in text_of(await c.slash(actor, "call"))
        await c.env.advance_time(7_200)
        assert (c.view().hand.number, c.view().hand.turn) == (1, 2)
        await c.slash(floor, "host resume", log, table=c.channel)
        assert c.view().deadline == pytest.approx(c.dealer.now() + 45)

        assert [case.act for case in await cases(c)] == ["settings", "pause", "resume"]
        for channel in (log, c.channel):
            assert f"Case 2 · pause** by <@{floor.id}>" in public(channel)
            assert "@\u200beveryone \\*\\*dinner" in public(channel)
        assert "Case 3 · resume" in text_of(await c.slash(floor, "host log"))
        assert "Manage Server" in text_of(await c.slash(floor, "host settings", clear="host role"))


async def test_a_refused_act_is_no_case(tmp_path):
    async with club(tmp_path) as c:
        host, ann = c.person("Host", host=True), c.person("Ann")
        await c.slash(ann, "poker open")
        await c.slash(ann, "balance")
        for command, options, words in [
            ("host void", {}, "No hand"),
            ("host resume", {}, "not paused"),
            ("host kick", {"player": ann}, "not in any game"),
            ("host unban", {"player": ann}, "not banned"),
            ("host ban", {"player": ann, "duration": "7"}, "which unit"),
            ("host revoke", {"player": ann, "chips": "10,001"}, "only 10,000"),
            ("host grant", {"player": ann, "chips": "-5"}, "negative"),
            ("host settings", {"time_zone": "EST"}, "Europe/Berlin"),
            ("host preset", {"name": "mine", "stakes": "10/5"}, "stakes"),
        ]:
            answer = await c.slash(host, command, **options)
            assert answer.ephemeral
            assert words in text_of(answer)
        assert await cases(c) == []


async def test_void_gives_back_every_bet_even_to_one_who_left(tmp_path):
    async with club(tmp_path) as c:
        players = await c.start("Ann", "Bob", "Cy", ante="2")
        raiser = c.actor()
        await c.press(raiser, "Pot")
        await c.slash(leaver := c.actor(), "poker leave")
        assert await wallet(c, leaver) == 9_993
        await c.slash(c.person("Host", host=True), "host void")
        assert await wallet(c, leaver) == 10_000
        assert [seat.chips for seat in c.view().seats] == [1_000, 1_000]
        assert "void" in text_of(c.table_message())
        for player in players:
            assert not any(p.shown for p in c.view().hand.players), player


async def test_a_ban_unseats_everywhere_and_runs_out(tmp_path):
    async with club(tmp_path) as c:
        host, other = c.person("Host", host=True), c.guild.create_text_channel("other")
        ann, _ = await c.start("Ann", "Bob")
        await c.slash(ann, "poker open", other)
        await c.slash(ann, "poker join", other)
        await c.slash(host, "host ban", player=ann, duration="30m", reason="rude")
        await c.check_down()
        assert c.dealer.games.games_of(c.guild.id, ann.id) == []
        assert 9_990 <= await wallet(c, ann) <= 10_000
        assert "Case 1 · ban" in public(c.channel)
        assert "Case 1 · ban" in public(other)
        for command in ("poker join", "poker practice", "daily"):
            assert "banned" in text_of(await c.slash(ann, command))
        await c.env.advance_time(1_801)
        assert "You sit down" in text_of(await c.slash(ann, "poker join"))


async def test_grants_move_wallets_and_no_standings(tmp_path):
    async with club(tmp_path) as c:
        host, ann = c.person("Host", host=True), c.person("Ann")
        await c.slash(ann, "balance")
        await c.slash(host, "host grant", player=ann, chips="1.5k", reason="prize")
        await c.slash(host, "host revoke", player=ann, chips="200", reason="typo")
        assert "2 wallets" in text_of(await c.slash(host, "host grantall", chips="50"))
        assert (await wallet(c, ann), await wallet(c, host)) == (11_350, 10_050)
        balance = text_of(await c.slash(ann, "balance"))
        assert all(part in balance for part in ("11,350", "+1,500", "−200", "starting chips"))
        assert "Ann" not in text_of(await c.slash(ann, "leaderboard"))


async def test_the_log_pages(tmp_path):
    async with club(tmp_path) as c:
        host, ann = c.person("Host", host=True), c.person("Ann")
        await c.slash(ann, "balance")
        for _ in range(8):
            await c.slash(host, "host grant", player=ann, chips="1", reason="*" * 300)
        first = await c.slash(host, "host log", player=ann)
        assert "Case 8 " in text_of(first)
        await c.press(host, "Older", first)
        page = c.private(host)[-1]
        assert "Case 1 " in text_of(page)
        assert list(buttons(page)) == ["Newest"]


async def test_daily_counts_chips_on_tables_and_follows_the_servers_day(tmp_path):
    async with club(tmp_path) as c:
        host, ann = c.person("Host", host=True), c.person("Ann")
        await c.slash(host, "host settings", starting_chips="1500", time_zone="new york")
        await c.slash(ann, "poker open", clock="1d")
        await c.slash(ann, "poker join")
        assert "You get 500" in text_of(await c.slash(ann, "daily"))
        assert "1,000 in play" in text_of(await c.slash(ann, "daily"))
        await c.slash(host, "host revoke", player=ann, chips="300")
        # The simulation starts at midnight UTC, five hours before New York's.
        await c.env.advance_time(4.9 * 3_600)
        assert "had today's" in text_of(await c.slash(ann, "daily"))
        await c.env.advance_time(0.2 * 3_600)
        assert "You get 300" in text_of(await c.slash(ann, "daily"))


async def test_settings_limit_channels_openers_and_tables(tmp_path):
    async with club(tmp_path) as c:
        host, role = c.person("Host", host=True), c.guild.create_role("League")
        ann, bob = c.person("Ann", roles=[role]), c.person("Bob")
        chat = c.guild.create_text_channel("chat")
        await c.slash(host, "host settings", allow_channel=c.channel, opener_role=role)
        await c.slash(host, "host preset", name="Friday Night", game="hi-lo", stakes="1/2", seats=6)
        assert f"<#{c.channel.id}>" in text_of(await c.slash(ann, "poker open", chat))
        assert "only hosts and" in text_of(await c.slash(bob, "poker open"))

        offered = await ann.autocomplete(c.channel, "poker open", "preset", "fri")
        assert [choice["value"] for choice in offered] == ["friday-night"]
        await c.slash(ann, "poker open", preset="friday night", seats=4, role=role)
        options = c.view().options
        assert (options.big_blind, options.seats, options.games[0].hi_lo) == (2, 4, True)
        assert "only" in text_of(await c.press(bob, "Join"))
        assert "You sit down with 200" in text_of(await c.press(ann, "Join"))

        await c.slash(host, "host settings", remove_preset="friday-night", clear="allowed channels")
        shown = text_of(await c.slash(host, "host settings"))
        assert "**Presets:** none" in shown
        assert "**Poker channels:** all" in shown


async def test_a_log_channel_that_the_bot_cannot_use_is_refused(tmp_path):
    async with club(tmp_path) as c:
        hidden = {c.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
        staff = c.guild.create_text_channel("staff", overwrites=hidden)
        answer = await c.slash(c.person("Host", host=True), "host settings", log_channel=staff)
        assert "Send Messages" in text_of(answer)


async def _to_state(c, state):
    """Four players, of whom the first to act is returned."""
    await c.start(
        "Ann", "Bob", "Cy", "Di", limit="no-limit", run_twice=True, chips=[200, 400, 600, 800]
    )
    first = c.actor()
    if state in ("folded", "paused"):
        await c.press(first, "Fold")
    if state == "flop":
        for _ in range(4):
            await c.press(c.actor(), ("Check", "Call"))
    if state in ("all-in", "voting", "running out", "over"):
        await c.slash(first, "allin")
    if state in ("voting", "running out", "over"):
        while c.view().hand.actor is not None:
            await c.slash(c.actor(), "call")
    if state == "running out":
        await c.tick()
    if state == "over":
        await c.check_down()
    return first


@pytest.mark.parametrize(
    "state", ["to act", "folded", "paused", "flop", "all-in", "voting", "running out", "over"]
)
async def test_every_act_in_every_state_leaves_the_audit_clean(tmp_path, state):
    async with club(tmp_path, schema=False) as c:
        host = c.person("Host", host=True)
        acts = ["pause", "resume", "void", "close", "kick", "ban", "grant", "revoke", "grantall"]
        for command in [*(f"host {act}" for act in acts), "host strike", "season end"]:
            if command == "host strike":
                await c.slash(host, "season start", name="One")
            c.channel = c.guild.create_text_channel(command.replace(" ", "-"))
            target = await _to_state(c, state)
            if state == "paused":
                await c.slash(host, "host pause")
            options = {"reset_wallets": True} if command == "season end" else {}
            if command.endswith(("kick", "ban", "grant", "revoke", "strike")):
                options["player"] = target
            if command.endswith(("grant", "revoke", "grantall")):
                options["chips"] = "100"
            answer = await c.slash(host, command, **options)
            if command == "season end":
                await c.press(host, "End", answer)
            assert await c.faults() == []
            if c.ref():
                await c.slash(host, "host resume")
                await c.slash(host, "host close")
            while c.ref():
                await c.tick()
        assert not list(c.dealer.games)


async def test_settings_take_the_words_that_they_show(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        shown = text_of(await c.slash(host, "host settings", refill="Off", time_zone="Etc/UTC"))
        assert "refill:** off" in shown and "zone:** UTC" in shown


async def test_both_lists_mark_a_frozen_tournament(tmp_path):
    async with club(tmp_path, errors_expected=True) as c:
        host = c.person("Host", host=True)
        await tournament(c, host)
        c.dealer._committer.freeze(c.dealer._games.running(c.ref()), BrokenInvariant("planted"))
        for command in ("tournament list", "poker lobby"):
            assert "Frozen until" in text_of(await c.slash(host, command))
