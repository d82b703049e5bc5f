"""A surface of palette pixels, and the PNG that it becomes."""

import struct
import zlib
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from isal import isal_zlib
from msgspec import Struct
from numpy.typing import NDArray
from PIL import Image

from bot.chat.pictures.palette import INDEX, PALETTE, SOLID, Ink, blends

Mask: TypeAlias = NDArray[np.uint8]
"""How much of each pixel a shape covers, from 0 to `SOLID`."""


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)


_PNG, _PALETTE, _END = b"\x89PNG\r\n\x1a\n", _chunk(b"PLTE", PALETTE), _chunk(b"IEND", b"")


class Picture(Struct, frozen=True):
    png: bytes
    alt: str


def mask_of(grey: Image.Image) -> Mask:
    mask: Mask = np.rint(np.asarray(grey) * (SOLID / 255)).astype(np.uint8)
    return mask


@lru_cache(maxsize=64)
def disc(radius: int) -> Mask:
    offsets = np.arange(2 * radius) + 0.5 - radius
    depth = radius + 0.5 - np.hypot(offsets, offsets[:, None])
    mask: Mask = np.rint(depth.clip(0, 1) * SOLID).astype(np.uint8)
    return mask


class Canvas:
    """Positions are of top left corners, and whatever is drawn must lie wholly inside."""

    def __init__(self, width: int, height: int, ground: Ink) -> None:
        self._rows = np.full((height, 1 + width), INDEX[ground], np.uint8)
        self._rows[:, 0] = 0  # In a PNG, each starts with its filter: none.
        self.pixels = self._rows[:, 1:]

    def fill(self, x: int, y: int, width: int, height: int, ink: Ink) -> None:
        self.pixels[y : y + height, x : x + width] = INDEX[ink]

    def stamp(self, x: int, y: int, mask: Mask, ink: Ink) -> None:
        height, width = mask.shape
        under = self.pixels[y : y + height, x : x + width]
        under[:] = blends(ink).take(under.astype(np.uint16) * (SOLID + 1) + mask)

    def rounded(self, x: int, y: int, width: int, height: int, radius: int, ink: Ink) -> None:
        self.fill(x + radius, y, width - 2 * radius, height, ink)
        self.fill(x, y + radius, width, height - 2 * radius, ink)
        curve = disc(radius)
        for left, columns in (x, curve[:, :radius]), (x + width - radius, curve[:, radius:]):
            self.stamp(left, y, columns[:radius], ink)
            self.stamp(left, y + height - radius, columns[radius:], ink)

    def paste(self, x: int, y: int, sprite: "Canvas") -> None:
        height, width = sprite.pixels.shape
        self.pixels[y : y + height, x : x + width] = sprite.pixels

    def picture(self, alt: str) -> Picture:
        """Packed here, as Pillow takes five times as long, and every deal has six pictures."""
        (height, width), rows = self.pixels.shape, self._rows
        # ISA-L is several times faster, but would put a large showdown over 30 kB.
        small = rows.size < 250_000
        packed = isal_zlib.compress(rows.data, 1) if small else zlib.compress(rows.data, 5)
        head = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0))
        return Picture(b"".join([_PNG, head, _PALETTE, _chunk(b"IDAT", packed), _END]), alt)
