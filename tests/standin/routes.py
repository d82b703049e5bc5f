"""The REST endpoints. Each takes the stand-in, the request and the parts of its path."""

import re

from tests.standin import limits
from tests.standin.channels import TextChannel, Thread, permission_bits
from tests.standin.errors import ApiError
from tests.standin.gateway import LOGINS_A_DAY
from tests.standin.interactions import TOKEN_SECONDS
from tests.standin.wire import snowflake

_ROUTES = {}


def find(method, path):
    """The route's template, its endpoint and the parts of the path; None for an unknown one."""
    for pattern, template, endpoint in _ROUTES.get(method, ()):
        if match := pattern.fullmatch(path):
            return template, endpoint, match.groups()
    return None


def route(method, template):
    def register(endpoint):
        pattern = re.compile(re.sub(r"\{\w+}", "([^/]+)", template))
        _ROUTES.setdefault(method, []).append((pattern, template, endpoint))
        return endpoint

    return register


@route("POST", "/interactions/{interaction}/{token}/callback")
def callback(discord, request, id, token):
    interaction = discord.interactions.get(token)
    if interaction is None or interaction.id != int(id):
        raise ApiError(10062)
    result = interaction.answer(request.body, request.files)
    return result if request.query.get("with_response", "").lower() in ("1", "true") else None


@route("POST", "/webhooks/{application}/{token}")
def follow_up(discord, request, _application, token):
    return _interaction(discord, token).follow_up(request.body, request.files).payload()


@route("GET", "/webhooks/{application}/{token}/messages/{message}")
def get_reply(discord, request, _application, token, key):
    return _interaction(discord, token).find(key).payload()


@route("PATCH", "/webhooks/{application}/{token}/messages/{message}")
def edit_reply(discord, request, _application, token, key):
    message = _interaction(discord, token).find(key)
    message.edit(request.body, request.files)
    return message.payload()


@route("DELETE", "/webhooks/{application}/{token}/messages/{message}")
def delete_reply(discord, request, _application, token, key):
    _interaction(discord, token).find(key).delete()


@route("POST", "/channels/{channel}/messages")
def send_message(discord, request, channel_id):
    return _channel(discord, channel_id).send(request.body, request.files).payload()


@route("GET", "/channels/{channel}/messages")
def newest_messages(discord, request, channel_id):
    channel = _channel(discord, channel_id)
    readable = channel.bot_permissions & permission_bits("read_message_history")
    newest = channel.messages()[::-1][: int(request.query.get("limit", 50))]
    return [message.payload() for message in newest if readable]


@route("GET", "/channels/{channel}/messages/{message}")
def get_message(discord, request, channel_id, id):
    channel = _channel(discord, channel_id)
    channel.require("read_message_history")
    return channel.message(int(id)).payload()


@route("PATCH", "/channels/{channel}/messages/{message}")
def edit_message(discord, request, channel_id, id):
    channel = _channel(discord, channel_id)
    message = channel.message(int(id))
    channel.require_for(request.body, request.files)
    message.edit(request.body, request.files)
    return message.payload()


@route("DELETE", "/channels/{channel}/messages/{message}")
def delete_message(discord, request, channel_id, id):
    _channel(discord, channel_id).message(int(id)).delete()


@route("GET", "/channels/{channel}")
def get_channel(discord, request, id):
    return _channel(discord, id).payload()


@route("PATCH", "/channels/{channel}")
def edit_thread(discord, request, id):
    thread, body = _channel(discord, id, Thread), request.body
    thread.require_unlocked()
    if thread.archived and body.get("archived") is not False:
        raise ApiError(50083)
    if body.get("locked") or not (thread.by_bot or body == {"archived": False}):
        thread.require("manage_threads")
    limits.sized("name", body.get("name", thread.name), 100, 1)
    thread.update(**{key: body[key] for key in ("name", "archived", "locked") if key in body})
    return thread.payload()


@route("DELETE", "/channels/{channel}")
def delete_thread(discord, request, id):
    thread = _channel(discord, id, Thread)
    thread.require("manage_threads")
    thread.delete()
    return thread.payload()


@route("POST", "/channels/{channel}/threads")
@route("POST", "/channels/{channel}/messages/{message}/threads")
def create_thread(discord, request, channel_id, message_id=None):
    channel = _channel(discord, channel_id, TextChannel)
    # A thread without a message is private unless it asks not to be.
    public = message_id or request.body.get("type") == 11
    channel.require("create_public_threads" if public else "create_private_threads")
    limits.sized("name", request.body.get("name"), 100, 1)
    if any(word in request.body["name"].lower() for word in channel.guild.barred_words):
        raise ApiError(20031)
    if len(channel.guild.active_threads) >= channel.guild.most_threads:
        raise ApiError(160006)
    id = channel.message(int(message_id)).id if message_id else snowflake()
    if id in discord.channels:
        raise ApiError(160004)
    return channel.add_thread(request.body["name"], id=id, by_bot=True).payload()


@route("PUT", "/channels/{channel}/thread-members/{user}")
def add_thread_member(discord, request, id, user_id):
    thread = _channel(discord, id, Thread)
    if thread.archived:
        raise ApiError(50083)
    thread.require_sending()
    user = discord.bot if user_id == "@me" else _known(thread.guild.members, user_id, 10007)
    thread.member_ids.add(user.id)


@route("POST", "/users/@me/channels")
def open_dm(discord, request):
    """Closed DMs open too: it is sending that fails."""
    if discord.quarantined:
        raise ApiError(20026)
    return _known(discord.users, request.body["recipient_id"], 10013).dm_channel.payload()


@route("GET", "/users/@me")
def get_bot(discord, request):
    return discord.bot.payload()


@route("GET", "/users/@me/guilds")
def get_guilds(discord, request):
    after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
    guilds = [guild for guild in discord.guilds if guild.has_bot and guild.id > after]
    return [
        {"id": str(guild.id), "name": guild.name, "permissions": str(guild.me.permissions)}
        for guild in sorted(guilds, key=lambda guild: guild.id)[:limit]
    ]


@route("GET", "/users/{user}")
def get_user(discord, request, id):
    return _known(discord.users, id, 10013).payload()


@route("GET", "/guilds/{guild}/members/{user}")
def get_member(discord, request, guild_id, id):
    guild = _known({guild.id: guild for guild in discord.guilds if guild.has_bot}, guild_id, 10004)
    return _known(guild.members | {guild.me.id: guild.me}, id, 10007).payload()


@route("GET", "/oauth2/applications/@me")
def get_application(discord, request):
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": discord.owner.payload(),
        "verify_key": "",
    }


@route("GET", "/gateway/bot")
def get_gateway(discord, request):
    limit = {
        "total": LOGINS_A_DAY,
        "remaining": max(0, LOGINS_A_DAY - discord.gateway.logins),
        "reset_after": 86_400_000,
        "max_concurrency": 1,
    }
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": limit}


@route("GET", "/applications/{application}/commands")
def get_commands(discord, request, _application):
    return discord.commands


@route("PUT", "/applications/{application}/commands")
def sync_commands(discord, request, application):
    limits.check_commands(request.body)
    had, has = (any(c.get("type") == 4 for c in each) for each in (discord.commands, request.body))
    if had and not has:
        raise ApiError(50240)
    ids = {command["name"]: command["id"] for command in discord.commands}
    discord.commands = [
        {"description": "", "application_id": application, "version": "1"}
        | command
        | {"id": ids.get(command["name"], str(snowflake()))}
        for command in request.body
    ]
    return discord.commands


def _known(things, id, code):
    if int(id) not in things:
        raise ApiError(code)
    return things[int(id)]


def _channel(discord, id, kind=object):
    channel = _known(discord.channels, id, 10003)
    channel.require_access()
    if not isinstance(channel, kind):
        raise ApiError(50024)
    return channel


def _interaction(discord, token):
    interaction = discord.interactions.get(token)
    if interaction is None or interaction.age > TOKEN_SECONDS:
        raise ApiError(50027)
    if interaction.kind is None:
        raise ApiError(10015)
    return interaction
