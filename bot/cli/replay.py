"""`omaha replay`: check recorded hands against the engine."""

import json
from collections.abc import Iterator

import click
from msgspec import Struct
from msgspec.structs import asdict

from engine.errors import Refusal
from engine.history import phh_replay
from engine.history.phh_file import MAX_FILE_BYTES, read_hands


class Outcome(Struct, frozen=True):
    file: str
    hand: str | None
    finishing_stacks: list[int] | None = None
    error: str | None = None
    action: int | None = None

    def as_json(self) -> str:
        fields = asdict(self).items()
        return json.dumps({k: v for k, v in fields if v is not None or k == "hand"})

    def as_text(self) -> str:
        hand = "" if self.hand is None else f" [{self.hand}]"
        action = "" if self.action is None else f"action {self.action}, "
        line = f"{self.file}{hand}: {action}{self.error or self.finishing_stacks}"
        # A key or a file name may hold line breaks or terminal escapes.
        return line if line.isprintable() else repr(line)[1:-1]


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a hand.")
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Play .phh and .phhs hands through the engine that deals.

    Exits 1 if a hand is illegal or disagrees with its finishing_stacks.
    """
    passed = failed = 0
    for file in files:
        for outcome in _replay_file(file):
            click.echo(outcome.as_json() if as_json else outcome.as_text())
            if outcome.error:
                failed += 1
            else:
                passed += 1
    if not as_json:
        click.echo(f"{passed:,} passed, {failed:,} failed.")
    if failed:
        raise SystemExit(1)


def _replay_file(file: str) -> Iterator[Outcome]:
    try:
        with click.open_file(file, "rb") as stream:
            hands = read_hands(stream.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        yield Outcome(file, None, error=f"The file cannot be read: {error.strerror}.")
    except Refusal as refusal:
        yield Outcome(file, None, error=str(refusal))
    else:
        for key, table in hands:
            yield _replay_hand(file, key, table)


def _replay_hand(file: str, key: str | None, table: object) -> Outcome:
    try:
        return Outcome(file, key, phh_replay.replay(table))
    except phh_replay.RefusedAction as refusal:
        return Outcome(file, key, error=str(refusal), action=refusal.index)
    except Refusal as refusal:
        return Outcome(file, key, error=str(refusal))
