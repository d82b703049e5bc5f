"""Why chips cannot go into a wallet, or out of it."""

from bot.house import wallets
from bot.words import text
from bot.words.language import say, say_n
from data.people import ledger, members
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case ledger.AlreadyDone():
            return say("That was already done.")
        case ledger.Overdrawn():
            return say("The wallet has too few chips for that. See `/balance`.")
        case ledger.TableExpired():
            return say("Wallets were reset, so this table sells no more chips. Join another.")
        case ledger.EntriesExceedStack(entries, stack):
            return say_n(
                "Somebody has {n} chip in tournament buy-ins, more than the new stack of "
                "{stack}, so stacks cannot be made equal. Finish or cancel that tournament first.",
                "Somebody has {n} chips in tournament buy-ins, more than the new stack of "
                "{stack}, so stacks cannot be made equal. Finish or cancel that tournament first.",
                entries,
                stack=stack,
            )
        case members.TooManyChips(most):
            return say_n(
                "A server can have at most {n} chip in all.",
                "A server can have at most {n} chips in all.",
                most,
            )
        case wallets.NoRefill():
            return say("This server has no daily refill. A host can grant chips.")
        case wallets.TooRichToRefill(refill, wallet, in_play):
            return say(
                "The refill is for those with less than {refill}. You have "
                "{wallet} in your wallet and {in_play} in play.",
                refill=refill,
                wallet=wallet,
                in_play=in_play,
            )
        case wallets.AlreadyRefilled(next_at):
            return say("You have had today's refill. The next is {when}.", when=text.when(next_at))
    return None
