from tests.benchmarks.kills import endure
from tests.bot.rig import PATIENCE


async def test_all_that_was_shown_survives_three_sigkills(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.standin.interactions.ANSWER_SECONDS", PATIENCE)
    figures = await endure(tmp_path, kills=3)
    assert figures["actions shown as taken, and still taken"] > 20 and figures["tournaments won"]
    assert figures["seals sent, and kept"]
