"""The optional health and Prometheus endpoint. It tells counts, never who or what."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.chat.client import DealerBot
from bot.chat.sweep import connected
from engine.errors import Diagnostic


class _Figures(Collector):
    def __init__(self, bot: DealerBot) -> None:
        self._bot = bot

    def collect(self) -> list[Metric]:
        bot, dealer = self._bot, self._bot.services.dealer
        games = list(dealer.games)
        gauges = {
            "healthy": ("1 if /health answers 200", not troubles(bot)),
            "servers": ("Servers on this process's shards", len(bot.guilds)),
            "games": ("Ring games and tournaments", len(games)),
            "games_frozen": ("Games that wait for /host void", sum(g.frozen for g in games)),
            "tables": ("Tables", sum(len(game.channels) for game in games)),
            "tables_held": ("Tables that cannot be shown", sum(g.held for g in games)),
            "gateway_latency_seconds": ("Heartbeat round trip", bot.latency),
        }
        return [
            *(GaugeMetricFamily(f"omaha_{name}", *figure) for name, figure in gauges.items()),
            CounterMetricFamily("omaha_commands", "Commands committed", dealer.commits),
        ]


def troubles(bot: DealerBot) -> list[str]:
    found = []
    if not connected(bot):
        found.append("not connected to Discord")
    if bot.services.store.failing:
        found.append("cannot write to the database")
    return found


@asynccontextmanager
async def serving(bot: DealerBot, host: str, port: int) -> AsyncIterator[None]:
    registry = CollectorRegistry()
    registry.register(_Figures(bot))
    ProcessCollector(registry=registry)

    async def health(_: web.Request) -> web.Response:
        found = troubles(bot)
        return web.Response(text=f"{'; '.join(found) or 'ok'}\n", status=503 if found else 200)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(
            body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise Diagnostic(
                f"OMAHA_METRICS: cannot listen on {host}:{port} ({error.strerror})."
            ) from None
        yield
    finally:
        await runner.cleanup()
