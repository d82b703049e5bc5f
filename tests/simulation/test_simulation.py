"""A short run, and the proof that the auditor would notice."""

import re

import pytest
from msgspec.structs import replace

from bot.dealer.catching_up import CatchUp
from bot.dealer.clocks import Clocks
from bot.dealer.committer import Committer
from bot.dealer.dealer import Dealer
from data.games import snapshots
from data.people import ledger
from engine.table import views
from engine.table.state import Deal
from tests.simulation.machine import FAULTS
from tests.simulation.world import simulate


def test_no_chip_is_lost_no_card_leaks_and_no_table_stalls(tmp_path):
    counts = simulate(tmp_path, 10_000, seed=0)
    faults = [f"{kind} at a {point}" for kind in ("crash", "failure") for point in FAULTS]
    mishaps = ["cancellations", "clock jumps", "holds", "outages", "repeats", "suspensions"]
    mishaps += ["unshowable tables"]
    play = ["timeouts", "tournaments won", "notice: Moved", "done: Void", "done: Forget"]
    play += ["automatic top-ups", "notice: NoShows", "done: Edit", "places in quick games"]
    play += ["tournaments dealt", "notice: DealOff", "paid: tournament bounty", "paid: added prize"]
    assert [what for what in (*faults, *mishaps, *play) if not counts[what]] == []
    assert counts["hands"] > 1_000


def test_a_seed_decides_the_whole_run(tmp_path_factory):
    first, second = (simulate(tmp_path_factory.mktemp("run"), 500, seed=1) for _ in range(2))
    assert first == second


def a_check_is_not_stored(patch):
    save = snapshots.save

    async def lazy(tx, guild, game_id, old, new, *rest):
        deal = new.tables[0].live_deal
        if not deal or deal.hand.log[-1].verb != "check":
            await save(tx, guild, game_id, old, new, *rest)

    patch(snapshots, "save", lazy)


def a_top_up_costs_a_chip_more(patch):
    transfer = ledger.transfer

    async def dear(tx, guild, game, key, now, moves):
        moves = [(who, chips - (why == "top-up"), why) for who, chips, why in moves]
        await transfer(tx, guild, game, key, now, moves)

    patch(ledger, "transfer", dear)


def a_failed_commit_is_taken_as_undone(patch):
    async def trusting(committer, running):
        committer._conclude(running, running.doubt, landed=False)

    patch(Committer, "settle", trusting)


def downtime_is_not_given_back(patch):
    async def stingy(catch_up, running):
        running.stopped_since = None
        running.released.clear()

    patch(CatchUp, "_give_back_time", stingy)


def a_jump_of_the_clock_is_missed(patch):
    patch(Clocks, "notice_lost_time", lambda clocks, running: None)


def a_suspension_is_missed(patch):
    patch(Clocks, "notice_delay", lambda *_: None)


def a_run_out_sets_no_timer(patch):
    arm = Clocks.arm

    def forgetful(clocks, running):
        deal = running.game and running.game.tables[0].live_deal
        return running.stop_timer() if deal and deal.hand.actor is None else arm(clocks, running)

    patch(Clocks, "arm", forgetful)


def an_outage_gives_fresh_clocks(patch):
    patch("engine.table.transitions.time_left", lambda deadline, since, whole: whole)


def an_unseen_table_waits_for_ever(patch):
    patch(Clocks, "overdue", lambda clocks, running: None)


def an_uncontested_winner_is_shown(patch):
    patch(Deal, "shown", property(lambda d: d.hand.live if d.over or d.hand.face_up else []))


def the_next_card_reaches_a_player(patch):
    def peeking(table, user):
        view = views.private_view(table, user)
        return view and replace(view, hole=view.hole + table.deal.hand.deck[-1:])

    patch("bot.dealer.directory.private_view", peeking)


def expired_tables_stay_open(patch):
    async def idle(dealer, guild):
        pass

    patch(Dealer, "close_expired", idle)


@pytest.mark.parametrize(
    ("plant", "caught"),
    [
        (a_check_is_not_stored, "memory and disk differ|is lost"),
        (a_top_up_costs_a_chip_more, "missing from the ledger"),
        (
            a_failed_commit_is_taken_as_undone,
            "memory and disk differ|not running|ledger|lost|froze",
        ),
        (downtime_is_not_given_back, "timed out through our downtime"),
        (a_jump_of_the_clock_is_missed, "timed out through our downtime|stalled"),
        (a_suspension_is_missed, "timed out through our downtime"),
        (a_run_out_sets_no_timer, "stalled"),
        (an_outage_gives_fresh_clocks, "stalled"),
        (an_unseen_table_waits_for_ever, "stalled"),
        (an_uncontested_winner_is_shown, "an unseen card"),
        (the_next_card_reaches_a_player, "an unseen card"),
        (expired_tables_stay_open, "expired chips"),
    ],
)
def test_the_auditor_catches_a_planted_bug(tmp_path, monkeypatch, plant, caught):
    plant(monkeypatch.setattr)
    # Any change to the dealer changes every run, and one run can miss a bug or meet it otherwise.
    for seed, commands in enumerate([600, 600, 3_000, *[10_000] * 5]):
        try:
            simulate(tmp_path, commands, seed)
        except AssertionError as fault:
            if re.search(caught, str(fault)):
                return
    pytest.fail(f"No run said: {caught}")
