"""Seeing, taking away and deleting one's own data."""

import asyncio
import zlib
from collections.abc import AsyncIterator
from contextlib import suppress

from discord import app_commands

from bot.chat.commands.group import top_level
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import BLUE, RED, Button, Payload, control_id
from bot.dealer.archive import FILE_BYTES
from bot.house.holdings import Holding, holdings
from bot.words import text
from bot.words.holdings import label
from data.people import members, moderation
from data.people.members import Member
from data.people.servers import PURGE_AFTER
from data.privacy import erasure as stored
from data.privacy import personal_data
from data.store.sql import snapshot
from engine.errors import Refusal, Stale
from engine.table.commands import Forget
from engine.table.views import TableView

privacy = top_level(app_commands.Group(name="privacy", description="Your data on this server"))

_GZIP = 16 + zlib.MAX_WBITS
_MOST_NAMED = 10
_NOTHING = "This server's tables hold no wallet, name or hand of yours."


@privacy.command(description="What is kept about you on this server")
@slash
async def show(ctx: Context) -> None:
    member = await members.find(ctx.store.read, ctx.guild, ctx.user)
    lines = [_NOTHING]
    if member:
        async with ctx.heavy(), snapshot(ctx.store.path) as db:
            transfers, hands, cases = await personal_data.counts(
                db, ctx.guild, member.person.member
            )
        lines = [
            "**Kept about you on this server**",
            f"- Your Discord id, and your names: {text.safe(member.person.name)}, "
            f"{text.safe(member.person.username)}",
            f"- A wallet of {member.wallet:,}, with {text.count(transfers, 'transfer')}",
            f"- {text.count(hands, 'hand')}, and the standings made from them",
            f"- {text.count(cases, 'host case')} about you",
            f"- That DMs are {'on' if member.wants_dms else 'off'}, and where to send them",
            "`/privacy export` sends it to you; `/privacy delete` removes it. It is all deleted "
            f"{PURGE_AFTER // 86_400} days after the bot leaves this server.",
        ]
    if await moderation.ban_of(ctx.store.read, ctx.guild, ctx.user, ctx.now):
        lines.append("Your id is on the ban list, and stays there until the ban ends.")
    await ctx.say("\n".join([*lines, "The bot cannot read your messages."]))


@privacy.command(description="Get a copy of your data on this server")
@slash
async def export(ctx: Context) -> None:
    async with ctx.heavy():
        await _send_copy(ctx)


async def _send_copy(ctx: Context) -> None:
    async with snapshot(ctx.store.path) as db:
        member = await members.find(db, ctx.guild, ctx.user)
        file = await _file(personal_data.as_json(db, ctx.guild, ctx.user, member, ctx.now))
    if len(file[1]) > FILE_BYTES:
        raise Refusal("Your data is too large for Discord. `/poker help` says whom to ask for it.")
    hands = Button("Send my hands", control_id("hand-export", 0, 1), BLUE)
    words = "Your data on this server. The hands that you played come as files of their own."
    await ctx.say(Payload(words, rows=[[hands]] if member else (), files=[file]))


async def _file(pieces: AsyncIterator[bytes]) -> tuple[str, bytes]:
    """Compressed if it would not fit otherwise, and then a file's worth at a time."""
    plain, packed, gzip = bytearray(), bytearray(), zlib.compressobj(wbits=_GZIP)
    async for piece in pieces:
        plain += piece
        if len(plain) > FILE_BYTES:
            packed += await asyncio.to_thread(gzip.compress, plain)
            plain.clear()
    if not packed:
        return "omaha-data.json", bytes(plain)
    packed += await asyncio.to_thread(gzip.compress, plain)
    return "omaha-data.json.gz", bytes(packed + gzip.flush())


@privacy.command(
    description="Give up your chips, and remove your id and name from this server's records"
)
@slash
async def delete(ctx: Context) -> None:
    member = await members.find(ctx.store.read, ctx.guild, ctx.user)
    if member is None and not await _forget_in_games(ctx):
        raise Refusal(_NOTHING)
    if member is None:
        await ctx.say("Your id is removed from the tables that you opened. Nothing else was kept.")
        return
    await _ask(ctx, member)


def _mark(held: list[Holding]) -> int:
    """Stands for the games that a question named, so that its button gives up no others."""
    return sum(holding.ref.game for holding in held) % 2**63


async def _ask(ctx: Context, member: Member) -> None:
    held = holdings(ctx.games, ctx.guild, ctx.user)
    lines = [
        "This takes you out of every game here and removes your id and name from wallets, "
        "standings and hand histories. You lose:",
        f"- Your wallet of {member.wallet:,}, and your results",
        *(f"- {label(holding)}" for holding in held[:_MOST_NAMED]),
    ]
    if more := held[_MOST_NAMED:]:
        lines.append(f"- What you have in {text.count(len(more), 'more game')}")
    lines.append("A ban would stay. **It cannot be undone.**")
    control = control_id("delete-all", member.person.member, _mark(held))
    await ctx.conclude(Payload("\n".join(lines), rows=[[Button("Delete my data", control, RED)]]))


def _names(view: TableView, user: int) -> bool:
    last_hand = view.hand.players if view.hand else ()
    return view.opener == user or any(player.person.user == user for player in last_hand)


async def _forget_in_games(ctx: Context) -> bool:
    refs = {ref.game: ref for ref in ctx.games.games_of(ctx.guild, ctx.user)}
    for running in ctx.games.in_server(ctx.guild):
        for table in range(len(running.channels) if running.readable else 0):
            if _names(ctx.games.view(running.ref(table)), ctx.user):
                refs.setdefault(running.id, running.ref(table))
    if any(ctx.games.status(ref).frozen for ref in refs.values()):
        raise Refusal("You are in a frozen game. Ask a host to `/host void` it, then try again.")
    for ref in refs.values():
        with ctx.store.scrub.afterwards(), suppress(Stale):  # It has just ended.
            await ctx.submit(ref, Forget(ctx.user))
    return bool(refs)


@control("delete-me")
async def _delete_wallet(ctx: Context, number: int) -> None:
    """The button of a question that named no game."""
    await _delete(ctx, number, 0)


@control("delete-all")
async def _delete(ctx: Context, number: int, mark: int) -> None:
    member = await members.find(ctx.store.read, ctx.guild, ctx.user)
    if member is None or member.person.member != number:
        raise Stale("That data is already deleted.")
    if _mark(holdings(ctx.games, ctx.guild, ctx.user)) not in (0, mark):
        await _ask(ctx, member)
        return
    await _forget_in_games(ctx)
    with ctx.store.scrub.afterwards():
        await ctx.store.write(lambda tx: stored.erase(tx, ctx.guild, member))
    await _forget_in_games(ctx)  # They may have sat down again meanwhile.
    ctx.publisher.mailboxes.forget(ctx.guild, ctx.user)
    await ctx.conclude(
        "Your data on this server is deleted. Messages already posted stay in their channels, "
        "where a moderator can remove them."
    )
