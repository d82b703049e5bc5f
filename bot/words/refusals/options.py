"""Why an option of a command is refused."""

from bot.words import refusals
from bot.words.language import say
from engine.errors import Refusal
from engine.parsing.options import BadOption


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case BadOption(name, cause):
            return say("`{option}`: {why}", option=name, why=refusals.explain(cause))
    return None
