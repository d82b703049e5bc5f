"""The story of a hand, a line a street, told as fully as the line allows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from bot.chat.messages.density import COMPACT, Density
from bot.chat.messages.fitting import SMALL, first_within, flow
from bot.words import story as words
from bot.words import text
from bot.words.language import Language, spoken
from engine.hand.state import Action, Verb
from engine.table.views import HandView

_UNTOLD = (Verb.ANTE, Verb.DEAD_ANTE, Verb.RETURN)
_BLINDS = (Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.POST)
_PASSIVE = (Verb.FOLD, Verb.CHECK, Verb.CALL)
_STREET = attrgetter("street")

_Names = tuple[str, ...]


def story(hand: HandView, names: Sequence[str], density: Density = COMPACT) -> list[str]:
    """In small text. `names` are those of the hand's players, in their order."""
    lines, who, now = [], tuple(names), spoken()
    late = frozenset([hand.log[place] for place in hand.timeouts])
    streets = [tuple(actions) for _, actions in groupby(hand.log, _STREET)]
    if hand.bomb_pot:
        lines.append(_bomb_pot(streets.pop(0), who, density))
    if not density.story:
        gists = [list(_tellings(part, who, late, density))[-1] for part in streets[:-1]]
        if density.last and gists:
            lines = flow(gists, small=True)[:1]
        else:
            lines += flow(gists, small=True)
        del streets[:-1]
    for actions in streets:
        lines.append(_street(actions, who, late, density, now))
    return lines


@lru_cache(maxsize=2_048)
def _street(
    actions: tuple[Action, ...],
    names: _Names,
    late: frozenset[Action],
    density: Density,
    _: Language,
) -> str:
    tellings = _tellings(actions, names, late, density)
    return first_within(density.story or 1, (SMALL + telling for telling in tellings))


def _tellings(
    actions: Sequence[Action], names: _Names, late: frozenset[Action], density: Density
) -> Iterator[str]:
    """Ever shorter. The last to bet or raise stays to the end."""
    street = actions[0].street
    told = [action for action in actions if action.verb not in _UNTOLD]
    if moves := [action for action in told if action.verb not in _BLINDS]:
        told = moves

    def telling(some: Sequence[Action], count: bool, cut: bool = False) -> str:
        return words.street(street, _deeds(some, names, late, density, count), cut=cut)

    if density.story > 1:
        yield telling(told, False)
    # Who has folded shows among the stacks, and a check says little once somebody has bet.
    told = [action for action in told if action.verb is not Verb.FOLD or action in late] or told
    yield telling(told, False)
    wagers = [action for action in told if action.verb not in _PASSIVE]
    kept = [action for action in told if action.verb is not Verb.CHECK or action in late]
    if wagers and len(kept) < len(told):
        told = kept
        yield telling(told, False)
    yield telling(told, True)
    for wager in wagers:
        if start := told.index(wager):
            yield telling(told[start:], True, cut=True)
    if wagers:
        yield telling(wagers[-1:], True, cut=len(wagers) > 1)
        name, chips = names[wagers[-1].player], text.brief(wagers[-1].chips, 10_000)
        yield words.street(street, [f"{name} {chips}"])
    else:
        verb = Verb.CALL if any(action.verb is Verb.CALL for action in told) else told[-1].verb
        yield words.street(street, [words.counted(sum(a.verb is verb for a in told), verb)])


def _deeds(
    actions: Sequence[Action], names: _Names, late: frozenset[Action], density: Density, count: bool
) -> list[str]:
    """With `count`, several players who do the same are counted and not named."""

    def shared_verb(action: Action) -> Verb | None:
        plain = action.verb in _PASSIVE and action not in late and (count or not action.all_in)
        return action.verb if plain else None

    deeds = []
    for verb, run in groupby(actions, shared_verb):
        if verb:
            who = [names[action.player] for action in run]
            deeds.append(
                words.counted(len(who), verb) if count and who[1:] else words.together(who, verb)
            )
            continue
        for action in run:
            name = names[action.player]
            deeds.append(
                words.timed_out(name) if action in late else _wager(name, action, density, spoken())
            )
    return deeds


@lru_cache(maxsize=2_048)
def _wager(name: str, action: Action, density: Density, _: Language) -> str:
    return words.wager(name, action.verb, density.chips(action.chips), action.all_in)


def _bomb_pot(actions: Sequence[Action], names: _Names, density: Density) -> str:
    antes = [action for action in actions if action.verb is Verb.ANTE]
    most = max(ante.chips for ante in antes)
    short = [f"{names[a.player]} {density.chips(a.chips)}" for a in antes if a.chips < most]
    choices = (short, [words.paid_less(len(short))] if short else [])
    paid = len(antes) - len(short), density.chips(most)
    return first_within(density.story or 1, (SMALL + words.bomb_pot(*paid, c) for c in choices))
