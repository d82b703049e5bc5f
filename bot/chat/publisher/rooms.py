"""Finding each of a tournament's tables a place to play: its channel, or a thread in it."""

import logging

import discord

from bot.chat.messages import text
from bot.chat.messages.payload import Payload
from bot.chat.messages.tournament import NAME_WIDTH, bold
from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.outbox import FAILURES, UNKNOWN_CHANNEL, Outbox, code_of, describe, passing
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from engine.errors import Refusal
from engine.tournament.plan import Plan
from engine.tournament.state import Cancel, Place

log = logging.getLogger(__name__)

# Seconds.
_LONGEST_BACKOFF = 60
_REFUSED_RETRY = 600
"""Discord bans an address that keeps getting refusals."""


def backoff(error: Exception, failures: int) -> float:
    return min(_LONGEST_BACKOFF, 2.0 ** min(failures, 10)) if passing(error) else _REFUSED_RETRY


class Rooms:
    """It works from the game's state alone, so a restart or a failure loses nothing."""

    def __init__(self, ref: TableRef, dealer: Dealer, outbox: Outbox) -> None:
        self._ref = ref
        self._dealer = dealer
        self._outbox = outbox
        self._busy = False
        self._failures = 0
        self._complained = False
        self._used: set[int] = set()
        self._retry = Alarm(self.wake)

    def wake(self) -> None:
        if not self._busy and not self._retry.waiting and self._dealer.games.homeless(self._ref):
            self._busy = True
            self._outbox.tasks.spawn(self._work())

    def unblock(self) -> None:
        self._retry.cancel()
        self.wake()

    def stop(self) -> None:
        self._retry.cancel()

    async def _work(self) -> None:
        games = self._dealer.games
        try:
            while tables := games.homeless(self._ref):
                view = games.lobby(self._ref)
                plan, ref = view.plan, TableRef(self._ref.guild, self._ref.game, tables[0])
                fits = view.started and len(view.entrants) <= plan.seats
                try:
                    if fits and not games.at(ref.guild, plan.channel):
                        room = plan.channel
                    else:
                        room = await self._thread(plan, ref.table)
                except FAILURES as error:
                    await self._failed(plan, error)
                    return
                await self._dealer.submit(ref, Place(room))
                self._failures = 0
        except Refusal:
            # The game has ended, a ring game took the channel first, or the disk is failing.
            self._retry.set(5)
        finally:
            self._busy = False

    async def _thread(self, plan: Plan, table: int) -> int:
        client, guild = self._outbox.client, self._ref.guild
        name = f"{text.plain(plan.name, NAME_WIDTH)} · Table {table + 1}"
        server = client.get_guild(guild)
        # One that was made just before a crash, or for last week's game.
        wanted = (plan.channel, name, client.user and client.user.id)
        for thread in server.threads if server else ():
            ours = (thread.parent_id, thread.name, thread.owner_id) == wanted
            taken = thread.locked or thread.id in self._used
            if ours and not taken and not self._dealer.games.at(guild, thread.id):
                self._used.add(thread.id)
                return thread.id
        await self._outbox.turn()
        # By id, as a deleted channel is in no cache and its refusal is how we learn of it.
        made = await client.http.start_thread_without_message(
            plan.channel, name=name, auto_archive_duration=1440, type=11
        )
        self._used.add(int(made["id"]))
        return int(made["id"])

    async def _failed(self, plan: Plan, error: Exception) -> None:
        if code_of(error) == UNKNOWN_CHANNEL:
            await self._dealer.submit(self._ref, Cancel())
            return
        if not self._failures:
            log.warning("Cannot make a thread in channel %d: %s", plan.channel, describe(error))
        self._retry.set(backoff(error, self._failures))
        self._failures += 1
        if isinstance(error, discord.Forbidden) and not self._complained:
            self._complained = True
            words = (
                f"{bold(plan.name)} needs a thread for a table, which waits until I have "
                "**Create Public Threads** here. `/tournament cancel` refunds everybody."
            )
            self._outbox.tasks.spawn(self._outbox.announce(plan.channel, Payload(words)))
