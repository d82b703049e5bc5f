"""What happens to a request on its way: the record of it, faults and rate limits."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from tests.standin.errors import ApiError
from tests.standin.wire import Upload

GLOBAL_LIMIT, CHANNEL_LIMIT, NO_LIMIT = (50, 1), (5, 5), (10_000, 1)


@dataclass(slots=True)
class Request:
    """`status` is None until it is handled, and 499 if it was dropped before taking effect."""

    time: float
    method: str
    path: str
    route: str
    query: dict[str, str]
    body: object
    files: list[Upload]
    status: int | None = None
    code: int | None = None
    dropped: bool = False

    @property
    def is_global(self):
        """Whether it counts under the global limit."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))


@dataclass(slots=True)
class Fault:
    """Strikes the next `times` requests that match; `method` and `path` take `*` for anything.

    It waits `delay` seconds, and then drops the connection, or answers with `status` or `code`,
    or lets the request be. With `after`, the request has taken effect before all that.
    """

    method: str = "*"
    path: str = "*"
    status: int | None = None
    code: int = 0
    retry_after: float = 0.1
    drop: bool = False
    delay: float = 0
    after: bool = False
    times: float = 1
    when: Callable[[Request], bool] | None = None
    hits: int = 0

    def clear(self):
        self.times = self.hits

    def strikes(self, request):
        struck = bool(
            self.hits < self.times
            and fnmatchcase(request.method, self.method)
            and fnmatchcase(request.path, self.path)
            and (self.when is None or self.when(request))
        )
        self.hits += struck
        return struck

    def error(self):
        if self.status or self.code:
            return ApiError(self.code, "injected", status=self.status, retry_after=self.retry_after)
        return None


class RateLimits:
    """Fixed windows: one for the whole bot, and one for each channel on each of its routes."""

    def __init__(self, enforced):
        self.enforced = enforced
        self._windows = {}

    def admit(self, request, headers):
        """Count a request, adding to the answer's headers, or raise a 429."""
        if self.enforced:
            left, wait = self._take("global", GLOBAL_LIMIT, request.time)
            if left < 0:
                raise ApiError(status=429, retry_after=wait, is_global=True)
        bucket = f"{request.method}{request.route}"
        if self.enforced and request.route.startswith("/channels/"):
            limit, channel = CHANNEL_LIMIT, request.path.split("/")[2]
            left, wait = self._take((bucket, channel), limit, request.time)
        else:
            # Told nothing, discord.py sends one request at a time on each route.
            limit = left, wait = NO_LIMIT
        headers |= {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit[0]),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if left < 0:
            raise ApiError(status=429, retry_after=wait)

    def _take(self, key, limit, now):
        left, ends = self._windows.get(key, (0, -math.inf))
        if now >= ends:
            left, ends = limit[0], now + limit[1]
        self._windows[key] = left - 1, ends
        return left - 1, math.ceil((ends - now) * 1000) / 1000
