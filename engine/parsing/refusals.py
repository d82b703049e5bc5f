"""Why something typed cannot be read."""

from engine.errors import Refusal


class TooLong(Refusal):
    most: int


class NegativeChips(Refusal):
    pass


class NotChips(Refusal):
    big_blinds: bool
    """Whether big blinds would have been understood."""


class UnclearMultiple(Refusal):
    typed: str


class UnclearGroups(Refusal):
    typed: str


class PartOfAChip(Refusal):
    typed: str


class NoChips(Refusal):
    pass


class TooManyChips(Refusal):
    most: int


class AnteInStakes(Refusal):
    pass


class ThirdBlind(Refusal):
    pass


class NotTwoAmounts(Refusal):
    big_blinds: bool
    """Whether big blinds would have been understood, as they are in a buy-in."""


class UnclearRange(Refusal):
    first: int
    suffix: str


class LargerFirst(Refusal):
    smaller: int
    larger: int


class UnclearUnits(Refusal):
    typed: str
    """Digits and a colon."""


class NotADuration(Refusal):
    pass


class MonthsOrMinutes(Refusal):
    pass


class NoSuchVariant(Refusal):
    pass


class NotARotation(Refusal):
    most: int


class SeatsOutOfRange(Refusal):
    most: int


class ClockOutOfRange(Refusal):
    least: int
    most: int
