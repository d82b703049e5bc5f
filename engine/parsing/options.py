"""Naming the option whose value is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import Refusal


class BadOption(Refusal):
    name: str
    cause: Refusal


@contextmanager
def option(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadOption(name, refusal) from None
