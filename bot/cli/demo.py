"""`omaha demo`."""

import asyncio
import importlib.util
import tempfile
from pathlib import Path

import click

from bot.cli.stopping import Stop
from engine.errors import Diagnostic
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
        raise Diagnostic('The demo needs its extra. In the clone, run: pip install ".[demo]"')
    from bot.chat.preview import practice_page

    async def serve() -> None:
        stop = Stop()
        with tempfile.TemporaryDirectory(prefix="omaha-demo-") as folder:
            async with practice_page(Path(folder) / "demo.db", game, port) as page:
                click.echo(f"Your table is at {page.url}\nCtrl-C ends the demo.")
                if browser:
                    click.launch(page.url)
                await stop.run(page.keep_fresh())

    asyncio.run(serve())
