"""`omaha export` and `omaha verify`."""

import asyncio
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main
from data.people import members
from data.results import hands
from data.store.opening import open_store
from engine.history.deck_proof import prove, write_proof
from engine.history.phh_file import read_hands
from engine.table.state import Play
from tests.engine.dealt import dealt, view_of


def omaha(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture
def stock(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OMAHA_DB", str(tmp_path / "omaha.db"))

    async def fill(guild, deals):
        async def work(tx):
            for n in range(1, 10):
                await members.register(tx, guild, 1_000 + n, f"Player {n}", f"player{n}", 0)
            for deal in deals:
                await hands.record(tx, guild, 7, Play.PRACTICE, deal, 0)

        async with open_store(tmp_path / "omaha.db") as store:
            await store.write(work)

    return lambda guild, deals: asyncio.run(fill(guild, deals))


def hidden(result):
    return sum("??" in a for _, hand in read_hands(result.stdout_bytes) for a in hand["actions"])


def test_an_export_replays_and_hides_what_its_viewer_did_not_see(stock):
    stock(11, deals := dealt()[:60])
    public = omaha("export")
    assert "60 passed, 0 failed" in omaha("replay", "-", input=public.stdout_bytes).stdout
    assert hidden(public) == sum(view_of(deal).holes.count(()) for deal in deals) > 0
    assert hidden(omaha("export", "--all-cards")) == 0
    own = [view for deal in deals if (view := view_of(deal, 2)).viewer is not None]
    assert hidden(omaha("export", "--player", 1_002)) == sum(v.holes.count(()) for v in own)
    text = omaha("export", "--format", "pokerstars", "--since", 51).stdout
    assert text.count("PokerStars Hand #") == 10


def test_an_export_goes_to_a_new_private_file_or_a_folder(stock, tmp_path):
    stock(11, dealt()[:20])
    assert omaha("export", "out.phhs").exit_code == omaha("export", ".").exit_code == 0
    assert (tmp_path / "out.phhs").read_bytes() == (tmp_path / "hands-1-20.phhs").read_bytes()
    assert (tmp_path / "out.phhs").stat().st_mode & 0o077 == 0
    for target in ("out.phhs", "omaha.db", ".", "missing/out.phhs"):
        assert "Cannot write" in omaha("export", target).stderr


def test_an_export_says_what_is_missing(stock, tmp_path):
    assert "There is no database" in omaha("export").stderr
    stock(11, [])
    assert "No hand has finished" in omaha("export").stderr
    stock(11, dealt()[:2])
    stock(12, dealt()[:3])
    assert "11, 12" in omaha("export").stderr
    assert "Hands exported: 3" in omaha("export", "--server", 12).stderr
    assert "Nobody with" in omaha("export", "--server", 12, "--player", 5).stderr
    assert omaha("export", "none.phhs", "--server", 12, "--since", 9).exit_code == 1
    assert not (tmp_path / "none.phhs").exists()


def test_verify(tmp_path):
    deal = next(deal for deal in dealt() if deal.shown and deal.hand.boards[0])
    proof, path = prove(deal, None), tmp_path / "proof.json"
    path.write_bytes(content := write_proof(proof))
    assert "Compare the seal" in omaha("verify", path).stdout
    assert "That is the seal you gave" in omaha("verify", path, "--seal", deal.commitment).stdout
    assert omaha("verify", path, "--seal", "0" * 64).exit_code == 1
    assert omaha("verify", path, "--seal", "").exit_code == 1
    one, other = (f'"{opening.card}"'.encode() for opening in proof.boards[0][:2])
    altered = omaha("verify", "-", input=content.replace(one, other))
    assert (altered.exit_code, altered.stdout) == (1, "")
    assert "not the sealed card" in altered.stderr


def test_verify_loads_neither_discord_nor_a_database():
    code = "import sys, bot.cli.verify; print({'discord', 'data', 'sqlite3'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
