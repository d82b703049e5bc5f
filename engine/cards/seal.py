"""A commitment to a deck that can be opened one position at a time."""

import hashlib
import hmac
from collections.abc import Iterable

from engine.cards.deck import Card, Cards, notation


def salt(secret: bytes, position: int) -> bytes:
    """One salt tells nothing of another, so opening a card exposes no other."""
    return hmac.digest(secret, bytes([position]), "sha256")[:16]


def seal(position: int, card: Card, its_salt: bytes) -> bytes:
    return hashlib.sha256(its_salt + bytes([position]) + notation((card,)).encode()).digest()


def seals(deck: Cards, secret: bytes) -> list[bytes]:
    return [seal(position, card, salt(secret, position)) for position, card in enumerate(deck)]


def commitment(all_seals: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(all_seals)).hexdigest()
