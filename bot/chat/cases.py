"""A host's act as a numbered case: checked, stored with the act, answered and announced."""

import asyncio
from collections.abc import Iterable, Sequence

import discord
from msgspec.structs import replace

from bot.chat import gates
from bot.chat.context import Context
from bot.chat.messages.payload import Payload
from bot.words import text
from data.people import members, moderation
from data.people.members import Member
from data.people.moderation import Case
from data.privacy import erasure
from data.store.sql import Transaction
from engine.table.state import Person


def case_line(case: Case, user: int = 0) -> str:
    """`user` is whom it is about, if the case itself has nobody."""
    whom = f" {text.mention(case.target)}" if case.target else f" <@{user}>" if user else ""
    parts = [f"**Case {case.number} · {case.act}**{whom} by {text.mention(case.host)}"]
    if case.channel:
        parts.append(f"<#{case.channel}>")
    if case.detail:
        parts.append(case.detail)
    return " · ".join(parts) + reason_line(case)


def reason_line(case: Case) -> str:
    return f"\nReason: {text.safe(case.reason)}" if case.reason else ""


class HostAct:
    def __init__(
        self, ctx: Context, case: Case, target: gates.Target | None, log_channel: int
    ) -> None:
        self.case = case
        self._ctx = ctx
        self._target = target
        self._member: Member | None = None
        self._log_channel = log_channel
        self._warnings: list[str] = []

    def detail(self, detail: str) -> None:
        """Say what was done, in our own words. Call it before `record`."""
        self.case = replace(self.case, detail=detail)

    async def record(self, tx: Transaction) -> None:
        """Call this inside the act's own transaction. It stores nothing of a stranger."""
        stored = self.case
        if user := self._target:
            self._member = await members.find(tx, self._ctx.guild, user.id)
            stored = self.case = replace(stored, target=self._member and self._member.person)
            if self._member is None and not isinstance(user, discord.Object):
                stranger = Person(0, user.id, user.display_name, user.name)
                stored = replace(stored, reason=erasure.without(stranger, stored.reason))
        self.case = replace(self.case, number=await moderation.record(tx, self._ctx.guild, stored))

    async def tell(
        self, news: Payload | str, channels: Sequence[int] = (), *, why: bool = True
    ) -> None:
        """Once committed: tell the player by DM, or else in the first of `channels`."""
        ctx, user = self._ctx, self._target
        if user is None or self._member is None:
            return
        channel = channels[0] if channels else await _within_sight(ctx, user)
        if not channel and not self._member.wants_dms:
            self._warnings.append("They are not told: their DMs are off, and they cannot see this.")
            return
        payload = Payload(news) if isinstance(news, str) else news
        content = payload.content + (reason_line(self.case) if why else "")
        payload = replace(payload, content=content)
        ctx.publisher.tell(ctx.guild, [user.id], payload, channel or ctx.channel)

    async def finish(self, reply: Payload | str, announce: Iterable[int] = ()) -> None:
        """Once committed: tell the log channel and the channels touched, and answer the host."""
        ctx, log = self._ctx, (await self._ctx.settings()).log_channel
        line = Payload(f"🛡️ {case_line(self.case, self._target.id if self._target else 0)}")
        if self._log_channel not in (0, log):  # So that nobody turns the log off unseen.
            ctx.publisher.post(ctx.guild, self._log_channel, line)
        channels = [channel for channel in {log, *announce} if channel]
        posts = (ctx.publisher.post(ctx.guild, channel, line) for channel in channels)
        causes = dict(zip(channels, await asyncio.gather(*posts), strict=True))
        if cause := causes.pop(log, None):
            self._warnings.append(
                f"The log channel did not get this case. {cause} `/host settings` can name another."
            )
        if cause := next(filter(None, causes.values()), None):
            self._warnings.append(f"This was not announced everywhere. {cause}")
        payload = Payload(reply) if isinstance(reply, str) else reply
        lines = [f"{payload.content} (Case {self.case.number})".strip()]
        lines += [f"⚠️ {warning}" for warning in self._warnings]
        await ctx.conclude(replace(payload, content="\n".join(lines)))


async def _within_sight(ctx: Context, user: gates.Target) -> int:
    """A channel where a mention would reach them: hosts often act where players cannot look."""
    if not isinstance(user, discord.Member):
        return 0
    tables = ctx.games.tables(ctx.guild).values()
    for channel in (ctx.channel, *(await ctx.settings()).channels, *tables):
        room = user.guild.get_channel_or_thread(channel)
        if isinstance(room, discord.Thread):
            room = None if room.is_private() else room.parent
        elif isinstance(room, discord.ForumChannel):
            continue
        if room and room.permissions_for(user).view_channel:
            return channel
    return 0


async def begin(
    ctx: Context,
    act: str,
    *,
    target: gates.Target | None = None,
    channel: int | None = None,
    detail: str = "",
    reason: str = "",
) -> HostAct:
    """Refuse unless the caller is a host who may act on `target`."""
    await (gates.require_may_act_on(ctx, target) if target else gates.require_host(ctx))
    host = (await ctx.member()).person
    case = Case(ctx.now, act, host, None, channel, detail, text.plain(reason))
    return HostAct(ctx, case, target, (await ctx.settings()).log_channel)
