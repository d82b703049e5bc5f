"""The real bot under simcord: the one module that knows how to drive it.

async with club(tmp_path) as c:
    ann, bob = await c.start("Ann", "Bob", game="hi-lo")  # opened, seated and dealt
    await c.press(c.actor(), "Call")
    assert "Pot" in text_of(c.table_message())
"""

import logging
import random
import re
import uuid
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.backend.serializers import guild_create_payload

from bot.chat.client import DealerBot
from bot.chat.messages.payload import Button, Payload
from bot.dealer.dealer import Dealer
from bot.settings import Settings
from data.audit.checks import audit
from data.people import members
from data.store.opening import open_store
from data.store.sql import snapshot
from engine.cards.deck import DECK, parse_cards
from engine.table.state import Shuffle
from tests.brisk import PATIENCE, brisk, newest_first
from tests.schema import check_request
from tests.secrecy import Secrecy


def text_of(thing):
    """Every word of a message, or of the answers to an interaction."""
    if isinstance(thing, simcord.InteractionResult):
        return "\n".join(map(text_of, answers(thing)))
    parts = [thing.content]
    for embed in thing.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
        parts.append(embed.footer.text)
    # Without the invisible mark that follows each suit sign.
    return "\n".join(filter(None, parts)).replace("\ufe0e", "")


def answers(result):
    return [m.message for m in (result.response, *result.followups) if m]


def buttons(message):
    """Custom ids by label."""
    controls = (control for row in message.components for control in row.children)
    return {b.label: b.custom_id for b in controls if isinstance(b, discord.Button)}


def stacked(holes, board=""):
    """A deck that deals these hands, from the button's left, and then this board."""
    top = [card for turn in zip(*map(parse_cards, holes), strict=True) for card in turn]
    top += parse_cards(board)
    return (*top, *(card for card in DECK if card not in top))


class Decks:
    """Seeded shuffles. A deck put in `next` is dealt first."""

    def __init__(self, seed=0):
        self.seed = seed
        self.next = []
        self._dealt = {}

    def __call__(self, number):
        luck = random.Random(f"{self.seed}:{number}")
        if self.next and number not in self._dealt:
            self._dealt[number] = self.next.pop(0)
        deck = self._dealt.get(number) or tuple(luck.sample(DECK, 52))
        # The secret's first bytes draw the first big blind: the lowest seat.
        return Shuffle(number, deck, bytes(4) + luck.randbytes(28))


class Club:
    def __init__(self, env, guild, store, settings, decks, secrecy):
        self._secrecy = secrecy
        self.env, self.store, self.settings, self.decks = env, store, settings, decks
        self.guild = guild
        self.channel = self.guild.create_text_channel("poker")
        self.people = {}

    @property
    def dealer(self) -> Dealer:
        return self.env.bot.services.dealer

    def person(self, name, *, host=False, roles=(), guild=None, nick=None):
        guild = guild or self.guild
        if host:
            manage = discord.Permissions(manage_guild=True)
            roles = [*roles, guild.create_role("Manager", permissions=manage)]
        member = guild.add_member(self.env.create_user(name), roles=roles, nick=nick)
        self.people[member.id] = member
        return member

    async def slash(self, who, command, /, where=None, **options):
        result = await who.slash(where or self.channel, command, **options)
        assert result.acknowledged
        return result

    async def start(self, *names, where=None, chips=None, **options):
        """Open a table, seat new people at it and wait for the first deal."""
        players = [self.person(name) for name in names]
        await self.slash(players[0], "poker open", where, **options)
        for index, player in enumerate(players):
            buy_in = {"chips": str(chips[index])} if chips else {}
            await self.slash(player, "poker join", where, **buy_in)
        await self.tick(where)
        return players

    def ref(self, where=None):
        where = where or self.channel
        return self.dealer.games.at(where.guild.id, where.id)

    def view(self, where=None):
        return self.dealer.games.view(self.ref(where))

    def state(self, where=None):
        """The table with its deck, for checking what must not be shown."""
        ref = self.ref(where)
        return self.dealer._games.running(ref).game.tables[ref.table]

    def table_message(self, where=None):
        """The newest public message that has the table's buttons."""
        public = (m for m in newest_first(where or self.channel) if not m.flags.ephemeral)
        return next(m for m in public if "More…" in buttons(m))

    def private(self, who, where=None):
        return [m for m in (where or self.channel).history(viewer=who) if m.flags.ephemeral]

    def dms(self, who):
        return who.user.dm_channel.history()

    def picture(self, message):
        return b"".join(self.env.backend.cdn.get(file.url) for file in message.attachments)

    def actor(self, where=None):
        """Whom the table's message mentions first."""
        return self.people[int(re.search(r"<@(\d+)>", self.table_message(where).content)[1])]

    async def press(self, who, label, message=None, where=None):
        """Press the first button whose label starts so; by default on the table's message."""
        message = message or self.table_message(where)
        if isinstance(message, simcord.InteractionResult):
            message = answers(message)[-1]
        ids = [id for text, id in buttons(message).items() if text.startswith(label)]
        assert ids, f"no {label} among {list(buttons(message))}"
        result = await who.click(message, custom_id=ids[0])
        assert result.acknowledged
        return result

    async def shove(self, who, where=None):
        """All-in by its button, which is among the other sizes while it is more than the pot."""
        offered = buttons(self.table_message(where))
        menu = (
            None if "All-in" in offered else await self.press(who, ("Raise…", "Bet…"), where=where)
        )
        return await self.press(who, "All-in", menu, where)

    async def press_control(self, who, control, where=None):
        """Press a button with this id, as on some old message."""
        where = where or self.channel
        payload = Payload("A control", rows=[[Button("Press", control)]])
        await self.env.bot.services.outbox.send_now(where.id, payload, uuid.uuid4())
        return await self.press(who, "Press", where.last_message)

    async def tick(self, where=None):
        """Let time pass until the table's next deadline."""
        await self.env.advance_time(max(0, self.view(where).deadline - self.dealer.now()) + 0.01)

    async def check_down(self, where=None):
        """Check and call to the end of the hand."""
        while not (hand := self.view(where).hand).over:
            if hand.actor is None or hand.players[hand.actor].person.computer:
                await self.tick(where)
            else:
                await self.press(self.actor(where), ("Check", "Call"), where=where)

    async def restart(self):
        old = self.env.bot
        await old.services.dealer.close()
        old.services.publisher.stop()
        old.services.league.stop()
        await self.env.restart_bot(_bot(self.store, self.settings, self.decks, self._secrecy))

    async def member(self, who):
        return await members.find(self.store.read, self.guild.id, who.id)

    def take_away(self, guild, *, outage=False):
        """Tell the bot that it was removed from a server, or that the server is down."""
        data = {"id": str(guild.id)} | ({"unavailable": True} if outage else {})
        self.env.backend.emit("GUILD_DELETE", data)

    def give_back(self, guild):
        backend = self.env.backend
        backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[guild.id]))

    async def faults(self):
        async with snapshot(self.store.path) as db:
            return await audit(db)


def _bot(store, settings, decks, secrecy):
    bot = DealerBot(store, settings)
    bot.services.dealer.shuffle = decks
    secrecy.watch(bot.services.dealer)
    return bot


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


@asynccontextmanager
async def club(folder, *, seed=0, errors_expected=False, schema=True, dealt_elsewhere=False):
    """On the way out: no logged error, no leaked card, no break of the schema, a clean audit.

    `dealt_elsewhere` is for a test that posts hands which this club's dealer never saw.
    """
    settings = Settings(database=folder / "omaha.db", shard_count=1, global_limit=100_000)
    decks, errors, secrecy = Decks(seed), _Errors(), Secrecy()
    logging.getLogger().addHandler(errors)
    try:
        with brisk():
            async with open_store(settings.database) as store:
                bot = _bot(store, settings, decks, secrecy)
                async with simcord.run(bot, settle_timeout=PATIENCE) as env:
                    guild = env.create_guild("Card Club")
                    await env.settle()  # While it has no channel, so that no welcome is posted.
                    place = Club(env, guild, store, settings, decks, secrecy)
                    await env.settle()
                    yield place
                    await place.dealer.close()
                if not dealt_elsewhere:
                    secrecy.check(env)
                for request in env.http_requests if schema else ():
                    check_request(request.method, request.path, request.json)
                if not errors_expected:
                    assert not errors.records, "\n".join(errors.records)
                    assert await place.faults() == []
    finally:
        logging.getLogger().removeHandler(errors)
