"""The state of one hand. Players are indexed from the button's left, so the button is last."""

from enum import IntEnum, StrEnum

from engine.cards.deck import Cards
from engine.rules import Rules, Value


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3


BOARD_CARDS = {Street.PREFLOP: 0, Street.FLOP: 3, Street.TURN: 4, Street.RIVER: 5}


class Verb(StrEnum):
    ANTE = "ante"
    DEAD_ANTE = "dead ante"
    SMALL_BLIND = "small blind"
    BIG_BLIND = "big blind"
    STRADDLE = "straddle"
    POST = "post"
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    RETURN = "return"
    """The unmatched part of a bet going back to its owner."""


class Action(Value, frozen=True, array_like=True, gc=False):
    street: Street
    player: int
    verb: Verb
    chips: int = 0
    """The street's total for a bet or raise; otherwise the chips that moved."""
    all_in: bool = False


class Post(Value, frozen=True, gc=False):
    """A forced bet at its full size, which a short stack may not cover."""

    player: int
    verb: Verb
    chips: int


class Player(Value, frozen=True, gc=False):
    hole: Cards
    stack: int
    bet: int = 0
    """In front of the player on this street."""
    paid: int = 0
    """Put in during the whole hand, `bet` included and dead antes not."""
    acted_at: int | None = None
    """The bet to match just after the player last acted on this street."""
    folded: bool = False


class Half(StrEnum):
    HIGH = "high"
    LOW = "low"
    BOTH = "both"
    """The same players won high and low, so the pot was divided once."""


class Award(Value, frozen=True):
    player: int
    chips: int
    board: int = 0
    half: Half | None = None
    """None when nobody else had a claim."""


class Pot(Value, frozen=True, gc=False):
    chips: int
    players: tuple[int, ...]
    awards: tuple[Award, ...] = ()


class Hand(Value, frozen=True, gc=False):
    rules: Rules
    starting_stacks: tuple[int, ...]
    posts: tuple[Post, ...]
    deck: Cards
    dealt: int
    """How many cards have left the deck."""
    players: tuple[Player, ...]
    boards: tuple[Cards, ...]
    log: tuple[Action, ...]
    pot: int
    """Every chip put in, bets on this street included."""
    dead: int
    """Dead antes, which go whole into the main pot."""
    dead_blind: int = 0
    """The small blind, if its seat was empty. It counts toward the pot limit before the flop."""
    street: Street = Street.PREFLOP
    actor: int | None = None
    """None when the betting round is over and the dealer moves next."""
    bet: int = 0
    """The street's total to match."""
    raise_size: int = 0
    """Pot-limit and no-limit: the largest full bet or raise of this street."""
    full_bet: int = 0
    """Fixed-limit: the last full bet, from which the half-bet rule measures."""
    bets: int = 0
    """Fixed-limit: full bets on this street, toward the cap."""
    result: tuple[Pot, ...] | None = None
    """The pots as they were paid. Stacks include the winnings once this is set."""

    @property
    def live(self) -> list[int]:
        return [i for i, player in enumerate(self.players) if not player.folded]

    @property
    def face_up(self) -> bool:
        """Whether the live hands are turned over: at showdown, or when an all-in ends betting."""
        if self.actor is not None:
            return False
        live = [player for player in self.players if not player.folded]
        return len(live) > 1 and (
            self.street is Street.RIVER or sum(player.stack > 0 for player in live) <= 1
        )

    def net(self, player: int) -> int:
        return self.players[player].stack - self.starting_stacks[player]
