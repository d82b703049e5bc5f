"""The words drawn in pictures, and the alt text that stands for them."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache

from bot.words import text
from bot.words.cards import rank_name
from bot.words.hand import board_label
from bot.words.language import Language, number, say, say_as, say_n, spoken
from engine.cards.deck import Card, Cards, show
from engine.table.state import Person


class Share(Enum):
    """How much of a pot a winner has."""

    WINS = auto()
    SCOOPS = auto()
    SPLITS = auto()
    THREE_QUARTERS = auto()
    QUARTERED = auto()


@cache
def _card_name(card: Card, _: Language) -> str:
    rank = rank_name(card >> 2)
    match card & 3:
        case 0:
            # Translators: Alt text. {rank} is a [one card] entry.
            return say("{rank} of clubs", rank=rank)
        case 1:
            return say("{rank} of diamonds", rank=rank)
        case 2:
            return say("{rank} of hearts", rank=rank)
    return say("{rank} of spades", rank=rank)


def named(cards: Cards) -> str:
    now = spoken()
    return ", ".join([_card_name(card, now) for card in cards])


def boards_alt(boards: Sequence[Cards]) -> str:
    return " ".join(
        say("{board}: {cards}.", board=board_label(boards, index), cards=named(board))
        if board
        else say("{board}: no cards yet.", board=board_label(boards, index))
        for index, board in enumerate(boards)
    )


def hole_alt(cards: Cards) -> str:
    return say("Your cards: {cards}.", cards=named(cards))


def shown_alt(cards: Cards) -> str:
    return say("The winner shows {cards}.", cards=show(cards))


def player(person: Person, name: str) -> str:
    """The font has no robot to mark a computer with."""
    return say("{name} (computer)", name=person.name) if person.computer else name


def badge(share: Share) -> str:
    match share:
        case Share.WINS:
            # Translators: Drawn in capitals after a winner's name: 14 letters at most. Also the
            # {badge} of the alt text.
            return say_as("badge", "wins")
        case Share.SCOOPS:
            return say_as("badge", "scoops")
        case Share.SPLITS:
            return say_as("badge", "splits")
        case Share.THREE_QUARTERS:
            return say_as("badge", "three quarters")
        case Share.QUARTERED:
            # Translators: Gets a quarter of the pot.
            return say_as("badge", "quartered")


def half(*, low: bool) -> str:
    return say_as("half of a pot", "low") if low else say_as("half of a pot", "high")


def board(index: int) -> str:
    return say("board {number}", number=index + 1)


def pots(won: Sequence[int], of: int) -> str:
    """Which pots were won, by their indexes, where there are several to win."""
    if of == 1:
        return ""
    if len(won) > 1:
        return say_n("{n} pot", "{n} pots", len(won))
    if won[0] == 0:
        return say("main pot")
    return say("side pot") if of == 2 else say("side pot {number}", number=won[0])


def more_winners(winners: int) -> str:
    return say_n("+{n} more", "+{n} more", winners)


def showdown_alt(boards: Sequence[Cards]) -> str:
    return f"{say('Showdown.')} {boards_alt(boards)}"


def winner_alt(
    name: str, badge: str, chips: int, tags: Sequence[str], hand: str, hole: Cards, board: Cards
) -> str:
    """`tags` say which half, board and pot."""
    return say(
        "{player} {badge}, {chips}: {hand}, with {first} and {second} in hand, "
        "and {cards} on the board.",
        player=name,
        badge=badge,
        chips=f"{number(chips)} ({', '.join(tags)})" if tags else chips,
        hand=hand,
        first=named(hole[:1]),
        second=named(hole[1:]),
        cards=named(board),
    )


def more_winners_alt(winners: int) -> str:
    return say_n("And {n} more.", "And {n} more.", winners)


def _briefly_signed(chips: int) -> str:
    return "+" * (chips > 0) + text.brief(chips, 10**6)


def net_key(chips: int) -> str:
    return say_as("graph", "Net {chips}", chips=_briefly_signed(chips))


def adjusted_key(chips: int) -> str:
    # Translators: Winnings with the luck of all-ins taken out. A graph's key, so short.
    return say_as("graph", "All-in adjusted {chips}", chips=_briefly_signed(chips))


def hands_axis() -> str:
    # Translators: The label of an axis: how many hands were played.
    return say_as("graph", "Hands")


def graph_alt(hands: int, net: int, highest: int, lowest: int) -> str:
    return say_n(
        "Graph of chips won over {n} hand: net {net}, highest {highest}, lowest {lowest}.",
        "Graph of chips won over {n} hands: net {net}, highest {highest}, lowest {lowest}.",
        hands,
        net=text.plainly_signed(net),
        highest=text.plainly_signed(highest),
        lowest=text.plainly_signed(lowest),
    )


def adjusted_alt(chips: int) -> str:
    return say(
        "All-in adjusted, a thin line with rings: {chips}.", chips=text.plainly_signed(chips)
    )
