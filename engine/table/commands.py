"""What can be asked of a table. Tournaments add commands of their own."""

from enum import StrEnum

from engine.rules import Value
from engine.table.state import Person, Shuffle


class Command(Value, frozen=True):
    pass


class Move(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"
    """A bet or a raise."""
    ALL_IN = "allin"
    """The most that is legal."""


class Act(Command, frozen=True):
    user: int
    move: Move
    amount: str = ""
    """As typed. Left empty, it means the only legal size."""
    turn: tuple[int, int] | None = None
    """The hand and turn that a control was drawn for."""


class ComputerMove(Command, frozen=True):
    turn: tuple[int, int]
    """The hand and turn that it thought about."""
    total: int | None
    """The street's total to go to, or None to check if that is free and otherwise fold."""


class Queue(Command, frozen=True):
    user: int
    hand: int
    street: int
    price: int | None
    """A call of that much; 0 for check/fold; None to take back what is queued."""


class Show(Command, frozen=True):
    user: int
    hand: int


class RunTwice(Command, frozen=True):
    user: int
    hand: int
    agree: bool


class SitOut(Command, frozen=True):
    user: int


class SitIn(Command, frozen=True):
    user: int
    wait_for_blind: bool = False


class Straddle(Command, frozen=True):
    user: int
    on: bool


class Rename(Command, frozen=True):
    user: int
    name: str
    username: str

    def of(self, person: Person) -> Person:
        """Anybody else comes back as they were."""
        if not person.is_user(self.user):
            return person
        return Person(person.member, self.user, self.name, self.username)


class Leave(Command, frozen=True):
    """Also a kick or a ban."""

    user: int
    banned: bool = False
    """Whoever is banned while they still play in a tournament gets no prize and no points."""


class Forget(Command, frozen=True):
    """Leave, and take one's id and name out of the game."""

    user: int


class Spend(Command, frozen=True):
    """A command that may take chips from a wallet."""

    person: Person
    wallet: int


class Join(Spend, frozen=True):
    chips: str = ""
    wait_for_blind: bool = False


class TopUp(Spend, frozen=True):
    chips: str = ""


class AutoTopUp(Spend, frozen=True):
    """It takes nothing itself: the chips are bought at each deal."""

    on: bool = True


class Close(Command, frozen=True):
    """After the hand in progress."""


class Pause(Command, frozen=True):
    on: bool


class Void(Command, frozen=True):
    pass


class ChannelGone(Command, frozen=True):
    """The table's channel or thread was deleted."""


class Unshown(Command, frozen=True):
    """For a long time nobody could see the table, so it moves or closes."""

    hopeless: bool = False
    """Moving it has not helped."""


class Restored(Command, frozen=True):
    """The game came back with a copy of the database, so its decks may have been seen."""


class Tick(Command, frozen=True):
    """A timer fired. The dealer submits it only while `due` is still the game's next deadline."""

    due: float
    shuffle: Shuffle
    wallets: tuple[tuple[int, int], ...] = ()
    """Each member who may be topped up at this deal, and what their wallet holds."""


class Resume(Command, frozen=True):
    """Play could not go on since `since`, through no player's fault: give the time back."""

    since: float
    everywhere: bool = True
    """False when only the addressed table was held up."""
