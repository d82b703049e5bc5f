"""Help and the rules."""

from bot.words import text
from bot.words.hand import best, half, playing
from bot.words.language import say, say_as
from engine.cards.deck import parse_cards
from engine.rules import Value


class Leaflet(Value, frozen=True):
    title: str
    opening: str
    sections: dict[str, str]
    """By heading."""


def _example(hole: str, board: str, lesson: str, *, hi_lo: bool = False) -> str:
    """Worked out by the engine, so that an example cannot disagree with the table."""
    mine, shared = parse_cards(hole), parse_cards(board)
    lines = [
        say("You hold {cards}", cards=text.cards(mine)),
        say("Board {cards}", cards=text.cards(shared)),
    ]
    for low in (False, True)[: 1 + hi_lo]:
        name, made = best(mine, shared, low)
        lines.append(half(name, low=low))
        if made:
            lines.append(f"\u2003{playing(made)}")
    return "\n".join([*lines, f"*{lesson}*"])


def rules() -> Leaflet:
    opening = say(
        "You get four hole cards. Five more come face up: the flop (three), the turn and the "
        "river, with betting before the flop and after each.\n"
        "**Your hand is exactly two of your cards and exactly three from the board.**"
    )
    sections = {
        say("One heart is no flush"): _example(
            "Ah Ks Qd 3c", "Kh 9h 7h 4h 2s", say("A flush needs two of the suit in your hand.")
        ),
        say("The board does not play"): _example(
            "2c 4d 6s Th", "9c Ts Jd Qh Kc", say("Only three board cards count, so no straight.")
        ),
        say("Hands, best first"): say(
            "Straight flush, four of a kind, full house, flush, straight, "
            "three of a kind, two pair, pair, high card. Suits never break a tie."
        ),
        say("Hi/Lo"): say(
            "Half of each pot goes to the best low: five different ranks, all 8 or lower, the ace "
            "as 1. Compare from the top card down: 7-6-5-2-A beats 8-7-6-2-A. Straights and "
            "flushes do not spoil a low. With no low, high takes all. To win it all is to *scoop*; "
            "to share one half is to be *quartered*."
        ),
        say("Different cards for each half"): _example(
            "As Ad Kc 2h",
            "Ah Kd 4c 8s 6d",
            say("Choose your two cards again for the low."),
            hi_lo=True,
        ),
        say("A low needs five different ranks"): _example(
            "As Ad 3c 2h",
            "Ah Kd Tc 2s 8d",
            say("Your ace and deuce pair the board's, so four ranks only."),
            hi_lo=True,
        ),
        say("Betting"): say(
            "An amount is always your total for the street: raise *to* 40.\n"
            "**Pot-limit:** call, then raise by the whole pot. "
            "At 5/10 the first raise can be to 35.\n"
            "**No-limit:** any amount, up to your stack.\n"
            "**Fixed-limit** 5/10: bets of 5 before and on the flop, 10 after; four a street.\n"
            "All-in, you can win from each player only as much as you put in. "
            "The rest is a side pot."
        ),
    }
    return Leaflet(say("Omaha"), opening, sections)


def help_(contact: str) -> Leaflet:
    sections = {
        say_as("help", "Start"): say(
            "`/poker open` puts a table in this channel. Press **Join**; with two players the "
            "hands begin. Alone? `/poker practice`."
        ),
        say_as("help", "Play"): say(
            "Use the buttons, or `/check` `/call` `/bet` `/raise` `/allin` `/fold`.\n"
            "Your cards come by DM and privately in the channel. `/cards` shows them again."
        ),
        say_as("help", "Your seat"): say(
            "**More…** on the table, or `/poker sitout` `/poker sitin` "
            "`/poker topup` `/poker leave`.\n"
            "`/poker table` brings the table back down; `/poker lobby` lists them all."
        ),
        say_as("help", "Chips"): say(
            "`/balance` `/daily` `/leaderboard` `/stats`\n"
            "Chips are for play. They cannot be bought, sold or given."
        ),
        say_as("help", "More"): say(
            "`/tournament` `/hand` `/odds` `/season` `/privacy`, and `/host` for hosts."
        ),
        say_as("help", "Report a problem"): _reporting(contact),
    }
    return Leaflet("Omaha Dealer", say("Omaha Hi and Hi/Lo for play chips."), sections)


def _reporting(contact: str) -> str:
    dispute = say("For a disputed pot or a player's conduct, give a host the hand's number.")
    if contact:
        fault = say("For a fault, or about your data, write to {contact}.", contact=contact)
    else:
        fault = say(
            "For a fault, or about your data, write to whoever runs this bot "
            "(a host will know who)."
        )
    return f"{dispute} {fault}"


def rules_button() -> str:
    return say_as("button", "Rules")
