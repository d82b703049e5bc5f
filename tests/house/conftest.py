"""The house on the real dealer and database, with no Discord."""

import itertools

import pytest

from bot.dealer.tasks import Tasks
from bot.house.caller import Caller, Visitor
from bot.house.house import House
from tests.night import GUILD, HOME, night


class Floor:
    def __init__(self, place):
        self.night = place
        self.house = House(place.dealer, Tasks())
        self._requests = itertools.count(2**61)

    def caller(self, user, *, roles=(), manager=False, channel=HOME):
        """A new request by that person. Make one for each call."""
        person = Visitor(user, f"Name{user}", f"u{user}", frozenset(roles), manager)
        return Caller(GUILD, person, "en", channel, 0, next(self._requests), self.night.now)


@pytest.fixture
async def floor(tmp_path):
    async with night(tmp_path) as place:
        made = Floor(place)
        yield made
        await made.house.tasks.stop(grace=0)
