"""Splitting the text of a PHH file into its hands."""

import re
import tomllib

from engine.errors import Refusal

MAX_FILE_BYTES = 64 * 2**20
MAX_KEY_PARTS = 32

# tomllib takes quadratic time and memory in the parts of one dotted key.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_KEY_PARTS}}}"""
)


def read_hands(content: bytes) -> list[tuple[str | None, object]]:
    """Each hand's key and unchecked fields. The lone hand of a `.phh` file has no key."""
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(f"The file is over {MAX_FILE_BYTES >> 20} MiB. Split it into smaller ones.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("The file is not UTF-8 text. Save it as UTF-8.") from None
    if _DEEP_KEY.search(text):
        raise Refusal(f"A dotted key may have at most {MAX_KEY_PARTS} parts.")
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise Refusal(f"The file is not valid TOML: {error}.") from None
    except RecursionError:
        raise Refusal("The file nests its arrays or tables too deeply.") from None
    if not document:
        raise Refusal("The file holds no hands.")
    if "variant" in document or "actions" in document:
        return [(None, document)]
    return list(document.items())
