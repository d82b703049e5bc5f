"""Why typed chips, stakes, lengths of time or variants cannot be read."""

from bot.words import text
from bot.words.durations import duration
from bot.words.language import say, say_n
from engine.errors import Refusal
from engine.parsing import refusals as parsing
from engine.rules import GAMES


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case parsing.TooLong(most):
            return say_n(
                "That is too long: use at most {n} character.",
                "That is too long: use at most {n} characters.",
                most,
            )
        case parsing.NegativeChips():
            return say("An amount of chips cannot be negative.")
        case parsing.NotChips(True):
            return say("That is not an amount of chips. Write a number, like 1500, 1.5k or 15bb.")
        case parsing.NotChips():
            return say("That is not an amount of chips. Write a number, like 1500 or 1.5k.")
        case parsing.UnclearMultiple(typed):
            return say(
                "{typed} can be read in two ways. Write the chips out in full.",
                typed=text.safe(typed),
            )
        case parsing.UnclearGroups(typed):
            return say(
                "{typed} can be read in two ways. Write it with digits alone.",
                typed=text.safe(typed),
            )
        case parsing.PartOfAChip(typed):
            return say("Chips are whole numbers, and {typed} is not one.", typed=text.safe(typed))
        case parsing.NoChips():
            return say("The amount must be at least 1 chip.")
        case parsing.TooManyChips(most):
            return say_n(
                "The amount can be at most {n} chip.", "The amount can be at most {n} chips.", most
            )
        case parsing.AnteInStakes():
            return say("Give only the two blinds, like 5/10. An ante goes in the `ante` option.")
        case parsing.ThirdBlind():
            return say(
                "Give only the two blinds, like 5/10. "
                "For a third blind, set `straddle`, which allows one of two big blinds."
            )
        case parsing.NotTwoAmounts(True):
            return say(
                "That needs two amounts with / or - between them, like 200-2000 or 20-200bb."
            )
        case parsing.NotTwoAmounts():
            return say("That needs two amounts with / or - between them, like 5/10.")
        case parsing.UnclearRange(first, suffix):
            return say(
                "That can be read in two ways. Write {amount} or both in full.",
                amount=f"{first}{suffix}",
            )
        case parsing.LargerFirst(smaller, larger):
            return say(
                "The smaller amount comes first: {smaller}/{larger}.",
                smaller=smaller,
                larger=larger,
            )
        case parsing.UnclearUnits(typed):
            return say(
                "{typed} can be read in two ways. Give the units, like 1h30m or 1m30s.", typed=typed
            )
        case parsing.NotADuration():
            return say("That is not a length of time. Write it like 45s, 2m, 1h30m, 3d or 1 month.")
        case parsing.MonthsOrMinutes():
            return say("That m can be read in two ways. Write mo for months or min for minutes.")
        case parsing.NoSuchVariant():
            return say("Choose one of these: {variants}.", variants=", ".join(GAMES))
        case parsing.NotARotation(most):
            return say(
                "List 2 to {most} of these, with commas: {variants}.",
                most=most,
                variants=", ".join(GAMES),
            )
        case parsing.SeatsOutOfRange(most):
            return say_n(
                "The deck allows 2 to {n} seat in this game.",
                "The deck allows 2 to {n} seats in this game.",
                most,
            )
        case parsing.ClockOutOfRange(least, most):
            return say(
                "It can be from {shortest} to {longest}.",
                shortest=duration(least),
                longest=duration(most),
            )
    return None
