"""Why a table refuses a command."""

from engine.errors import Refusal, Stale


class NotSeated(Refusal):
    tournament: bool


class NotDealtIn(Refusal):
    chips: int
    away: bool


class NoChips(Refusal):
    pass


class NotYourTurn(Refusal):
    pass


class HandMovedOn(Stale):
    pass


class HandIsOver(Stale):
    pass


class NoHand(Refusal):
    pass


class AlreadyFolded(Refusal):
    pass


class BettingIsOver(Refusal):
    pass


class StreetHasPassed(Stale):
    pass


class PriceHasChanged(Stale):
    pass


class TooLateToShow(Stale):
    pass


class OnlyWinnerShows(Refusal):
    pass


class AlreadyShown(Stale):
    pass


class VoteIsOver(Stale):
    pass


class NotAVoter(Refusal):
    pass


class TableIsPaused(Refusal):
    pass


class AlreadyPaused(Refusal):
    pass


class NotPaused(Refusal):
    pass


class AlreadySittingOut(Refusal):
    pass


class NotSittingOut(Refusal):
    pass


class Leaving(Refusal):
    pass


class NoStraddles(Refusal):
    pass


class NothingToVoid(Refusal):
    pass


class WrongKindOfTable(Refusal):
    pass


OUT_OF_TURN = (Stale, NotYourTurn, NotDealtIn, NoHand, AlreadyFolded, BettingIsOver, NotAVoter)
"""What a press at the wrong moment comes to. None of it is true for long."""
