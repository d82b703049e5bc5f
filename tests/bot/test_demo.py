"""`omaha demo`, as a process of its own, in a browser the size of a phone."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager

from aiohttp import ClientSession
from playwright.sync_api import expect, sync_playwright

from bot.chat.preview import practice_page
from tests.phone import CHROMIUM, HEIGHT, QUIET, WIDTH, needs_chromium

# Seeded decks, computers that act at once, and a result that stays just long enough to be drawn.
HURRIED = """
import random, secrets
from engine.table import play
luck = random.Random(1)
secrets.SystemRandom, secrets.token_bytes = lambda: luck, luck.randbytes
play.COMPUTER_THINKS = play.RUN_OUT_PAUSE = 0
play.reading_time = lambda deal: 1.5
from bot.cli import main
main()
"""
SIDEWAYS = """() => [...document.querySelectorAll("html, body, body *")].filter(part =>
    part.checkVisibility() && !part.closest(".visually-hidden")
    && getComputedStyle(part.parentElement ?? part).textOverflow !== "ellipsis" && (
        part.getBoundingClientRect().right > innerWidth + 0.5
        || /auto|scroll/.test(getComputedStyle(part).overflowX)
            && part.scrollWidth > part.clientWidth
    )).map(part => part.id || part.className)"""


@contextmanager
def demo(folder):
    command = [sys.executable, "-u", "-c", HURRIED, "demo", "--no-browser"]
    env = os.environ | {"TMPDIR": str(folder)}
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
            requests, errors = [], []
            page.on("request", lambda request: requests.append(request.url))
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0])
            yield page
        finally:
            process.terminate()
        expect(page.get_by_text("The demo has ended")).to_be_visible(timeout=20_000)
    assert process.returncode == 0 and not errors
    assert all(r.startswith(("http://127.0.0.1:", "blob:", "data:")) for r in requests)
    assert not list(folder.glob("omaha-demo-*"))


def turn(page):
    """Check, or a cheap call, or else Fold: a way to last five hands."""
    return page.get_by_role("button", name=re.compile(r"^(Check|Call [1-3]?\d|Fold)$")).first


def at_rest(page):
    page.wait_for_function("() => window.simcordPreview.ready")


def on_screen(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


def press(page, button):
    on_screen(button)
    with page.expect_response("**/api/action") as answer:
        button.click()
    assert not answer.value.json()["rejected"]
    at_rest(page)


def type_command(page, name):
    page.locator("#channel-composer-input").fill(f"/{name}")
    page.get_by_role("option").filter(has_text=name).first.click()


@needs_chromium
def test_five_hands_without_scrolling_and_then_commands(tmp_path):
    with demo(tmp_path) as page:
        heading = page.get_by_text(re.compile(r"Hand #\d+ · Pot-limit")).last
        cards = page.get_by_role("img", name=re.compile("^Your cards")).last
        played = set()
        while True:
            # Each deal comes by a timer, with no press to fetch it.
            expect(turn(page)).to_be_visible(timeout=30_000)
            at_rest(page)
            played.add(re.search(r"#\d+", heading.inner_text())[0])
            on_screen(heading, cards, page.get_by_role("button", name="My cards").last)
            assert page.evaluate(SIDEWAYS) == []
            assert page.locator("#following").evaluate("box => box.scrollTop") == 0
            if len(played) > 5:
                break
            press(page, turn(page))

        assert page.title() == "Omaha Dealer" and "TestBot" not in page.content()
        on_screen(page.get_by_text("Type / to try the rest"))

        # A long answer covers the game until it is put away.
        send = page.locator("#send-message")
        type_command(page, "poker help")
        press(page, send)
        on_screen(page.get_by_text("Report a problem"))
        back = page.get_by_role("button", name="Back to the game")
        back.click()
        on_screen(heading, cards, turn(page))
        expect(back).to_be_hidden()

        press(page, page.get_by_role("button", name="More…"))
        on_screen(page.get_by_role("button", name="Leave"))
        page.get_by_role("button", name="Dismiss").last.click()
        on_screen(heading, cards, turn(page))

        for name in "poker practice", "tournament create", "host settings", "hand review", "odds":
            type_command(page, name)
            page.keyboard.insert_text("As Kh 2d 3c " * 8)
            on_screen(send)
            assert page.evaluate(SIDEWAYS) == []
            page.locator(".command-context-close").click()


async def test_a_press_from_before_a_refresh_counts_but_only_for_the_same_button(tmp_path):
    async with practice_page(tmp_path / "demo.db", "hi", None) as page:
        address, capability = page.url.split("/#")
        async with ClientSession(address, headers={"X-Simcord-Capability": capability}) as browser:
            drawn = await (await browser.post("/api/pages", json={})).json()
            browser.headers["X-Simcord-Context"] = drawn["context"]["id"]
            key = re.search(r'"control_key": "([^"]+)"', json.dumps(drawn["messages"]))[1]

            async def rejected(key):
                press = {
                    "kind": "click",
                    "control_key": key,
                    "target_id": key.split(":")[1],
                    "published_revision": drawn["publishedRevision"] - 1,
                    "protocol_version": 3,
                    "sequence": 1,
                    "request_id": "press",
                    "generation": drawn["context"]["generation"],
                    "bot_generation": drawn["botGeneration"],
                }
                return (await (await browser.post("/api/action", json=press)).json())["rejected"]

            place = ":".join(key.split(":")[:4])
            assert await rejected(f"{place}:another") and await rejected(place)
            assert not await rejected(key)
