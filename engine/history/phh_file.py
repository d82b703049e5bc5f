"""Splitting the text of a PHH file into its hands.

tomllib can take hundreds of times its input in memory, so it is given one hand at a time, and
only a hand of sensible size and shape.
"""

import io
import re
import tomllib
from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeAlias

from engine.errors import Diagnostic

MAX_FILE_BYTES = 64 * 2**20
MAX_HAND_SIZE = 2**20
MAX_KEY_PARTS = 32
MAX_PIECES = 5_000
"""Keys, arrays and tables in one hand."""
MAX_STRAYS = 100
"""Entries in a row that are nothing like a hand."""

Entry: TypeAlias = tuple[str | None, object]

_QUOTED = r""""(?:[^"\\\n]++|\\.)*+"?+|'[^'\n]*+'?+"""
# A closing quote is optional, so that a string which lacks one is not searched again and again.
_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    rf"|{_QUOTED}|#.*+"
)
_PART = rf"[ \t]*+(?:[\w-]++|{_QUOTED})[ \t]*+"
# What follows tells a table's header from an array within an array.
_HEADER = rf"^[ \t]*+\[\[?(?P<key>{_PART})(?:\.{_PART})*+\]\]?+(?=[ \t]*+[#\n])"
_WITHIN_AN_ARRAY = r"(?:\s++|#.*+)*+[],]"

_TEXT = re.compile(_STRING_OR_COMMENT)
_TEXT_OR_HEADER = re.compile(f"{_HEADER}(?!{_WITHIN_AN_ARRAY})|{_STRING_OR_COMMENT}", re.MULTILINE)
_DEEP_KEY = re.compile(rf"(?:\.{_PART}){{{MAX_KEY_PARTS}}}")


def read_hands(content: bytes) -> Iterator[Entry]:
    """Each hand's key and unchecked fields. The lone hand of a `.phh` file has no key.

    A fault after the first hand is refused when it is reached.
    """
    if len(content) > MAX_FILE_BYTES:
        raise Diagnostic(
            f"The file is over {MAX_FILE_BYTES >> 20} MiB. Split it into smaller ones."
        )
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise Diagnostic("The file is not UTF-8 text. Save it as UTF-8.") from None
    entries = _entries(text)
    if first := next(entries, None):
        return chain([first], entries)
    raise Diagnostic("The file holds no hands.")


def _entries(text: str) -> Iterator[Entry]:
    tables = (_parse(text, start, end) for start, end in _spans(text))
    top = next(tables)
    if _like_a_hand(top):
        yield None, _parse(text, 0, len(text))
        return
    held: list[Entry] = []
    for key, value in chain.from_iterable(table.items() for table in chain([top], tables)):
        held.append((key, value))
        if _like_a_hand(value):
            yield from held
            held.clear()
        elif len(held) > MAX_STRAYS:
            raise Diagnostic(f"This is not PHH: over {MAX_STRAYS} entries in a row are not hands.")
    yield from held


def _like_a_hand(value: object) -> bool:
    return isinstance(value, dict) and ("variant" in value or "actions" in value)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """What comes before the first table, and then each table with the tables within it."""
    start, current = 0, None
    for found in _TEXT_OR_HEADER.finditer(text):
        if found.start() - start > MAX_HAND_SIZE:
            break
        if found["key"] and (key := found["key"].strip(" \t\"'")) != current:
            yield start, found.start()
            start, current = found.start(), key
    yield start, len(text)


def _parse(text: str, start: int, end: int) -> dict[str, Any]:
    hand = text[start : min(end, start + MAX_HAND_SIZE + 1)]
    bare = _TEXT.sub("_", hand)
    if _DEEP_KEY.search(bare):
        raise Diagnostic(f"A dotted key may have at most {MAX_KEY_PARTS} parts.")
    if len(hand) > MAX_HAND_SIZE:
        raise Diagnostic(f"A hand may take at most {MAX_HAND_SIZE >> 20} MiB.")
    if sum(map(bare.count, "=.[{")) > MAX_PIECES:
        raise Diagnostic(
            f"A hand has over {MAX_PIECES:,} keys, arrays and tables, or nests them too deeply."
        )
    try:
        return tomllib.loads(hand)
    except ValueError as error:
        above = text.count("\n", 0, start)
        why = re.sub(r"(?<=\(at line )\d+", lambda line: str(int(line[0]) + above), str(error))
        raise Diagnostic(f"The file is not valid TOML: {why}.") from None
    except RecursionError:
        raise Diagnostic("The file nests its arrays or tables too deeply.") from None
