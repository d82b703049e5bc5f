import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")
def test_a_hand_of_the_demo_in_a_browser(tmp_path):
    command = [sys.executable, "-u", "-m", "bot", "demo", "--no-browser"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as demo:
        try:
            url = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                page = browser.new_page(viewport={"width": 390, "height": 844})
                requests = []
                page.on("request", lambda request: requests.append(request.url))
                page.goto(url)
                # The deal and the computers' moves come by timer, with no click to fetch them.
                turn = page.get_by_role("button", name=re.compile(r"^(Check|Call \d)"))
                result = page.get_by_text("🏆").locator("visible=true")
                for _ in range(40):
                    expect(turn.or_(result).first).to_be_visible(timeout=60_000)
                    if result.count():
                        break
                    turn.first.click()
                    page.wait_for_timeout(1_000)
                assert result.count()
                assert "your cards" in page.inner_text("body")
                assert all(r.startswith(("http://127.0.0.1:", "blob:", "data:")) for r in requests)
        finally:
            demo.terminate()
    assert demo.returncode == 0
    assert not list(tmp_path.glob("omaha-demo-*"))
