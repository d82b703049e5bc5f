"""`omaha replay`, on files of our own and on the reference hands."""

import json
import subprocess
import sys
import tomllib

import pytest
import tomli_w
from click.testing import CliRunner

from bot.cli.replay import replay
from tests.engine.phh_samples import HOLES, record
from tests.reference import REFERENCE, needs_reference


def run(*arguments):
    result = CliRunner().invoke(replay, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output.splitlines()


def run_json(*files):
    code, lines = run("--json", *files)
    return code, [json.loads(line) for line in lines]


def write(path, document):
    path.write_text(tomli_w.dumps(document), encoding="utf-8")
    return path


def test_one_hand_needs_no_key_or_finishing_stacks(tmp_path):
    file = write(tmp_path / "one.phh", record())
    line = {"file": str(file), "hand": None, "finishing_stacks": [200, 0, 100]}
    assert run_json(file) == (0, [line])
    assert run(file) == (0, [f"{file}: [200, 0, 100]", "1 passed, 0 failed."])


def test_a_file_saved_on_windows(tmp_path):
    file = tmp_path / "one.phh"
    file.write_text(tomli_w.dumps(record()), encoding="utf-8-sig", newline="\r\n")
    assert run(file)[0] == 0


def test_bad_hands_and_files_do_not_stop_the_rest(tmp_path):
    hands = {
        "1": record(*HOLES, "p3 cbr 19"),
        "2": record(finishing_stacks=[0, 200, 100]),
        "3": record(variant="NT"),
        "last": record(),
    }
    (tmp_path / "broken.phh").write_text("variant = ")
    files = [tmp_path / "missing.phh", tmp_path, tmp_path / "broken.phh"]
    code, lines = run_json(*files, write(tmp_path / "many.phhs", hands))
    assert code == 1
    assert [line["hand"] for line in lines] == [None, None, None, *hands]
    assert [list(line)[2:] for line in lines] == [
        *[["error"]] * 3,
        ["error", "action"],
        *[["error"]] * 2,
        ["finishing_stacks"],
    ]
    assert lines[3]["action"] == 3
    assert "[200, 0, 100], but the record has [0, 200, 100]" in lines[4]["error"]


def test_action_zero_is_reported(tmp_path):
    file = write(tmp_path / "one.phh", record("p1 f"))
    assert run_json(file)[1][0]["action"] == 0
    assert "action 0, 'p1 f'" in run(file)[1][0]


def test_a_key_stays_text(tmp_path):
    _, lines = run(write(tmp_path / "odd.phhs", {"a\n\x1b[2J": record()}))
    assert lines[0].endswith(r"[a\n\x1b[2J]: [200, 0, 100]")


def test_another_cap_is_named_and_taken(tmp_path):
    raises = [f"p{(n + 2) % 3 + 1} cbr {20 + 10 * n}" for n in range(5)]
    hand = record(*HOLES, *raises, "p2 f", "p3 f", variant="FO", small_bet=10, big_bet=20)
    file = write(tmp_path / "six-bets.phh", hand)
    for options, action, advice in ([], 6, "--cap 5"), (["--cap", 5], 7, "--cap 6"):
        code, (line,) = run_json(*options, file)
        assert (code, line["action"]) == (1, action) and advice in line["error"]
    for cap in (6, "none", 0):
        assert run_json("--cap", cap, file)[1][0]["finishing_stacks"] == [190, 60, 50]
    assert run("--cap", "many", file)[0] == run("--cap", -1, file)[0] == 2


def test_an_unfinished_hand_says_so_and_an_unknown_stack_is_null(tmp_path):
    file = write(tmp_path / "one.phh", record(*HOLES, starting_stacks=[float("inf"), 99.5, 100]))
    code, (line,) = run_json(file)
    assert (code, line["finishing_stacks"], line["unfinished"]) == (0, [None, 89.5, 100], True)
    assert "[inf, 89.5, 100] (unfinished" in run(file)[1][0]


@needs_reference
def test_the_reference_inputs_replay():
    files = sorted((REFERENCE / "inputs").glob("*.phh"))
    assert files and run("--cap", "none", *files)[1][-1] == f"{len(files)} passed, 0 failed."


def test_replay_does_not_load_discord():
    check = "import sys, bot.cli.replay; sys.exit('discord' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def reference_hands(pattern):
    files = sorted((REFERENCE / "hands").glob(pattern))
    hands = [hand for file in files for hand in tomllib.loads(file.read_text("utf-8")).values()]
    assert hands
    code, lines = run_json(*files)
    return code, list(zip(hands, lines, strict=True))


@needs_reference
@pytest.mark.parametrize("pattern", ["real/*", "generated/legal*", "five-and-six-cards/*"])
def test_reference_hands_end_as_recorded(pattern):
    code, hands = reference_hands(pattern)
    assert [line for _, line in hands if "error" in line] == []
    assert code == 0
    for hand, line in hands:
        pairs = zip(line["finishing_stacks"], hand["finishing_stacks"], strict=True)
        kept = [ours - theirs for ours, theirs in pairs]
        assert min(kept) >= 0
        assert sum(kept) == hand.get("_rake", 0)


@needs_reference
def test_illegal_reference_hands_are_refused_at_the_right_action():
    code, hands = reference_hands("generated/illegal*")
    assert code == 1
    assert [line["action"] for _, line in hands] == [hand["_refused_action"] for hand, _ in hands]
