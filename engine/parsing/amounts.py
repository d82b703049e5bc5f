"""Chips, stakes and durations as people type them."""

import re
import unicodedata
from fractions import Fraction

from engine.errors import Refusal
from engine.hand.legal import IllegalAction, Legal
from engine.rules import MAX_CHIPS

_LONGEST = 60
# Phones sometimes send a suggestion's label, such as "125 (pot)", in place of its value.
_LABEL = re.compile(r" ?\([a-zA-Z -]+\)$")
_NOTHING = ("no", "none", "off", "zero", "free", "freeroll")
_MULTIPLES = {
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
_NUMBER = re.compile(
    r"\+? ?(\d[\d.,' _]*?|[.,]\d+)(?:[.,]-?)? ?"
    rf"({'|'.join(_MULTIPLES)}|bbs?|big blinds?)?(?: ?chips?)?\.?",
    re.ASCII,
)
# In threes, or as in India: 1,00,000. Decimals follow another mark than the groups have.
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,' _])\d{3}(?:(?P=mark)\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})"
    r"(?:(?!(?P=mark))(?(mark)[.,]|\.)(?P<decimals>\d\d?))?"
)
_DECIMAL = re.compile(r"\d*[.,]?\d+")
_MISGROUPED = re.compile(r"\d+[.,]\d{3,}")
_BETWEEN_AMOUNTS = re.compile(r"(?<=[^/\\|:~–—, .-]) ?(?:[/\\|:~–—-]| to |, ) ?(?=.)")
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
_YEAR, _MONTH, _WEEK, _HOUR, _MINUTE = 365 * _DAY, 30 * _DAY, 7 * _DAY, 3_600, 60
_CALENDAR = {"year": _YEAR, "month": _MONTH}
_UNITS = {"week": _WEEK, "day": _DAY, "hour": _HOUR, "minute": _MINUTE, "second": 1}
_SPELLINGS = {
    word: size
    for size, words in {
        _YEAR: "year years y yr yrs",
        _MONTH: "month months mo mos mon mons mth mths",
        2 * _WEEK: "fortnight fortnights",
        _WEEK: "week weeks w wk wks",
        _DAY: "day days d",
        _HOUR: "hour hours h hr hrs",
        _MINUTE: "minute minutes m mn min mins",
        1: "second seconds s sec secs",
    }.items()
    for word in words.split()
}
_UP_TO_TEN = "one two three four five six seven eight nine ten"
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_ONES = f"{_UP_TO_TEN} {_TEENS}".split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_COUNTS = (
    {word: count for count, word in enumerate(_ONES, 1)}
    | {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
    | {
        f"{word}{gap}{one}": 10 * tens + ones
        for tens, word in enumerate(_TENS, 2)
        for ones, one in enumerate(_ONES[:9], 1)
        for gap in " -"
    }
    | dict.fromkeys(("a", "an"), 1)
    | dict.fromkeys(("half", "half a", "half an", "a half", "½", "1/2"), Fraction(1, 2))
    | dict.fromkeys(("quarter of an", "a quarter of an", "¼", "1/4"), Fraction(1, 4))
)
_AND_A_HALF = r"( and a half| 1/2| ?½)?"
_SPAN = re.compile(
    rf"(\d+(?:[.,]\d\d?)?|\.\d\d?|(?:{'|'.join(_COUNTS)})(?![a-z])){_AND_A_HALF}[ -]?"
    rf"({'|'.join(_SPELLINGS)})(?![a-z])( and a half)?(?:\.(?!\d))?[ ,]*(?:and |[&+] ?)?",
    re.ASCII | re.IGNORECASE,
)
_SHORT_FORMS = {
    r"^for ": "",
    r"^(\d+):([0-5]\d):([0-5]\d)$": r"\1h\2m\3s",
    r"^(\d+):([0-5]\d) ?(h|hrs?|hours?)$": r"\1h\2m",
    r"^(\d+):([0-5]\d) ?(m|mins?|minutes?)$": r"\1min\2s",
    r"(\d ?(?:h|hrs?|hours?) ?[0-5]?\d)$": r"\1min",
    r"(\d ?(?:(?-i:m)|mins?|minutes?) ?[0-5]?\d)$": r"\1s",
}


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


def plain_text(text: str) -> str:
    """Single spaces, without currency signs or invisible marks."""
    if len(text) > _LONGEST:
        raise Refusal(f"That is too long: use at most {_LONGEST} characters.")
    kept = "".join(map(_plain_character, text))
    return " ".join(kept.split())


def _plain(text: str) -> str:
    return _LABEL.sub("", plain_text(text)).lower()


def zero_if_none(text: str) -> str:
    """For an option that can be turned off."""
    return "0" if _plain(text) in _NOTHING else text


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
    if grouped := _GROUPED.fullmatch(digits):
        if suffix and _DECIMAL.fullmatch(digits):
            raise Refusal(f"{plain} can be read in two ways. Write the chips out in full.")
        whole = re.sub(r"\D", "", grouped["whole"])
        chips = Fraction(f"{whole}.{grouped['decimals'] or 0}") * unit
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


def _amounts(text: str) -> list[str]:
    plain = _plain(text)
    parts = _BETWEEN_AMOUNTS.split(plain)
    # A space alone may also be inside one amount, as in 1 500 or 20 bb.
    if len(parts) == 1 and not _GROUPED.match(plain):
        return re.split(r" (?=\d)", plain)
    return parts


def parse_stakes(text: str) -> tuple[int, int]:
    if "ante" in text.lower():
        raise Refusal("Give only the two blinds, like 5/10. An ante goes in the `ante` option.")
    if len(_amounts(text)) > 2 or "straddle" in text.lower():
        raise Refusal(
            "Give only the two blinds, like 5/10. "
            "For a third blind, set `straddle`, which allows one of two big blinds."
        )
    return parse_range(text, "5/10")


def parse_range(text: str, example: str, big_blind: int | None = None) -> tuple[int, int]:
    """Two amounts, the smaller first: stakes, or a buy-in range."""
    parts = _amounts(text)
    if len(parts) != 2:
        raise Refusal(f"That needs two amounts with / or - between them, like {example}.")
    first, second = parts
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
    """Seconds, from `45`, `1h30`, `two weeks` or `1y`. A month is 30 days, and a year 365.

    Alone, `1M` is a month and `1m` a minute. Where no month can be meant, pass lower case.
    """
    plain = _LABEL.sub("", plain_text(text))
    if plain.isascii() and plain.isdigit():
        return int(plain)
    for short, full in _SHORT_FORMS.items():
        plain = re.sub(short, full, plain, flags=re.ASCII | re.IGNORECASE)
    if re.fullmatch(r"\d+:\d\d", plain):
        raise Refusal(f"{plain} can be read in two ways. Give the units, like 1h30m or 1m30s.")
    if not plain or _SPAN.sub("", plain):
        raise Refusal("That is not a length of time. Write it like 45s, 2m, 1h30m, 3d or 1 month.")
    spans = _SPAN.findall(plain)
    sizes = [0, *(_SPELLINGS[unit.lower()] for _, _, unit, _ in spans), 0]
    seconds = Fraction()
    for index, (count, half, unit, half_after) in enumerate(spans):
        before, size, after = sizes[index : index + 3]
        if unit.lower() == "m":
            size = _month_or_minute(unit, before, after)
        number = Fraction(_COUNTS.get(count.lower()) or count.replace(",", "."))
        seconds += (number + Fraction(bool(half or half_after), 2)) * size
    return round(seconds)


def _month_or_minute(letter: str, before: int, after: int) -> int:
    """Units are written from large to small, so those on either side say more than the case."""
    month = before == _YEAR or after in (_WEEK, _DAY)
    minute = 0 < before < _YEAR or after == 1
    if (month and minute) or (letter == "M" and before in (_WEEK, _DAY)):
        raise Refusal("That m can be read in two ways. Write mo for months or min for minutes.")
    return _MONTH if month or (letter == "M" and not minute) else _MINUTE


def show_duration(seconds: int) -> str:
    # Only whole months, or six weeks would read as a month, a week and five days.
    if seconds % _YEAR % _MONTH == 0:
        units = _CALENDAR
    else:
        units = _UNITS if seconds % _MONTH else {"month": _MONTH}
    parts = []
    for name, size in units.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {name}{'s' if count > 1 else ''}")
    return " ".join(parts) or "0 seconds"
