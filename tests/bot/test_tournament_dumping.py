"""A league cannot be bought unseen."""

import discord
import pytest

from bot.dealer import watch
from tests.bot.test_flags import alerts, log_channel
from tests.bot.test_tournament_chat import announce, start
from tests.club import club, text_of


@pytest.mark.parametrize("ending", ["fold", "leave", "restart"])
async def test_hosts_hear_of_a_stack_given_away_and_are_warned_at_the_podium(tmp_path, ending):
    async with club(tmp_path) as c:
        staff = c.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        host = c.person("Owner", roles=[staff])
        _, pair = await announce(c, 2, buy_in="0", stack="5000")
        room = await log_channel(c, host, staff)
        await c.slash(host, "season start")
        await start(c, host)
        while not c.view().hand:
            await c.tick()
        giver = c.actor()
        (taker,) = (person for person in pair if person is not giver)
        await c.slash(giver, "raise", amount="4999")
        await c.slash(taker, "allin")
        if ending != "leave":
            await c.slash(giver, "fold")
        if ending == "restart":
            await c.restart()
        await c.press(giver, "Give up", await c.slash(giver, "poker leave"))
        await c.env.advance_time(10 + watch.DELAY)
        (alert,) = alerts(room)
        said = f"<@{taker.id}> won **4,999** tournament chips from <@{giver.id}>"
        assert said in text_of(alert)
        assert "won 4,999 tournament chips" in text_of(
            await c.slash(host, "host player", player=taker)
        )
        warning = text_of(await c.slash(host, "season end"))
        assert "open flag on its podium" in warning and said in warning
        assert "is dismissed" in text_of(await c.press(host, "Dismiss", alert))
