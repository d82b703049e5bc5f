"""`omaha verify`: check a deck proof, with no bot and no database."""

from typing import BinaryIO

import click

from engine.cards.deck import notation
from engine.history.deck_proof import (
    MAX_PROOF_BYTES,
    cards_of,
    check_proof,
    read_proof,
    read_seal,
)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--seal", help="The deck seal that you saw under the hand before any betting.")
def verify(file: BinaryIO, seal: str | None) -> None:
    """Check a proof from /hand verify; exit 1 if it fails.

    It proves that none of its cards changed once the hand began. It does not prove that the
    shuffle was honest, or that whoever runs the bot cannot look at the cards.
    """
    seen = "" if seal is None else read_seal(seal)
    proof = read_proof(file.read(MAX_PROOF_BYTES + 1))
    check_proof(proof, seen)

    click.echo(f"Hand #{proof.hand}: {len(proof.holes)} players, from the button's left.")
    for number, hole in enumerate(proof.holes, 1):
        click.echo(f"Player {number}: {notation(cards_of(hole)) or 'not opened'}")
    for number, board in enumerate(proof.boards, 1):
        label = f"Board {number}" if len(proof.boards) > 1 else "Board"
        click.echo(f"{label}: {notation(cards_of(board)) or 'not dealt'}")
    click.echo(f"Deck seal {proof.deck_seal.lower()}")
    click.echo(f"The proof holds: {proof.opened} cards were dealt in order from that sealed deck.")
    if seen:
        click.echo("That is the seal you gave, so none of them changed once the hand began.")
    else:
        click.echo("Compare the seal with the one you saw before the betting, or give --seal.")
    click.echo("It does not prove that the shuffle was honest, or that the operator cannot look.")
