"""An empty or idle table makes way for a new one in its channel."""

from contextlib import suppress

from bot.dealer.running import TableRef
from bot.house.caller import Caller
from bot.house.house import House
from data.people import members
from engine.errors import Refusal, Stale
from engine.table.commands import Close, Void
from engine.table.state import Person
from engine.table.views import TableView

GRACE = 120
"""Seconds in which a new table may fill before another can take its place."""

IDLE = 900
"""Seconds for which one person may keep a channel without playing."""


class TableIsNew(Refusal):
    gives_way_at: float


class _InUse(Stale):
    """It stops the closing, and reaches nobody."""


async def make_way(house: House, caller: Caller, old: TableRef) -> int:
    """Close the table if it gives way. Returns the user who lost a seat by that, or 0."""
    view = house.games.view(old)
    people = _people(view)
    if not _gives_way(view, caller.now):
        return 0
    left = GRACE - _age(old.game, caller.request)
    if not people and left > 0 and await _opener_could_sit(house, caller, view):
        raise TableIsNew(caller.now + left)

    # These run under the table's lock, and before the change shows.
    async def still_idle(_: object) -> None:
        if not _gives_way(house.games.view(old), caller.now):
            raise _InUse

    async def nobody_came(_: object) -> None:
        if _people(house.games.view(old)) != people:
            raise _InUse

    with suppress(Stale):  # Opening will find the channel free, or say that it is not.
        if people and view.hand and not view.hand.over:
            await house.dealer.submit(old, Void(), also=still_idle)
            await house.dealer.submit(old, Close(), also=nobody_came)
        else:
            await house.dealer.submit(old, Close(), also=still_idle)
        return people[0].user if people else 0
    return 0


def _people(view: TableView) -> list[Person]:
    return [seat.person for seat in view.seats if not seat.person.computer]


def _gives_way(view: TableView, now: float) -> bool:
    """A ring or practice table does if it is empty or idle, unless a host has paused it."""
    people = _people(view)
    if view.buy_in is None or view.paused or view.waiting or len(people) > 1:
        return False
    since = _idle_since(view)
    return not people or (since is not None and now - since >= IDLE)


def _idle_since(view: TableView) -> float | None:
    """Since when no hand is dealt, or a practice hand has waited for its person."""
    hand = view.hand
    actor = hand.players[hand.actor].person if hand and hand.actor is not None else None
    if view.practice and actor and not actor.computer and view.deadline is not None:
        return view.deadline - view.options.clock
    return view.idle_since


def _age(game: int, request: int) -> float:
    """A table's id is that of the request that opened it. The top bits count milliseconds."""
    return ((request >> 22) - (game >> 22)) / 1_000


async def _opener_could_sit(house: House, caller: Caller, view: TableView) -> bool:
    """If not, they could hold the channel by opening such a table again and again."""
    assert view.buy_in is not None
    opener = await members.find(house.store.read, caller.guild, view.opener)
    wallet = opener.wallet if opener else (await house.settings(caller.guild)).starting_chips
    return view.practice or wallet >= view.buy_in[0]
