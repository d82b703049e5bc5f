"""Topping up, the ways back in, and More…, as a player meets them."""

from tests.club import answers, buttons, club, text_of


def offers(result):
    return list(buttons(answers(result)[-1]))


async def test_automatic_top_up_from_offer_to_off(tmp_path):
    async with club(tmp_path) as c:
        ann, _ = await c.start("Ann", "Bob", chips=[200, 1000])
        added = await c.slash(ann, "poker topup", chips="100")
        on = await c.press(ann, "Auto top-up", added)
        assert "back up to 1,000" in text_of(on) and offers(on) == ["Stop auto top-up"]
        await c.press(c.actor(), "Fold")
        await c.tick()
        assert c.view().seat_of(ann.id).chips == 1000
        assert "Stop auto top-up" in offers(await c.press(ann, "More…"))
        assert "is off" in text_of(await c.slash(ann, "poker topup", auto=False))
        assert c.view().seat_of(ann.id).chips == 1000

        await c.slash(ann, "poker sitout")
        assert "keep your seat" in text_of(await c.slash(ann, "poker join"))
        assert not c.view().seat_of(ann.id).away
        stranger = await c.slash(c.person("Cy"), "poker topup", auto=True)
        assert "not seated" in text_of(stranger)


async def test_more_holds_join_the_seal_and_the_last_hand(tmp_path):
    async with club(tmp_path) as c:
        players = await c.start("Ann", "Bob", counts=False)
        loser = c.actor()
        (winner,) = (player for player in players if player is not loser)
        await c.press(loser, "Fold")
        await c.tick()
        cy = c.person("Cy")
        more = await c.press(cy, "More…")
        assert c.view().hand.commitment[:8] in text_of(more)
        assert offers(more)[0].startswith("Join") and "Show last hand's cards" not in offers(more)
        assert "Last hand" in offers(more)
        await c.press(cy, "Join", more)
        assert c.view().seat_of(cy.id)

        shown = await c.press(winner, "Show last", await c.press(winner, "More…"))
        assert not shown.ephemeral and "which won hand #1" in text_of(shown)
        assert "does not count" in text_of(await c.slash(cy, "poker lobby"))
        assert "called Cup" in text_of(await c.slash(cy, "poker open", preset="Cup"))
