"""Hosts taking a player out of games without a ban."""

from bot.house import access, cases
from bot.house.caller import Caller, Visitor
from bot.house.holdings import Holding, Kind
from bot.house.house import House
from bot.house.removal import Removed, expired, mark, removable, remove
from data.people.acts import Act, KickedFrom
from engine.errors import Refusal, Stale
from engine.rules import Value

ALL_GAMES = 0
_FINAL = (Kind.STACK, Kind.RE_ENTRY)
"""What a kick takes for good."""


class InNoGame(Refusal):
    user: int


class InAFrozenGame(Refusal):
    user: int


class GamesChanged(Stale):
    """Since the host was asked."""


class GameJustChanged(Stale):
    pass


class Question(Value, frozen=True):
    """Nothing was done: the host must choose a game, or agree to a loss that is final."""

    held: list[Holding]
    expired: frozenset[int]


async def kick(house: House, caller: Caller, player: Visitor, reason: str) -> Removed | Question:
    await access.require_may_act_on(house, caller, player)
    held = removable(house.games, caller.guild, player.user)
    if not held:
        raise InNoGame(player.user)
    if len(held) == 1 and held[0].kind not in _FINAL:
        return await _kick(house, caller, player, held, reason)
    # A long list is cut short, and must still show this channel's game and what is lost for good.
    held.sort(key=lambda each: (each.channel != caller.channel, each.kind not in _FINAL))
    return Question(held, await expired(house, held))


async def confirm(
    house: House, caller: Caller, player: Visitor, game: int, asked: int, reason: str
) -> Removed:
    """Answer a `Question`. `asked` is the `mark` of what it said of `game`, or of all games."""
    await access.require_may_act_on(house, caller, player)
    held = removable(house.games, caller.guild, player.user)
    held = [each for each in held if game in (ALL_GAMES, each.ref.game)]
    if not held or mark(held) != asked:
        raise GamesChanged
    return await _kick(house, caller, player, held, reason)


async def _kick(
    house: House, caller: Caller, player: Visitor, held: list[Holding], reason: str
) -> Removed:
    rooms = dict.fromkeys(h.channel for h in held if h.channel and h.kind is not Kind.FROZEN)
    detail = KickedFrom(tuple(rooms)) if rooms else None
    draft = await cases.begin(house, caller, Act.KICK, target=player, detail=detail, reason=reason)
    removal = await remove(house, held, player.user, draft.record)
    if removal.left:
        return Removed(draft.filed, removal)
    if removal.frozen:
        raise InAFrozenGame(player.user)
    raise removal.failure or GameJustChanged
