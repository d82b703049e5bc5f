"""The auditor's eyes: it sees all that players see, and holds a stopwatch of its own."""

import math
from collections import defaultdict

from msgspec.structs import replace

from engine import games
from engine.hand.state import Street
from engine.ring.state import Ring
from engine.table.views import private_view

# Seconds.
_GRACE = 1
"""A clock starts just before the commit that shows it."""
_NOTICED = 11
"""The dealer learns that it was suspended from a timer that is this late."""
_LEAST_LEFT = 45
_MENDING = 70
"""After any trouble, time enough for the longest turn and a retry."""
_LONGEST_IDLE, _LONGEST_WAIT = 4_500, 3_000
"""For a ring game to close with no players, and for a tournament to find a place to play."""


class Witness:
    def __init__(self, world):
        self.world = world
        self.faults = []
        self.offline, self.held = set(), set()
        self._troubled = -math.inf
        self._fresh_from = defaultdict(lambda: -math.inf)
        """By guild, (guild, game) or table: when its players could last not act."""
        self._tables = {}
        self._games = {}
        """By (guild, game): where its play stands, and the seconds in reach that it has stood."""

    def trouble(self, *stopped):
        """Something went wrong, which kept the players of `stopped` from acting until now."""
        self._troubled = self.world.loop.time()
        self._fresh_from.update(dict.fromkeys(stopped, self._troubled))

    def falling_due(self, seconds):
        """The tables whose time is not up, but will have been for a while after that long."""
        now = self.world.loop.time()
        first, last = now + _GRACE, now + seconds - _NOTICED
        return [ref for ref, (_, _, due) in self._tables.items() if first < due < last]

    def expect(self, truth, fault):
        """The dealer would catch an exception, so faults are kept for the next check."""
        if not truth:
            self.faults.append(fault)

    def table_changed(self, ref, view):
        world, hand = self.world, view.hand
        if world.disk.dead:
            return
        now, turn = world.loop.time(), hand and (hand.number, hand.turn, view.paused, view.channel)
        before = self._tables.get(ref)
        since = before[1] if before and before[0] == turn else now
        runs = view.deadline and view.channel and not view.paused
        self._tables[ref] = turn, since, now + view.deadline - world.now() if runs else math.inf
        if hand:
            earlier = world.books.hands.get((ref.guild, hand.number))
            same = not earlier or hand.log[: earlier.turn] == earlier.log
            self.expect(same, f"an action shown in hand {hand.number} is lost")
            world.books.hands[ref.guild, hand.number] = hand
            self._check_secrets(ref, view)

    def noticed(self, ref, notice):
        self.world.counts[f"notice: {type(notice).__name__}"] += 1

    def frozen(self, ref, channel):
        self.expect(False, f"{ref} froze")

    def dissolved(self, ref):
        self.expect(False, f"{ref} vanished without a last word")

    def timing_out(self, ref, table):
        """The dealer is about to take a person's turn from them."""
        self.world.counts["timeouts"] += 1
        down = ref.guild in self.offline or ref in self.held
        stops = (self._fresh_from[key] for key in (ref.guild, (ref.guild, ref.game), ref))
        had = self.world.loop.time() - max(self._tables[ref][1], *stops)
        fair = not down and had >= min(_LEAST_LEFT, table.options.clock) - _GRACE
        self.expect(fair or self.world.disk.dead, f"timed out through our downtime: {ref}, {had} s")

    def check_progress(self):
        now, dealer = self.world.loop.time(), self.world.dealer
        self._tables = {ref: seen for ref, seen in self._tables.items() if dealer.games.find(ref)}
        for ref, (_, _, due) in self._tables.items():
            if ref.guild not in self.offline and ref not in self.held:
                assert now <= max(due, self._troubled + _MENDING) + _GRACE, f"{ref} has stalled"

    def check_waits(self, seconds):
        """That long has passed in which the dealer could work. No game may stand still for long."""
        before, self._games = self._games, {}
        for running in self.world.dealer._games:
            key, game = (running.guild, running.id), running.game
            at = [t.deal and (t.deal.number, t.deal.turn, t.deal.over) for t in game.tables]
            last, stood = before.get(key, (None, 0))
            stood = stood + seconds if last == at and not game.tables[0].paused else 0
            self._games[key] = at, stood
            longest = _LONGEST_IDLE if isinstance(game, Ring) else _LONGEST_WAIT
            assert stood <= longest, f"game {key} has stalled for {stood} s"

    def _check_secrets(self, ref, view):
        """A view must be the same when all that its reader may not see is taken away."""
        game = self.world.dealer._games.running(ref).game
        table = game.tables[ref.table]
        deal, hand = table.deal, table.deal.hand
        live = [i for i, player in enumerate(hand.players) if not player.folded]
        all_in = sum(hand.players[i].stack > 0 for i in live) < 2
        showdown = len(live) > 1 and hand.actor is None and (all_in or hand.street is Street.RIVER)
        face_up = live if showdown or deal.winner_shows else []
        shown = [i for i, player in enumerate(view.hand.players) if player.shown]
        self.expect(shown == face_up, f"an unseen card is in the view of {ref}")
        if self.world.luck.random() < 0.1:
            blind = game.with_table(_showing(table, face_up))
            self.expect(games.view(blind, ref.table) == view, f"an unseen card changes {ref}")
            reader = self.world.luck.randrange(len(deal.people))
            user = deal.people[reader].user
            mine = self.world.dealer.games.private_view(ref, user)
            blind = _showing(table, [reader])
            self.expect(mine == private_view(blind, user), f"an unseen card reaches {user}")


def _showing(table, visible):
    hand = table.deal.hand
    players = tuple(p if i in visible else replace(p, hole=()) for i, p in enumerate(hand.players))
    deal = replace(table.deal, hand=replace(hand, players=players, deck=()), secret=b"")
    return replace(table, deal=deal)
