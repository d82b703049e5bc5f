"""Mentions, numbers and cards, and the one place where people's words are made safe."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import ROUND_DOWN, Context
from functools import lru_cache

from babel.numbers import get_decimal_symbol

from bot.words.language import number, say, say_as, spoken
from engine.cards.deck import DECK, Cards, show
from engine.table.state import Person

NAME_WIDTH = 40
"""Of a tournament."""

_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in "\\*_~`|<>[]()#:/-"} | {"@": "@\u200b"})
_JOINERS = "\u200c\u200d"
_MOST_MARKS = 3
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0\U0001d159"), " ")
"""Letters and signs that are drawn as nothing."""
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_CARDS = {card: f"{show((card,))}\N{VARIATION SELECTOR-15}" for card in DECK}
"""With suits marked as text: drawn as emoji, the black ones vanish in a dark theme."""


def plain(text: str, width: int = 400) -> str:
    """One line of at most `width` columns, without marks that reorder or bury its neighbours."""
    if text.isascii() and text.isprintable():
        line = " ".join(text.split())
        return line if len(line) <= width else line[:width][:-1].rstrip() + "…"
    kept: list[str] = []
    columns = marks = 0
    for char in " ".join(text.translate(_BLANKS).split()):
        kind = unicodedata.category(char)
        if kind in ("Mn", "Me") or char in _JOINERS:
            marks += 1
            if marks > _MOST_MARKS:
                continue
        elif kind in ("Cc", "Cf", "Cs"):
            continue
        else:
            marks = 0
            columns += 2 if unicodedata.east_asian_width(char) in "WF" else 1
        if columns > width or len(kept) >= 2 * width:
            return "".join(kept[:-1]).rstrip() + "…"
        kept.append(char)
    return "".join(kept).strip()


@lru_cache(maxsize=8_192)
def safe(text: str, width: int = 400) -> str:
    """People's words as Markdown that shows just those words."""
    text = plain(text, width)
    escaped = text.translate(_ESCAPES)
    if not text.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        # Isolated, and after a left-to-right mark, so that the rest of the line keeps its order.
        return f"\u200e\u2068{escaped}\u2069"
    return escaped


def bold(title: str) -> str:
    """A tournament's name."""
    return f"**{safe(title, NAME_WIDTH)}**"


def name(person: Person, width: int = 20) -> str:
    return _marked(person, plain(_called(person), width))


def names(people: Iterable[Person], width: int = 20) -> dict[int, str]:
    """By member, for people who are listed together: no two read the same."""
    people = tuple(people)
    apart = plain_names(people, width)
    return {person.member: _marked(person, apart[person.member]) for person in people}


def plain_names(people: Iterable[Person], width: int = 32) -> dict[int, str]:
    """Like `names`, but not as Markdown. Namesakes get their usernames, or else a number."""
    everybody = {person.member: person for person in people}
    called = {member: _called(person) for member, person in everybody.items()}
    for member in _namesakes(called):
        person = everybody[member]
        if person.user and _look(person.username) != _look(called[member]):
            both = f"{called[member]} ({person.username})"
            called[member] = both if plain(both, width) == both else person.username
    called = {member: plain(name, width) for member, name in called.items()}
    for count, member in enumerate(_namesakes(called), 1):
        called[member] = plain(called[member], width - 1) + str(count).translate(_RAISED)
    return called


def _namesakes(called: dict[int, str]) -> list[int]:
    looks = [_look(name) for name in called.values()]
    if len(set(looks)) == len(looks):
        return []
    times = Counter(looks)
    return sorted(member for member, look in zip(called, looks, strict=True) if times[look] > 1)


def _look(name: str) -> str:
    """What can be seen of a name, without its case and its marks."""
    if name.isascii():
        return name.lower().replace(" ", "")
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Me", "Cf", "Zs"))


def _called(person: Person) -> str:
    if not person.user and not person.computer:
        return deleted_player()
    for name in person.name, person.username:
        if _look(line := plain(name)):
            return line
    return unnamed_player()


def _marked(person: Person, name: str) -> str:
    return f"🤖 {safe(name)}" if person.computer else safe(name)


def unnamed_player() -> str:
    """For a name with nothing in it that can be shown."""
    return say_as("no name", "Player")


def deleted_player() -> str:
    return say("Deleted player")


def mention(person: Person) -> str:
    return f"<@{person.user}>" if person.user else f"**{name(person)}**"


def user(user_id: int) -> str:
    return f"<@{user_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def when(time: float, style: str = "R") -> str:
    """A time that each reader's Discord shows in their own zone; by default a live countdown."""
    return f"<t:{round(time)}:{style}>"


def signed(chips: int) -> str:
    return ("+" if chips > 0 else "−") + number(abs(chips)) if chips else "0"


def brief(chips: int, exact_below: int, digits: int = 4) -> str:
    """`12,345`, or `12.34k` from the given size on."""
    if 0 <= chips < exact_below:
        return number(chips)
    sign, size = "−" * (chips < 0), abs(chips)
    for power in (15, 12, 9, 6, 3):
        if size >= max(10**power, exact_below):
            # Rounding down never shows more than there is, nor 1000k.
            units = Context(prec=digits, rounding=ROUND_DOWN).divide(size, 10**power)
            return sign + _with_unit(decimal(f"{float(units):g}"), power)
    return sign + number(size)


def _with_unit(digits: str, power: int) -> str:
    match power:
        case 3:
            # Translators: Abbreviated chips, where room is short. Keep k and M if players know
            # them; "mil" could not be typed back, as it is a million in English.
            return say_as("thousands", "{number}k", number=digits)
        case 6:
            return say_as("millions", "{number}M", number=digits)
        case 9:
            return say_as("billions", "{number}B", number=digits)
        case 12:
            return say_as("trillions", "{number}T", number=digits)
    return say_as("quadrillions", "{number}Q", number=digits)


def plainly_signed(chips: int) -> str:
    """With a keyboard's minus, for files and screen readers."""
    return f"+{number(chips)}" if chips > 0 else number(chips)


def decimal(digits: str) -> str:
    """Digits as Python writes them, with the language's own decimal mark."""
    return digits.replace(".", get_decimal_symbol(spoken().locale)) if "." in digits else digits


def ordinal(place: int) -> str:
    """Like "2nd", by the language's own classes of ordinal numbers."""
    match spoken().locale.ordinal_form(place):
        case "one":
            # Translators: By the language's classes of ordinals in Unicode's CLDR. Most use only
            # "other"; French has "one" for 1er. Fill the unused ones like "other".
            return say_as("ordinal: one", "{place}st", place=place)
        case "two":
            return say_as("ordinal: two", "{place}nd", place=place)
        case "few":
            return say_as("ordinal: few", "{place}rd", place=place)
        case "many":
            return say_as("ordinal: many", "{place}th", place=place)
    return say_as("ordinal: other", "{place}th", place=place)


def percent(fraction: float, places: int = 0) -> str:
    """Only what is certain reads as 0% or 100%."""
    step, fraction = 10 ** -(places + 2), round(fraction, 12)  # Sums of shares are inexact.
    shown = min(max(fraction, step), 1 - step) if 0 < fraction < 1 else fraction
    bound = "<" if fraction < shown else ">" if fraction > shown else ""
    return bound + say("{number}%", number=decimal(f"{shown * 100:.{places}f}"))


def link(guild: int, channel: int, message: int) -> str:
    return f"https://discord.com/channels/{guild}/{channel}/{message}"


def size(words: str) -> int:
    """The length by the strictest count that Discord uses, in which most emoji are two."""
    return len(words.encode("utf-16-le", "surrogatepass")) // 2


def cards(some: Cards) -> str:
    return " ".join([_CARDS[card] for card in some])
