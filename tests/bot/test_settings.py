from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import settings
from engine.errors import Refusal
from tests.refusals import refused

NAMES = [
    "DISCORD_TOKEN",
    *(f"OMAHA_{name}" for name in ("DB", "API_URL", "GATEWAY_URL", "SHARD_COUNT", "SHARD_IDS")),
    *(f"OMAHA_{name}" for name in ("GLOBAL_LIMIT", "CONTACT", "METRICS")),
]


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        "DISCORD_TOKEN=a.b-c_d",
        'DISCORD_TOKEN = "a.b-c_d"  \r\n',
        "\ufeffDISCORD_TOKEN='a.b-c_d'\r\nOMAHA_DB=\r\n",
        "# mine\nexport DISCORD_TOKEN=Bot a.b-c_d # the test bot\n",
        'DISCORD_TOKEN=" bot a.b-c_d "',
        "DISCORD_TOKEN=“a.b-c_d”",
    ],
)
def test_a_token_is_read_however_it_was_saved(env_file, saved):
    env_file.write_bytes(saved.encode())
    assert settings.load().token == "a.b-c_d"


def test_the_environment_wins_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=file\nOMAHA_DB=file.db")
    monkeypatch.setenv("DISCORD_TOKEN", '"Bot env"\r')
    monkeypatch.setenv("OMAHA_DB", "")
    loaded = settings.load()
    assert (loaded.token, loaded.database) == ("env", Path("file.db"))


def test_another_encoding_is_named(env_file):
    env_file.write_text("DISCORD_TOKEN=abc", encoding="utf-16")
    with refused("UTF-8"):
        settings.load()


def test_a_line_that_is_no_setting_is_refused_by_number_and_not_shown(env_file):
    env_file.write_text("DISCORD_TOKEN=abc\nOMAHA_DB: secret.db\n")
    with refused("line 2") as refusal:
        settings.load()
    assert "secret" not in str(refusal.value)


def test_the_token_is_not_in_the_repr():
    assert "hush" not in repr(settings.parse({"DISCORD_TOKEN": "hush"}))


@pytest.mark.parametrize(
    ("typed", "ids"), [("0", [0]), ("1, 3", [1, 3]), ("0-2", [0, 1, 2]), ("[2,3]", [2, 3])]
)
def test_shards(typed, ids):
    parsed = settings.parse({"OMAHA_SHARD_COUNT": "4", "OMAHA_SHARD_IDS": typed})
    assert parsed.shard_ids == ids
    assert parsed.global_limit == 50 * len(ids) // 4
    assert [shard for shard in range(4) if parsed.owns((4 + shard) << 22)] == ids


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"OMAHA_SHARD_IDS": "0"}, "OMAHA_SHARD_COUNT"),
        ({"OMAHA_SHARD_COUNT": "2", "OMAHA_SHARD_IDS": "2"}, "from 0 to 1"),
        ({"OMAHA_SHARD_COUNT": "two"}, "OMAHA_SHARD_COUNT"),
        ({"OMAHA_API_URL": "http://127.0.0.1:1"}, "/api/v10"),
        ({"OMAHA_GATEWAY_URL": "127.0.0.1"}, "ws://"),
        ({"OMAHA_METRICS": "yes"}, "OMAHA_METRICS"),
    ],
)
def test_a_bad_setting_is_named(values, named):
    with refused(named):
        settings.parse(values)


def test_metrics_stay_on_loopback_unless_told_otherwise():
    assert settings.parse({}).metrics is None
    assert settings.parse({"OMAHA_METRICS": "9108"}).metrics == ("127.0.0.1", 9108)
    assert settings.parse({"OMAHA_METRICS": ":9108"}).metrics == ("127.0.0.1", 9108)
    assert settings.parse({"OMAHA_METRICS": "[::1]:80"}).metrics == ("::1", 80)


@given(st.dictionaries(st.sampled_from(NAMES), st.text() | st.text("0123456789,-:~/")))
def test_any_values_give_settings_or_one_line(values):
    try:
        assert settings.parse(values).global_limit >= 1
    except Refusal as refusal:
        assert "\n" not in str(refusal)


def test_compose_passes_every_setting_but_the_database():
    compose = (Path(__file__).parents[2] / "compose.yaml").read_text()
    assert [name for name in NAMES if f" {name}: ${{{name}:" not in compose] == ["OMAHA_DB"]


@pytest.mark.parametrize("path", [r"C:\bots\new\table.db", r"bots\new.db", r"\\server\share\x.db"])
def test_quotes_never_change_a_windows_path(env_file, path):
    env_file.write_text(f'OMAHA_DB="{path}"')
    with refused(r"quotes on line 1.*backslashes"):
        settings.load()
    for saved in (path, '"' + path.replace("\\", "\\\\") + '"'):
        env_file.write_text(f"OMAHA_DB={saved}")
        assert settings.load().database == Path(path)


@pytest.mark.parametrize("path", ["$HOME/omaha.db", "/home/$USER/o.db", r"%APPDATA%\omaha.db"])
def test_a_variable_is_not_taken_for_a_folder(path):
    with refused("variable"):
        settings.parse({"OMAHA_DB": path})
