"""The ante, as players meet it."""

from bot.words.stakes import table_summary
from engine.ring.opening import Request, table_options
from tests.club import club, text_of

STAKES = "5/10, ante 2"


async def test_an_ante_is_bounded_and_shown_with_the_stakes(tmp_path):
    async with club(tmp_path) as c:
        ann = c.person("Ann")
        assert "at most the big blind" in text_of(await c.slash(ann, "poker open", ante="1000000"))
        assert STAKES in text_of(await c.slash(ann, "poker open", ante="2"))
        assert STAKES in c.table_message().content
        assert STAKES in text_of(await c.slash(ann, "poker lobby"))
        for who in (ann, c.person("Bob")):
            await c.slash(who, "poker join")
        await c.tick()
        assert f"Hand #1 · Pot-limit Omaha Hi · {STAKES}\n" in c.table_message().content


def test_a_preset_saved_with_too_large_an_ante_can_still_be_listed():
    assert "ante 1,000,000" in table_summary(table_options(Request(ante="1000000")))
