"""Sizing a bet, and the notes on a player's private panel."""

from bot.words.language import say, say_as
from engine.hand.legal import Legal


def range_and_pot(legal: Legal, pot: int) -> str:
    least, most = legal.least, legal.most
    if legal.bet:
        return say("Raise to {least}–{most}. The pot is {pot}.", least=least, most=most, pot=pot)
    return say("Bet {least}–{most}. The pot is {pot}.", least=least, most=most, pot=pot)


def other_amount() -> str:
    return say("Other amount…")


def form_title(legal: Legal) -> str:
    return say_as("form", "Raise to") if legal.bet else say_as("form", "Bet")


def form_label() -> str:
    return say("Total for this street")


def form_hint(legal: Legal) -> str:
    return say("{least}–{most}, or min, half, pot, max", least=legal.least, most=legal.most)


def suggestion(chips: int, name: str) -> str:
    return say("{chips} ({name})", chips=chips, name=name)


def hand_is_over() -> str:
    return say("That hand is over. **My cards** shows the one in play.")


def nothing_to_call() -> str:
    return say("There is nothing to call yet.")


def dms(wanted: bool) -> str:
    if wanted:
        return say("Your cards will also come by DM.")
    return say("No more DMs from this server's tables. **My cards** and `/cards` show your hand.")
