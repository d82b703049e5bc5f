"""What the house's functions work with."""

from typing import Any

from bot.dealer.dealer import Dealer
from bot.dealer.running import Done, TableRef
from bot.dealer.tasks import Tasks
from bot.house import admission
from bot.house.caller import Caller
from bot.house.heavy import HeavyReads
from bot.house.limits import Limits
from data.people import members, servers
from data.people.members import Member
from data.people.servers import ServerSettings
from data.store.writer import Work
from engine.table.commands import Command


class House:
    """Commands pass it to the house's functions, and read nothing of it but `games`."""

    def __init__(self, dealer: Dealer, tasks: Tasks) -> None:
        self.dealer = dealer
        self.store = dealer.store
        self.games = dealer.games
        self.now = dealer.now
        self.tasks = tasks
        """For work that outlasts its request. It is cancelled at a shutdown."""
        self.heavy = HeavyReads(dealer.now)
        self.limits = Limits(dealer.now, dealer.games)

    async def settings(self, guild: int) -> ServerSettings:
        return await servers.settings(self.store.read, guild)

    async def enrol(self, caller: Caller) -> Member:
        """The caller as a member, with a wallet opened if they have none."""
        who = caller.person
        return await members.enrol(
            self.store, caller.guild, who.user, who.name, who.username, caller.now
        )

    async def submit(
        self, caller: Caller, ref: TableRef, command: Command, also: Work[Any] | None = None
    ) -> Done:
        assert ref.guild == caller.guild
        if admission.is_way_in(command):
            admission.require_role(caller, self.games.view(ref).role)
            also = admission.if_unbanned(caller, also)
        return await self.dealer.submit(ref, command, caller.request, also)
