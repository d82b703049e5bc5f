"""`omaha replay`: check recorded hands against the engine."""

import json
import math
from collections.abc import Iterator

import click
from msgspec import Struct
from msgspec.structs import asdict

from bot.cli.reasons import reason
from engine.errors import Refusal
from engine.history import phh_replay
from engine.history.phh_file import MAX_FILE_BYTES, read_hands
from engine.rules import CAP


class Outcome(Struct, frozen=True):
    file: str
    hand: str | None
    finishing_stacks: list[float] | None = None
    unfinished: bool | None = None
    error: str | None = None
    action: int | None = None

    def as_json(self) -> str:
        fields = {k: v for k, v in asdict(self).items() if v is not None or k == "hand"}
        if stacks := self.finishing_stacks:  # JSON has no infinity.
            fields["finishing_stacks"] = [None if each == math.inf else each for each in stacks]
        return json.dumps(fields)

    def as_text(self) -> str:
        hand = "" if self.hand is None else f" [{self.hand}]"
        action = "" if self.action is None else f"action {self.action}, "
        line = f"{self.file}{hand}: {action}{self.error or self.finishing_stacks}"
        if self.unfinished:
            line += " (unfinished: the pots are not paid)"
        # A key or a file name may hold line breaks or terminal escapes.
        return line if line.isprintable() else repr(line)[1:-1]


def _cap(typed: str) -> int:
    if typed.lower() == "none":
        return 0
    if not typed.isdecimal():
        raise click.BadParameter("Give a number of bets, like 5, or none.")
    return int(typed)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a hand.")
@click.option(
    "--cap",
    type=_cap,
    default=str(CAP),
    show_default=True,
    metavar="N",
    help="Fixed-limit bets a street, or none.",
)
def replay(files: tuple[str, ...], as_json: bool, cap: int) -> None:
    """Play .phh and .phhs hands through the engine that deals.

    Exits 1 if a hand is illegal or disagrees with its finishing_stacks.
    """
    passed = failed = 0
    for file in files:
        for outcome in _replay_file(file, cap):
            click.echo(outcome.as_json() if as_json else outcome.as_text())
            if outcome.error:
                failed += 1
            else:
                passed += 1
    if not as_json:
        click.echo(f"{passed:,} passed, {failed:,} failed.")
    if failed:
        raise SystemExit(1)


def _replay_file(file: str, cap: int) -> Iterator[Outcome]:
    try:
        with click.open_file(file, "rb") as stream:
            hands = read_hands(stream.read(MAX_FILE_BYTES + 1))
        for key, table in hands:
            yield _replay_hand(file, key, table, cap)
    except OSError as error:
        yield Outcome(file, None, error=f"The file cannot be read: {error.strerror}.")
    except Refusal as refusal:
        yield Outcome(file, None, error=reason(refusal))


def _replay_hand(file: str, key: str | None, table: object, cap: int) -> Outcome:
    try:
        ending = phh_replay.play(table, cap)
        return Outcome(file, key, ending.stacks, ending.unfinished or None)
    except phh_replay.RefusedAction as refusal:
        error = f"{reason(refusal)}: {reason(refusal.why)}"
        return Outcome(file, key, error=error, action=refusal.index)
    except Refusal as refusal:
        return Outcome(file, key, error=reason(refusal))
