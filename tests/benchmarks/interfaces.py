"""Every slash command, control and verb, through the real process, on a new and a large database.

A command's time runs from the interaction leaving the stand-in to its finished answer, and is the
median of three evenings. A verb's is the wall time of its whole process.
Exports of hands are of the last thousand.
"""

import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from bot.chat.context import CONTROLS
from bot.chat.messages.buttons import MOVES
from bot.chat.messages.payload import control_id
from engine.table.commands import Move
from tests.benchmarks import archive
from tests.benchmarks.crowd import NO_PACING
from tests.bot.test_every_command import COMMANDS
from tests.standin import BotProcess, StandIn
from tests.standin.interactions import COMPONENT, Interaction

SPOT = ["AsKh2d3c", "QsQhJdTc"]


class Evening:
    def __init__(self, guild, host, times):
        self.host, self.times = host, times
        self.source = None
        """The message that controls are pressed on, once it is no longer the table's."""
        self.channel, self.other = guild.add_channel(), guild.add_channel()
        self.guest, self.third = guild.add_member("Guest"), guild.add_member("Third")

    async def timed(self, name, interaction):
        await interaction
        if interaction.kind == "thinking":
            await interaction.reply(120)
        self.times[name].append(interaction.age)
        return interaction

    async def slash(self, command, who=None, where=None, /, **options):
        interaction = (who or self.host).slash(where or self.channel, command, **options)
        return await self.timed(f"/{command}", interaction)

    async def press(self, name, *numbers, who=None, typed="", picked=()):
        field = {"components": [{"components": [{"value": typed}]}], "values": [*map(str, picked)]}
        data = {"component_type": 2, "custom_id": control_id(name, *numbers), **field}
        message = self.source or self.channel.with_button("More")
        return await self.timed(
            name, Interaction(who or self.host, self.channel, COMPONENT, data, message)
        )

    async def turn(self):
        """The player to act, the other one, and the numbers that name the turn."""
        await asyncio.sleep(0.1)
        message = await self.channel.until(lambda: self.channel.with_button(("Check", "Call")), 30)
        label = next(label for label in message.buttons if label.startswith(("Check", "Call")))
        numbers = [int(n) for n in message.button(label)["custom_id"].split(":")[1:5]]
        players = sorted((self.host, self.guest), key=lambda p: p.mention not in message.content)
        return *players, numbers

    async def ring_game(self):
        opened = await self.slash(
            "poker open", game="hi-lo", limit="no-limit", straddle=True, run_twice=True
        )
        await self.channel.until(lambda: self.channel.with_button("More"))
        table = (opened.id, 0)
        await self.slash("poker join")
        await self.press("join-form", *table, who=self.guest)
        await self.press("join-with", *table, who=self.guest, typed="1k")
        actor, other, turn = await self.turn()
        for command in (
            "cards",
            "poker sitout",
            "poker sitin",
            "poker straddle",
            "poker dms",
            "poker lobby",
            "host pause",
            "host resume",
        ):
            await self.slash(command)
        await self.slash("poker topup", chips="10")
        for name, *numbers in (
            ("cards",),
            ("more",),
            ("sit-out",),
            ("sit-in", 0),
            ("straddle", 0),
            ("auto-top-up", 0),
            ("top-up",),
            ("panel-dms", turn[2], 1),
        ):
            await self.press(name, *table, *numbers)
        await self.press("top-up-by", *table, typed="10")
        for name, *numbers in (("queue", 0, 0), ("unqueue",), ("price",)):
            await self.press(name, *turn[:3], *numbers, who=other)
        for name in ("sizes", "size-form", "size"):
            await self.press(name, *turn, who=actor, typed="20")
        actor, _, turn = await self.turn()
        await self.press("act", *turn, 3, 40, who=actor)
        for command in ("call", "check", "bet", "raise", "fold"):
            options = {"amount": "min"} if command in ("bet", "raise") else {}
            await self.slash(command, (await self.turn())[0], **options)
        await self.press(
            "show", *turn[:3], who=next(p for p in (self.host, self.guest) if p is not actor)
        )
        await self.press("show-last", *turn[:3])
        await self.slash("poker table")
        await asyncio.sleep(20)  # A table moves only so often.
        await self.press("bottom", *table)
        await self.press("join", *table, who=self.third)
        await self.press("leave", *table, who=self.third)
        await self.slash("allin", (await self.turn())[0])
        actor, _, last = await self.turn()
        await self.slash("call", actor)
        await self.press("twice", *last[:3], 1)
        await self.slash("host void")
        await self.slash("host kick", player=self.guest)
        await self.slash("poker leave")
        return turn[2]

    async def records(self, hand):
        self.source = await (await self.slash("leaderboard")).reply()
        for command in ("hand show", "hand verify", "hand review"):
            await self.slash(command, number=hand)
        for command in (
            "hand list",
            "leaderboard",
            "stats",
            "season history",
            "balance",
            "poker rules",
            "poker help",
            "privacy show",
            "privacy export",
            "host log",
            "host export",
        ):
            await self.slash(command)
        await self.slash("odds", hands=" vs ".join(SPOT), hi_lo=True)
        await self.timed(
            "/odds, ranges", self.host.slash(self.channel, "odds", hands="AAxx random")
        )
        for name, *numbers in (
            *(
                ("hand-show", hand),
                ("hand-verify", hand),
                ("hand-step", hand, 0),
                ("hand-whole", hand),
                ("hand-share", hand),
                ("hand-post", hand, 1),
                ("hand-list", 2),
                ("hand-sorted", 1, 2),
                ("rules",),
                ("lobby", 0),
                ("dms", 1),
            ),
            *(("leaderboard", 0, 0, 0, 1, self.host.id), ("seasons", 0), ("host-log", 0, 0)),
        ):
            await self.press(name, *numbers)
        for name, *numbers in (
            ("export-ledger", 0),
            ("export-board", 0, 0, 0, 0),
            ("hand-export", 0, hand),
        ):
            await self.press(name, *numbers)
        await self.press("hand-order", 0, picked=[2])
        await self.slash("hand export", since=max(1, hand - 1_000))

    async def learning(self):
        await self.slash("poker learn")
        for name, *numbers in (
            *(("learn",), ("rules-page", 8), ("rules-jump",), ("lesson", 2, 1)),
            *(("lesson-answer", 2, 1, 0), ("lesson-jump",)),
        ):
            await self.press(name, *numbers, picked=[3])
        page = await (await self.slash("poker learn")).reply()
        await self.timed("puzzle", self.on(page, "puzzle", 0))
        for name in ("puzzle-high", "puzzle-low"):
            await self.channel.until(lambda name=name: self.offered(name), 30)
            await self.timed(name, self.host.press(*self.offered(name)))

    def on(self, message, name, *numbers):
        data = {"component_type": 2, "custom_id": control_id(name, *numbers)}
        return Interaction(self.host, self.channel, COMPONENT, data, message)

    def offered(self, name):
        """The host's newest message with such a button, and its label."""
        for message in reversed(self.channel.messages(self.host)):
            for label in message.buttons:
                if message.button(label)["custom_id"].startswith(f"{name}:"):
                    return message, label
        return None

    async def gathering(self):
        await self.slash("poker notify")
        await self.slash("host setup")
        for name in ("notify", "notify-at", "notify-stop", "open", "open-another"):
            await self.press(name, picked=[2])
        for name, *numbers in (
            *(("setup",), ("setup-step", 4), ("setup-zone-form",), ("setup-channels",)),
            *(("setup-role",), ("invitations", 1), ("setup-season",)),
        ):
            await self.press(name, *numbers)
        await self.press("setup-zone", picked=["Asia/Tokyo"])
        await self.press("setup-zone-typed", typed="London")
        await self.slash("season settings")
        await self.slash("season end")

    async def dumping(self):
        """Each round has new players, as one who is struck raises no more flags."""
        guild = self.channel.guild
        for settle in ("Dismiss", "Strike"):
            room, pair = guild.add_channel(), [guild.add_member(name) for name in ("Gus", "Tam")]
            await self.slash("poker open", pair[0], room, limit="no-limit", stakes="50/100")
            for player in pair:
                await self.slash("poker join", player, room, chips="10000")
            table = await room.until(lambda room=room: room.with_button("Call"), 30)
            giver, taker = sorted(pair, key=lambda p: p.mention not in table.content)
            await self.slash("raise", giver, room, amount="9999")
            await self.slash("allin", taker, room)
            await self.slash("fold", giver, room)
            await self.slash("poker close", None, room)
            person = await (await self.slash("host player", player=taker)).reply()
            card = await (await self.timed("flag", self.host.press(person, "Flag"))).reply()
            asked = await (await self.timed("flag-review", self.host.press(card, "Review"))).reply()
            await self.timed("hand-review", self.host.press(asked, "#"))
            await self.timed(f"flag-{settle.lower()}", self.host.press(card, settle))
        await self.slash("host player", player=self.host)
        await self.press("hands-of", 1, 0, 2)

    async def hosting(self, number):
        await self.slash("host settings", refill=str(10_000 + number))
        await self.slash("host preset", name=f"Mine {number}", stakes="1/2")
        for command in ("host grant", "host revoke"):
            await self.slash(command, player=self.guest, chips="5")
        await self.slash("host revoke", player=self.third, chips="5000")
        await self.slash("daily", self.third)
        await self.slash("host grantall", chips="1")
        await self.slash("season start")
        for command in ("host strike", "host ban", "host unban"):
            await self.slash(command, player=self.third)
        asked = await (await self.slash("season end", reset_wallets=True)).reply()
        await self.press("never-mind")
        await self.timed("reset", self.host.press(asked, "End"))
        await self.slash("season start")
        await self.press("end-season", 0, 0, 0, 0)

    async def practice(self):
        asked = await self.slash("poker practice", None, self.other, straddle=True, opponents=9)
        table = asked.id, 0
        await self.other.until(lambda: self.other.with_button("Hint", self.host))
        hint = self.other.with_button("Hint", self.host).button("Hint")["custom_id"]
        turn = [int(n) for n in hint.split(":")[1:]]
        for name in ("hint", "my-hint", "my-sizes", "my-size-form", "my-size"):
            await self.press(name, *turn)
        await self.press("my-act", *turn, MOVES.index(Move.CALL), 0)
        await self.press("my-twice", *turn[:3], 1)
        await self.press("my-proceed", *turn[:3])
        await self.press("my-straddle", *table, 1)
        await self.press("practise")
        for name in ("my-look", "my-finish"):
            await self.press(name, *table)
        await self.press("again", 311000110, 8, 5, 10, 5, 0, 1_000, 0)
        await self.slash("poker leave", None, self.other)

    async def tournament(self):
        game = (await self.slash("tournament create", None, self.other, name="Cup", buy_in="0")).id
        await self.slash("tournament register")
        await self.slash("tournament unregister")
        for name in ("enter", "unregister", "enter", "structure"):
            await self.press(name, game)
        await self.press("enter-for", game, 0, who=self.guest)
        await self.slash("tournament edit", new_name="The Cup")
        await self.press("field", game, 0)
        for act in ("status", "list", "start", "pause", "resume"):
            await self.slash(f"tournament {act}")
        await self.slash("tournament deal")
        await self.press("deal", game)
        await self.press("deal-answer", game, 1, 0)
        await self.press("my-table", game)
        await self.press("give-up", game, 0, who=self.guest)  # The wrong kind, so it asks again.
        for name, numbers in (("kick", (game, 0)), ("ban", (0, 0))):
            await self.press(name, self.guest.id, *numbers)  # Stale, so that the game goes on.
        asked = await (await self.slash("tournament cancel")).reply()
        await self.timed("cancel", self.host.press(asked, "Cancel"))
        asked = await (await self.slash("privacy delete", self.third)).reply()
        await self.timed("delete-all", self.third.press(asked, "Delete"))
        await self.press("delete-me", 0, who=self.third)
        await self.slash("host close")
        await self.slash("tournament quick", self.guest, self.other)
        await self.slash("tournament unregister", self.guest, self.other)


async def verbs(discord, database, times):
    folder = database.parent
    last_hands = ["--since", str(max(1, times.pop("last hand")[-1] - 1_000))]
    for verb in (
        ["--help"],
        ["doctor"],
        ["audit"],
        ["backup", str(folder / "copy.db")],
        ["export", str(folder / "hands.phhs"), *last_hands],
        ["replay", str(folder / "hands.phhs")],
        ["verify", str(folder / "proof.json")],
        ["equity", *SPOT, "--hi-lo"],
        ["split", "2", str(folder)],
    ):
        process, start = (
            BotProcess(discord, database, program=("-m", "bot", *verb)),
            time.monotonic(),
        )
        await process.spawn()
        assert await process.wait(900) == 0, process.output
        times[f"omaha {verb[0]}"].append(time.monotonic() - start)


async def measure(large):
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            guild, database = discord.add_guild(), Path(folder) / "omaha.db"
            host = guild.add_member("Host", id=archive.REGULAR, manage_guild=True)
            if large:
                await archive.build(database, guild.id)
            start = time.monotonic()
            async with BotProcess(discord, database, env=NO_PACING) as bot:
                times["omaha run"].append(time.monotonic() - start)
                for number in range(3):
                    evening = Evening(guild, host, times)
                    times["last hand"].append(hand := await evening.ring_game())
                    await evening.records(hand)
                    await evening.learning()
                    await evening.dumping()
                    await evening.hosting(number)
                    await evening.practice()
                    await evening.tournament()
                    await evening.gathering()
                    said = evening.channel.messages(host)
                    assert not any("many requests" in each.text for each in said), "Timed a refusal"
                proof = await (
                    await host.slash(evening.channel, "hand verify", number=hand)
                ).reply()
                (database.parent / "proof.json").write_bytes(proof.attachments[0].data)
                await bot.terminate()
                assert "Traceback" not in bot.output, bot.output
            await verbs(discord, database, times)
    assert not {*(f"/{name}" for name in COMMANDS), *CONTROLS} - times.keys()
    return {name: 1e3 * statistics.median(taken) for name, taken in times.items()}


def main():
    small, large = asyncio.run(measure(False)), asyncio.run(measure(True))
    print(f"{'ms':24}{'new':>9}{'large':>9}")
    for name in sorted(large, key=large.get, reverse=True):
        print(f"{name:24}{small[name]:9.1f}{large[name]:9.1f}")


if __name__ == "__main__":
    main()
