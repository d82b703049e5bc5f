"""The caller's channel, as the place for a new table."""

from bot.chat import gates
from bot.chat.context import Context
from bot.dealer.running import TableRef
from bot.words.refusals.places import NotShown


class Channel:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def require_usable(self) -> None:
        gates.require_bot_permissions(self._ctx)

    async def require_shown(self, ref: TableRef) -> None:
        if cause := await self._ctx.publisher.first_post(ref):
            raise NotShown(cause)
