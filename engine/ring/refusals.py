"""Why a ring game refuses a command."""

from engine.errors import Refusal, Stale
from engine.ring.state import BuyInTerms


class TableHasClosed(Stale):
    pass


class AlreadyClosing(Refusal):
    pass


class ClosingToNewPlayers(Refusal):
    pass


class AlreadySeated(Refusal):
    pass


class AlreadyLeaving(Refusal):
    pass


class SeatFromBeforeDeletion(Refusal):
    """They still have a seat from before they deleted their data."""


class AlreadyWaiting(Refusal):
    place: int


class WaitingListFull(Refusal):
    pass


class StackAtMost(Refusal):
    most: int


class WalletTooSmall(Refusal):
    terms: BuyInTerms


class TooPoorToTopUp(Refusal):
    wallet: int
    usual: int


class UnreadableBuyIn(Refusal):
    cause: Refusal
    terms: BuyInTerms


class BuyInTooSmall(Refusal):
    chips: int
    terms: BuyInTerms


class BuyInTooLarge(Refusal):
    chips: int
    terms: BuyInTerms
