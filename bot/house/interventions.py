"""Hosts' acts on a table: pause, resume, void and close."""

from typing import TypeAlias

from bot.house import cases
from bot.house.caller import Caller
from bot.house.cases import Filed
from bot.house.house import House
from data.people import ledger
from data.people.acts import Act, DuringHand
from engine.errors import Refusal
from engine.rules import Value
from engine.table.commands import Close, Pause, Void
from engine.table.views import TableView

Intervention: TypeAlias = Pause | Void | Close


class NoTableIn(Refusal):
    channel: int


class Intervened(Value, frozen=True):
    filed: Filed
    view: TableView | None
    """None if the whole game has ended."""
    practice: bool
    reset: bool
    """The game has ended, and its chips did not carry over, as wallets were reset."""
    channels: list[int]
    """Of the tables that it touched."""


async def intervene(
    house: House, caller: Caller, channel: int, command: Intervention, reason: str
) -> Intervened:
    draft = await cases.begin(house, caller, _act(command), channel=channel, reason=reason)
    ref = house.games.at(caller.guild, channel)
    if ref is None:
        raise NoTableIn(channel)
    before = None if house.games.status(ref).frozen else house.games.view(ref)
    hand = before.hand if before else None
    detail = DuringHand(hand.number) if hand and not hand.over else None
    done = await house.submit(caller, ref, command, lambda tx: draft.record(tx, detail))
    reset = done.over and await ledger.was_reset(house.store.read, caller.guild, ref.game)
    # A tournament's tables all stop and go on together.
    tables = house.games.tables(caller.guild).items() if isinstance(command, Pause) else ()
    return Intervened(
        draft.filed,
        None if done.over else done.view,
        bool(before and before.practice),
        reset,
        [channel, *(room for each, room in tables if each.game == ref.game)],
    )


def _act(command: Intervention) -> Act:
    match command:
        case Pause(on):
            return Act.PAUSE if on else Act.RESUME
        case Void():
            return Act.VOID
        case Close():
            return Act.CLOSE
