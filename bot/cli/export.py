"""`omaha export`."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from bot import settings
from bot.dealer import archive
from bot.dealer.archive import Format
from data.people import members
from data.results.hand_index import servers_with_hands
from data.store.schema import inspecting
from data.store.sql import Reader
from engine.errors import Diagnostic
from engine.history.view import History

_NUMBER = click.IntRange(1, 2**63 - 1)


@click.command()
@click.argument("target", default="-", type=click.Path(path_type=Path, allow_dash=True))
@click.option(
    "--format",
    "format_name",
    type=click.Choice([format.value for format in Format], case_sensitive=False),
    default=Format.PHH.value,
    show_default=True,
)
@click.option("--server", type=_NUMBER, metavar="ID", help="Needed if several servers have hands.")
@click.option("--player", type=_NUMBER, metavar="ID", help="One user's hands, as they saw them.")
@click.option("--all-cards", is_flag=True, help="Include the hole cards that were never shown.")
@click.option("--since", type=_NUMBER, default=1, metavar="HAND", help="Start at this hand.")
def export(
    target: Path,
    format_name: str,
    server: int | None,
    player: int | None,
    all_cards: bool,
    since: int,
) -> None:
    """Write a server's finished hands to TARGET. Safe while the bot runs.

    TARGET is a new file, or a folder to fill with files of up to 8 MiB; by default, standard
    output. Only the cards that the whole table saw are written, unless an option adds more.
    A damaged hand is left out and named, and the exit code is then 1.
    """

    damaged: list[int] = []

    async def run() -> int:
        async with inspecting(settings.load().database) as db:
            guild = await _server(db, server)
            member = await _member(db, guild, player) if player else None
            source = archive.histories(
                db, guild, member, since - 1, all_cards=all_cards, damaged=damaged
            )
            return await _write(source, Format(format_name), target)

    try:
        count = asyncio.run(run())
    except BrokenPipeError:
        raise  # The reader has had enough, and click ends quietly.
    except OSError as error:
        raise Diagnostic(f"Cannot write {error.filename or target}: {error.strerror}.") from None
    if not count and not damaged:
        raise Diagnostic(f"There are no such hands from #{since} on.")
    click.echo(f"Hands exported: {count:,}.", err=True)
    for number in damaged:
        click.echo(f"Hand #{number} is damaged, and was left out.", err=True)
    if damaged:
        raise SystemExit(1)


async def _server(db: Reader, chosen: int | None) -> int:
    known = await servers_with_hands(db)
    if not known:
        raise Diagnostic("No hand has finished yet.")
    if chosen in known or (chosen is None and len(known) == 1):
        return chosen or known[0]
    some = ", ".join(map(str, known[:20])) + (", …" if len(known) > 20 else "")
    raise Diagnostic(f"Give --server the id of a server that has hands: {some}.")


async def _member(db: Reader, guild: int, user: int) -> int:
    if found := await members.find(db, guild, user):
        return found.person.member
    raise Diagnostic(f"Nobody with the user id {user} has played on that server.")


@contextmanager
def _create(path: Path) -> Iterator[BinaryIO]:
    """A new file, whole or not at all. Only its owner can read it, as it may hold folded cards."""
    path.touch(0o600, exist_ok=False)
    try:
        with path.open("wb") as stream:
            yield stream
    except BaseException:
        path.unlink()
        raise


async def _write(source: AsyncIterator[History], format: Format, target: Path) -> int:
    count = 0
    if target.is_dir():
        async for file in archive.files(source, format):
            with _create(target / file.name) as stream:
                stream.write(file.content)
            count += file.hands
    elif first := await anext(source, None):
        with click.open_file("-", "wb") if target == Path("-") else _create(target) as out:
            out.write(format.write(first, count := 1))
            async for hand in source:
                out.write(format.write(hand, count := count + 1))
    return count
