"""Cases for the commands that do not yet go through the house."""

from collections.abc import Iterable, Sequence

import discord
from msgspec.structs import replace

from bot.chat import gates, visitors
from bot.chat.announcing import Announcement
from bot.chat.context import Context
from bot.chat.messages.payload import Payload
from bot.house import cases
from bot.house.caller import Visitor
from bot.words import cases as words
from bot.words import text
from data.people.acts import Act, Text
from data.people.moderation import Case
from data.store.sql import Transaction

case_line = words.line


def reason_line(case: Case) -> str:
    return words.with_reason("", case)


class HostAct:
    def __init__(self, ctx: Context, draft: cases.Draft, target: gates.Target | None) -> None:
        self._ctx, self._draft, self._target = ctx, draft, target
        self.said = ""

    def detail(self, detail: str) -> None:
        self.said = detail

    async def record(self, tx: Transaction) -> None:
        await self._draft.record(tx, Text(self.said))
        self.case = replace(self._draft.filed.case)
        self._news = Announcement(self._ctx, self._draft.filed)

    async def tell(
        self, news: Payload | str, channels: Sequence[int] = (), *, why: bool = True
    ) -> None:
        assert self._target
        await self._news.tell(self._target, news, channels, why=why)

    async def finish(self, reply: Payload | str, announce: Iterable[int] = ()) -> None:
        await self._news.finish(reply, announce)


async def begin(
    ctx: Context,
    act: str,
    *,
    target: gates.Target | None = None,
    channel: int | None = None,
    detail: str = "",
    reason: str = "",
) -> HostAct:
    who = None
    if target:
        who = Visitor(target.id) if isinstance(target, discord.Object) else visitors.visitor(target)
    draft = await cases.begin(
        ctx.house, ctx.caller, Act(act), target=who, channel=channel, reason=text.plain(reason)
    )
    made = HostAct(ctx, draft, target)
    made.detail(detail)
    return made
