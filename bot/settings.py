"""Settings, from the environment or else from `.env` in the working directory."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import platformdirs
from dotenv.parser import Binding, parse_stream
from msgspec import Struct

from data.store.shards import Shards
from engine.errors import Diagnostic

TOKEN_HELP = (
    "Get one at https://discord.com/developers/applications (New Application, Bot, Reset Token) "
    "and set DISCORD_TOKEN in the environment or in .env."
)
_CONTROL = re.compile(r"[\x00-\x1f]")


class Settings(Struct, frozen=True):
    database: Path
    token: str = ""
    api_url: str = ""
    gateway_url: str = ""
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    global_limit: int = 50
    """Discord's requests a second for this process."""
    contact: str = ""
    metrics: tuple[str, int] | None = None

    def __repr__(self) -> str:
        return f"Settings(database={self.database!r})"  # Never the token.

    def owns(self, guild: int) -> bool:
        """Whether Discord sends that server's events to this process."""
        return Shards.of(self.shard_count, self.shard_ids).has(guild)


def load() -> Settings:
    return parse({k: v for source in (_env_file(), os.environ) for k, v in source.items() if v})


def _env_file() -> dict[str, str]:
    try:
        with Path(".env").open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except (OSError, UnicodeError) as error:
        problem = "it is not saved as UTF-8" if isinstance(error, UnicodeError) else error.strerror
        raise Diagnostic(f"Cannot read .env: {problem}.") from None
    # A skipped OMAHA_DB would quietly start every wallet afresh in another file.
    for line in lines:
        if _eats_backslashes(line):
            raise Diagnostic(
                f"Cannot read .env: the quotes on line {line.original.line} make the backslashes "
                "in OMAHA_DB into other characters. Leave the quotes out, or write / for \\."
            )
        if line.error or (line.key and line.value is None):
            raise Diagnostic(f"Cannot read .env: line {line.original.line} is not NAME=value.")
    return {line.key.upper(): line.value for line in lines if line.key and line.value}


def _eats_backslashes(line: Binding) -> bool:
    """In double quotes `\\n` is a line break, and in any quotes `\\\\server` loses a backslash."""
    quoted = re.match(r"(?is)\s*(?:export\s+)?OMAHA_DB\s*=\s*[\"'](.*)", line.original.string)
    if not quoted:
        return False
    if line.value is None:
        return "\\" in quoted[1]
    return bool(_CONTROL.search(line.value) or re.match(r"\\\\[^\\]", quoted[1]))


def _database(text: str) -> Path:
    if not text:
        return platformdirs.user_data_path("omaha-dealer", False) / "omaha.db"
    # Either would quietly start every wallet afresh in a file that nobody meant.
    if _CONTROL.search(text):
        raise Diagnostic("OMAHA_DB has a control character in it. Write / for each \\ of the path.")
    if re.search(r"\$[\w{]|%\w+%", text):
        raise Diagnostic(
            "OMAHA_DB names a variable, which is not filled in. Write the path in full."
        )
    return Path(os.path.expanduser(text))


def parse(values: Mapping[str, str]) -> Settings:
    def get(name: str) -> str:
        return _unquoted(values.get(name, ""))

    count = _number("OMAHA_SHARD_COUNT", get("OMAHA_SHARD_COUNT"))
    ids = _shard_ids(get("OMAHA_SHARD_IDS"), count)
    # The limit is the whole bot's, so each process takes its shards' part.
    share = max(1, 50 * len(ids) // count) if ids and count else 50
    return Settings(
        database=_database(get("OMAHA_DB")),
        token=clean_token(get("DISCORD_TOKEN")),
        api_url=_url(
            "OMAHA_API_URL",
            get("OMAHA_API_URL").rstrip("/"),
            "https?://.+/api/v10",
            "http://127.0.0.1:8080/api/v10",
        ),
        gateway_url=_url(
            "OMAHA_GATEWAY_URL", get("OMAHA_GATEWAY_URL"), "wss?://.+", "ws://127.0.0.1:8080"
        ),
        shard_count=count,
        shard_ids=ids,
        global_limit=_number("OMAHA_GLOBAL_LIMIT", get("OMAHA_GLOBAL_LIMIT")) or share,
        contact=get("OMAHA_CONTACT")[:200],
        metrics=_address(get("OMAHA_METRICS")),
    )


def clean_token(text: str) -> str:
    return _unquoted(re.sub(r"(?i)^bot\s+", "", _unquoted(text)))


def check_token(token: str) -> None:
    if not token:
        raise Diagnostic(f"No bot token is set. {TOKEN_HELP}")
    if not re.fullmatch(r"[!-~]+", token):
        raise Diagnostic(f"DISCORD_TOKEN has spaces or characters that no token has. {TOKEN_HELP}")


def _unquoted(text: str) -> str:
    return text.strip().strip("\ufeff\u200b\"'“”‘’").strip()


def _number(name: str, text: str) -> int | None:
    if text and not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise Diagnostic(f"{name} must be a whole number from 1 to 999999.")
    return int(text) if text else None


def _url(name: str, text: str, pattern: str, example: str) -> str:
    if text and not re.fullmatch(pattern, text):
        raise Diagnostic(f"{name} must look like {example}.")
    return text


def _shard_ids(text: str, count: int | None) -> list[int] | None:
    if not text:
        return None
    if count is None:
        raise Diagnostic("OMAHA_SHARD_IDS needs OMAHA_SHARD_COUNT.")
    ids: set[int] = set()
    for part in re.split(r"[\s,;]+", text.strip("[], ")):
        match = re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", part)
        if not match or not int(match[1]) <= int(match[2] or match[1]) < count:
            raise Diagnostic(
                f"OMAHA_SHARD_IDS must list shards from 0 to {count - 1}, like 0,1 or 0-3."
            )
        ids.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(ids)


def _address(text: str) -> tuple[str, int] | None:
    if not text:
        return None
    host, _, port = text.rpartition(":")
    if not re.fullmatch(r"[1-9][0-9]{0,4}", port) or int(port) > 65_535:
        raise Diagnostic(
            "OMAHA_METRICS must be a port, like 9108, or an address, like 0.0.0.0:9108."
        )
    return host.strip("[]") or "127.0.0.1", int(port)
