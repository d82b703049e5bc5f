"""Checking a refusal by the sentence that its reader gets."""

import re
from contextlib import contextmanager

import pytest

from bot.words.refusals import explain
from engine.errors import Refusal


@contextmanager
def refused(words, kind=Refusal):
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(words, explain(caught.value)), explain(caught.value)
