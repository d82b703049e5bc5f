"""What the dealer refuses before the rules are asked."""

from engine.errors import Refusal, Stale


class ForgetFrozen(Refusal):
    """A frozen game cannot drop a person's name."""


class NoSuchTable(Stale):
    pass


class JustClosed(Stale):
    """It closed while the command waited for the lock."""


class NoSuchTournament(Stale):
    pass


class AlreadyOpened(Stale):
    pass


class TooManyGames(Refusal):
    most: int


class ChannelTaken(Refusal):
    pass
