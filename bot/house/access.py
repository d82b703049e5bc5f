"""Who may do what, and where. A server can override a command's defaults, so each is checked."""

from bot.house.caller import Caller, Visitor
from bot.house.house import House
from data.people import moderation
from data.people.servers import ServerSettings
from data.store.sql import Reader
from engine.errors import Refusal


class NotAHost(Refusal):
    host_role: int


class BannedHost(Refusal):
    pass


class TargetIsAHost(Refusal):
    user: int


class TargetIsABot(Refusal):
    pass


class Banned(Refusal):
    until: float | None


class NotAPokerChannel(Refusal):
    channels: tuple[int, ...]


class OnlyHostsOpen(Refusal):
    opener_role: int


async def is_banned(house: House, caller: Caller) -> bool:
    ban = await moderation.ban_of(house.store.read, caller.guild, caller.user, caller.now)
    return ban is not None


async def is_host(house: House, caller: Caller) -> bool:
    """A ban ends the rights of a host by role. Manage Server is Discord's to take away."""
    if caller.person.manages_server:
        return True
    role = (await house.settings(caller.guild)).host_role
    return caller.has_role(role) and not await is_banned(house, caller)


async def require_host(house: House, caller: Caller) -> None:
    if not await is_host(house, caller):
        role = (await house.settings(caller.guild)).host_role
        raise BannedHost if caller.has_role(role) else NotAHost(role)


async def require_may_act_on(house: House, caller: Caller, target: Visitor) -> None:
    """Only Manage Server acts on a host, so no host by role can act on themself either."""
    await require_host(house, caller)
    if target.bot:
        raise TargetIsABot
    if caller.person.manages_server:
        return
    role = (await house.settings(caller.guild)).host_role
    if target.user == caller.user or role in target.roles or target.manages_server:
        raise TargetIsAHost(target.user)


async def require_unbanned(db: Reader, caller: Caller) -> None:
    """Inside a command's own transaction, no ban can slip in between."""
    if ban := await moderation.ban_of(db, caller.guild, caller.user, caller.now):
        raise Banned(ban.until)


def require_poker_channel(caller: Caller, settings: ServerSettings) -> None:
    if settings.channels and {caller.channel, caller.parent}.isdisjoint(settings.channels):
        raise NotAPokerChannel(settings.channels)


async def require_may_open(house: House, caller: Caller, settings: ServerSettings) -> None:
    require_poker_channel(caller, settings)
    await require_unbanned(house.store.read, caller)
    free = not settings.hosts_open or caller.has_role(settings.opener_role)
    if not free and not await is_host(house, caller):
        raise OnlyHostsOpen(settings.opener_role)
