"""The stand-in itself: one loopback port for REST and the gateway."""

import asyncio
import itertools
import time
from collections import Counter, OrderedDict

import msgspec
from aiohttp import web

from tests.standin import routes
from tests.standin.errors import ApiError
from tests.standin.gateway import Gateway
from tests.standin.guilds import Guild
from tests.standin.interactions import TOKEN_SECONDS
from tests.standin.people import User
from tests.standin.traffic import Fault, RateLimits, Request
from tests.standin.wire import parse_body

_API = "/api/v10"
# Divisible by every count up to 16, so that the nth server made is on shard n modulo the count.
_FIRST_GUILD = 720_720 * 300_000
_NO_FAULT = Fault()


class StandIn:
    """Servers, channels and people get the same ids in every run that makes them in one order.

    `requests` logs every REST call, and `counts` tallies them by (method, route, status).
    With `records=False` only the tally is kept: no log, no file bytes, no old messages.
    A route that the stand-in lacks, or a bug in it, is raised when the `async with` ends.
    """

    def __init__(self, *, shards=1, rate_limits=False, records=True):
        self.shards = shards
        self.records = records
        self.rate_limits = RateLimits(rate_limits)
        self.token = "stand-in.token"
        self.guilds, self.channels, self.users = [], {}, {}
        self.commands = []
        self.quarantined = False
        self.interactions = OrderedDict()
        self.requests, self.counts = [], Counter()
        self.gateway = Gateway(self)
        self.next_id = itertools.count(800_000_000_000_000_000).__next__
        self.bot = User(self, self.next_id(), "Dealer", bot=True)
        self.owner = User(self, self.next_id(), "Operator")
        self._faults, self._failures = [], []
        self._skipped = 0

    async def __aenter__(self):
        server = web.Server(self._serve, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}{_API}"
        self.gateway_url = f"ws://127.0.0.1:{port}/"
        return self

    async def __aexit__(self, *_):
        self.gateway.close()
        await self._runner.cleanup()
        if self._failures:
            raise self._failures[0]

    def add_guild(self, name="Poker night", *, id=None):
        guild = Guild(self, id or (_FIRST_GUILD + len(self.guilds)) << 22, name)
        self.guilds.append(guild)
        guild.add_bot()
        return guild

    def inject(self, method="*", path="*", **how):
        """Add a `Fault`, as in `inject("PATCH", "/channels/*", status=503, times=math.inf)`."""
        self._faults.append(Fault(method, path, **how))
        return self._faults[-1]

    def enable_activities(self):
        """That adds a command which no sync may leave out."""
        self.commands.append({"id": str(self.next_id()), "name": "launch", "type": 4})

    def reset_token(self):
        """The token that running processes hold is rejected from now on."""
        self.token += "-reset"
        self.gateway.reject_all()

    def now(self):
        return time.monotonic() + self._skipped

    def skip(self, seconds):
        """Age tokens, nonces and rate limits. The bot's own clock does not move."""
        self._skipped += seconds

    async def until(self, predicate, seconds=10):
        """Wait for the predicate's first true result, and return it."""
        deadline = time.monotonic() + seconds
        while not (result := predicate()):
            if time.monotonic() > deadline:
                last = [(sent.method, sent.path, sent.status) for sent in self.requests[-5:]]
                raise TimeoutError(f"Still waiting after {seconds} s; last requests: {last}")
            await asyncio.sleep(0.005)
        return result

    def remember(self, interaction):
        self.interactions[interaction.token] = interaction
        while not self.records and next(iter(self.interactions.values())).age > TOKEN_SECONDS:
            self.interactions.popitem(last=False)

    async def _serve(self, http):
        try:
            if http.path == "/":
                return await self.gateway.serve(http)
            return await self._rest(http)
        except ConnectionError:
            # The bot was killed in the middle of asking.
            return web.Response(status=400)
        except Exception as failure:
            self._failures.append(failure)
            return web.Response(status=501)

    async def _rest(self, http):
        path = http.path.removeprefix(_API)
        found = routes.find(http.method, path)
        if found is None:
            raise NotImplementedError(f"The stand-in has no route for {http.method} {http.path}")
        route, endpoint, parts = found
        raw = await http.content.read()
        body, files = parse_body(http.headers.get("Content-Type", ""), raw, self.records)
        request = Request(self.now(), http.method, path, route, dict(http.query), body, files)
        if self.records:
            self.requests.append(request)
        # discord.py takes a 429 without Via for a ban.
        headers = {"Via": "1.1 stand-in"}
        try:
            if request.is_global:
                if http.headers.get("Authorization") != f"Bot {self.token}":
                    raise ApiError(detail="401: Unauthorized", status=401)
                self.rate_limits.admit(request, headers)
            result = await self._through_faults(request, lambda: endpoint(self, request, *parts))
            request.status = 204 if result is None else 200
        except ApiError as error:
            request.status, request.code, result = error.status, error.body["code"], error.body
            headers |= error.headers
        self.counts[request.method, route, request.status] += 1
        if request.dropped and http.transport:
            http.transport.abort()
        if result is None:
            return web.Response(status=204, headers=headers)
        headers["Content-Type"] = "application/json"
        return web.Response(
            status=request.status, body=msgspec.json.encode(result), headers=headers
        )

    async def _through_faults(self, request, take_effect):
        fault = next((fault for fault in self._faults if fault.strikes(request)), _NO_FAULT)
        request.dropped = fault.drop
        result = take_effect() if fault.after else None
        if fault.delay:
            await asyncio.sleep(fault.delay)
        if error := fault.error():
            raise error
        if fault.after:
            return result
        if fault.drop:
            raise ApiError(detail="dropped", status=499)
        return take_effect()
