"""The answer to `/odds`."""

from bot.house.odds import Odds
from bot.words import hand, text
from bot.words.cards import variant_name
from bot.words.language import say


def title(odds: Odds) -> str:
    return say("Odds · {variant}", variant=variant_name(odds.variant))


def shares(odds: Odds) -> str:
    board = text.cards(odds.board)
    lines = [say("**Board** {cards}", cards=board) if board else say("Before the flop"), ""]
    for hole, equity in zip(odds.holes, odds.equities, strict=True):
        lines.append(f"{text.cards(hole)} · **{text.percent(equity.share, 2)}**")
        if odds.variant.hi_lo:
            lines.append(f"\u2003 {hand.chances(equity)}")
    return "\n".join(lines)


def footer(odds: Odds) -> str:
    exact = say("Each hand's exact share of the pot, over every board that can come.")
    return " ".join([exact, say("High and low count ties.")]) if odds.variant.hi_lo else exact
