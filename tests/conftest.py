import gc
import os

import aiohttp
import discord
import pytest
import yarl
from discord.gateway import DiscordWebSocket
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

# Else a seventh of the suite's time goes on collections that find little.
gc.set_threshold(100_000, 10, 100)
# Nothing here uses numpy's threads, which spin for a while in every process that starts.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def _never_reach_discord(monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", "http://127.0.0.1:9/api/v10")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL("ws://127.0.0.1:9/"))


@pytest.fixture(autouse=True)
def _usual_forms(monkeypatch):
    """A bot that logs in replaces them for the whole process."""
    monkeypatch.setattr(aiohttp, "FormData", aiohttp.FormData)


@pytest.fixture
def computers_call(monkeypatch):
    """Every computer checks or calls, so that a test decides how a hand goes."""

    async def move(self, deal, skill):
        return deal.hand.bet

    monkeypatch.setattr("bot.opponents.computers.Computers.move", move)
