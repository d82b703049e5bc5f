"""Help and the rules."""

import discord

from bot.chat.commands.group import poker
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import FELT, Button, Payload, control_id
from bot.words import text
from engine.cards.deck import parse_cards


def _example(hole: str, board: str, low: bool, lesson: str) -> str:
    """Worked out by the engine, so that an example cannot disagree with the table."""
    mine, shared = parse_cards(hole), parse_cards(board)
    lines = [f"You hold {text.cards(mine)}", f"Board {text.cards(shared)}"]
    for half in (False, True)[: 1 + low]:
        name, made = text.best(mine, shared, half)
        cards = f"\n\u2003{text.playing(made)}" if made else ""
        lines.append(f"{'Low' if half else 'High'}: {name}{cards}")
    return "\n".join([*lines, f"*{lesson}*"])


def _embed(title: str, description: str, fields: dict[str, str]) -> discord.Embed:
    embed = discord.Embed(title=title, description=description, colour=FELT)
    for name, value in fields.items():
        embed.add_field(name=name, value=value, inline=False)
    return embed


@poker.command(description="How Omaha is played, with worked examples")
@slash
async def rules(ctx: Context) -> None:
    await _rules(ctx)


@control("rules")
async def _rules(ctx: Context) -> None:
    fields = {
        "One heart is no flush": _example(
            "Ah Ks Qd 3c", "Kh 9h 7h 4h 2s", False, "A flush needs two of the suit in your hand."
        ),
        "The board does not play": _example(
            "2c 4d 6s Th", "9c Ts Jd Qh Kc", False, "Only three board cards count, so no straight."
        ),
        "Hands, best first": "Straight flush, four of a kind, full services, flush, straight, "
        "three of a kind, two pair, pair, high card. Suits never break a tie.",
        "Hi/Lo": "Half of each pot goes to the best low: five different ranks, all 8 or lower, "
        "the ace as 1. Compare from the top card down: 7-6-5-2-A beats 8-7-6-2-A. Straights and "
        "flushes do not spoil a low. With no low, high takes all. To win it all is to *scoop*; to "
        "share one half is to be *quartered*.",
        "Different cards for each half": _example(
            "As Ad Kc 2h", "Ah Kd 4c 8s 6d", True, "Choose your two cards again for the low."
        ),
        "A low needs five different ranks": _example(
            "As Ad 3c 2h",
            "Ah Kd Tc 2s 8d",
            True,
            "Your ace and deuce pair the board's, so four ranks only.",
        ),
        "Betting": "An amount is always your total for the street: raise *to* 40.\n"
        "**Pot-limit:** call, then raise by the whole pot. At 5/10 the first raise can be to 35.\n"
        "**No-limit:** any amount, up to your stack.\n"
        "**Fixed-limit** 5/10: bets of 5 before and on the flop, 10 after; four a street.\n"
        "All-in, you can win from each player only as much as you put in. The rest is a side pot.",
    }
    description = (
        "You get four hole cards. Five more come face up: the flop (three), the turn and the "
        "river, with betting before the flop and after each.\n"
        "**Your hand is exactly two of your cards and exactly three from the board.**"
    )
    await ctx.say(Payload(embed=_embed("Omaha", description, fields)))


@poker.command(name="help", description="How to start, the commands, and how to report a problem")
@slash
async def help_(ctx: Context) -> None:
    contact = ctx.services.contact or "whoever runs this bot (a host will know who)"
    fields = {
        "Start": "`/poker open` puts a table in this channel. Press **Join**; with two players the "
        "hands begin. Alone? `/poker practice`.",
        "Play": "Use the buttons, or `/check` `/call` `/bet` `/raise` `/allin` `/fold`.\n"
        "Your cards come by DM and privately in the channel. `/cards` shows them again.",
        "Your seat": "**More…** on the table, or `/poker sitout` `/poker sitin` "
        "`/poker topup` `/poker leave`.\n"
        "`/poker table` brings the table back down; `/poker lobby` lists them all.",
        "Chips": "`/balance` `/daily` `/leaderboard` `/stats`\n"
        "Chips are for play. They cannot be bought, sold or given.",
        "More": "`/tournament` `/hand` `/odds` `/season` `/privacy`, and `/host` for hosts.",
        "Report a problem": "For a disputed pot or a player's conduct, give a host the hand's "
        f"number. For a fault, or about your data, write to {contact}.",
    }
    embed = _embed("Omaha Dealer", "Omaha Hi and Hi/Lo for play chips.", fields)
    await ctx.say(Payload(embed=embed, rows=[[Button("Rules", control_id("rules"))]]))
