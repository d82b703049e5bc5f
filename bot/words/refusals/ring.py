"""Why a ring game refuses a command."""

from bot.words import buying, refusals
from bot.words.language import say
from engine.errors import Refusal
from engine.ring import refusals as ring


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case ring.TableHasClosed():
            return say("That table has closed.")
        case ring.AlreadyClosing():
            return say("This table already closes after the current hand.")
        case ring.ClosingToNewPlayers():
            return say("This table closes after the current hand. Open a new one then.")
        case ring.AlreadySeated():
            return say("You are already seated. `/poker topup` adds chips.")
        case ring.AlreadyLeaving():
            return say("You are already leaving. Your seat is freed when this hand ends.")
        case ring.SeatFromBeforeDeletion():
            return say("You have a seat here from before you deleted your data. It must go first.")
        case ring.AlreadyWaiting(place):
            return say("You are already number {place} on the waiting list.", place=place)
        case ring.WaitingListFull():
            return say("The table and its waiting list are full. Open another in a thread.")
        case ring.StackAtMost(most):
            return say("You already have the most that can be bought here, {chips}.", chips=most)
        case ring.WalletTooSmall(terms):
            return say(
                "You have too few chips. {terms} `/daily` refills a poor wallet.",
                terms=buying.terms(terms),
            )
        case ring.TooPoorToTopUp(wallet, usual):
            return say(
                "Your wallet holds {wallet}, too little to keep your stack at {stack}. "
                "`/daily` refills a poor wallet.",
                wallet=wallet,
                stack=usual,
            )
        case ring.UnreadableBuyIn(cause, terms):
            return f"{refusals.explain(cause)} {buying.terms(terms)}"
        case ring.BuyInTooSmall(chips, terms):
            return say("{chips} is too few. {terms}", chips=chips, terms=buying.terms(terms))
        case ring.BuyInTooLarge(chips, terms):
            return say("{chips} is too many. {terms}", chips=chips, terms=buying.terms(terms))
    return None
