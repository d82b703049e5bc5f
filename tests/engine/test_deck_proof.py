"""Proofs hold for dealt hands, tell nothing of unseen cards, and fail when touched."""

import json
import random
from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.words.refusals import explain
from engine.cards.deck import DECK, notation
from engine.errors import Refusal
from engine.history.deck_proof import (
    MAX_PROOF_BYTES,
    cards_of,
    check_proof,
    prove,
    read_proof,
    read_seal,
    write_proof,
)
from engine.history.view import shared_cards
from tests.engine.dealt import dealt, resealed, view_of, with_other_unseen_cards
from tests.refusals import refused


def sample(boards=1, shared=0):
    """Three or more hands shown, and one that was not."""
    return next(
        deal
        for deal in dealt()
        if 2 < len(deal.shown) < len(deal.people)
        and (len(deal.hand.boards), shared_cards(deal.hand.boards)) == (boards, shared)
        and not deal.voided
    )


def fails(proof, words="The proof fails"):
    with refused(words):
        check_proof(proof)


def test_proofs_hold_and_open_just_what_was_seen():
    for deal in [deal for deal in dealt() if deal.voided or deal.number % 4 == 0]:
        member = deal.people[0].member
        proof = read_proof(write_proof(prove(deal, member)))
        check_proof(proof, deal.commitment)
        holes = tuple(tuple(sorted(cards_of(hole), reverse=True)) for hole in proof.holes)
        assert holes == view_of(deal, member).holes
        assert tuple(map(cards_of, proof.boards)) == deal.hand.boards
        assert len(write_proof(proof)) < MAX_PROOF_BYTES / 6


def test_only_hashes_change_with_unseen_cards():
    rng = random.Random(0)
    for deal in dealt()[::20]:
        for member in (None, deal.people[-1].member):
            proof = prove(deal, member)
            other = prove(resealed(with_other_unseen_cards(deal, member, rng)), member)
            check_proof(other)
            assert replace(other, seals=proof.seals, deck_seal=proof.deck_seal) == proof
            assert deal.secret.hex().encode() not in write_proof(proof)
            salts = [opening.salt for hole in proof.holes for opening in hole]
            assert len(set(salts)) == len(salts)


def parts_of(proof):
    return [list(part) for part in (*proof.holes, *proof.boards)]


def rebuilt(proof, parts):
    parts, players = tuple(map(tuple, parts)), len(proof.holes)
    return replace(proof, holes=parts[:players], boards=parts[players:])


@pytest.mark.parametrize(("boards", "shared"), [(1, 0), (2, 0), (2, 3)])
def test_any_card_altered_or_moved_fails(boards, shared):
    proof = prove(sample(boards, shared), None)
    slots = [(i, j) for i, part in enumerate(parts_of(proof)) for j in range(len(part))]
    for i, j in slots:
        parts = parts_of(proof)
        was = parts[i][j]
        for card in {notation((card,)) for card in DECK[::9]} - {was.card}:
            parts[i][j] = replace(was, card=card)
            fails(rebuilt(proof, parts), "not the sealed card")
    for (i, j), (k, m) in combinations(slots, 2):
        parts = parts_of(proof)
        one, other = parts[i][j], parts[k][m]
        if one != other:
            parts[i][j], parts[k][m] = other, one
            fails(rebuilt(proof, parts))
            parts[i][j] = replace(other, position=one.position)
            parts[k][m] = replace(one, position=other.position)
            fails(rebuilt(proof, parts))


@pytest.mark.parametrize("boards", [1, 2])
def test_a_relabelled_hand_or_board_fails(boards):
    proof = prove(sample(boards), None)
    for i, k in combinations(range(len(parts_of(proof))), 2):
        parts = parts_of(proof)
        if parts[i] != parts[k]:
            parts[i], parts[k] = parts[k], parts[i]
            fails(rebuilt(proof, parts))
    fails(replace(proof, holes=(*proof.holes, ())))
    fails(replace(proof, holes=tuple(filter(None, proof.holes))))
    fails(replace(proof, holes=tuple(hole[:-1] for hole in proof.holes)))
    fails(replace(proof, hole_cards=4 + (proof.hole_cards == 4)))
    fails(replace(proof, boards=proof.boards[:1] * (3 - boards)))


def test_a_deck_changed_after_the_seal_fails():
    deal = sample()
    other = with_other_unseen_cards(deal, None, random.Random(0))
    fails(prove(other, None), "do not make its deck seal")
    with refused("another deck"):
        check_proof(prove(resealed(other), None), deal.commitment)


def test_a_sealed_deck_with_a_card_twice_fails():
    deal = resealed(sample())
    proof = prove(deal, None)
    first, second, *rest = proof.boards[0]
    deck = list(deal.hand.deck)
    deck[second.position] = deck[first.position]
    crooked = resealed(replace(deal, hand=replace(deal.hand, deck=tuple(deck), boards=((),))))
    board = (first, replace(second, card=first.card), *rest)
    fails(replace(prove(crooked, None), boards=(board,)), "twice")


def test_a_seal_is_read_as_people_copy_it():
    seal = sample().commitment
    assert read_seal(f" Deck seal {seal[:20].upper()}\n{seal[20:]} ") == seal
    assert read_seal(seal[:32]) == seal[:32]
    for text in ("", seal[:31], seal + "0", "g" * 64):
        with refused("64 digits"):
            read_seal(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_proof_saved_again_on_windows_still_reads(encoding):
    proof = prove(sample(), None)
    assert read_proof(write_proof(proof).decode().replace("\n", "\r\n").encode(encoding)) == proof


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff", b"[" * 60_000, b"9" * 60_000, b'{"\\u001b[2J": 1}', b'{"\\ud800": 1}', b"null"],
    ids=range(7),
)
def test_what_is_no_proof_is_refused_in_printable_words(content):
    with refused("not a deck proof") as refusal:
        read_proof(content)
    assert explain(refusal.value).isprintable()


def test_the_size_limit():
    content = write_proof(prove(sample(), None))
    read_proof(content.ljust(MAX_PROOF_BYTES))
    with refused("over 64 KiB"):
        read_proof(content.ljust(MAX_PROOF_BYTES + 1))


def only_true_claims_pass(content, proof):
    """Anything but a refusal escapes. A hand's number is a label, and is not sealed."""
    with suppress(Refusal):
        read = read_proof(content)
        check_proof(read, proof.deck_seal)
        for theirs, ours in zip(parts_of(read), parts_of(proof), strict=True):
            assert cards_of(theirs) == cards_of(ours)[: len(theirs)]


def test_fuzzed_bytes():
    rng, proof = random.Random(0), prove(sample(2, 3), None)
    original = write_proof(proof)
    for _ in range(3_000):
        content, at = bytearray(original), rng.randrange(len(original))
        junk = rng.choice([rng.randbytes(1), bytes([rng.choice(b'0123456789AKsh"[]{},-e')]), b""])
        content[at : at + rng.choice([0, 1, 1, 1, 120])] = junk
        only_true_claims_pass(bytes(content), proof)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@settings(max_examples=150, deadline=None)
@given(st.lists(st.integers(0, 60), min_size=1, max_size=4), VALUES)
def test_fuzzed_fields(path, value):
    proof = prove(sample(), None)
    node = document = json.loads(write_proof(proof))
    for step in path:
        if node and isinstance(node, dict | list):
            parent = node
            key = list(node)[step % len(node)] if isinstance(node, dict) else step % len(node)
            node = node[key]
    parent[key] = value
    only_true_claims_pass(json.dumps(document).encode(), proof)
