"""A player's moves and cards."""

from typing import Literal, TypeAlias

from bot.dealer.running import TableRef
from bot.house.caller import Caller
from bot.house.finding import require_not_moved
from bot.house.house import House
from data.people import members
from engine.errors import Refusal
from engine.hand.legal import Legal
from engine.hand.state import Action, Verb
from engine.table.commands import Act, Move, Queue, RunTwice, Show
from engine.table.views import HandView, PrivateView

Size: TypeAlias = Literal["third", "half", "three-quarter", "min", "max", "pot", "all-in"]


class NoCardsYet(Refusal):
    chips: int
    away: bool


class NoSeatNoCards(Refusal):
    may_join: bool


def on_turn(hand: HandView, user: int) -> bool:
    return hand.actor is not None and hand.players[hand.actor].person.is_user(user)


def own_turn(
    house: House, caller: Caller, ref: TableRef, turn: tuple[int, int] | None = None
) -> tuple[HandView, Legal]:
    """What the caller may do. `turn` is the hand and turn that their control was drawn for."""
    require_not_moved(house, caller, ref)
    house.games.check_turn(ref, caller.user, turn)
    hand = house.games.view(ref).hand
    assert hand is not None and hand.legal is not None
    return hand, hand.legal


def sizes(legal: Legal) -> dict[int, Size]:
    """The totals on offer, smallest first, each under the truest name for it."""
    offered: dict[int, Size] = {
        legal.fraction_of_pot(1, 3): "third",
        legal.fraction_of_pot(1, 2): "half",
        legal.fraction_of_pot(3, 4): "three-quarter",
        legal.most: "max",
        legal.least: "min",
    }
    if legal.least <= legal.pot <= legal.most:
        offered[legal.pot] = "pot"
    if legal.most == legal.all_in:
        offered[legal.most] = "all-in"
    return dict(sorted(offered.items()))


async def act(
    house: House,
    caller: Caller,
    ref: TableRef,
    move: Move,
    amount: str = "",
    turn: tuple[int, int] | None = None,
) -> Action:
    """Returns what the move came to, such as a call for less."""
    require_not_moved(house, caller, ref)
    user = caller.user
    hand = (await house.submit(caller, ref, Act(user, move, amount, turn))).view.hand
    assert hand is not None
    # Queued moves, and the return of an uncalled bet, may have followed it.
    return next(
        action
        for action in reversed(hand.log)
        if action.verb is not Verb.RETURN and hand.players[action.player].person.user == user
    )


async def queue(
    house: House, caller: Caller, ref: TableRef, hand: int, street: int, price: int | None
) -> bool:
    """False, with nothing done, if it is the caller's turn: the move would be made at once."""
    require_not_moved(house, caller, ref)
    live = house.games.view(ref).hand
    if price is not None and live and live.number == hand and on_turn(live, caller.user):
        return False
    await house.submit(caller, ref, Queue(caller.user, hand, street, price))
    return True


async def show(house: House, caller: Caller, ref: TableRef, hand: int) -> None:
    require_not_moved(house, caller, ref)
    await house.submit(caller, ref, Show(caller.user, hand))


async def run_twice(house: House, caller: Caller, ref: TableRef, hand: int, agree: bool) -> None:
    require_not_moved(house, caller, ref)
    await house.submit(caller, ref, RunTwice(caller.user, hand, agree))


def cards(house: House, caller: Caller, ref: TableRef) -> PrivateView:
    require_not_moved(house, caller, ref)
    if view := house.games.private_view(ref, caller.user):
        return view
    table = house.games.view(ref)
    if seat := table.seat_of(caller.user):
        raise NoCardsYet(seat.chips, seat.away)
    raise NoSeatNoCards(may_join=table.buy_in is not None)


def cards_in(house: House, caller: Caller, ref: TableRef, hand: int) -> PrivateView | None:
    """The caller's cards in that hand, while it is the table's latest."""
    view = house.games.private_view(ref, caller.user) if house.games.find(ref) else None
    return view if view and view.hand == hand else None


async def wants_dms(house: House, caller: Caller) -> bool:
    member = await members.find(house.store.read, caller.guild, caller.user)
    return member is None or member.wants_dms


async def set_dms(house: House, caller: Caller, wanted: bool) -> None:
    await house.enrol(caller)
    if wanted:
        house.limits.seat_changes.count(caller.user)  # Each can cost a call that Discord refuses.
    await house.store.write(lambda tx: members.set_wants_dms(tx, caller.guild, caller.user, wanted))
