"""The ways in which a command can fail."""

import inspect
from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(eq_default=False)
class Refusal(Exception):
    """The caller's fault, and nothing changed.

    Each cause is a subclass with annotated fields, from which `bot.words` makes the sentence.
    """

    def __init_subclass__(cls) -> None:
        if inspect.get_annotations(cls):
            dataclass(eq=False)(cls)


class Stale(Refusal):
    """The command was made for a turn, hand or price that has passed."""


class Diagnostic(Refusal):
    """For whoever uses the command line, which speaks English: its argument is the whole line."""


class BrokenInvariant(Exception):
    """Our fault: a state that the rules cannot reach. The text never names a card."""
