"""The people at a table, with their stacks and any cards that they have turned over."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from bot.chat.messages.density import COMPACT, Density
from bot.chat.messages.fitting import DOT, SMALL, first_within, flow
from bot.words import actions, text
from bot.words import hand as words
from bot.words.language import Language, spoken
from engine.hand.state import Verb
from engine.odds.all_in import Outlook, outlooks
from engine.table.views import HandView, PlayerView

Marks = Mapping[int, str]
"""Words to put beside players, by member."""

_NO_MARKS: Marks = {}
_BUTTON = "\u00a0Ⓓ"
_NO_BET = (Verb.ANTE, Verb.DEAD_ANTE)


def player_names(hand: HandView, density: Density = COMPACT) -> list[str]:
    """In the order of the hand's players."""
    names = text.names([player.person for player in hand.players], density.name)
    return [names[player.person.member] for player in hand.players]


def with_button(hand: HandView, player: PlayerView, name: str) -> str:
    return name + _BUTTON * (player.seat == hand.button)


def marked(entry: str, mark: str | None) -> str:
    return f"{entry} *({mark})*" if mark else entry


@lru_cache(maxsize=8_192)
def _entry(name: str, stack: int, button: bool, density: Density, _: Language) -> str:
    name = name if density.last else f"**{name}**"
    return f"{name}{_BUTTON * button} {density.chips(stack) if stack else words.all_in()}"


def stacks(
    hand: HandView, names: Sequence[str], density: Density = COMPACT, marks: Marks = _NO_MARKS
) -> list[str]:
    """Of those who are still in the hand, in the order of play."""
    last, now = {}, spoken()
    if density.listed:
        last = {a.player: a for a in hand.log if a.street is hand.street and a.verb not in _NO_BET}
    entries = []
    if all_in := density.last and sum(not p.stack and not p.folded for p in hand.players):
        entries.append(words.players_all_in(all_in))
    for index, player in enumerate(hand.players):
        if player.folded or (all_in and not player.stack):
            continue
        entry = _entry(names[index], player.stack, player.seat == hand.button, density, now)
        if action := last.get(index):
            # The street's total, so that the bets in front of the players can be compared.
            bet = player.bet if action.verb is Verb.CALL else action.chips
            entry += DOT + actions.at_seat(action.verb, bet)
        entries.append(marked(entry, marks.get(player.person.member) if density.extras else ""))
    if density.listed:
        return entries
    lines = flow(entries, small=False)
    return flow(entries, small=True) if density.last or (density.small and lines[1:]) else lines


def folded(hand: HandView, names: Sequence[str], density: Density, marks: Marks) -> list[str]:
    if not density.extras:
        return []
    late = {hand.log[place].player for place in hand.timeouts if hand.log[place].verb is Verb.FOLD}
    out = [
        (
            with_button(hand, player, names[index]),
            player.stack,
            marks.get(player.person.member) or (words.timed_out() if index in late else ""),
        )
        for index, player in enumerate(hand.players)
        if player.folded
    ]
    return list(_folded(tuple(out), density, spoken())) if out else []


@lru_cache(maxsize=2_048)
def _folded(out: tuple[tuple[str, int, str], ...], density: Density, _: Language) -> list[str]:
    first, *rest = (marked(f"{name} {density.chips(stack)}", mark) for name, stack, mark in out)
    return clipped([words.folded_players(first), *rest], density.extras)


def clipped(entries: Sequence[str], most: int) -> list[str]:
    """In at most that many lines of small text, the last of which counts what is left out."""
    lines, kept = flow(entries, small=True), len(entries)
    while len(lines) > most and kept > 1:
        kept -= 1
        lines = flow([*entries[:kept], words.others(len(entries) - kept)], small=True)
    return lines[:most]


def chances(hand: HandView) -> dict[int, Outlook]:
    """By player, while hands are face up and cards are to come."""
    shown = {index: player.shown for index, player in enumerate(hand.players) if player.shown}
    if hand.over or len(shown) < 2:
        return {}
    return outlooks(shown, hand.boards, hand.pots, hand.rules.variant.hi_lo)


def face_up(
    hand: HandView, names: Sequence[str], density: Density, shares: Mapping[int, Outlook]
) -> list[str]:
    """Each live hand with its share of the pot."""
    lines = [SMALL + words.shares_heading()] if density.extras else []
    for index, outlook in shares.items():
        player, share = hand.players[index], text.percent(outlook.chips / hand.pot, 1)
        line = f"**{names[index]}** {text.cards(player.shown)}{DOT}**{share}**"
        lines.append(first_within(1, [SMALL * density.small + line, SMALL + line]))
        split = hand.rules.variant.hi_lo and density.listed
        for number, equity in enumerate(outlook.main_pot if split else (), 1):
            board = f"{number}: " if hand.boards[1:] else ""
            if equity.high or equity.low or not board:
                lines.append(f"{SMALL}{board}{words.chances(equity)}")
    return lines
