import asyncio

import pytest

from bot.chat.publisher.alarm import Alarm


class Loop:
    """Time passes only when told to."""

    def __init__(self):
        self.now, self.timers = 0, []

    def time(self):
        return self.now

    def call_later(self, seconds, call):
        self.timers.append(timer := (self.now + seconds, call))
        return type("Handle", (), {"cancel": lambda _: self.timers.remove(timer)})()

    def run_to(self, end):
        while self.timers and self.timers[0][0] <= end:
            self.now, call = self.timers.pop(0)
            call()
        self.now = end


@pytest.mark.parametrize(
    ("settings", "rings"),
    [
        ({0: 10}, [10]),
        ({0: 10, 5: 10, 12: 10}, [22]),
        ({0: 10, 1: 2}, [3]),
        ({0: 10, 1: 30, 2: 12}, [14]),
        ({0: 10, 1: 30, 2: 8}, [10]),
        ({0: 10, 5: 10, 12: None}, []),
        ({0: 10, 11: 10}, [10, 21]),
    ],
)
def test_an_alarm_rings_once_at_the_time_last_set(monkeypatch, settings, rings):
    loop, rung = Loop(), []
    monkeypatch.setattr(asyncio, "get_running_loop", lambda: loop)
    alarm = Alarm(lambda: rung.append(loop.now))
    for at, seconds in settings.items():
        loop.run_to(at)
        alarm.set(seconds) if seconds else alarm.cancel()
    loop.run_to(100)
    assert rung == rings
    assert not alarm.waiting
