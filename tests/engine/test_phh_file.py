"""Cutting a PHH file into hands, in memory that does not outgrow it."""

import tomllib
import tracemalloc

import pytest
import tomli_w

from engine.errors import Refusal
from engine.history.phh_file import read_hands
from tests.engine.phh_samples import record
from tests.refusals import refused

HAND = tomli_w.dumps(record())
SIZE = 4 * 2**20


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_hands_are_cut_at_their_headers_alone(end):
    text = f"""# [0]
[1]
{HAND}_note = '''
[2]
''''
_more = \"\"\"\\\"\"\"
[3]\"\"\"
_rows = [
  [1],
  [2] # the last
]
[1._room]
name = "#['"
  [ "a.b" ] # it's another
{HAND}[['a.b'._tags]]
"""
    assert dict(read_hands(text.replace("\n", end).encode())) == tomllib.loads(text)


def test_a_lone_hand_keeps_its_own_tables():
    ((key, fields),) = read_hands(f"{HAND}[_room]\nname = 'x'".encode())
    assert (key, fields) == (None, record(_room={"name": "x"}))


def test_files_that_were_joined_are_read_whole():
    assert [key for key, _ in read_hands(f"[1]\n{HAND}[2]\n{HAND}".encode() * 2)] == [*"1212"]


def test_a_late_fault_names_its_line_in_the_file():
    text = f"[1]\n{HAND}[2]\nantes = ?\n"
    with refused(f"line {len(text.splitlines())},"):
        list(read_hands(text.encode()))


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        ("", "[h{}" + ".a" * 31 + "]\n"),
        ("", "[1.h{}" + ".a" * 30 + "]\n"),
        (HAND, "[h{}" + ".a" * 31 + "]\n"),
        (f"[1]\n{HAND}", "[h{}.a.a]\n"),
        ("", "[{}]\n"),
        ("", "[[a]]\n"),
        ("", "k{}" + ".a" * 31 + "=1\n"),
        ("", "k{}=[]\n"),
        ("a=[", "{{}},"),
        ("a=1", "{}"),
        ('a="', '\\"'),
    ],
    ids=lambda text: text[:12],
)
def test_no_shape_of_toml_takes_far_more_memory_than_its_size(start, piece):
    pieces = range(SIZE // len(piece.format(99_999)))
    body = "".join(map(piece.format, pieces)) if "{}" in piece else piece * len(pieces)
    content = (start + body).encode()
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            list(read_hands(content))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * SIZE
