"""The dealer's moves: starting a hand, and carrying it on when nobody is to act."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.cards.deck import DECK, Cards
from engine.hand.betting import next_actor, return_uncalled
from engine.hand.pots import settle
from engine.hand.refusals import CannotRunTwice, RoundNotOver
from engine.hand.state import Action, Hand, Player, Post, Street, Verb
from engine.rules import Rules

_NEXT_STREET = {Street.PREFLOP: Street.FLOP, Street.FLOP: Street.TURN, Street.TURN: Street.RIVER}


def start_hand(
    rules: Rules,
    stacks: Sequence[int],
    posts: Sequence[Post],
    deck: Cards,
    boards: int = 1,
    small_blind: int | None = None,
) -> Hand:
    """Take the posts in their order and deal. With no big blind it is a bomb pot.

    `small_blind` matters only if nobody posts it, and is half the big blind unless given.
    """
    if small_blind is None:
        small_blind = rules.small_bet // 2
    count = len(stacks)
    left, bets, paid = list(stacks), [0] * count, [0] * count
    due = [0] * count
    log = []
    dead = 0
    last_blind = None
    for post in posts:
        index, verb = post.player, post.verb
        chips = min(post.chips, left[index])
        left[index] -= chips
        if chips:
            log.append(Action(Street.PREFLOP, index, verb, chips, not left[index]))
        if verb is Verb.DEAD_ANTE:
            dead += chips
            continue
        paid[index] += chips
        if verb is not Verb.ANTE:
            bets[index] += chips
            due[index] += post.chips
        if verb is Verb.BIG_BLIND or verb is Verb.STRADDLE:
            last_blind = index

    bet = max(due)
    dealt = count * rules.variant.hole_cards
    players = tuple([Player(deck[i:dealt:count], left[i], bets[i], paid[i]) for i in range(count)])
    hand = Hand(
        rules=rules,
        starting_stacks=tuple(stacks),
        posts=tuple(posts),
        deck=deck,
        dealt=dealt,
        players=players,
        boards=((),) * boards,
        log=tuple(log),
        pot=sum(paid) + dead,
        dead=dead,
        dead_blind=small_blind if small_blind_is_dead(posts) else 0,
        actor=None if last_blind is None else next_actor(players, last_blind, bet),
        bet=bet,
        raise_size=max(bet, rules.small_bet),
        full_bet=bet,
        bets=max(1, bet // rules.small_bet),
    )
    return hand if hand.actor is not None else return_uncalled(hand)


def small_blind_is_dead(posts: Sequence[Post]) -> bool:
    verbs = [post.verb for post in posts]
    return Verb.BIG_BLIND in verbs and Verb.SMALL_BLIND not in verbs


def advance(hand: Hand) -> Hand:
    """With the betting round over, deal the next street or pay the pots."""
    if hand.actor is not None:
        raise RoundNotOver
    if hand.street is Street.RIVER or len(hand.live) == 1:
        return settle(hand)
    street = _NEXT_STREET[hand.street]
    cards = 3 if street is Street.FLOP else 1
    boards, dealt = [], hand.dealt
    for board in hand.boards:
        boards.append(board + hand.deck[dealt : dealt + cards])
        dealt += cards
    players = tuple([Player(p.hole, p.stack, 0, p.paid, None, p.folded) for p in hand.players])
    return replace(
        hand,
        street=street,
        boards=tuple(boards),
        dealt=dealt,
        players=players,
        actor=next_actor(players, len(players) - 1, 0),
        bet=0,
        raise_size=hand.rules.small_bet if street is Street.FLOP else hand.rules.big_bet,
        full_bet=0,
        bets=0,
    )


def can_run_twice(hand: Hand) -> bool:
    to_come = 5 - len(hand.boards[0])
    # A full table of five-card hands leaves too few cards for two whole boards.
    return hand.face_up and len(hand.boards) == 1 and 0 < 2 * to_come <= len(DECK) - hand.dealt


def run_twice(hand: Hand) -> Hand:
    """Deal the rest of the board twice. The cards already out are shared."""
    if not can_run_twice(hand):
        raise CannotRunTwice
    return replace(hand, boards=hand.boards * 2)
