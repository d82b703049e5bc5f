"""Work that is too long for one commit: it holds from the first, and a crash loses none."""

import shutil

import pytest

from data.audit.checks import unbalanced
from data.people import ledger, members, rounds
from data.privacy import erasure
from data.results import periods, strikes
from data.store import chores
from data.store.opening import open_store
from tests.data.results import GUILD, enrol, faults, record, steal

PEOPLE, WEEK, NOW = 9, 7 * 86_400, 1.8e9


@pytest.fixture
async def store(tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "STEP", 2)
    async with open_store(tmp_path / "omaha.db") as store:
        await enrol(store, PEOPLE)
        yield store


def stall(store):
    """Returns what starts the chores again."""
    resume, store.do_chores = store.do_chores, lambda: None

    async def finish():
        del store.do_chores
        resume()
        await store.drain()
        assert await chores.waiting(store.read) is None

    return finish


async def wallets(db):
    return [await ledger.wallet(db, GUILD, member) for member in range(1, PEOPLE + 2)]


async def booked(db):
    sql = "SELECT balance FROM accounts WHERE kind = 'wallet' ORDER BY number"
    return [balance for (balance,) in await db.rows(sql)]


def reset(tx):
    return ledger.reset_wallets(tx, GUILD, 500, "reset", 0)


def grant(tx):
    return members.issue_to_all(tx, GUILD, "all", 0, 7)


def take(member, chips):
    return lambda tx: members.issue(tx, GUILD, f"take:{member}", 0, [member], -chips, "revoke")


async def delete(tx, user):
    await erasure.erase(tx, GUILD, await members.find(tx, GUILD, user), NOW)


@pytest.mark.parametrize(("begin", "each"), [(reset, 500), (grant, 10_007)])
async def test_a_round_of_the_wallets_holds_from_its_first_commit(store, begin, each):
    finish = stall(store)
    await store.write(begin)
    assert (await booked(store.read))[-1] == 10_000
    assert (await members.find(store.read, GUILD, PEOPLE)).wallet == each
    assert await ledger.wallets(store.read, GUILD) == (PEOPLE, each)
    with pytest.raises(ledger.Overdrawn):
        await store.write(take(6, each + 1))
    await store.write(take(7, 100))
    await store.write(lambda tx: delete(tx, 8))
    await members.enrol(store, GUILD, 8, "Back", "back", NOW)
    due = [each] * 6 + [each - 100, 0, each, min(each, 10_000)]
    assert await wallets(store.read) == due
    await finish()
    assert await wallets(store.read) == await booked(store.read) == due
    assert await unbalanced(store.read) == await faults(store) == []


async def test_rounds_take_effect_in_order_and_a_grant_only_once(store):
    finish = stall(store)
    await store.write(reset)
    assert await store.write(grant) == PEOPLE
    with pytest.raises(ledger.AlreadyDone):
        await store.write(grant)
    await finish()
    assert await booked(store.read) == [507] * PEOPLE


async def test_the_next_process_finishes_a_round(store, tmp_path):
    stall(store)
    await store.write(reset)
    (crashed := tmp_path / "crashed").mkdir()
    for file in tmp_path.glob("omaha.db*"):
        shutil.copy(file, crashed)
    async with open_store(crashed / "omaha.db") as reopened:
        await reopened.drain()
        assert await booked(reopened.read) == [500] * PEOPLE


async def test_old_weeks_follow_a_strike_an_undo_a_deletion_and_a_return(store):
    for back in range(30):
        await record(store, steal(2, 1), now=NOW - back * WEEK)
    this_week = periods.week(periods.today(NOW, "UTC"))

    async def listed(member):
        sql = "SELECT period FROM standings WHERE member = ? AND game = 0 AND period >= 0"
        return {period for (period,) in await store.read.rows(sql, (member,))}

    every = await listed(1)
    for work, member, due in (
        (lambda tx: strikes.strike(tx, GUILD, 1), 1, set()),
        (lambda tx: strikes.undo(tx, GUILD, 1), 1, every),
        (lambda tx: delete(tx, 1), 1, set()),
        (lambda tx: members.register(tx, GUILD, 1, "Back", "back", NOW), PEOPLE + 1, every),
    ):
        finish = stall(store)
        await store.write(work)
        await record(store, steal(2, member), now=NOW)
        late = due ^ await listed(member)
        assert late and late.isdisjoint({periods.ALL_TIME, this_week})
        assert await faults(store) == []
        await finish()
        assert await listed(member) == due
        assert await faults(store) == []
