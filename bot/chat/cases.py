"""A host's act as a numbered case: checked, stored with the act, answered and announced."""

from collections.abc import Iterable

import discord
from msgspec.structs import replace

from bot.chat import gates
from bot.chat.context import Context
from bot.chat.messages import text
from bot.chat.messages.payload import Payload
from data import moderation
from data.moderation import Case
from data.sql import Transaction


def case_line(case: Case) -> str:
    whom = f" {text.mention(case.target)}" if case.target else ""
    parts = [f"**Case {case.number} · {case.act}**{whom} by {text.mention(case.host)}"]
    if case.channel:
        parts.append(f"<#{case.channel}>")
    if case.detail:
        parts.append(case.detail)
    reason = f"\nReason: {text.safe(case.reason)}" if case.reason else ""
    return " · ".join(parts) + reason


class HostAct:
    def __init__(self, ctx: Context, case: Case) -> None:
        self.case = case
        self._ctx = ctx

    def detail(self, detail: str) -> None:
        """Say what was done, in our own words. Call it before `record`."""
        self.case = replace(self.case, detail=detail)

    async def record(self, tx: Transaction) -> None:
        """Call this inside the act's own transaction."""
        self.case = replace(
            self.case, number=await moderation.record(tx, self._ctx.guild, self.case)
        )

    async def finish(self, reply: Payload | str, announce: Iterable[int] = ()) -> None:
        """Once committed: tell the log channel and the channels touched, and answer the host."""
        ctx = self._ctx
        for channel in {(await ctx.settings()).log_channel, *announce} - {0}:
            ctx.publisher.announce(channel, Payload(f"🛡️ {case_line(self.case)}"))
        payload = Payload(reply) if isinstance(reply, str) else reply
        await ctx.conclude(
            replace(payload, content=f"{payload.content} (Case {self.case.number})".strip())
        )


async def begin(
    ctx: Context,
    act: str,
    *,
    target: discord.abc.User | None = None,
    channel: int | None = None,
    detail: str = "",
    reason: str = "",
) -> HostAct:
    """Refuse unless the caller is a host."""
    await gates.require_host(ctx)
    host = (await ctx.member()).person
    whom = (await ctx.member(target)).person if target else None
    return HostAct(ctx, Case(ctx.now, act, host, whom, channel, detail, text.plain(reason)))
