"""Where a table's message stands in its channel, for the private panels that go with it."""

from msgspec import Struct


class Placing(Struct, frozen=True):
    message: int
    """Its id, which changes when it is posted again. A message with a lower id is above it."""
    buried: bool
    """Somebody has posted below it."""
    pinged: bool
    """Whoever is awaited has had their ping."""
