"""The one palette of every picture. A byte a pixel is what makes them quick and small."""

from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

SOLID = 3
"""Full coverage. Finer steps at edges add a quarter to the bytes and do not show on a phone."""


class Ink(IntEnum):
    FELT = 0x11574A
    SHADE = 0x0C4339
    SEAM = 0x2F7A6A
    NIGHT = 0x111C24
    SLATE = 0x263741
    MIST = 0xA4BAC0
    PAPER = 0xFFFDF7
    GOLD = 0xFFC844
    ICE = 0x86D8FF
    BRONZE = 0x3A3829
    # The suits differ in lightness as well as hue, which keeps them apart for the colour-blind.
    CLUB = 0x0A9B74
    DIAMOND = 0x1C3CD0
    HEART = 0xE02D12
    SPADE = 0x14171F


SUIT_INKS = (Ink.CLUB, Ink.DIAMOND, Ink.HEART, Ink.SPADE)

# Inks that meet at an edge get exact blends; any other meeting takes the nearest colour.
_MEETINGS = {
    Ink.PAPER: (*SUIT_INKS, Ink.GOLD, Ink.ICE),
    Ink.FELT: (Ink.SHADE, Ink.SEAM, Ink.PAPER, Ink.MIST, Ink.GOLD, Ink.ICE),
    Ink.SHADE: (Ink.SEAM, Ink.PAPER, Ink.MIST),
    Ink.NIGHT: (Ink.FELT, Ink.SLATE, Ink.MIST, Ink.PAPER, Ink.GOLD, Ink.ICE),
    Ink.SLATE: (Ink.MIST, Ink.PAPER),
    Ink.BRONZE: (Ink.GOLD, Ink.ICE),
}


def rgb(ink: Ink) -> NDArray[np.float64]:
    return np.array(list(ink.to_bytes(3)), np.float64)


INDEX = {ink: index for index, ink in enumerate(Ink)}
_COLOURS = np.rint(
    [rgb(ink) for ink in Ink]
    + [
        rgb(under) + (rgb(over) - rgb(under)) * step / SOLID
        for under, overs in _MEETINGS.items()
        for over in overs
        for step in range(1, SOLID)
    ]
)
PALETTE = _COLOURS.astype(np.uint8).tobytes()


@cache
def blends(ink: Ink) -> NDArray[np.uint8]:
    """At `pixel * (SOLID + 1) + coverage`, what a pixel becomes under that much of this ink."""
    under = _COLOURS[:, None]
    mixed = under + (rgb(ink) - under) * np.arange(SOLID + 1)[:, None] / SOLID
    # einsum, since a matrix product would start a pool of BLAS threads.
    distance = (_COLOURS**2).sum(1) - 2 * np.einsum("pcx,kx->pck", mixed, _COLOURS)
    nearest: NDArray[np.uint8] = distance.argmin(2).astype(np.uint8).ravel()
    return nearest
