"""A proof that the cards somebody saw are the ones sealed before the hand: making and checking."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta

from engine.cards.deck import DECK, Cards, notation, parse_cards
from engine.cards.seal import commitment, salt, seal, seals
from engine.errors import Diagnostic
from engine.hand.state import BOARD_CARDS
from engine.history import refusals
from engine.history.view import seen_by, shared_cards
from engine.rules import MAX_SEATS, Value, Variant
from engine.table.state import Deal

MAX_PROOF_BYTES = 64 * 1_024
"""The largest proof that we write takes a sixth of this."""

LEAST_SEAL_DIGITS = 32
"""With fewer, a dealer could search for two decks whose seals begin alike."""

_Hash: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{64}\Z")]


class Opening(Value, frozen=True):
    position: Annotated[int, Meta(ge=0, lt=len(DECK))]
    card: Annotated[str, Meta(pattern=r"\A[2-9TJQKA][cdhs]\Z")]
    salt: Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{32}\Z")]


Openings: TypeAlias = tuple[Opening, ...]


class Proof(Value, frozen=True):
    format: Literal["omaha-deck-proof-1"]
    hand: Annotated[int, Meta(ge=1, lt=2**63 - 1)]
    deck_seal: _Hash
    hole_cards: Annotated[int, Meta(ge=4, le=6)]
    holes: Annotated[tuple[Openings, ...], Meta(min_length=2, max_length=MAX_SEATS)]
    """One for each player, from the button's left; empty if their cards were not seen."""
    boards: Annotated[tuple[Openings, ...], Meta(min_length=1, max_length=2)]
    seals: Annotated[tuple[_Hash, ...], Meta(min_length=len(DECK), max_length=len(DECK))]

    @property
    def opened(self) -> int:
        return len({opening.position for part in (*self.holes, *self.boards) for opening in part})


def cards_of(openings: Openings) -> Cards:
    return tuple(parse_cards(opening.card)[0] for opening in openings)


def prove(deal: Deal, member: int | None) -> Proof:
    """Open the boards and the hands that `member` has seen, and no other position."""
    hand, seen = deal.hand, seen_by(deal, member)

    def opened(cards: Cards) -> Openings:
        places = (hand.deck.index(card) for card in cards)
        return tuple(
            Opening(place, notation((card,)), salt(deal.secret, place).hex())
            for place, card in zip(places, cards, strict=True)
        )

    return Proof(
        format="omaha-deck-proof-1",
        hand=deal.number,
        deck_seal=deal.commitment,
        hole_cards=hand.rules.variant.hole_cards,
        holes=tuple(opened(p.hole if i in seen else ()) for i, p in enumerate(hand.players)),
        boards=tuple(opened(board) for board in hand.boards),
        seals=tuple(each.hex() for each in seals(hand.deck, deal.secret)),
    )


def write_proof(proof: Proof) -> bytes:
    return msgspec.json.format(msgspec.json.encode(proof)) + b"\n"


def read_proof(content: bytes) -> Proof:
    """Check the file's form alone. `check_proof` checks what it says."""
    if len(content) > MAX_PROOF_BYTES:
        raise Diagnostic(f"This is not a deck proof: it is over {MAX_PROOF_BYTES >> 10} KiB.")
    try:
        return msgspec.convert(json.loads(content), Proof)
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        # The error can quote the file, which may hold terminal escapes.
        why = ascii(str(error))[1:-1][:200]
        raise Diagnostic(
            f"This is not a deck proof ({why}). Give the file that `/hand verify` attaches."
        ) from None


def read_seal(text: str) -> str:
    """The deck seal that somebody copied from a hand's message, or enough of its start."""
    digits = "".join(text.lower().split()).removeprefix("deckseal")
    if not re.fullmatch(rf"[0-9a-f]{{{LEAST_SEAL_DIGITS},64}}", digits):
        raise refusals.NotASeal(LEAST_SEAL_DIGITS)
    return digits


def check_proof(proof: Proof, seal_seen: str = "") -> None:
    """Refuse unless every opened card was sealed, in the place from which its owner is dealt."""
    deck_seal = commitment(bytes.fromhex(each) for each in proof.seals)
    if deck_seal != proof.deck_seal.lower():
        raise refusals.SealsDisagree()
    if not deck_seal.startswith(seal_seen):
        raise refusals.AnotherDeck()
    places: dict[str, int] = {}
    for part, openings, positions in _parts(proof):
        if [opening.position for opening in openings] != list(positions):
            raise refusals.Misdealt(part)
        for opening, card in zip(openings, cards_of(openings), strict=True):
            position = opening.position
            sealed = seal(position, card, bytes.fromhex(opening.salt))
            if sealed != bytes.fromhex(proof.seals[position]):
                raise refusals.NotTheSealedCard(card, part)
            if places.setdefault(opening.card, position) != position:
                raise refusals.SealedTwice(card)


def _parts(proof: Proof) -> Iterator[tuple[refusals.Part, Openings, Iterable[int]]]:
    """Each opened hand and board, with the positions that the dealing order gives it."""
    players, boards = len(proof.holes), proof.boards
    if players > Variant(hole_cards=proof.hole_cards).most_seats(len(boards)):
        raise refusals.TooManyHands()
    top = players * proof.hole_cards
    for index, openings in enumerate(proof.holes):
        if openings:
            yield refusals.Part(player=index + 1), openings, range(index, top, players)

    size = len(boards[0])
    if size not in BOARD_CARDS.values() or len(boards[-1]) != size:
        raise refusals.BadBoards()
    shared = shared_cards([[opening.position for opening in board] for board in boards])
    if shared not in (0, 3, 4):
        raise refusals.BadSharing()
    positions = [list(range(top, top + shared)) for _ in boards]
    top += shared
    for cards in BOARD_CARDS.values():
        for board in positions if shared < cards <= size else ():
            fresh = cards - len(board)
            board += range(top, top + fresh)
            top += fresh
    for index, openings in enumerate(boards):
        yield refusals.Part(board=index + 1 if len(boards) > 1 else 0), openings, positions[index]
