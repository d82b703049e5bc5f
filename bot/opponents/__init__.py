"""Computer players. They see what a player sees, and think off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.opponents.easy import decide
from engine.hand.state import Hand

# One thread, so that many practice tables wait for each other and not a real table for them.
_THINKER = ThreadPoolExecutor(1, thread_name_prefix="opponents")


async def think(seen: Hand) -> int | None:
    """The street's total to go to, or None to check if that is free and otherwise fold."""
    return await asyncio.get_running_loop().run_in_executor(_THINKER, decide, seen)
