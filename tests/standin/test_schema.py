import io

import discord
import pytest
import simcord

from tests.reference import needs_reference
from tests.schema import check_request
from tests.standin.bare_bot import table

pytestmark = needs_reference


def row(**button):
    return [
        {"type": 1, "id": 1, "components": [{"type": 2, "style": 1, "custom_id": "a"} | button]}
    ]


def test_good_payloads_pass():
    check_request("POST", "/channels/1/messages", {"components": row(), "attachments": [{"id": 0}]})
    check_request("PATCH", "/api/v10/webhooks/1/t/messages/%40original?a=1", {"content": "x"})
    check_request("GET", "/users/@me", None)


@pytest.mark.parametrize(
    ("path", "body", "problem"),
    [
        ("/channels/1/messages", {"components": row(label="x" * 81)}, "label"),
        ("/interactions/1/t/callback", {"type": 7, "data": {"components": row(style=9)}}, "style"),
        ("/interactions/1/t/callback", {"type": 99}, "schema"),
        ("/webhooks/1/t", {"content": 5}, "schema"),
        ("/channels/1/nothing", {}, "No route"),
    ],
)
def test_bad_payloads_fail(path, body, problem):
    with pytest.raises(AssertionError, match=problem):
        check_request("POST", path, body)


async def test_simcord_requests_pass():
    bot = discord.Client(intents=discord.Intents(guilds=True))
    async with simcord.run(bot) as env:
        channel = env.create_guild().create_text_channel("poker")
        await env.settle()
        file = discord.File(io.BytesIO(b"png"), "a.png")
        await bot.get_channel(channel.id).send(**table(0), file=file)
        assert env.http_requests[-1].json["attachments"]
        for sent in env.http_requests:
            check_request(sent.method, sent.path, sent.json)
