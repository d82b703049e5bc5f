"""Driving a game through `engine.games` as the dealer does, with wallets, a clock and an audit."""

import random
from collections import defaultdict

import msgspec

from bot.opponents.easy import decide
from engine import games
from engine.hand.legal import legal
from engine.hand.state import Verb
from engine.ring.opening import Request, open_ring
from engine.table.commands import Act, ComputerMove, Join, Leave, Move, Tick, TopUp
from engine.table.events import HandEnded, SeatNotice, Transfer
from engine.table.state import Person, Shuffle
from engine.table.views import as_seen
from tests.engine.hands import shuffled

WALLET = 10_000
OPENER = 99


def person(user):
    return Person(member=user, user=user, name=f"Player {user}", username=f"player{user}")


class Room:
    """One game, whose players are named by user id. The clock starts at 0, which is a real time."""

    def __init__(self, game, seed=0):
        self.game = game
        self.now = 0.0
        self.rng = random.Random(seed)
        self.wallets = defaultdict(lambda: WALLET)
        self.account = 0
        self.events = []
        self.hands = 0
        self.next_deck = None

    def do(self, command, table=0):
        self.game, events = games.apply(self.game, table, command, self.now)
        for event in events:
            if isinstance(event, Transfer):
                self.wallets[event.member] -= event.chips
                self.account += event.chips
                assert event.chips and self.wallets[event.member] >= 0
        games.check(self.game, self.game.tables, self.account)
        self.events += events
        self.hands = max([self.hands, *(t.deal.number for t in self.game.tables if t.deal)])
        return events

    @property
    def due(self):
        return games.due(self.game, ())

    def tick(self):
        """Move the clock to the next deadline and let it fire."""
        due = self.due
        self.now = max(self.now, due)
        if (deal := self.table.deal) and deal.computer_to_act and due == self.table.deadline:
            total = decide(as_seen(deal.hand, deal.hand.actor))
            return self.do(ComputerMove((deal.number, deal.turn), total))
        deck = self.next_deck or shuffled(self.rng)
        wallets = tuple((p.member, self.wallets[p.member]) for p in games.buyers(self.game, due))
        return self.do(Tick(due, Shuffle(self.hands + 1, deck, bytes(32)), wallets))

    def wait(self, seconds):
        until = self.now + seconds
        while self.due is not None and self.due <= until:
            self.tick()
        self.now = until

    def restart(self):
        """Store the game as JSON and read it back."""
        restored = msgspec.json.decode(msgspec.json.encode(self.game), type=games.Game)
        assert restored == self.game
        self.game = restored

    @property
    def table(self):
        return self.game.tables[0]

    @property
    def hand(self):
        return self.table.deal.hand

    @property
    def view(self):
        return games.view(self.game, 0)

    @property
    def actor(self):
        deal = self.table.live_deal
        return deal.people[deal.hand.actor].user if deal and deal.hand.actor is not None else None

    @property
    def dealt(self):
        """The users in the latest hand, from the button's left."""
        return [player.user for player in self.table.deal.people]

    @property
    def button(self):
        deal = self.table.deal
        return dict(zip(deal.seats, self.dealt, strict=True)).get(deal.button)

    @property
    def blinds(self):
        """Who has the button, the small blind and the big blind. None is an empty seat."""
        small, big = (next(iter(self.posts(v)), None) for v in (Verb.SMALL_BLIND, Verb.BIG_BLIND))
        return self.button, small, big

    @property
    def records(self):
        return [event.deal for event in self.events if isinstance(event, HandEnded)]

    @property
    def notices(self):
        return [(e.person.user, e.reason) for e in self.events if isinstance(e, SeatNotice)]

    def posts(self, verb):
        return {self.dealt[p.player]: p.chips for p in self.hand.posts if p.verb is verb}

    def seat(self, user):
        return self.table.find(user)

    def join(self, user, chips="", wait_for_blind=False):
        return self.do(Join(person(user), self.wallets[user], str(chips), wait_for_blind))

    def sit(self, user, number, chips=""):
        """Join, in the seat that the test needs."""
        self.join(user, chips)
        seat = self.seat(user)
        table = self.table.without(seat).with_seat(msgspec.structs.replace(seat, number=number))
        assert len(table.seats) == len(self.table.seats)
        self.game = self.game.with_table(table)

    def top_up(self, user, chips=""):
        return self.do(TopUp(person(user), self.wallets[user], str(chips)))

    def leave(self, user):
        return self.do(Leave(user))

    def play(self, script):
        """Act in turn: `f` (fold), `c` (check or call), `a` (all in) or an amount to raise to."""
        moves = {"f": Move.FOLD, "c": Move.CALL, "a": Move.ALL_IN}
        for word in script.split():
            self.do(
                Act(self.actor, moves[word]) if word in moves else Act(self.actor, Move.RAISE, word)
            )

    def finish(self):
        """End the hand cheaply: everybody checks or folds."""
        while self.table.live_deal:
            if self.actor:
                self.play("f" if legal(self.hand).call else "c")
            else:
                self.tick()

    def deal(self, deck=None):
        """Finish any hand in progress and start the next. Returns its `blinds`."""
        self.finish()
        self.next_deck, hands = deck, self.hands
        while self.hands == hands:
            self.tick()
        self.next_deck = None
        return self.blinds


def ring(*stacks, **options):
    """Users 1, 2, … in seats 0, 2, 4, … with those stacks. User 1 has the first big blind."""
    room = Room(open_ring(Request(**{"buy_in": "10-2000", "seats": 10, **options}), 7, OPENER, 0))
    for index, chips in enumerate(stacks):
        room.sit(index + 1, 2 * index % room.table.options.seats, chips)
    return room


def playing(players, **options):
    """A ring of that many players with 1,000 chips each, its first hand just dealt."""
    room = ring(*[1000] * players, **options)
    room.deal()
    return room
