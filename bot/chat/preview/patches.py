"""Every reach into what simcord does not document. Check each at an upgrade.

Its page is a workbench for looking at a bot that stands still, and ours plays on by itself.
"""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from typing import Any
from unittest.mock import patch

import discord
import simcord
from aiohttp import web
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview, _action_plans, _component_projection, _media


def name_bot(env: simcord.Env, name: str, avatar: bytes) -> dict[str, tuple[str, bytes]]:
    """It is always TestBot, with no picture. Gives the `assets` that a preview then needs."""
    user = env.backend.bot_user
    user.name, user.avatar = name, "dealer"
    return {f"{CDN_BASE}/avatars/{user.id}/dealer.png": ("dealer.png", avatar)}


def dress(preview: Preview, title: str) -> None:
    """The page takes no title, style or script of ours. Call this before it is served."""
    serve = preview._server._static
    ours = {"/preview.css": "page.css", "/app.js": "page.js"}

    async def dressed(request: web.Request) -> Any:
        response = await serve(request)
        if request.path == "/":
            response.text = response.text.replace("SimCord Preview", title)
        elif name := ours.get(request.path):
            response.text += files(__package__).joinpath(name).read_text("utf-8")
        return response

    preview._server._static = dressed  # type: ignore[method-assign]


def queue_actions(preview: Preview, turn: asyncio.Lock) -> None:
    """A press waits for `turn`, and counts although the page has been refreshed since it was drawn.

    simcord drops such a press without a word, and one that meets a refresh locks the page for good.
    """
    act = preview._action

    async def queued(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            if isinstance(body, Mapping):
                body = {**body, "published_revision": preview._get_page(context_id).revision}
            return await act(context_id, body)

    preview._action = queued  # type: ignore[method-assign]


def decode_here(preview: Preview) -> None:
    """It starts a Python for each picture, so cards would come late. They are all our own."""

    class Decoder(_media.MediaWorker):
        async def _decode(self, key: str, blob: bytes, media_time: float | None) -> Any:
            return _media._process_media(blob, media_time)

    preview._media_worker = Decoder()


@contextmanager
def buttons_by_id() -> Iterator[None]:
    """simcord knows a button by its place, so a late press would hit whatever stands there now."""

    def with_id(key_of: Callable[..., str | None], position: int) -> Callable[..., str | None]:
        def key(*args: Any) -> str | None:
            component, place = args[position], key_of(*args)
            if component.get("type") == discord.ComponentType.button.value:
                return f"{place}:{component.get('custom_id')}"
            return place

        return key

    drawn, pressed = _component_projection._control_key, _action_plans._component_key
    with (
        patch.object(_component_projection, "_control_key", with_id(drawn, 1)),
        patch.object(_action_plans, "_component_key", with_id(pressed, 0)),
    ):
        yield
