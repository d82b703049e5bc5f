"""What is played at a table, and for how much."""

from bot.words.cards import limit_and_variants
from bot.words.durations import duration
from bot.words.language import number, say
from engine.hand.state import Verb
from engine.parsing.tables import USUAL_CLOCK
from engine.rules import Limit
from engine.table.state import Options
from engine.table.views import HandView


def hand_number(hand: int) -> str:
    return say("Hand #{hand}", hand=str(hand))


def hand_title(hand: HandView) -> str:
    rules = hand.rules
    low, high = hand.small_blind, rules.small_bet
    if rules.limit is Limit.FIXED:
        low, high = rules.small_bet, rules.big_bet
    # A short stack posts less than the ante, and a bomb pot's is not the table's.
    antes = [0] if hand.bomb_pot else [a.chips for a in hand.log if a.verb is Verb.ANTE]
    if any(action.verb is Verb.DEAD_ANTE for action in hand.log):
        antes.append(rules.small_bet)
    played = limit_and_variants(rules.limit, rules.variant)
    return f"{hand_number(hand.number)} · {played} · {_stakes(low, high, max(antes, default=0))}"


def table_game(options: Options) -> str:
    stakes = _stakes(*options.stakes, options.ante or options.big_blind_ante)
    return f"{limit_and_variants(options.limit, *options.games)} · {stakes}"


def _stakes(low: int, high: int, ante: int) -> str:
    if ante:
        return say("{low}/{high}, ante {ante}", low=low, high=high, ante=ante)
    return f"{number(low)}/{number(high)}"


def time_a_turn(seconds: int) -> str:
    return say("{time} a turn", time=duration(seconds))


def table_summary(options: Options) -> str:
    """The variant and stakes, and in a word each what is unusual about the table."""
    extras = {
        say("straddles"): options.straddle,
        say("run it twice"): options.run_twice,
        say("bomb pots"): options.bomb_pot_every,
        time_a_turn(options.clock): options.clock != USUAL_CLOCK,
    }
    return ", ".join([table_game(options), *(name for name, on in extras.items() if on)])
