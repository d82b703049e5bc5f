"""Hosts taking a player out of games: kicks and bans."""

import zlib
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat import bans, cases, gates, questions
from bot.chat.commands.group import host
from bot.chat.commands.options import WHY, Reason
from bot.chat.context import Context, control, slash
from bot.chat.messages import removals
from bot.chat.messages.payload import GOLD, RED, Button, Payload, control_id
from bot.house.holdings import Holding, Kind
from bot.words import text
from data.people import moderation
from data.store.sql import Transaction
from engine.errors import Refusal, Stale
from engine.parsing.amounts import parse_duration, show_duration
from engine.parsing.options import option

_LONGEST_BAN = 3_650 * 86_400
_FOR_GOOD = (
    *("for good", "forever", "for ever", "indefinite", "indefinitely"),
    *("perm", "perma", "permanent", "permanently"),
)
_FINAL = (Kind.STACK, Kind.RE_ENTRY)
"""What a kick takes for good."""
_ALL_GAMES = 0


def _mark(held: Sequence[Holding]) -> int:
    """It goes into a question's buttons, so that none does more than the question said."""
    return zlib.crc32(repr(sorted((each.ref.game, each.kind.name) for each in held)).encode())


async def _player(ctx: Context, user: int) -> gates.Target:
    """Whom a button names, with the roles that they have now if those matter."""
    await gates.require_host(ctx)
    if (server := ctx.interaction.guild) and not gates.manages_server(ctx):
        with suppress(discord.NotFound):  # They have left the server.
            return await server.fetch_member(user)
    return discord.Object(user)


def _report(words: str, removal: bans.Removal) -> Payload:
    outcomes = removals.outcomes(removal.left)
    return Payload(words, discord.Embed(description=outcomes, colour=GOLD) if outcomes else None)


def _hitch(removal: bans.Removal) -> str:
    if removal.failure:
        return "The dealer cannot save right now, so they are still in a game."
    return "They are still in a frozen game." if removal.frozen else ""


@host.command(description="Unseat a player and cash them out, without a ban")
@app_commands.describe(player="If they are in several games, you are asked which", reason=WHY)
@slash
async def kick(ctx: Context, player: discord.User, reason: Reason = "") -> None:
    await gates.require_may_act_on(ctx, player)
    held = bans.removable(ctx.games, ctx.guild, player.id)
    if not held:
        raise Refusal(f"<@{player.id}> is not in any game, or is already leaving.")
    if len(held) == 1 and held[0].kind not in _FINAL:
        await _kick(ctx, player, held, reason)
        return

    def answer(label: str, game: int, some: list[Holding]) -> Button:
        return Button(label, control_id("kick", player.id, game, _mark(some)), RED)

    # A long list is cut short, and must still show this channel's game and what is lost for good.
    held.sort(key=lambda each: (each.channel != ctx.channel, each.kind not in _FINAL))
    question = f"Kick <@{player.id}> from this tournament?"
    answers = [answer("Kick", _ALL_GAMES, held)]
    if len(held) > 1:
        question = f"<@{player.id}> is in {len(held):,} games. Kick them from which?"
        listed = enumerate(held[: removals.MOST_LISTED], 1)
        answers = [answer(f"{n}. {_label(ctx, each)}", each.ref.game, [each]) for n, each in listed]
        answers.append(answer("All of them", _ALL_GAMES, held))
    await questions.ask(ctx, question, removals.costs(held), answers, reason)


def _label(ctx: Context, each: Holding) -> str:
    server = ctx.interaction.guild
    room = server.get_channel_or_thread(each.channel) if server else None
    name = f"#{room.name}" if room and ctx.can_see(room.id) else "Table"
    return text.plain(each.name or name, 16)


@control("kick")
async def _kick_confirmed(ctx: Context, user: int, game: int, mark: int) -> None:
    player = await _player(ctx, user)
    held = [
        h for h in bans.removable(ctx.games, ctx.guild, user) if game in (_ALL_GAMES, h.ref.game)
    ]
    if not held or _mark(held) != mark:
        raise Stale("Their games have changed since, so nothing was done. `/host kick` asks anew.")
    await _kick(ctx, player, held, questions.reason(ctx))


async def _kick(ctx: Context, player: gates.Target, held: list[Holding], reason: str) -> None:
    rooms = dict.fromkeys(f"<#{each.channel}>" for each in held if each.kind is not Kind.FROZEN)
    detail = " ".join(rooms) if len(rooms) <= removals.MOST_LISTED else f"{len(rooms):,} channels"
    case = await cases.begin(ctx, "kick", target=player, detail=f"from {detail}", reason=reason)
    removal = await bans.remove(ctx.services, held, player.id, case.record)
    if not removal.left:
        if removal.frozen:
            raise Refusal(f"<@{player.id}> is in a frozen game: `/host void` it first.")
        raise removal.failure or Stale("That game has just changed, so nothing was done.")
    games = text.count(len(removal.left), "game")
    await case.tell(_report(f"A host has kicked you from {games}.", removal), removal.channels)
    words = f"<@{player.id}> is kicked from {games}."
    if hitch := _hitch(removal):
        words += f" {hitch} Kick them again once that is mended."
    await case.finish(_report(words, removal), removal.channels)


def _ban_seconds(duration: str) -> int:
    """0 for good."""
    if duration.strip().lower() in ("", *_FOR_GOOD):
        return 0
    with option("duration"):
        if duration.strip().isdigit():
            raise Refusal("Say which unit, like 2h, 3d or 1w.")
        seconds = parse_duration(duration)
        if not 0 < seconds <= _LONGEST_BAN:
            raise Refusal("It can be up to ten years. Leave it out to ban for good.")
    return seconds


def _span(seconds: int) -> str:
    return f"for {show_duration(seconds)}" if seconds else "for good"


def _stacks(ctx: Context, user: int) -> list[Holding]:
    return [each for each in bans.removable(ctx.games, ctx.guild, user) if each.kind is Kind.STACK]


@host.command(description="Unseat a player everywhere, cash them out and keep them from playing")
@app_commands.describe(
    player="Whom to ban", duration="Like 2h, 3d or 1w (default: for good)", reason=WHY
)
@slash
async def ban(ctx: Context, player: discord.User, duration: str = "", reason: Reason = "") -> None:
    await gates.require_may_act_on(ctx, player)
    seconds = _ban_seconds(duration)
    if stacks := _stacks(ctx, player.id):
        question = (
            f"Ban <@{player.id}> {_span(seconds)}? They would finish last, with no prize and no "
            "points, even if the ban is lifted."
        )
        answer = Button("Ban", control_id("ban", player.id, seconds, _mark(stacks)), RED)
        await questions.ask(ctx, question, removals.costs(stacks), [answer], reason)
    else:
        await _ban(ctx, player, seconds, reason)


@control("ban")
async def _ban_confirmed(ctx: Context, user: int, seconds: int, mark: int) -> None:
    player = await _player(ctx, user)
    if not (stacks := _stacks(ctx, user)) or _mark(stacks) != mark:
        raise Stale("Their games have changed since, so nothing was done. `/host ban` asks anew.")
    await _ban(ctx, player, seconds, questions.reason(ctx))


async def _ban(ctx: Context, player: gates.Target, seconds: int, reason: str) -> None:
    span = _span(seconds)
    case = await cases.begin(ctx, "ban", target=player, detail=span, reason=reason)

    async def record(tx: Transaction) -> None:
        await case.record(tx)
        until = ctx.now + seconds if seconds else None
        await moderation.ban(tx, ctx.guild, player.id, until, case.case)

    try:
        await ctx.store.write(record)
    finally:  # Even a commit that reports failure may have landed.
        removal = await bans.enforce(ctx.services, ctx.guild, player.id)
    told = f"A host has banned you from poker {span}. Your wallet stays yours."
    await case.tell(_report(told, removal), removal.channels)
    words = f"<@{player.id}> is banned {span}."
    if case.case.target:
        words += " Their wallet stays theirs."
    if removal.closed:
        words += f" That closes {text.count(len(removal.closed), 'empty table')} of theirs."
    if hitch := _hitch(removal):
        words += f" {hitch} They leave it as soon as that is mended."
    await case.finish(_report(words, removal), [*removal.channels, *removal.closed])


@host.command(description="Let a banned player play again")
@app_commands.describe(player="Whose ban to lift", reason=WHY)
@slash
async def unban(ctx: Context, player: discord.User, reason: Reason = "") -> None:
    await gates.require_may_act_on(ctx, player)
    await moderation.require_banned(ctx.store.read, ctx.guild, player.id, ctx.now)
    case = await cases.begin(ctx, "unban", target=player, reason=reason)

    async def record(tx: Transaction) -> None:
        await moderation.unban(tx, ctx.guild, player.id, ctx.now)
        await case.record(tx)

    await ctx.store.write(record)
    await case.tell("A host has lifted your ban from poker.")
    await case.finish(f"<@{player.id}> may play again.")
