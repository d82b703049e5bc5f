"""What holds at every step of any ring game. `Room.do` audits the chips after each command."""

import random
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.words.refusals import explain
from engine import games
from engine.errors import Refusal
from engine.hand.state import Street, Verb
from engine.table.blinds import between
from engine.table.commands import Forget, Pause, RunTwice, SitIn, SitOut
from engine.table.events import HandStarted, TopUpStopped, Transfer
from engine.table.views import private_view
from tests.engine.random_play import offered, random_command, random_room, with_other_unseen_cards
from tests.engine.tables import WALLET, ring

STEPS = 250


def tick(room):
    before = room.game
    events = room.tick()
    assert room.game != before and (room.due is None or room.due >= room.now)
    if HandStarted(0) in events:
        assert_fair_blinds(before.table, room.table)
    assert_fair_top_ups(before, room, events)


def assert_fair_top_ups(before, room, events):
    """The clock buys only between hands, for somebody present who asked, and only what is short."""
    bought = {e.member: e.chips for e in events if isinstance(e, Transfer) and e.chips > 0}
    stopped = {e.person for e in events if isinstance(e, TopUpStopped)}
    for seat in before.table.seats:
        member, short = seat.person.member, before.usual_buy_in - seat.chips
        asked = seat.auto_top_up and not (seat.misses or seat.leaving) and seat.away_since is None
        if member in bought:
            assert asked and bought[member] == short and not before.table.live_deal
        elif seat.person in stopped:
            assert asked and room.wallets[member] < short
            assert not room.table.at(seat.number).auto_top_up
        elif HandStarted(0) in events and not before.practice:
            assert not asked or short <= 0
    if HandStarted(0) in events:
        assert all(room.hand.starting_stacks)


def assert_fair_blinds(before, after):
    deal, last = after.deal, before.blinds
    posts = {p.verb: deal.seats[p.player] for p in deal.hand.posts}
    if Verb.BIG_BLIND not in posts:
        assert after.blinds == last
        return
    big = after.at(posts[Verb.BIG_BLIND])
    assert posts.get(Verb.SMALL_BLIND) != big.number
    if last is None:
        return
    assert big.person.member != last.big_member
    for seat in before.seats:
        if between(last.big, seat.number, big.number) and seat.person.member != last.big_member:
            # Somebody broke is ready only until their automatic top-up fails.
            assert not (seat.ready and seat.stack) and after.at(seat.number).owes_blind
        if seat.owes_blind and seat.number in deal.seats:
            player = deal.seats.index(seat.number)
            live = [p.chips for p in deal.hand.posts if p.player == player and p.verb != Verb.ANTE]
            assert seat.waits_for_blind or sum(live) >= before.options.big_blind


def assert_nothing_leaks(room, rng):
    deal = room.table.deal
    viewer = rng.randrange(len(deal.people))
    # Worked out here, so that the view is not the judge of what it may show.
    live = deal.hand.live
    with_chips = sum(deal.hand.players[i].stack > 0 for i in live)
    betting_over = deal.hand.actor is None and (deal.hand.street is Street.RIVER or with_chips < 2)
    public = live if deal.winner_shows or (betting_over and len(live) > 1) else []

    def redealt(known):
        other = replace(deal, hand=with_other_unseen_cards(deal.hand, known, rng), secret=b"other")
        return room.game.with_table(replace(room.table, deal=other))

    assert games.view(redealt(public), 0) == room.view
    user = deal.people[viewer].user
    assert private_view(redealt([*public, viewer]).table, user) == private_view(room.table, user)


def step(room, users, rng):
    table, roll = room.table, rng.random()
    if roll < 0.55 and not table.paused and room.actor:
        actions = offered(room)
        for action in actions:
            games.apply(room.game, 0, action, room.now)
        room.do(rng.choice(actions[:2] if rng.random() < 0.7 else actions))
    elif roll < 0.5 and not table.paused and table.deal and table.deal.undecided:
        room.do(RunTwice(room.dealt[table.deal.undecided[0]], room.hands, rng.random() < 0.9))
    elif roll < 0.6 and not table.paused and (table.deadline is not None or roll < 0.02):
        tick(room)
    else:
        command, stored = random_command(room, users, rng), msgspec.json.encode(room.game)
        try:
            room.do(command)
        except Refusal as refusal:
            assert explain(refusal).endswith(".") and msgspec.json.encode(room.game) == stored
        if isinstance(command, Forget):
            # They come back as somebody new.
            users[users.index(command.user)] = max(users) + 1


def abandon(room):
    if room.table.paused and not room.game.over:
        room.do(Pause(False))
    for _ in range(2_000):
        if room.game.over:
            return
        tick(room)
    pytest.fail("the table never closed")


def play_at_random(seed):
    rng = random.Random(seed)
    room = random_room(rng)
    users = list(range(1, rng.randint(3, room.table.options.seats + 3)))
    room.wallets[1] = room.game.usual_buy_in + 20  # So that a top-up can find it too poor.
    missing = WALLET - room.wallets[1]
    for _ in range(STEPS):
        if room.game.over:
            break
        step(room, users, rng)
        room.restart()
        assert room.due is not None or room.table.paused or room.game.over
        assert len(room.table.seats) <= room.table.options.seats
        if room.table.deal:
            assert_nothing_leaks(room, rng)
    abandon(room)
    assert room.account == 0 and not room.table.seats
    assert sum(room.wallets.values()) == WALLET * len(room.wallets) - missing
    assert [deal.number for deal in room.records] == list(range(1, room.hands + 1))
    assert not room.game.practice or not any(isinstance(e, Transfer) for e in room.events)
    return room


def test_random_evenings_keep_every_promise():
    rooms = [play_at_random(seed) for seed in range(100)]
    deals = [deal for room in rooms for deal in room.records]
    assert any(isinstance(event, TopUpStopped) for room in rooms for event in room.events)
    assert len({(deal.hand.rules.variant, deal.hand.rules.limit) for deal in deals}) == 18
    assert {a.verb for deal in deals for a in deal.hand.log} == set(Verb) - {Verb.DEAD_ANTE}
    assert any(deal.voided for deal in deals)
    assert {deal.hand.posts[-1].verb is Verb.ANTE for deal in deals if deal.hand.boards[1:]} == {
        False,
        True,
    }


COMINGS_AND_GOINGS = st.lists(
    st.tuples(st.sampled_from(["join", "wait", "leave", "out", "in"]), st.integers(1, 7)),
    max_size=3,
)


@settings(max_examples=120)
@given(st.integers(2, 6), st.booleans(), st.lists(COMINGS_AND_GOINGS, min_size=8, max_size=16))
def test_nobody_skips_or_repeats_the_big_blind(seats, on_button, evening):
    room = ring(seats=seats, big_blind_on_button=on_button)
    for user in range(1, seats + 1):
        room.join(user)
    last_big, since_paying = None, {}
    for changes in evening:
        for change, user in changes:
            with suppress(Refusal):
                if change in ("join", "wait"):
                    room.join(user, wait_for_blind=change == "wait")
                elif change == "leave":
                    room.leave(user)
                else:
                    room.do(SitOut(user) if change == "out" else SitIn(user))
        room.finish()
        if len(room.table.ready) < 2:
            continue
        hands = room.hands
        while room.hands == hands and not room.game.over:
            tick(room)
        big = room.blinds[2]
        assert big != last_big
        last_big = big
        # The big blind never goes to the same seat twice while somebody plays on for free.
        since_paying = {user: since_paying.get(user, []) for user in room.dealt}
        for user, seats_paid in since_paying.items():
            if user == big or user in room.posts(Verb.POST):
                seats_paid.clear()
            else:
                seats_paid.append(room.table.blinds.big)
                assert len(set(seats_paid)) == len(seats_paid)
