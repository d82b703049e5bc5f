"""What people see of strikes, deletions and returns."""

import csv
import io
import json

from data.results import league
from tests.bot.test_privacy import delete
from tests.club import answers, club, text_of


async def attached(result):
    return (await answers(result)[-1].attachments[0].read()).decode("utf-8-sig")


async def exported(c, host, **options):
    rows = csv.DictReader(
        io.StringIO(await attached(await c.slash(host, "host export", **options)))
    )
    return [(row["Rank"], row["Name"]) for row in rows]


async def test_they_are_told_what_is_kept_and_come_back_to_their_loss(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        await c.start("Ann", "Bob")
        loser = c.actor()
        await c.slash(loser, "fold")
        for command in ("privacy show", "privacy delete"):
            assert "180 days" in text_of(await c.slash(loser, command))
        await delete(c, loser)
        for command in ("privacy show", "privacy delete"):
            assert "hash of your id is kept until" in text_of(await c.slash(loser, command))
        assert "every leaderboard" in text_of(await c.slash(host, "host strike", player=loser))
        (kept,) = json.loads(await attached(await c.slash(loser, "privacy export")))["deletions"]
        assert (kept["chips"], kept["struck_from_every_leaderboard"]) == (9_995, True)
        assert {loss["net"] for loss in kept["losses"]} == {-5}

        assert "**9,995**" in text_of(await c.slash(loser, "balance"))
        assert "struck from this leaderboard" in text_of(await c.slash(loser, "leaderboard"))
        assert "−5" in text_of(await c.slash(loser, "stats"))
        assert "is back on" in text_of(await c.slash(host, "host strike", player=loser, undo=True))
        assert "−5 in 1 hand" in text_of(await c.slash(loser, "leaderboard"))
        assert "Deleted player" in text_of(await c.slash(host, "hand show", number=1))


async def test_every_screen_names_the_same_winner_and_early_points_stay_reachable(tmp_path):
    async with club(tmp_path) as c:
        host, ann, bob = c.person("Host", host=True), c.person("Ann"), c.person("Bob")
        for person in (ann, bob):
            await c.slash(person, "balance")
        await c.store.write(lambda tx: league.record(tx, c.guild.id, 4, 0, [(2, 1), (1, 2)]))
        await c.slash(host, "season start")
        await c.store.write(lambda tx: league.record(tx, c.guild.id, 5, 0, [(1, 1), (2, 2)]))
        await c.slash(host, "season end")
        early = text_of(await c.slash(bob, "leaderboard", metric="league", period="outside"))
        assert "Outside seasons" in early and "🥇 Bob · **141**" in early
        assert await exported(c, host, what="league", period="outside") == [
            ("1", "Bob"),
            ("2", "Ann"),
        ]
        assert "league alone" in text_of(await c.slash(bob, "leaderboard", period="outside"))

        await delete(c, ann)
        for undo in (False, True):
            await c.slash(host, "host strike", player=bob, undo=undo)
        for screen in (
            await c.slash(bob, "season history"),
            await c.slash(bob, "leaderboard", metric="league", season=1),
        ):
            assert "🥇 Deleted player · **141**\n🥈 Bob" in text_of(screen)
        assert await exported(c, host, what="league", season=1) == [
            ("1", "Deleted player"),
            ("2", "Bob"),
        ]


async def test_only_a_host_hears_that_the_ledger_is_exported_whole(tmp_path):
    async with club(tmp_path) as c:
        for person, answer in (c.person("Ann"), "Only a host"), (c.person("H", host=True), "whole"):
            assert answer in text_of(await c.slash(person, "host export", what="ledger", game="hi"))
