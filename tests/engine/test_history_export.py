"""Dealt hands as PHH and as PokerStars-style text."""

import random
import re
import tomllib
from collections import Counter

import pytest
from msgspec.structs import replace
from pokerkit import HandHistory

from engine.hand.state import Street, Verb
from engine.history.phh_file import read_hands
from engine.history.phh_replay import replay
from engine.history.phh_write import write_phh
from engine.history.stars_write import write_stars
from engine.history.view import shared_cards
from engine.rules import GAMES, Limit
from engine.table.state import Person, Stage
from tests.engine.dealt import dealt, view_of, with_other_unseen_cards
from tests.engine.test_hand_pokerkit import UNIT, low_in_some_pots_only
from tests.refusals import refused

AWKWARD = [
    '"]\n[2]\nvariant = "NO',
    "''' \\ # \x1b[2J\x7f\u2028",
    "x: folds\n\n\n*** SUMMARY ***",
    "Hand cancelled (5 in chips)",
    "מרים 🂡",
    "",
]


def kinds(deal):
    hand, view = deal.hand, view_of(deal)
    verbs = {post.verb for post in hand.posts}
    posted = Counter(post.player for post in hand.posts if "ante" not in post.verb)
    found = {
        "dead small blind": Verb.BIG_BLIND in verbs and Verb.SMALL_BLIND not in verbs,
        "post on top of a blind": 2 in posted.values(),
        "both antes": {Verb.ANTE, Verb.DEAD_ANTE} <= verbs,
        "short post": any(a.all_in and a.verb in verbs for a in hand.log),
        "side pots": len(hand.result or ()) > 2,
        "voided": deal.voided,
        "winner shows": deal.winner_shows,
        f"run twice after {shared_cards(hand.boards)}": view.run_twice,
        f"bomb pot on {len(hand.boards) - view.run_twice}": view.hand.bomb_pot,
        f"heads-up, big blind at {[p.player for p in hand.posts if p.verb is Verb.BIG_BLIND]}": (
            len(hand.players) == 2 and Verb.BIG_BLIND in verbs
        ),
    }
    return {*verbs, (hand.rules.variant, hand.rules.limit), *(k for k, v in found.items() if v)}


def test_the_sample_has_every_kind_of_hand():
    assert len(dealt()) == 2_000
    assert set().union(*map(kinds, dealt())) >= {
        *((variant, limit) for variant in GAMES.values() for limit in Limit),
        *(Verb.ANTE, Verb.DEAD_ANTE, Verb.STRADDLE, Verb.POST),
        *("dead small blind", "post on top of a blind", "both antes", "short post", "side pots"),
        *("voided", "winner shows", "bomb pot on 1", "bomb pot on 2"),
        *(f"run twice after {cards}" for cards in (0, 3, 4)),
        *(f"heads-up, big blind at [{player}]" for player in (0, 1)),
    }


def stacks_by_seat(deal):
    ends = deal.hand.starting_stacks if deal.voided else [p.stack for p in deal.hand.players]
    return {seat + 1: stack for seat, stack in zip(deal.seats, ends, strict=True)}


def test_phh_replays_to_the_same_stacks_from_every_view():
    for deal in dealt():
        views = [view_of(deal, all_cards=True), *(view_of(deal, p.member) for p in deal.people)]
        for view in {view.holes: view for view in views}.values():
            fields = tomllib.loads(write_phh(view, 1))["1"]
            assert dict(zip(fields["seats"], replay(fields), strict=True)) == stacks_by_seat(deal)


def pokerkit_differs(deal):
    """It misreads short posts, short raises and straddles' raises, and can mispay Hi/Lo.

    It also leaves a dead small blind out of the pot limit.
    """
    hand = deal.hand
    forced = {post.verb for post in hand.posts}
    short = any(a.all_in and a.verb in {*forced, Verb.BET, Verb.RAISE} for a in hand.log)
    extended = {"_posts", "_dead_antes"} & set(tomllib.loads(write_phh(view_of(deal), 1))["1"])
    raised = any(a.verb is Verb.RAISE and a.street is Street.PREFLOP for a in hand.log)
    over_its_limit = hand.dead_blind and hand.rules.limit is Limit.POT and raised
    return short or extended or over_its_limit or low_in_some_pots_only(hand)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_standard_hands_replay_in_pokerkit():
    deals = [deal for deal in dealt(20, standard=True, unit=UNIT) if not pokerkit_differs(deal)]
    assert len(deals) > 150
    views = [view_of(d, d.people[0].member, all_cards=d.number % 2) for d in deals]
    text = "".join(write_phh(view, key) for key, view in enumerate(views, 1))
    for deal, theirs in zip(deals, HandHistory.loads_all(text), strict=True):
        *_, state = theirs
        assert dict(zip(theirs.seats, state.stacks, strict=True)) == stacks_by_seat(deal)


def test_the_texts_amounts_add_up_to_the_same_stacks():
    for deal in dealt():
        if deal.voided:
            assert "\nHand cancelled\n" in write_stars(view_of(deal))
            continue
        stacks, seats, bets = Counter(), {}, Counter()
        for line in write_stars(view_of(deal)).partition("*** SUMMARY")[0].splitlines():
            if match := re.fullmatch(r"Seat (\d+): (\S+) \((\d+) in chips\)", line):
                seats[int(match[1])], stacks[match[2]] = match[2], int(match[3])
            elif match := re.match(r"(\S+): (posts|calls|bets|raises) .*?(\d+)( and.*)?$", line):
                chips = int(match[3]) - bets[match[1]] * (match[2] == "raises")
                stacks[match[1]] -= chips
                bets[match[1]] += chips * ("the ante" not in line)
                assert bool(match[4]) == (stacks[match[1]] == 0)
            elif match := re.fullmatch(r"Uncalled bet \((\d+)\) returned to (\S+)", line):
                stacks[match[2]] += int(match[1])
            elif match := re.match(r"(\S+) collected (\d+)", line):
                stacks[match[1]] += int(match[2])
            elif re.match(r"\*\*\* .*(FLOP|TURN|RIVER)", line):
                bets.clear()
        assert {seat: stacks[name] for seat, name in seats.items()} == stacks_by_seat(deal)


def test_no_view_changes_with_unseen_cards():
    rng = random.Random(0)
    for deal in dealt()[::4]:
        for member in (None, *(person.member for person in deal.people)):
            other = with_other_unseen_cards(deal, member, rng)
            # Exports and retellings are drawn from the view alone.
            assert view_of(other, member) == view_of(deal, member)
            assert other.hand.deck != deal.hand.deck


def test_a_hand_in_progress_has_no_history():
    deal = next(deal for deal in dealt() if deal.voided)
    with refused("still being played"):
        view_of(replace(deal, voided=False), all_cards=True)


def test_names_stay_text():
    deal = next(d for d in dealt() if len(d.people) == len(AWKWARD) and not d.voided)
    people = [replace(p, name=n, username=n) for p, n in zip(deal.people, AWKWARD, strict=True)]
    view = view_of(replace(deal, people=tuple(people)))
    ((_, fields),) = read_hands(write_phh(view, 1).encode())
    assert fields["players"] == AWKWARD
    text, usual = write_stars(view), write_stars(view_of(deal))
    for phrase in ("\n", ": folds", "*** SUMMARY ***", "Hand cancelled", "(", "\x1b"):
        assert text.count(phrase) == usual.count(phrase)


def test_deleted_players_and_computers_have_names_of_their_own_in_the_text():
    deal = next(d for d in dealt() if len(d.people) == 4)
    first, second, third, _ = deal.people
    people = (first.anonymous(), second.anonymous(), replace(third, username="deleted_player"))
    view = view_of(replace(deal, people=(*people, Person(-1, 0, "Ace", "Ace"))), play="practice")
    names = re.findall(r"Seat \d+: (\S+) \(\d+ in chips", write_stars(view))
    assert len({name.lower() for name in names}) == 4
    assert {"Deleted_player", "Ace-computer"} < set(names)


@pytest.mark.parametrize(
    ("level", "words"),
    [(1, "I"), (9, "IX"), (14, "XIV"), (48, "XLVIII"), (90, "XC"), (399, "CCCXCIX"), (400, "400")],
)
def test_levels_are_in_the_numerals_that_readers_know(level, words):
    deal = replace(dealt()[0], stage=Stage(buy_in=100, level=level, table=1))
    assert f" - Level {words} (" in write_stars(view_of(deal, play="tournament"))
