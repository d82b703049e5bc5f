"""A queue that serves the servers in turn, so that a busy one keeps no other waiting."""

from collections import OrderedDict, deque
from typing import Generic, TypeVar

T = TypeVar("T")


class Rotation(Generic[T]):
    def __init__(self) -> None:
        self._queues: OrderedDict[int, deque[T]] = OrderedDict()

    def __len__(self) -> int:
        """The number of servers that wait."""
        return len(self._queues)

    def add(self, guild: int, item: T) -> None:
        self._queues.setdefault(guild, deque()).append(item)

    def peek(self) -> T:
        return next(iter(self._queues.values()))[0]

    def pop(self) -> T:
        guild, queue = self._queues.popitem(last=False)
        item = queue.popleft()
        if queue:
            self._queues[guild] = queue
        return item
