"""The cards as sprites. A sprite is shared: paste it, never draw on it."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.chat.pictures.canvas import Canvas, Mask, mask_of
from bot.chat.pictures.lettering import font
from bot.chat.pictures.palette import SUIT_INKS, Ink
from bot.chat.pictures.pips import pip
from engine.cards.deck import DECK, Card, Cards, rank_text

_ROOMY = 88
"""Below this width a card has no room for a corner index, so rank and suit share its centre."""


def check(cards: Cards, least: int, most: int, what: str) -> None:
    if not least <= len(cards) <= most or not all(card in DECK for card in cards):
        raise ValueError(f"A picture of {what} takes {least} to {most} known cards.")


@lru_cache(maxsize=256)
def _rank(text: str, size: int) -> Mask:
    """A rank trimmed to its ink. The ten is set close and narrow, to be as tall as the rest."""
    face = font(size)
    image = Image.new("L", (2 * size, size))
    for place, letter in enumerate(text):
        ImageDraw.Draw(image).text((place * size * 0.46, size * 0.8), letter, 255, face, "ls")
    left, _, right, _ = image.getbbox() or (0, 0, 0, 0)
    width = min(right - left, round(size * 0.92))
    return mask_of(image.resize((width, size), box=(left, 0, right, size)))


def _stack(sprite: Canvas, card: Card, width: int, height: int, ink: Ink) -> None:
    """Rank above suit, as large as the card allows."""
    rank = _rank(rank_text(card), round(height * 0.45))
    size = round(height * 0.37)
    sprite.stamp((width - rank.shape[1]) // 2, round(height * 0.08), rank, ink)
    sprite.stamp((width - size) // 2, round(height * 0.53), pip(card & 3, size), ink)


@lru_cache(maxsize=1024)
def face(card: Card, width: int, height: int, ground: Ink, rim: Ink | None = None) -> Canvas:
    """A card face up: with a rim when it plays in a winning hand, or else with a shadow."""
    sprite = Canvas(width, height, ground)
    radius, ink = width // 8, SUIT_INKS[card & 3]
    if rim:
        edge = width // 20 + 1
        sprite.rounded(0, 0, width, height, radius + 2, rim)
        sprite.rounded(
            edge, edge, width - 2 * edge, height - 2 * edge, radius + 2 - edge, Ink.PAPER
        )
    else:
        sprite.rounded(0, 0, width, height, radius, Ink.MIST)
        height -= height // 36
        sprite.rounded(0, 0, width, height, radius, Ink.PAPER)
    if width < _ROOMY:
        _stack(sprite, card, width, height, ink)
    else:
        margin, size = width // 10, round(height * 0.45)
        sprite.stamp(margin, margin // 2, _rank(rank_text(card), round(height * 0.47)), ink)
        sprite.stamp(width - margin - size, height - margin - size, pip(card & 3, size), ink)
    return sprite


@lru_cache(maxsize=512)
def dimmed(card: Card, width: int, height: int, ground: Ink) -> Canvas:
    """A card that does not play: still legible, but sunk into its ground."""
    sprite = Canvas(width, height, ground)
    sprite.rounded(0, 0, width, height, width // 7, Ink.SHADE if ground is Ink.FELT else Ink.SLATE)
    _stack(sprite, card, width, height, Ink.MIST)
    return sprite


@lru_cache(maxsize=8)
def slot(width: int, height: int) -> Canvas:
    """The place on the felt of a card to come."""
    sprite = Canvas(width, height, Ink.FELT)
    sprite.rounded(0, 0, width, height, width // 8, Ink.SEAM)
    sprite.rounded(2, 2, width - 4, height - 4, width // 8 - 2, Ink.SHADE)
    size, gap = height // 8, 2
    for place, suit in enumerate((3, 2, 1, 0)):
        x = width // 2 + (gap if place % 2 else -gap - size)
        y = height // 2 + (gap if place // 2 else -gap - size)
        sprite.stamp(x, y, pip(suit, size), Ink.SEAM)
    return sprite
