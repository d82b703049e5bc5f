"""`omaha run`."""

import gc
import logging
import re
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path

import click
import discord
from dotenv import set_key
from msgspec.structs import replace

from bot import backroom
from bot import settings as config
from bot.chat.client import PERMISSIONS, DealerBot
from bot.chat.connection import redirect
from bot.chat.patches import speed_up_encoding
from bot.chat.publisher.causes import FAILURES, describe
from bot.cli.stopping import Stop
from bot.settings import Settings
from data.store import shards
from data.store.opening import open_store
from data.store.schema import check_sqlite
from data.store.shards import Shards
from engine.errors import Diagnostic

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

_CLOSED = {
    4004: f"rejected the token. {config.TOKEN_HELP}",
    4010: "rejected the shard. Check OMAHA_SHARD_COUNT and OMAHA_SHARD_IDS.",
    4011: "wants more shards. Raise OMAHA_SHARD_COUNT, or leave it unset.",
}


class _WithoutTokens(logging.Formatter):
    """An interaction's token is part of a URL, which libraries' errors and warnings can quote."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(/(?:interactions|webhooks)/\d+/)[\w.%-]+", r"\1…", super().format(record))


@click.command()
def run() -> None:
    """Run the bot until SIGTERM or Ctrl-C."""
    check_sqlite()
    settings = config.load()
    asked = not settings.token and sys.stdin.isatty()
    if asked:
        click.echo(f"No bot token is set. {config.TOKEN_HELP}")
        typed = click.prompt("Or paste it here (it stays hidden)", hide_input=True)
        settings = replace(settings, token=config.clean_token(typed))
    config.check_token(settings.token)
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutTokens("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    redirect(settings)
    speed_up_encoding()
    # Every table waits for the collector. Play makes no cycles, so it need run only while memory
    # grows, and seldom walk all the tables, which at the default it would do every few seconds.
    gc.set_threshold(10_000, 2, 100)
    # SQLite's thread needs the interpreter for moments only, and should not wait 5 ms for each.
    # Much less than this, and the threads spend their time on taking turns.
    sys.setswitchinterval(0.002)
    with suppress(KeyboardInterrupt), backroom.apart():
        run_loop(_serve(settings, save_token=asked))
    click.echo("Stopped. Every hand goes on at the next start.")


@contextmanager
def reaching_discord() -> Iterator[None]:
    """Turn what can go wrong at login into one line."""
    try:
        yield
    except discord.LoginFailure:
        raise Diagnostic(f"Discord rejected the token. {config.TOKEN_HELP}") from None
    except discord.ConnectionClosed as error:
        why = _CLOSED.get(error.code, "closed the connection.")
        raise Diagnostic(f"Discord {why} (Code {error.code})") from None
    except discord.DiscordServerError as error:
        raise Diagnostic(f"Discord is in trouble ({describe(error)}). Try again later.") from None
    except (discord.HTTPException, discord.RateLimited) as error:
        raise Diagnostic(f"Discord refused the bot ({describe(error)}).") from None
    except FAILURES as error:
        raise Diagnostic(f"Cannot reach Discord ({describe(error)}). Check the network.") from None


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


async def _serve(settings: Settings, save_token: bool) -> None:
    stop = Stop()
    wanted = Shards.of(settings.shard_count, settings.shard_ids)
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(settings.database))
        await store.write(lambda tx: shards.claim(tx, store.path, wanted))
        bot = await stack.enter_async_context(DealerBot(store, settings))
        if settings.metrics:
            from bot.chat.health import serving  # Most runs can do without its memory.

            await stack.enter_async_context(serving(bot, *settings.metrics))
        try:
            await stop.run(_play(bot, settings, save_token))
        except sqlite3.DatabaseError as error:
            raise Diagnostic(
                f"Cannot read {store.path}: {error}. `omaha restore` puts a backup in its place."
            ) from None


async def _play(bot: DealerBot, settings: Settings, save_token: bool) -> None:
    with reaching_discord():
        await bot.login(settings.token)
    if save_token:
        Path(".env").touch(0o600)
        set_key(".env", "DISCORD_TOKEN", settings.token)
        click.echo("Saved the token in .env.")
    click.echo(f"Database: {settings.database}")
    click.echo(f"Invite the bot: {invite_link(bot.application_id or 0)}")
    gc.collect()
    gc.freeze()
    with reaching_discord():
        await bot.connect()
