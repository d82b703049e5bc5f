"""Tables on the stand-in: people who play by what they see, and a bot with short timers."""

import asyncio
import logging
import threading
from contextlib import asynccontextmanager, contextmanager

import discord as discord_py
import yarl
from discord.gateway import DiscordWebSocket, KeepAliveHandler

from bot.chat.client import DealerBot
from bot.settings import Settings
from data.audit.checks import audit
from data.store.opening import open_store
from data.store.sql import snapshot
from tests.club import Decks
from tests.schema import check_request
from tests.secrecy import CARD
from tests.standin import StandIn
from tests.standin.limits import BUTTON

PATIENCE = 40

_TIMERS = {
    "tests.standin.interactions.ANSWER_SECONDS": PATIENCE,  # A busy machine is no fault.
    "engine.table.transitions.FIRST_DEAL": 0.3,
    "engine.table.play.RESULT_STAYS": 0.3,
    "engine.table.play.SHOWDOWN_STAYS": 0.3,
    "engine.table.play.EACH_FURTHER_SHARE": 0.1,
    "bot.chat.publisher.screen._SLOW": 1,
    "bot.chat.publisher.screen._GLIMPSE": 0.2,
    "bot.chat.sync._PATIENCE": 1,
    "bot.chat.publisher.opening._GAP": 0.01,
    "bot.chat.publisher.outbox._DISCARD_WAITS": (0.1, 0.1, 0.1),
}


def turn_on(message):
    """The hand and the turn that a message's buttons act in, or None."""
    ids = [button["custom_id"].split(":") for button in message.controls(BUTTON)]
    return next(((int(id[3]), int(id[4])) for id in ids if id[0] == "act"), None)


class Room:
    """A server with one table, in a channel or in a thread."""

    def __init__(self, discord, *, players=2, thread=False):
        self.discord = discord
        self.guild = discord.add_guild()
        self.parent = self.guild.add_channel()
        self.channel = self.parent.add_thread() if thread else self.parent
        self.players = [self.guild.add_member(f"Player {n}") for n in range(players)]
        self.path = f"/channels/{self.channel.id}/messages"

    async def start(self, **options):
        await self.players[0].slash(self.channel, "poker open", **options).reply(PATIENCE)
        table = await self.until(lambda: self.channel.with_button("Join"))
        await asyncio.gather(*(who.press(table, "Join").reply(PATIENCE) for who in self.players))
        await self.until(lambda: table.deleted)
        return await self.turn()

    def until(self, predicate):
        return self.discord.until(predicate, PATIENCE)

    def showing(self, words):
        return [message for message in self.channel.messages() if words in message.text]

    def showed(self, message, words):
        """Wait until it shows this, or has shown it."""
        return self.until(lambda: any(words in text for text in [*message.past, message.text]))

    def bury(self):
        """Chat below the table, so that the next hand is a new message."""
        self.players[0].say(self.channel, "nice hand")

    def turn(self, hand=""):
        """Wait for the newest message on which somebody is to act."""
        return self.until(
            lambda: next((m for m in self.showing("to act")[::-1] if hand in m.text), None)
        )

    def actor(self, message):
        return self.guild.members[message.mentions[0]]

    async def press(self, label=None):
        """Act, by default with a check or call, and wait until that is shown."""
        message = await self.turn()
        label = label or ("Check" if "Check" in message.buttons else "Call")
        before = message.button(label)["custom_id"]
        await self.actor(message).press(message, before)
        await self.until(lambda: message.deleted or before not in str(message.components))
        return message

    async def check_down(self):
        hand, _ = turn_on(await self.turn())
        while (turn := turn_on(message := await self.press())) and turn[0] == hand:
            pass
        return message

    def owns(self, request):
        """Whether a request uses the token of an interaction in this room."""
        tokens = self.discord.interactions
        return any(
            p in tokens and tokens[p].channel is self.channel for p in request.path.split("/")
        )

    def refusals(self):
        mine = [r for r in self.discord.requests if r.path.startswith(self.path) or self.owns(r)]
        return [request for request in mine if request.status in (401, 403, 429)]


def running(bot, room):
    games = bot.services.dealer._games
    return games.running(games.at(room.guild.id, room.channel.id))


def clock_stops(bot, room):
    """A game also has no timer while it commits a deal, but then it is locked."""

    def stopped():
        game = running(bot, room)
        return game.game and game.timer is None and not game.lock.locked()

    return room.until(stopped)


async def plays_on(bot, room, hand="Hand #2"):
    """That hand has one message, which is up to date, with a running clock and working buttons."""
    table = await room.turn(hand)
    game = running(bot, room)
    await room.until(
        lambda: (
            game.timer
            and not game.held
            and f"<t:{round(game.game.table.deadline)}:R>" in table.content
            and [message for message in room.channel.messages() if message.buttons] == [table]
        )
    )
    assert room.showing(hand) == [table] and len(table.attachments) == ("Board" in table.text)
    assert await room.check_down() is table


async def together(*scenarios):
    async with asyncio.TaskGroup() as group:
        for scenario in scenarios:
            group.create_task(scenario)


def check_traffic(discord):
    for request in discord.requests:
        check_request(request.method, request.path, request.body)


@contextmanager
def _clean_log():
    """At the level of `omaha run`, the log holds no error of ours, no token and no card."""
    root, handler, records = logging.getLogger(), logging.Handler(), []
    level, handler.emit = root.level, records.append
    root.setLevel(logging.INFO)
    root.addHandler(handler)
    try:
        yield
    finally:
        root.setLevel(level)
        root.removeHandler(handler)
    for record in records:
        line = handler.format(record)
        assert record.levelno < logging.ERROR or record.name == "discord.shard", line
        assert not CARD.search(line) and "stand-in.token" not in line and "token-" not in line


@asynccontextmanager
async def standin(monkeypatch, **options):
    """A stand-in to which this process's discord.py is pointed."""
    async with StandIn(**options) as discord:
        monkeypatch.setattr(discord_py.http.Route, "BASE", discord.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway_url))
        for name, value in _TIMERS.items():
            monkeypatch.setattr(name, value)
        with _clean_log():
            yield discord


@asynccontextmanager
async def dealing(discord, folder, *, wait=True, **settings):
    """The bot in this process. On the way out the audit passes."""
    settings = Settings(folder / "omaha.db", **{"global_limit": 10_000} | settings)
    async with open_store(settings.database) as store:
        async with DealerBot(store, settings) as bot:
            bot.services.dealer.shuffle = Decks()
            running = asyncio.create_task(bot.start(discord.token))
            try:
                if wait:
                    await discord.until(bot.is_ready, PATIENCE)
                yield bot
            finally:
                running.cancel()
                await asyncio.wait([running])
                # discord.py leaves the heartbeat running for a login that is cut short.
                for thread in threading.enumerate():
                    if isinstance(thread, KeepAliveHandler):
                        thread.stop()
        async with snapshot(store.path) as db:
            assert await audit(db) == []
