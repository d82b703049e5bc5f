"""Why an action in a hand is refused."""

from enum import Enum, auto

from engine.errors import Refusal


class Bar(Enum):
    """Why there can be no bet or raise."""

    TOO_FEW_CHIPS = auto()
    NOBODY_CAN_CALL = auto()
    CAPPED = auto()
    NOT_REOPENED = auto()


class CannotRaise(Refusal):
    bar: Bar


class WagerTooSmall(Refusal):
    total: int
    raising: bool


class WagerOverLimit(Refusal):
    total: int
    raising: bool


class WagerOverStack(Refusal):
    total: int
    raising: bool


class AmountNeeded(Refusal):
    pass


class NothingToFoldTo(Refusal):
    pass


class CannotCheck(Refusal):
    pass


class NobodyToAct(Refusal):
    pass


class RoundNotOver(Refusal):
    pass


class CannotRunTwice(Refusal):
    pass


class AlreadyPaid(Refusal):
    pass
