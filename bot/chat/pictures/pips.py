"""The four suit shapes, with outlines that stay distinct when tiny or seen without colour."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from bot.chat.pictures.canvas import Mask, mask_of

# The right half of each shape in a square of 100, x from the centre line and y downwards:
# a starting point, then two control points and an end for each cubic curve.
_HALVES = (
    "0,0 13,0 22,10 22,21 22,28 19,33 15,38 33,28 50,39 50,56 50,79 18,87 4,64 "
    "5,82 10,92 19,100 19,100 0,100 0,100",
    "0,-2 12,17 26,35 43,50 26,65 12,83 0,102",
    "0,24 4,11 13,4 25,4 40,4 50,16 50,32 50,58 18,74 0,99",
    "0,-1 13,21 46,36 46,60 46,83 16,89 4,69 5,84 9,93 18,100 18,100 0,100 0,100",
)
_OVERSAMPLE = 6


@lru_cache(maxsize=128)
def pip(suit: int, size: int) -> Mask:
    knots = np.array([complex(*map(float, p.split(","))) for p in _HALVES[suit].split()])
    t = np.linspace(0, 1, 16)[:, None]
    a, b, c, d = knots[:-1:3], knots[1::3], knots[2::3], knots[3::3]
    half = (
        (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
    ).T.ravel()
    side = size * _OVERSAMPLE
    outline = (np.concatenate([half, -half[::-1].conj()]) + 50) * side / 100
    image = Image.new("L", (side, side))
    ImageDraw.Draw(image).polygon([(point.real, point.imag) for point in outline], 255)
    return mask_of(image.reduce(_OVERSAMPLE))
