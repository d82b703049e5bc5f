"""Why an action in a hand is refused."""

from bot.words import refusals
from bot.words.language import number, say
from engine.errors import Refusal
from engine.hand import refusals as hand
from engine.hand.legal import IllegalAction, Legal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case IllegalAction(cause, legal):
            return f"{refusals.explain(cause)} {_choices(legal)}"
        case hand.CannotRaise(hand.Bar.TOO_FEW_CHIPS):
            return say("You have too few chips to raise.")
        case hand.CannotRaise(hand.Bar.NOBODY_CAN_CALL):
            return say("Nobody has the chips to call a raise.")
        case hand.CannotRaise(hand.Bar.CAPPED):
            # Only a replay has another cap, and it has its own words.
            return say("Betting is capped at four bets a street.")
        case hand.CannotRaise(hand.Bar.NOT_REOPENED):
            return say("A short all-in does not reopen the betting.")
        case hand.WagerTooSmall(total, raising=True):
            return say("A raise to {total} is too small.", total=total)
        case hand.WagerTooSmall(total):
            return say("A bet of {total} is too small.", total=total)
        case hand.WagerOverLimit(total, raising=True):
            return say("A raise to {total} is over the limit.", total=total)
        case hand.WagerOverLimit(total):
            return say("A bet of {total} is over the limit.", total=total)
        case hand.WagerOverStack(total, raising=True):
            return say("A raise to {total} is more than you have.", total=total)
        case hand.WagerOverStack(total):
            return say("A bet of {total} is more than you have.", total=total)
        case hand.AmountNeeded():
            return say("Say how much: a number, `min`, `half`, `pot` or `max`.")
        case hand.NothingToFoldTo():
            return say("There is no bet to fold to: checking is free.")
        case hand.CannotCheck():
            return say("There is a bet to you, so you cannot check.")
        case hand.NobodyToAct():
            return say("Nobody is to act: the betting round is over.")
        case hand.RoundNotOver():
            return say("The betting round is not over.")
        case hand.CannotRunTwice():
            return say(
                "Only a single board can be run twice, when betting is over before the river "
                "and the deck has the cards."
            )
        case hand.AlreadyPaid():
            return say("The hand is over: its pots are paid.")
    return None


def _choices(legal: Legal) -> str:
    if not legal.least:
        if legal.call:
            return say("You can fold or call {price}.", price=legal.call)
        return say("You can check.")
    total = "–".join(map(number, sorted({legal.least, legal.most})))
    if legal.call:
        return say("You can fold, call {price} or raise to {total}.", price=legal.call, total=total)
    if legal.bet:
        return say("You can check or raise to {total}.", total=total)
    return say("You can check or bet {total}.", total=total)
