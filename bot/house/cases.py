"""A host's act as a numbered case, stored in the act's own transaction."""

from msgspec.structs import replace

from bot.house import access
from bot.house.caller import Caller, Visitor
from bot.house.house import House
from data.people import members, moderation, servers
from data.people.acts import Act, Detail
from data.people.moderation import Case
from data.people.servers import ServerSettings
from data.privacy import erasure
from data.store.sql import Transaction
from engine.rules import Value
from engine.table.state import Person


class Filed(Value, frozen=True):
    """A recorded case, with what it takes to announce it."""

    case: Case
    user: int
    """Whom it is about, or 0. The case itself has no target if they have no data here."""
    wants_dms: bool
    settings: ServerSettings
    """As the act left them."""
    former_log_channel: int


class Draft:
    """A case that has been allowed. Once `record` is committed, `filed` is the result."""

    filed: Filed

    def __init__(self, guild: int, case: Case, target: Visitor | None, log_channel: int) -> None:
        self._guild = guild
        self._case = case
        self._target = target
        self._log_channel = log_channel

    async def record(
        self, tx: Transaction, detail: Detail | None = None, deleted: Person | None = None
    ) -> None:
        """Call this inside the act's own transaction. It stores nothing of a stranger.

        `deleted` is whom to file it under if the target has no data here.
        """
        who = self._target
        member = await members.find(tx, self._guild, who.user) if who else None
        stored = case = replace(
            self._case, target=member and member.person, detail=detail or self._case.detail
        )
        if who and who.name and member is None:
            stranger = Person(0, who.user, who.name, who.username)
            stored = replace(case, reason=erasure.without(stranger, case.reason))
        stored = replace(stored, target=stored.target or deleted)
        self.filed = Filed(
            replace(case, number=await moderation.record(tx, self._guild, stored)),
            who.user if who else 0,
            bool(member and member.wants_dms),
            await servers.settings(tx, self._guild),
            self._log_channel,
        )


async def begin(
    house: House,
    caller: Caller,
    act: Act,
    *,
    target: Visitor | None = None,
    channel: int | None = None,
    detail: Detail | None = None,
    reason: str = "",
) -> Draft:
    """Refuse unless the caller is a host who may act on `target`."""
    if target:
        await access.require_may_act_on(house, caller, target)
    else:
        await access.require_host(house, caller)
    host = (await house.enrol(caller)).person
    case = Case(caller.now, act, host, None, channel, detail, reason)
    return Draft(caller.guild, case, target, (await house.settings(caller.guild)).log_channel)
