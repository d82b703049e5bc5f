"""Variants as people name them."""

import re

from engine.parsing import refusals
from engine.rules import GAMES, Variant

_LONGEST_ROTATION = 6
_SPELLINGS = {re.sub(r"\W", "", key): variant for key, variant in GAMES.items()} | {
    "": GAMES["hi"],  # Plain "Omaha".
    "high": GAMES["hi"],
    "8": GAMES["hi-lo"],
    "o8": GAMES["hi-lo"],
    "highlow": GAMES["hi-lo"],
    "5": GAMES["5-card"],
    "5cardhi": GAMES["5-card"],
    "5cardhilo": GAMES["big-o"],
    "6": GAMES["6-card"],
    "6cardhi": GAMES["6-card"],
}


def parse_variant(text: str) -> Variant:
    if variant := _find(text):
        return variant
    raise refusals.NoSuchVariant()


def parse_rotation(text: str) -> tuple[Variant, ...]:
    names = [name for name in re.split(r"[,;+>]| and ", text.lower()) if name.strip()]
    variants = tuple(filter(None, map(_find, names)))
    if not 2 <= len(variants) <= _LONGEST_ROTATION or len(variants) < len(names):
        raise refusals.NotARotation(_LONGEST_ROTATION)
    return variants


def _find(name: str) -> Variant | None:
    letters = re.sub(r"\W", "", name.lower())
    return _SPELLINGS.get(re.sub("omaha|plo", "", letters)) if letters else None
