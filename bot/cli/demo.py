"""`omaha demo`."""

import asyncio
import importlib.util
import signal
import tempfile
from contextlib import suppress
from pathlib import Path

import click

from engine.errors import Refusal
from engine.rules import GAMES


@click.command()
@click.option("--game", type=click.Choice(list(GAMES)), default="hi-lo", show_default=True)
@click.option("--port", type=click.IntRange(1, 65_535), help="On 127.0.0.1. Default: any free one.")
@click.option(
    "--browser/--no-browser", default=True, help="Open the page, or only print its address."
)
def demo(game: str, port: int | None, browser: bool) -> None:
    """Play computer opponents in your browser. No token, no network, nothing kept."""
    if importlib.util.find_spec("simcord") is None:
        raise Refusal('The demo needs its extra. In the clone, run: pip install ".[demo]"')
    from bot.chat.preview import practice_page

    async def serve(database: Path) -> None:
        async with practice_page(database, game, port) as page:
            click.echo(f"Your table is at {page.url}\nCtrl-C ends the demo.")
            if browser:
                click.launch(page.url)
            await page.keep_fresh()

    # So that SIGTERM, like Ctrl-C, removes the temporary database.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with tempfile.TemporaryDirectory(prefix="omaha-demo-") as folder, suppress(KeyboardInterrupt):
        asyncio.run(serve(Path(folder) / "demo.db"))
