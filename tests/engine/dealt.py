"""Finished hands of every kind, dealt by ring games at which people act, come and go at random."""

import functools
import random
from contextlib import suppress

from msgspec.structs import replace

from engine import games
from engine.cards.deck import DECK
from engine.cards.seal import commitment, seals
from engine.errors import Refusal
from engine.hand.legal import legal
from engine.history.view import history
from engine.ring.opening import Request, open_ring
from engine.rules import GAMES, Limit
from engine.table import commands
from engine.table.commands import Join, Move, TopUp
from engine.table.events import HandEnded, HandShown
from engine.table.state import Person, Shuffle

START = 1_790_000_000
HANDS_A_TABLE = 20


def _ring(rng, standard, unit):
    limit = rng.choice(list(Limit))
    request = Request(
        rotation=", ".join(rng.sample(list(GAMES), 3)) if rng.random() < 0.3 else None,
        limit=limit,
        stakes=rng.choice(["5/10", "1/2", "10/20"]),
        buy_in="1-200bb",
        ante=rng.choice([None, None, "1"]),
        big_blind_on_button=rng.random() < 0.4,
        straddle=limit is not Limit.FIXED and rng.random() < 0.5,
        run_twice=rng.random() < 0.5,
        bomb_pot_every=rng.choice([0, 0, 4]),
        bomb_pot_boards=rng.choice([1, 2]),
    )
    if not request.rotation:
        request = replace(request, game=rng.choice(list(GAMES)))
    if standard:
        game, limit = rng.choice([("hi", Limit.POT), ("hi-lo", Limit.FIXED)])
        request = Request(
            game,
            limit,
            f"{2 * unit}/{4 * unit}",
            buy_in="1-200bb",
            ante=rng.choice([None, None, str(unit)]),
            straddle=limit is Limit.POT and rng.random() < 0.3,
        )
    ring = open_ring(request, channel=1, opener=1, now=START)
    if rng.random() < 0.2:
        options = replace(ring.table.options, big_blind_ante=ring.table.options.big_blind)
        ring = ring.with_table(replace(ring.table, options=options))
    return ring


def _move(rng, deal, unit):
    options, roll = legal(deal.hand), rng.random()
    user = deal.people[deal.hand.actor].user
    if roll < 0.3 and options.call:
        return commands.Act(user, Move.FOLD)
    if roll > 0.7 and options.least:
        total = rng.choice([rng.randrange(options.least, options.most + 1, unit), options.most])
        return commands.Act(user, Move.RAISE, str(total))
    return commands.Act(user, Move.CALL)


def session(seed, first_number=1, standard=False, unit=1):
    """One table's hands. `standard` keeps to PHH's own games; stacks are multiples of `unit`."""
    rng = random.Random(seed)
    ring, now, deals = _ring(rng, standard, unit), START, {}
    options = ring.table.options
    size = min(options.seats, rng.choice([2, 2, 3, 4, 5, 6, 9]))
    people = [Person(n, 1_000 + n, f"Player {n}", f"player{n}") for n in range(1, size + 1)]

    def send(command):
        nonlocal ring
        ring, events = games.apply(ring, 0, command, now)
        for event in events:
            if isinstance(event, HandEnded | HandShown):
                deals[event.deal.number] = event.deal

    def attempt(command):
        with suppress(Refusal):
            send(command)

    while ring.table.live_deal or len(deals) < HANDS_A_TABLE:
        deal = ring.table.live_deal
        for person in () if deal else people:
            if rng.random() < 0.1:
                attempt(rng.choice([commands.SitOut, commands.Leave])(person.user))
            elif (seat := ring.table.find(person.user)) is None or not seat.ready:
                depth = options.big_blind * rng.choice([3, 20, 100])
                chips = str(rng.randrange(options.big_blind, depth, unit))
                if seat is None or not seat.chips:
                    attempt((TopUp if seat else Join)(person, 10**9, chips))
                    # Somebody who left with more must bring it back.
                    attempt(Join(person, 10**9, "min"))
                attempt(commands.SitIn(person.user, rng.random() < 0.2))
                attempt(commands.Straddle(person.user, rng.random() < 0.6))
        if deal and not standard and rng.random() < 0.003:
            send(commands.Void())
        elif deal and deal.undecided:
            voter = deal.people[deal.undecided[0]].user
            send(commands.RunTwice(voter, deal.number, rng.random() < 0.9))
        elif deal and deal.hand.actor is not None:
            send(_move(rng, deal, unit))
        elif ring.table.deadline is not None:
            now = ring.table.deadline
            deck = tuple(rng.sample(DECK, len(DECK)))
            send(commands.Tick(now, Shuffle(first_number + len(deals), deck, rng.randbytes(32))))
        last = ring.table.deal
        if deal and last.over and len(last.hand.live) == 1 and rng.random() < 0.2:
            attempt(commands.Show(last.people[last.hand.live[0]].user, last.number))
    return list(deals.values())[:HANDS_A_TABLE]


@functools.cache
def dealt(tables=100, **kind):
    return [d for n in range(tables) for d in session(n, 1 + n * HANDS_A_TABLE, **kind)]


def view_of(deal, member=None, *, all_cards=False, play="ring"):
    return history(deal, 7, play, member, all_cards=all_cards)


def with_other_unseen_cards(deal, member, rng):
    """The same hand, had every card that `member` never saw been another. Only its seal stays."""
    hand = deal.hand
    seen = {card for board in hand.boards for card in board}
    for index, (person, player) in enumerate(zip(deal.people, hand.players, strict=True)):
        if person.member == member or index in deal.shown:
            seen.update(player.hole)
    unseen = [card for card in DECK if card not in seen]
    rng.shuffle(unseen)
    swap = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    players = tuple(replace(player, hole=swapped(player.hole)) for player in hand.players)
    return replace(deal, hand=replace(hand, deck=swapped(hand.deck), players=players))


def resealed(deal):
    return replace(deal, commitment=commitment(seals(deal.hand.deck, deal.secret)))
