import asyncio
from unittest import mock

from tests.club import club


async def test_a_login_that_is_given_up_and_tried_again_does_not_wait_afresh(tmp_path):
    async with club(tmp_path) as c:
        bot, waits = c.env.bot, []
        limits = {"total": 1_000, "remaining": 110, "reset_after": 50_000_000, "max_concurrency": 1}
        bot.http.get_bot_gateway = mock.AsyncMock(return_value=(1, "", limits))
        for _ in range(3):
            with mock.patch.object(asyncio, "sleep") as sleep:
                await bot.before_identify_hook(0, initial=True)
            waits.append(round(sleep.call_args.args[0], -2))
            await c.env.advance_time(300)
        assert waits == [500, 200, 0]
