"""What somebody may buy at a ring game."""

from bot.words.language import say
from engine.ring.state import BuyInTerms


def terms(offer: BuyInTerms) -> str:
    if offer.wallet is None:
        return _allowed(offer)
    return " ".join([_allowed(offer), say("Your wallet holds {chips}.", chips=offer.wallet)])


def _allowed(offer: BuyInTerms) -> str:
    least, most = offer.least, offer.most
    if offer.top_up:
        return say("You can add {least}–{most}.", least=least, most=most)
    if not offer.left_with:
        return say("The buy-in here is {least}–{most}.", least=least, most=most)
    if least == most:
        return say(
            "You left with {stack} within the hour, so your buy-in is {chips}.",
            stack=offer.left_with,
            chips=least,
        )
    return say(
        "You left with {stack} within the hour, so your buy-in is {least}–{most}.",
        stack=offer.left_with,
        least=least,
        most=most,
    )
