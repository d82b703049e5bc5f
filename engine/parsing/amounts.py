"""Amounts of chips as people type them."""

import re
from fractions import Fraction

from engine.errors import Refusal
from engine.hand.legal import IllegalAction, Legal
from engine.parsing import refusals
from engine.parsing.typed import unlabelled
from engine.rules import MAX_CHIPS

_NOTHING = ("no", "none", "off", "zero", "free", "freeroll")
MULTIPLES = {
    word: size
    for size, words in {
        1_000: "k thousand grand",
        100_000: "lakh lakhs",
        1_000_000: "m mil mill million millions",
        10_000_000: "crore crores",
        1_000_000_000: "bn billion billions",
    }.items()
    for word in words.split()
}
NUMBER = re.compile(
    r"\+? ?(\d[\d.,' _]*?|[.,]\d+)(?:[.,]-?)? ?"
    rf"({'|'.join(MULTIPLES)}|bbs?|big blinds?)?(?: ?chips?)?\.?",
    re.ASCII,
)
# In threes, or as in India: 1,00,000. Decimals follow another mark than the groups have.
GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,' _])\d{3}(?:(?P=mark)\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})"
    r"(?:(?!(?P=mark))(?(mark)[.,]|\.)(?P<decimals>\d\d?))?"
)
_DECIMAL = re.compile(r"\d*[.,]?\d+")
_MISGROUPED = re.compile(r"\d+[.,]\d{3,}")
_PARTS_OF_POT = {
    word: part
    for part, words in {
        (1, 1): "pot fullpot",
        (1, 3): "third thirdpot 1/3pot ⅓pot",
        (1, 2): "half halfpot 1/2pot ½pot",
        (2, 3): "twothirds twothirdspot 2/3pot ⅔pot",
        (3, 4): "threequarters threequarterpot 3/4pot ¾pot",
    }.items()
    for word in words.split()
}


def zero_if_none(text: str) -> str:
    """For an option that can be turned off."""
    return "0" if unlabelled(text).lower() in _NOTHING else text


def parse_chips(text: str, big_blind: int | None = None, *, zero: bool = False) -> int:
    plain = unlabelled(text).lower()
    if plain.startswith("-"):
        raise refusals.NegativeChips()
    match = NUMBER.fullmatch(plain)
    unreadable = refusals.NotChips(bool(big_blind))
    if not match:
        raise unreadable
    digits, suffix = match[1].strip(), match[2]
    unit = MULTIPLES.get(suffix, big_blind) if suffix else 1
    if not unit:
        raise unreadable
    if grouped := GROUPED.fullmatch(digits):
        if suffix and _DECIMAL.fullmatch(digits):
            raise refusals.UnclearMultiple(plain)
        whole = re.sub(r"\D", "", grouped["whole"])
        chips = Fraction(f"{whole}.{grouped['decimals'] or 0}") * unit
    elif not suffix and _MISGROUPED.fullmatch(digits):
        raise refusals.UnclearGroups(plain)
    elif _DECIMAL.fullmatch(digits):
        chips = Fraction(digits.replace(",", ".")) * unit
    else:
        raise unreadable
    if chips.denominator != 1:
        raise refusals.PartOfAChip(plain)
    if not chips and not zero:
        raise refusals.NoChips()
    if chips > MAX_CHIPS:
        raise refusals.TooManyChips(MAX_CHIPS)
    return int(chips)


def parse_wager(text: str, legal: Legal, big_blind: int) -> int:
    """The street's total that a bet or raise names. Words always name a legal one."""
    try:
        plain = re.sub(r"^(bet |raise )?(to )?", "", unlabelled(text).lower())
        match word := re.sub(r"[ _-]", "", plain):
            case "min" | "minimum":
                return legal.least
            case "max" | "maximum" | "allin" | "all":
                return legal.most
            case _ if word in _PARTS_OF_POT:
                return legal.fraction_of_pot(*_PARTS_OF_POT[word])
        return parse_chips(plain, big_blind)
    except Refusal as refusal:
        raise IllegalAction(refusal, legal) from None
