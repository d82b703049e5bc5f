"""Every reach into what discord.py does not document, and into its use of aiohttp.

Check each at an upgrade.
"""

import io
import json
import re
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import aiohttp
import discord
import msgspec
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Ratelimit, Route
from discord.webhook.async_ import async_context

from bot.chat.session import Session, WholeForm

_TIDY_EVERY = 10
"""Seconds."""


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


class _File(discord.File):
    def close(self) -> None:
        """discord.py's makes the buffer refer to itself, which keeps it until a full collection."""


def _to_json(body: object) -> str:
    return msgspec.json.encode(body).decode()


def _from_json(text: str) -> Any:
    """Text that was cut inside an emoji holds half of it, for which msgspec would stop the bot."""
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        unescaped = json.dumps(json.loads(text), ensure_ascii=False)
        return json.loads(re.sub(r"[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", unescaped))


def speed_up_encoding() -> None:
    """For the whole process. By itself, discord.py has fast JSON only with a further library."""
    discord.utils._to_json, discord.utils._from_json = _to_json, _from_json  # type: ignore[assignment]


def _form(body: object, uploads: Sequence[Upload]) -> tuple[list[dict[str, Any]], list[_File]]:
    form: list[dict[str, Any]] = [{"name": "payload_json", "value": _to_json(body)}]
    for index, (name, data, _) in enumerate(uploads):
        form.append({"name": f"files[{index}]", "value": data, "filename": name})
    return form, [_File(io.BytesIO(data), name, description=alt) for name, data, alt in uploads]


async def call_as_bot(
    client: discord.Client,
    method: str,
    path: str,
    body: dict[str, Any],
    uploads: Sequence[Upload],
    **ids: Any,
) -> Any:
    route = Route(method, path, **ids)
    if not uploads:
        return await client.http.request(route, json=body)
    form, files = _form(body, uploads)
    return await client.http.request(route, form=form, files=files)


async def call_with_token(
    client: discord.Client,
    method: str,
    path: str,
    owner: int,
    token: str,
    body: dict[str, Any] | None,
    uploads: Sequence[Upload] = (),
    query: str = "",
) -> Any:
    """`owner` is the interaction or the application, and `query` a switch to turn on."""
    form, files = _form(body, uploads) if uploads else (None, None)
    return await async_context.get().request(
        Route(method, path, webhook_id=owner, webhook_token=token),
        client.http._HTTPClient__session,  # type: ignore[attr-defined]
        payload=None if uploads else body,
        multipart=form,
        files=files,
        params={query: "1"} if query else None,
    )


class ShardedClient(discord.AutoShardedClient):
    gateway_url: str | None = None

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        """Use our gateway's address, as discord.py otherwise takes the one that the API names."""
        url = yarl.URL(self.gateway_url) if self.gateway_url else gateway
        await super().launch_shard(url, shard_id, initial=initial)

    def forget_guild(self, guild: discord.Guild) -> None:
        """discord.py keeps a server that removed the bot between two sessions, and says nothing."""
        self._connection._remove_guild(guild)
        self.dispatch("guild_remove", guild)


def sift_interactions(client: discord.Client, start: Callable[[Callable[[], None]], None]) -> None:
    """Keep what discord.py would drop, and drop what it would spend time on. `start` says when.

    It takes an interaction's channel from its cache, and so loses `last_message_id`. And it makes
    a whole model of the pressed message, of which we read two fields: see `pressed_message`.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def sift(data: dict[str, Any]) -> None:
        sent = data.get("channel", {})
        server = client.get_guild(int(data.get("guild_id", 0)))
        room: Any = server and server.get_channel_or_thread(int(sent.get("id", 0)))
        if room:
            room.last_message_id = int(sent.get("last_message_id") or 0) or None
        if "message" in data:
            data = data | {"data": data["data"] | {"message": data["message"]}}
            del data["message"]
        parse(data)

    parsers["INTERACTION_CREATE"] = lambda data: start(partial(sift, data))


def pressed_message(interaction: discord.Interaction) -> Mapping[str, Any]:
    """The message whose control was used, as Discord sent it. Empty for a command."""
    data: Any = interaction.data
    return data.get("message") or {}


async def start_thread(client: discord.Client, channel: int, name: str) -> int:
    """By id, as a deleted channel is in no cache and its refusal is how we learn of it."""
    made = await client.http.start_thread_without_message(
        channel, name=name, auto_archive_duration=1440, type=11
    )
    return int(made["id"])


async def logins_left(client: discord.Client) -> Mapping[str, Any]:
    """Only a sharded client has a method for this."""
    return (await client.http.get_bot_gateway())[2]


async def servers_page(
    client: discord.Client, most: int, after: int | None
) -> Sequence[Mapping[str, Any]]:
    """As Discord sends them: `fetch_guilds` drops the bot's permissions in each."""
    return await client.http.get_guilds(most, after=after, with_counts=False)


def silence_voice_warnings() -> None:
    """There is no voice here, so its missing libraries are no news."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def set_addresses(api: str | None, gateway: str | None) -> None:
    """discord.py has no setting for an API proxy."""
    if api:
        Route.BASE = api
    if gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


def set_timeout(timeout: aiohttp.ClientTimeout) -> None:
    """discord.py makes its session without a timeout of its own, and has no setting for one."""
    aiohttp.client.DEFAULT_TIMEOUT = timeout  # type: ignore[misc]


def shorten_calls(http: Any) -> None:
    """Once it has logged in, and so made its session. The demo has none."""
    if usual := http._HTTPClient__session:
        http._HTTPClient__session = Session(usual, http.user_agent)
        aiohttp.FormData = WholeForm  # type: ignore[misc, assignment]


def tidy_rate_limits(http: HTTPClient) -> None:
    """Forget those that have run out, at intervals.

    It would keep 1 kB for each DM channel for five minutes, and look through them all each time
    that it meets a new one.
    """
    tidied = time.monotonic()

    def tidy() -> None:
        nonlocal tidied
        # Calls that wait out a global limit have taken their own, which does not show it.
        if time.monotonic() - tidied >= _TIDY_EVERY and http._global_over.is_set():
            tidied = time.monotonic()
            http._buckets = {key: limit for key, limit in http._buckets.items() if _in_use(limit)}

    http._try_clear_expired_ratelimits = tidy  # type: ignore[method-assign]


def _in_use(limit: Ratelimit) -> bool:
    waits = limit.outgoing or limit._pending_requests or limit._sleeping.locked()
    ends = max(limit._last_request + _TIDY_EVERY, limit.expires or 0)
    return bool(waits) or limit._loop.time() < ends
