import subprocess
import sys

import pytest

from bot.cli.reasons import reason
from bot.words.refusals import explain
from engine.cards.deck import NotACard
from engine.errors import Diagnostic


@pytest.mark.parametrize("typed", ["**", "@a", "`#~"])
def test_typed_text_is_escaped_for_discord_but_not_for_a_terminal(typed):
    assert typed not in explain(NotACard(typed))
    assert reason(NotACard(typed)).startswith(f"'{typed}' is not a card.")


def test_a_diagnostic_keeps_its_backslashes():
    assert reason(Diagnostic(r"Cannot write in C:\_db.")) == r"Cannot write in C:\_db."


def test_the_offline_verbs_load_neither_sentences_nor_the_bot():
    script = "import sys, bot.cli.equity, bot.cli.replay, bot.cli.verify; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"babel", "bot.words", "data", "discord"}.intersection(loaded)
