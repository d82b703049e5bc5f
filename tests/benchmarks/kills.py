"""SIGKILLs of the real process at random moments under play, on the stand-in.

`python -m tests.benchmarks.kills [kills] [seed]`
"""

import asyncio
import json
import random
import re
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from bot.chat.messages.buttons import MOVES
from data.audit.checks import audit
from data.store.sql import snapshot
from tests.benchmarks.crowd import NO_PACING
from tests.bot.rig import PATIENCE, turn_on
from tests.bot.test_tournament_process import HURRIED
from tests.standin import BotProcess, StandIn

RING_GAMES = ("hi", "hi-lo", "big-o", "6-card")
TOURNAMENT = {"name": "Night", "seats": 3, "field": 6, "buy_in": "10", "limit": "no-limit"}
_VERBS = {"fold": {"fold"}, "check": {"check"}, "call": {"call"}}
_PRESS_AGAIN = 1
"""Seconds after which somebody whose press has had no effect makes it again."""


class Evening:
    """People who go by their screens, and note all that those have shown."""

    def __init__(self, discord, seed):
        self.discord, self.luck, self.guild = discord, random.Random(seed), discord.add_guild()
        self.host = self.guild.add_member("Host", manage_guild=True)
        self.rooms = [self.guild.add_channel() for _ in RING_GAMES]
        self.hall = self.guild.add_channel()
        self.entrants = [self.guild.add_member(f"Entrant {n}") for n in range(TOURNAMENT["field"])]
        self.reached = {}
        """By hand: the latest turn that its buttons have carried."""
        self.pressed = {}
        """By (hand, turn): the one move that was ever asked for there."""
        self.shown, self.paid, self.seals = set(), set(), {}
        self.seated = {room: [] for room in self.rooms}
        self._pressed_at = {}

    async def open_rings(self):
        for room, game in zip(self.rooms, RING_GAMES, strict=True):
            await self.host.slash(room, "poker open", game=game).reply(PATIENCE)
            for seat in range(3):
                player = self.guild.add_member(f"{game} {seat}")
                self.seated[room].append(player)
                await player.slash(room, "poker join", chips="max").reply(PATIENCE)

    def look(self):
        """Note what is shown, and return the messages on which somebody is to act."""
        waiting = []
        for room in (*self.rooms, self.hall, *self.hall.threads):
            for message in room.messages()[-8:]:
                if found := re.search(r"Hand #(\d+)", message.text):
                    self.shown.add(int(found[1]))
                    if "Next hand" in message.content:
                        self.paid.add(int(found[1]))
                if turn_on(message):
                    hand, turn = turn_on(message)
                    assert turn >= self.reached.get(hand, 0), f"hand {hand} went backwards"
                    self.reached[hand] = turn
                    waiting.append((message, hand, turn))
        for member in self.guild.members.values():
            for dm in member.dms[-2:]:
                if found := re.search(r"Hand #(\d+).*Deck seal ([0-9a-f ]+)", dm.text, re.DOTALL):
                    hand, seal = int(found[1]), found[2].replace(" ", "")
                    assert self.seals.setdefault(hand, seal) == seal, "a deck changed"
        return waiting

    async def play(self, seconds):
        loop = asyncio.get_running_loop()
        ends = loop.time() + seconds
        while (now := loop.time()) < ends:
            for message, *turn in self.look():
                if now > self._pressed_at.get(turn := tuple(turn), 0):
                    self._pressed_at[turn] = now + _PRESS_AGAIN
                    choice = self.pressed.setdefault(turn, self._choose(message))
                    self.guild.members[message.mentions[0]].press(message, choice)
            await asyncio.sleep(min(ends - now, self.luck.random() / 20))

    def _choose(self, message):
        moves = [message.button(label)["custom_id"] for label in message.buttons]
        moves = [move for move in moves if move.startswith("act:")]
        if message.channel in self.rooms:
            return self.luck.choice(moves) if self.luck.random() < 0.15 else moves[0]
        # Big bets and no folds, so that tournaments end.
        bold = [move for move in moves if MOVES[int(move.split(":")[-2])] != "fold"]
        return bold[-1] if self.luck.random() < 0.7 else bold[0]

    def keep_going(self):
        """Each is refused unless it is needed. Nobody waits for the answers."""
        self.host.slash(self.hall, "tournament create", **TOURNAMENT)
        self._register()
        for room, players in self.seated.items():
            if any("out of chips" in table.text for table in room.messages()[-8:]):
                for player in players:
                    player.slash(room, "poker topup")

    def last_orders(self):
        """Close the ring games, and fill a tournament that still waits for its field."""
        for room in self.rooms:
            self.host.slash(room, "host close")
        self._register()

    def _register(self):
        for entrant in self.entrants:
            entrant.slash(self.hall, "tournament register")

    def newest(self):
        return [room.messages()[-1:] for room in (*self.rooms, self.hall, *self.hall.threads)]

    def check(self, db):
        """Return how many actions were shown as taken."""
        stored = [json.loads(record) for (record,) in db.execute("SELECT record FROM hands")]
        stored += [
            json.loads(state)["deal"] for (state,) in db.execute("SELECT state FROM game_tables")
        ]
        deals = {deal["number"]: deal for deal in stored if deal}
        assert all(deals[hand]["commitment"] == seal for hand, seal in self.seals.items())
        for hand in self.shown:
            deal = deals[hand]
            assert not deal["voided"]
            assert len(deal["hand"]["log"]) >= self.reached.get(hand, 0), f"hand {hand} lost a move"
            assert deal["hand"]["result"] is not None or hand not in self.paid
        taken = 0
        for (hand, turn), button in self.pressed.items():
            if turn < self.reached[hand] or hand in self.paid:
                *_, move, total = button.split(":")
                _, _, verb, chips, _ = deals[hand]["hand"]["log"][turn]
                asked = _VERBS.get(MOVES[int(move)], {"bet", "raise"})
                assert verb in asked and int(total) in (0, chips), (hand, turn, button, verb)
                taken += 1
        return taken


def reading(database):
    return closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True))


def count(database, rows):
    with reading(database) as db:
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


async def endure(folder, kills, seed=0):
    """Raise `AssertionError` at a broken promise, or else count what happened."""
    database, figures = folder / "omaha.db", Counter(kills=kills)
    async with StandIn(records=False) as discord:
        evening = Evening(discord, seed)
        async with BotProcess(discord, database, program=HURRIED, env=NO_PACING) as bot:
            await evening.open_rings()
            async with asyncio.timeout(PATIENCE):
                while not any(m.channel in evening.hall.threads for m, _, _ in evening.look()):
                    evening.keep_going()
                    await evening.play(0.5)
            for kill in range(kills):
                # One in ten falls within the start itself.
                if kill % 10 != 9:
                    await bot.wait_ready()
                    evening.keep_going()
                await evening.play(1.5 * evening.luck.random())
                await bot.kill()
                evening.look()
                with reading(database) as db:
                    evening.check(db)
                await bot.spawn()

            await bot.wait_ready()
            ends = discord.now() + PATIENCE
            while count(database, "games"):
                assert discord.now() < ends, f"a game has stalled: {evening.newest()}"
                evening.last_orders()
                await evening.play(0.5)
            await evening.play(0.2)
            assert await bot.terminate() == 0
        assert "Traceback" not in bot.output, bot.output[bot.output.index("Traceback") :][:3000]

    with reading(database) as db:
        figures["actions shown as taken, and still taken"] = evening.check(db)
    figures["hands shown, and finished"] = len(evening.shown)
    figures["seals sent, and kept"] = len(evening.seals)
    figures["tournaments won"] = count(database, "tournaments WHERE outcome = 'won'")
    assert count(database, "hands") >= max(evening.shown), "a hand was dealt and never finished"
    async with snapshot(database) as db:
        assert await audit(db) == []
    return figures


def main(kills=200, seed=0):
    with tempfile.TemporaryDirectory() as folder:
        for name, figure in asyncio.run(endure(Path(folder), kills, seed)).items():
            print(f"{figure:>8,} {name}")
    print("The audit is clean.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
