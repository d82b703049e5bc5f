"""How much of a phone's screen words and buttons take, in pixels, by estimate."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

WIDTH = 300
"""Beside the avatar, on a screen 390 wide."""
SMALL = "-# "
DOT = " · "
LINE, SMALL_LINE = 22, 19.25

_SMALL_SCALE = SMALL_LINE / LINE
_SMALL_WIDTH = WIDTH / _SMALL_SCALE
_BOLD_SCALE = 1.08
_BUTTON_PADDING, _BUTTON_GAP = 24, 8
_TAG = re.compile(r"<(t:\d+:\w|@&?\d+)>")
_MARKUP = re.compile(r"\\(.)|[*~]")
_ANY_TAG = "in 59 seconds"
_BY_WIDTH = {
    0: "\N{VARIATION SELECTOR-15}",
    4.3: " \u00a0\u202f'!,.:;Jijl·",
    5.7: "()-I[]f/t",
    7: '"?r',
    8.3: "zcs–FLkvxy",
    9.2: "ESTYae+0123456789XZ−",
    10: "KPRVbdghnopqu",
    10.5: "#ABC",
    12.6: "&DGHUNOQw…",
    15: "%@MWm",
    16: "♠♥♦♣Ⓓ",
}


class _Widths(dict[str, float]):
    """Of characters at 16 px. One that is not listed counts as a wide one of its kind."""

    def __missing__(self, char: str) -> float:
        if (bare := unicodedata.normalize("NFD", char)[0]) in self:
            return self[bare]  # An accent adds no width.
        kind = unicodedata.category(char)
        if kind in ("Mn", "Me", "Cf"):
            return 0
        if kind == "So" or unicodedata.east_asian_width(char) in "WF":
            return 22 if kind == "So" else 17
        return 11 if kind == "Ll" else 13


_WIDTHS = _Widths({char: width for width, chars in _BY_WIDTH.items() for char in chars})
_SPACE, _DOT_WIDTH = _WIDTHS[" "], sum(_WIDTHS[char] for char in DOT)


def width(markdown: str) -> float:
    if DOT not in markdown:
        return _part_width(markdown)
    parts = markdown.split(DOT)  # They have mostly been measured before, and the whole has not.
    return sum(map(_part_width, parts)) + _DOT_WIDTH * (len(parts) - 1)


@lru_cache(maxsize=8_192)
def _part_width(markdown: str) -> float:
    if "<" in markdown:
        markdown = _TAG.sub(_ANY_TAG, markdown)
    total, bold = 0.0, False
    for run in markdown.split("**"):
        shown = "".join(filter(None, _MARKUP.split(run))) if "\\" in run or "*" in run else run
        total += sum(map(_WIDTHS.__getitem__, shown)) * (_BOLD_SCALE if bold else 1)
        bold = not bold
    return total


def room(small: bool) -> float:
    """The width of a line, counted in text of the usual size."""
    return _SMALL_WIDTH if small else WIDTH


def wraps(line: str) -> int:
    """How many lines of the screen it takes."""
    return round(_line_height(line) / (SMALL_LINE if line.startswith(SMALL) else LINE))


@lru_cache(maxsize=4_096)
def _line_height(line: str) -> float:
    words = line.removeprefix(SMALL)
    most, each = (_SMALL_WIDTH, SMALL_LINE) if words != line else (WIDTH, LINE)
    if width(words) <= most:
        return each
    lines, taken, bold = 1.0, 0.0, False
    for word in words.split(" "):
        size = _part_width("**" + word if bold else word)
        if "**" in word:
            bold ^= word.count("**") % 2 == 1
        if taken and taken + size > most:
            lines, taken = lines + 1, 0
        lines += size // most
        taken += size % most + _SPACE
    return lines * each


def height(lines: Iterable[str]) -> float:
    return sum(map(_line_height, lines))


def first_within(lines: int, choices: Iterable[str]) -> str:
    """The first choice that takes no more than that many lines, or else the last."""
    for choice in choices:
        # Most are ruled in or out by their width, without finding where they would break.
        share = width(choice.removeprefix(SMALL)) / room(choice.startswith(SMALL))
        if share <= 1 or (share <= lines and wraps(choice) <= lines):
            break
    return choice


def flow(items: Sequence[str], *, small: bool) -> list[str]:
    """As many to a line as fit, so that none is broken in two."""
    lines: list[str] = []
    most, dot, taken = room(small), _DOT_WIDTH, 0.0
    for item in items:
        size = width(item)
        if lines and taken + dot + size <= most:
            lines[-1] += DOT + item
            taken += dot + size
        else:
            lines.append(SMALL * small + item)
            taken = size
    return lines


def row_fits(labels: Sequence[str], *, barely: bool = False) -> bool:
    """The estimate errs on the wide side, and `barely` uses up that margin."""
    words = _SMALL_SCALE * 1.03 * sum(map(width, labels))
    return (
        words + len(labels) * (_BUTTON_PADDING + _BUTTON_GAP) - _BUTTON_GAP <= WIDTH + 10 * barely
    )
