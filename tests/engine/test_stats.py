import random
from itertools import combinations

import pytest
from msgspec.structs import replace

from engine.cards.deck import DECK
from engine.hand.dealing import run_twice
from engine.hand.pots import settle
from engine.hand.state import Street
from engine.history import stats
from engine.odds.equity import equities
from tests.engine.hands import antes, check_down, deal, play, play_out, shuffled, stacked

HOLES = ["As Ah 7c 2d", "Ks Kh Qs Jh", "9d 8d 7h 6c"]
BOARD = "Kd 8c 5s 3h Td"


def column(hand, name):
    return [getattr(totals, name) for totals in stats.totals(hand)]


def test_blinds_are_not_voluntary_and_a_walk_is_no_chance():
    walk = play(deal([1000] * 3), "f f /")
    assert column(walk, "chances") == [1, 0, 1]
    assert column(walk, "entered") == column(walk, "showdowns") == [0, 0, 0]
    assert column(walk, "blinds") == [-500, 500, 0]
    assert column(walk, "pot") == [0, 100, 0]  # The unmatched 50 was never in the pot.

    limped = check_down(play(deal([1000] * 3), "c f c / 100"))
    assert column(limped, "entered") == [0, 0, 1]
    assert column(limped, "raised") == [0, 0, 0]
    raised = check_down(play(deal([1000] * 3), "300 f c"))
    assert column(raised, "entered") == column(raised, "showdowns") == [0, 1, 1]
    assert column(raised, "raised") == [0, 0, 1]


def test_a_bomb_pot_says_nothing_of_style():
    assert column(check_down(deal([1000] * 3, posts=antes(3, 100))), "chances") == [0, 0, 0]


@pytest.mark.parametrize(
    ("game", "holes", "board", "scoops", "quarters", "won"),
    [
        ("hi-lo", ["As 2s Kc Kh", "Ah 2h 9c 9d"], "Kd 8c 5s 3h Td", [0, 0], [0, 1], [1, 1]),
        ("hi-lo", ["As 2s Kc Kh", "Ah 4h 9c 9d"], "Kd 8c 5s 3h Td", [1, 0], [0, 0], [1, 0]),
        ("hi-lo", ["Qs Js Kc Kh", "Ah 2h 9c 9d"], "Kd 8c 5s 3h Td", [0, 0], [0, 0], [1, 1]),
        ("hi-lo", ["4s 4c Kc Kh", "Ah 2h 9c 9d"], "Kd Jc 5s 3h Td", [1, 0], [0, 0], [1, 0]),
        ("hi-lo", ["As 2s Kc Qh", "Ah 2h Ks Qd"], "Kd 8c 5s 3h Td", [0, 0], [0, 0], [1, 1]),
        ("hi", ["As 2s Kc Kh", "Ah 4h 9c 9d"], "Kd 8c 5s 3h Td", [0, 0], [0, 0], [1, 0]),
    ],
)
def test_scoops_and_quarters(game, holes, board, scoops, quarters, won):
    hand = check_down(deal([1000] * 2, game=game, deck=stacked(holes, board)))
    assert column(hand, "scoops") == scoops
    assert column(hand, "quarters") == quarters
    assert column(hand, "showdowns_won") == won


def average_net(hand, known):
    """Over every way to finish the board, each paid by the engine's own showdown."""
    board = hand.boards[0][:known]
    seen = {*board, *(card for i in hand.live for card in hand.players[i].hole)}
    paid = tuple(
        replace(player, stack=start - player.paid)
        for player, start in zip(hand.players, hand.starting_stacks, strict=True)
    )
    ends = [
        settle(replace(hand, players=paid, boards=(board + rest,), result=None))
        for rest in combinations([card for card in DECK if card not in seen], 5 - known)
    ]
    return [sum(end.net(i) for end in ends) / len(ends) for i in range(len(paid))]


@pytest.mark.parametrize("game", ["hi", "hi-lo"])
@pytest.mark.parametrize(
    ("script", "known"),
    [("c c c / 200 900 c", 3), ("c c c / 200 c c / 700 c", 4)],
    ids=["all on the flop", "the side pot ends on the turn"],
)
def test_luck_with_side_pots_equals_every_runout(game, script, known):
    hand = check_down(play(deal([300, 1000, 1500], game=game, deck=stacked(HOLES, BOARD)), script))
    assert len(hand.result) == 2
    luck = stats.luck(hand)
    adjusted = [hand.net(i) - luck[i] for i in range(3)]
    assert adjusted == pytest.approx(average_net(hand, known), abs=1.5)  # Odd chips.


def test_no_luck_when_others_bet_on_to_the_river():
    hand = play(deal([300, 5000, 5000], deck=stacked(HOLES, BOARD)), "300 c c")
    assert stats.luck(check_down(hand)) == {}


def test_running_it_twice_leaves_the_adjusted_result():
    all_in = play(deal([300, 300], deck=stacked(HOLES[:2], BOARD)), "300 c")
    once, twice = check_down(all_in), check_down(run_twice(all_in))
    share = equities([player.hole for player in once.players], (), False)[0].share
    assert once.net(0) - stats.luck(once)[0] == pytest.approx(600 * share - 300)
    assert once.net(0) - stats.luck(once)[0] == pytest.approx(twice.net(0) - stats.luck(twice)[0])


def test_luck_sums_to_nothing_and_ignores_folded_cards():
    rng, judged = random.Random(1), 0
    for _ in range(150):
        boards = rng.choice([1, 2])
        stacks = [rng.randint(100, 1500) for _ in range(4)]
        posts = antes(4, 100) if boards == 2 else None
        hand = play_out(
            deal(stacks, game="big-o", posts=posts, deck=shuffled(rng), boards=boards), rng
        )
        luck = stats.luck(hand)
        judged += bool(luck)
        assert not luck or hand.log[-1].street is not Street.RIVER
        assert sum(luck.values()) == pytest.approx(0, abs=1e-6)
        players = tuple(replace(p, hole=()) if p.folded else p for p in hand.players)
        blind = replace(hand, players=players, deck=())
        assert (stats.luck(blind), stats.totals(blind)) == (luck, stats.totals(hand))
    assert judged > 30
