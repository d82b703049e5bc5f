"""The sentence for each refusal.

Each module here has `explain(refusal) -> str | None`, which knows the refusals of one subject.
"""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache

from engine.errors import Diagnostic, Refusal


@cache
def _subjects() -> list[Callable[[Refusal], str | None]]:
    modules = pkgutil.iter_modules(__path__, f"{__name__}.")
    return [importlib.import_module(module.name).explain for module in modules]


def explain(refusal: Refusal) -> str:
    """Why it was refused, and what is allowed instead."""
    if isinstance(refusal, Diagnostic):
        return str(refusal)
    for subject in _subjects():
        if sentence := subject(refusal):
            return sentence
    raise LookupError(f"{type(refusal).__name__} has no sentence")
