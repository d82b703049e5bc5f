"""One damaged hand costs that hand alone, and is named."""

import sqlite3
from contextlib import closing

import pytest

from engine.history.phh_file import read_hands
from engine.history.soundness import is_sound
from tests.bot import test_cli_history, test_history
from tests.bot.test_cli_history import omaha
from tests.club import buttons, club, text_of
from tests.engine.dealt import dealt

stock = test_cli_history.stock

DAMAGE = [
    "substr(record, 1, 200)",
    "CAST(x'fffe' AS TEXT)",
    "json_remove(record, '$.people[0]')",
    "json_set(record, '$.hand.players[0].hole[0]', 99)",
    "json_set(record, '$.hand.players[0].stack', 123456789)",
    "json_set(record, '$.hand.log[0][1]', 12)",
    "json_set(record, '$.hand.result', NULL, '$.voided', json('false'))",
    "json_set(record, '$.started', 1e30)",
    "json_set(record, '$.number', 1)",
]


def numbers(content):
    return [fields["hand"] for _, fields in read_hands(content)]


def test_every_hand_as_it_was_dealt_is_sound():
    assert all(map(is_sound, dealt()))


def test_an_export_has_the_other_hands_and_names_the_damaged(stock, tmp_path):
    stock(11, dealt()[:20])
    with closing(sqlite3.connect(tmp_path / "omaha.db")) as db, db:
        for number, damage in enumerate(DAMAGE, 10):
            db.execute(f"UPDATE hands SET record = {damage} WHERE number = ?", (number,))
    for target, file in ("out.phhs", "out.phhs"), (".", "hands-1-20.phhs"):
        result = omaha("export", target)
        assert result.exit_code == 1
        assert numbers((tmp_path / file).read_bytes()) == [*range(1, 10), 19, 20]
        assert all(f"Hand #{number} is damaged" in result.stderr for number in range(10, 19))
    assert omaha("export", "--format", "pokerstars").stdout.count("PokerStars Hand #") == 11
    assert omaha("export", "--since", 19).exit_code == 0


def test_an_export_goes_past_a_damaged_page(stock, tmp_path):
    stock(11, deals := dealt()[:20])
    content = bytearray((tmp_path / "omaha.db").read_bytes())
    page = content.index(deals[9].commitment.encode()) // 4_096 * 4_096
    content[page : page + 4_096] = bytes(4_096)
    (tmp_path / "omaha.db").write_bytes(content)
    result = omaha("export")
    assert result.exit_code == 1 and "Hand #10 is damaged" in result.stderr
    assert 20 - result.stderr.count("is damaged") == len(numbers(result.stdout_bytes)) >= 16


@pytest.mark.parametrize("damage", DAMAGE[1:3])
async def test_the_commands_name_a_damaged_hand(tmp_path, damage):
    async with club(tmp_path, errors_expected=True) as c:
        ann, (*others, last) = await test_history.stock(c, dealt()[:8])
        sql = f"UPDATE hands SET record = {damage} WHERE number = {last}"
        await c.store.write(lambda tx: tx.run(sql))
        for command in ("hand show", "hand verify"):
            assert f"hand #{last} is damaged" in text_of(await c.slash(ann, command))
        assert f"#{last}** · its record is damaged" in text_of(await c.slash(ann, "hand list"))
        assert list(buttons(c.private(ann)[-1])) == [f"#{number}" for number in others[::-1]]
        result = await c.slash(ann, "hand export")
        assert f"left out: #{last}." in text_of(result)
        assert numbers(*(await test_history.files_of(result)).values()) == others


async def test_stats_outlive_a_damaged_best_hand(tmp_path):
    async with club(tmp_path, errors_expected=True) as c:
        ann, _ = await c.start("Ann", "Bob")
        await c.check_down()
        await c.store.write(lambda tx: tx.run("UPDATE hands SET record = '{'"))
        assert "(#1): its record is damaged" in text_of(await c.slash(ann, "stats"))
