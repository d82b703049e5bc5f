"""Hosts adding chips to wallets and taking them away. Neither counts as winning or losing."""

import discord
from discord import app_commands

from bot.chat import cases, gates
from bot.chat.commands.group import host
from bot.chat.commands.options import WHY, Reason
from bot.chat.context import Context, slash
from bot.words import text
from data.people import ledger, members
from data.store.sql import Transaction
from engine.errors import Refusal
from engine.parsing.amounts import parse_chips


async def _adjust(
    ctx: Context, act: str, sign: int, player: discord.User, typed: str, reason: str
) -> None:
    await gates.require_host(ctx)
    chips = parse_chips(typed)
    case = await cases.begin(
        ctx, act, target=player, detail=text.count(chips, "chip"), reason=reason
    )

    async def work(tx: Transaction) -> int:
        if (known := await members.find(tx, ctx.guild, player.id)) is None:
            raise Refusal(f"<@{player.id}> has no wallet here. They can open one with `/balance`.")
        member, wallet = known.person.member, known.wallet
        if wallet + sign * chips < 0:
            raise Refusal(
                f"<@{player.id}> has only {wallet:,} in their wallet. "
                "Chips on a table come back to it with `/host kick`."
            )
        await members.issue(
            tx, ctx.guild, f"host:{ctx.interaction.id}", ctx.now, [member], sign * chips, act
        )
        await case.record(tx)
        return await ledger.wallet(tx, ctx.guild, member)

    wallet = await ctx.store.write(work)
    if sign > 0:
        await case.tell(f"A host has given you {case.said}. Your wallet holds {wallet:,}.")
    else:
        await case.tell(
            f"A host has taken {case.said} from you. Your wallet holds {wallet:,}."
        )
    await case.finish(f"<@{player.id}> now has {wallet:,} in their wallet.")


@host.command(description="Add chips to a wallet. They do not count as winnings")
@app_commands.describe(player="Whose wallet", chips="Like 500 or 2.5k", reason=WHY)
@slash
async def grant(ctx: Context, player: discord.User, chips: str, reason: Reason = "") -> None:
    await _adjust(ctx, "grant", 1, player, chips, reason)


@host.command(description="Take chips out of a wallet. They do not count as losses")
@app_commands.describe(player="Whose wallet", chips="Like 500 or 2.5k", reason=WHY)
@slash
async def revoke(ctx: Context, player: discord.User, chips: str, reason: Reason = "") -> None:
    await _adjust(ctx, "revoke", -1, player, chips, reason)


@host.command(description="Add the same chips to every wallet on this server")
@app_commands.describe(chips="For each wallet, like 500 or 2.5k", reason=WHY)
@slash
async def grantall(ctx: Context, chips: str, reason: Reason = "") -> None:
    await gates.require_host(ctx)
    each = parse_chips(chips)
    case = await cases.begin(ctx, "grant to all", reason=reason)

    async def work(tx: Transaction) -> None:
        everyone = await members.everyone(tx, ctx.guild)
        await members.issue(
            tx, ctx.guild, f"host:{ctx.interaction.id}", ctx.now, everyone, each, "grant"
        )
        case.detail(f"{text.count(each, 'chip')} each to {text.count(len(everyone), 'wallet')}")
        await case.record(tx)

    await ctx.store.write(work)
    # One post where poker is played, as a DM to every wallet would be a flood.
    rooms = (await ctx.settings()).channels or list(ctx.games.tables(ctx.guild).values())
    announce = [ctx.channel] if ctx.channel in rooms else [ctx.channel, *rooms[:1]]
    await case.finish(f"Granted {case.said}.", announce)
