"""Chips, stakes and durations as people type them."""

import re
import unicodedata
from fractions import Fraction

from engine.errors import Refusal
from engine.hand.legal import IllegalAction, Legal
from engine.rules import MAX_CHIPS

_LONGEST = 60
_NUMBER = re.compile(r"(\d[\d.,' ]*?|[.,]\d+) ?(k|m|bbs?|big blinds?)?(?: ?chips?)?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*")
_DECIMAL = re.compile(r"\d*[.,]?\d+")
_MISGROUPED = re.compile(r"\d+[.,]\d{3,}")
_RANGE = re.compile(r"(.+?) ?(?:[/\\–—-]| to ) ?(.+)")
_MULTIPLES = {"k": 1_000, "m": 1_000_000}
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
_DAY = 86_400
_CALENDAR = {"year": 365 * _DAY, "month": 30 * _DAY}
_UNITS = {"week": 7 * _DAY, "day": _DAY, "hour": 3_600, "minute": 60, "second": 1}
_SPELLINGS = {
    spelling: (_CALENDAR | _UNITS)[words.split()[0]]
    for words in (
        "year years y yr yrs",
        "month months mo mos mon mth mths",
        "week weeks w wk wks",
        "day days d",
        "hour hours h hr hrs",
        "minute minutes m min mins",
        "second seconds s sec secs",
    )
    for spelling in words.split()
}
_ONE_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = (
    {word: str(count) for count, word in enumerate(_ONE_TO_TWELVE.split(), 1)}
    | {"fifteen": "15", "twenty": "20", "thirty": "30"}
    | {"half an": "0.5", "half a": "0.5", "half": "0.5", "an": "1", "a": "1"}
)
_SPAN = re.compile(
    rf"(\d+(?:[.,]\d{{1,2}})?|\.\d{{1,2}}|(?:{'|'.join(_COUNTS)})\b)[ -]?"
    rf"({'|'.join(_SPELLINGS)})(?![a-z])( and a half)?(?:\.$|[ ,]*(?:and |& ?)?)",
    re.ASCII,
)


def _plain_character(character: str) -> str:
    match unicodedata.category(character):
        case "Cf":
            return ""
        case "Sc":
            return " "  # Not dropped, which would join the digits on its two sides.
        case "Nd":
            return str(unicodedata.decimal(character))
        case "No":
            return character  # Folding would turn 10² into 102.
    return unicodedata.normalize("NFKC", character).replace("’", "'").replace("−", "-")


def _plain(text: str) -> str:
    """Lower case and single spaces, without currency signs or invisible marks."""
    if len(text) > _LONGEST:
        raise Refusal(f"That is too long: use at most {_LONGEST} characters.")
    kept = "".join(map(_plain_character, text)).lower()
    # Phones sometimes send a suggestion's label, such as "125 (pot)", in place of its value.
    return " ".join(re.sub(r"\([a-z -]+\)\s*$", "", kept).split())


def parse_chips(text: str, big_blind: int | None = None, *, zero: bool = False) -> int:
    plain = _plain(text)
    if plain.startswith("-"):
        raise Refusal("An amount of chips cannot be negative.")
    match = _NUMBER.fullmatch(plain)
    examples = "1500, 1.5k or 15bb" if big_blind else "1500 or 1.5k"
    unreadable = Refusal(f"That is not an amount of chips. Write a number, like {examples}.")
    if not match:
        raise unreadable
    digits, suffix = match[1].strip(), match[2]
    unit = _MULTIPLES.get(suffix, big_blind) if suffix else 1
    if not unit:
        raise unreadable
    if _GROUPED.fullmatch(digits):
        if suffix and _DECIMAL.fullmatch(digits):
            raise Refusal(f"{plain} can be read in two ways. Write the chips out in full.")
        chips = Fraction(re.sub(r"\D", "", digits)) * unit
    elif not suffix and _MISGROUPED.fullmatch(digits):
        raise Refusal(f"{plain} can be read in two ways. Write it with digits alone.")
    elif _DECIMAL.fullmatch(digits):
        chips = Fraction(digits.replace(",", ".")) * unit
    else:
        raise unreadable
    if chips.denominator != 1:
        raise Refusal(f"Chips are whole numbers, and {plain} is not one.")
    if not chips and not zero:
        raise Refusal("The amount must be at least 1 chip.")
    if chips > MAX_CHIPS:
        raise Refusal(f"The amount can be at most {MAX_CHIPS:,} chips.")
    return int(chips)


def parse_wager(text: str, legal: Legal, big_blind: int) -> int:
    """The street's total that a bet or raise names. Words always name a legal one."""
    try:
        plain = re.sub(r"^(bet |raise )?(to )?", "", _plain(text))
        match word := re.sub(r"[ _-]", "", plain):
            case "min" | "minimum":
                return legal.least
            case "max" | "maximum" | "allin" | "all":
                return legal.most
            case _ if word in _PARTS_OF_POT:
                return legal.fraction_of_pot(*_PARTS_OF_POT[word])
        return parse_chips(plain, big_blind)
    except Refusal as refusal:
        raise IllegalAction(str(refusal), legal) from None


def parse_range(text: str, example: str, big_blind: int | None = None) -> tuple[int, int]:
    """Two amounts, the smaller first: stakes, or a buy-in range."""
    match = _RANGE.fullmatch(_plain(text))
    if not match:
        raise Refusal(f"That needs two amounts, like {example}.")
    first, second = match.groups()
    big = parse_chips(second, big_blind)
    number = _NUMBER.fullmatch(second)
    suffix = number[2] if number and first[-1].isdigit() else None
    if suffix and suffix not in _MULTIPLES:
        first += suffix  # 20-100bb
    small = parse_chips(first, big_blind)
    if suffix in _MULTIPLES and small * _MULTIPLES[suffix] <= big:
        raise Refusal(f"That can be read in two ways. Write {small}{suffix} or both in full.")
    if small > big:
        raise Refusal(f"The smaller amount comes first: {big:,}/{small:,}.")
    return small, big


def parse_duration(text: str) -> int:
    """Seconds, from `45`, `1h30m`, `two weeks` or `1y`. `1m` is a minute, and a month 30 days."""
    plain = _plain(text).removeprefix("for ")
    if plain.isascii() and plain.isdigit():
        return int(plain)
    if not plain or _SPAN.sub("", plain):
        raise Refusal("That is not a length of time. Write it like 45s, 2m, 1h30m, 3d or 1 month.")
    seconds = Fraction()
    for count, unit, half in _SPAN.findall(plain):
        number = Fraction(_COUNTS.get(count, count).replace(",", "."))
        seconds += (number + Fraction(bool(half), 2)) * _SPELLINGS[unit]
    return round(seconds)


def show_duration(seconds: int) -> str:
    # Only whole ones, or six weeks would read as a month, a week and five days.
    whole = {name: size for name, size in _CALENDAR.items() if seconds % size == 0}
    parts = []
    for name, size in (whole or _UNITS).items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {name}{'s' if count > 1 else ''}")
    return " ".join(parts) or "0 seconds"
