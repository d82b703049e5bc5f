"""How much of a phone's screen words and buttons take, in pixels, by estimate."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

WIDTH = 300
"""Beside the avatar, on a screen 390 wide."""
SMALL = "-# "
DOT = " · "

_LINE = 22
_SMALL_SCALE = 0.875
_BOLD_SCALE = 1.08
_BUTTON_PADDING, _BUTTON_GAP = 24, 8
_TAG = re.compile(r"<(t:\d+:\w|@&?\d+)>")
_MARKUP = re.compile(r"\\(.)|[*~]")
_ANY_TAG = "in 59 seconds"
_BY_WIDTH = {
    4.3: " \u00a0'!,.:;Jijl·",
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
        kind = unicodedata.category(char)
        if kind in ("Mn", "Me", "Cf"):
            return 0
        if kind == "So" or unicodedata.east_asian_width(char) in "WF":
            return 22 if kind == "So" else 17
        return 11 if kind == "Ll" else 13


_WIDTHS = _Widths({char: width for width, chars in _BY_WIDTH.items() for char in chars})


def _shown(markdown: str) -> list[str]:
    """The characters that are drawn, in runs that are plain and bold by turns."""
    runs = _TAG.sub(_ANY_TAG, markdown).split("**")
    return [_MARKUP.sub(r"\1", run) for run in runs]


@lru_cache(maxsize=16_384)
def width(markdown: str) -> float:
    runs = [sum(map(_WIDTHS.__getitem__, run)) for run in _shown(markdown)]
    return sum(runs[::2]) + _BOLD_SCALE * sum(runs[1::2])


def room(small: bool) -> float:
    """The width of a line, counted in text of the usual size."""
    return WIDTH / _SMALL_SCALE if small else WIDTH


@lru_cache(maxsize=16_384)
def wraps(line: str) -> int:
    """How many lines of the screen it takes."""
    words, most = line.removeprefix(SMALL), room(line.startswith(SMALL))
    if width(words) <= most:
        return 1
    lines, taken, bold = 1, 0.0, False
    for word in words.split(" "):
        size = width("**" * bold + word)
        bold ^= word.count("**") % 2 == 1
        if taken and taken + size > most:
            lines, taken = lines + 1, 0
        lines += int(size // most)
        taken += size % most + _WIDTHS[" "]
    return lines


def height(lines: Iterable[str]) -> float:
    return _LINE * sum([wraps(x) * (_SMALL_SCALE if x.startswith(SMALL) else 1) for x in lines])


def first_within(lines: int, choices: Iterable[str]) -> str:
    """The first choice that takes no more than that many lines, or else the last."""
    for choice in choices:
        if wraps(choice) <= lines:
            break
    return choice


def flow(items: Sequence[str], *, small: bool) -> list[str]:
    """As many to a line as fit, so that none is broken in two."""
    lines: list[str] = []
    most, dot, taken = room(small), width(DOT), 0.0
    for item in items:
        size = width(item)
        if lines and taken + dot + size <= most:
            lines[-1] += DOT + item
            taken += dot + size
        else:
            lines.append(SMALL * small + item)
            taken = size
    return lines


def row_fits(labels: Sequence[str]) -> bool:
    words = _SMALL_SCALE * 1.03 * sum(map(width, labels))
    return words + len(labels) * (_BUTTON_PADDING + _BUTTON_GAP) - _BUTTON_GAP <= WIDTH
