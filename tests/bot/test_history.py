"""`/hand` and `/odds` as people use them."""

import asyncio
import random
import re

import pytest
from msgspec.structs import replace

from bot.chat.commands import hands as commands
from bot.chat.messages.retelling import retelling
from bot.dealer import archive
from bot.dealer.archive import Format
from bot.words import text
from bot.words.hand import seal as words_for_seal
from data.people import members, moderation
from data.results import hands
from engine.cards.deck import DECK, notation, parse_cards, show
from engine.hand.betting import bet_or_raise, check_or_call
from engine.hand.dealing import advance, start_hand
from engine.hand.legal import legal
from engine.hand.state import Post, Verb
from engine.history.deck_proof import cards_of, check_proof, read_proof
from engine.history.phh_file import read_hands
from engine.history.phh_replay import replay
from engine.odds.equity import equities
from engine.rules import Limit, Rules, Variant
from engine.table.state import Person, Play
from tests.club import answers, buttons, club, stacked, text_of
from tests.engine.dealt import dealt, view_of, with_other_unseen_cards

HOLES = ["AsAh3d2c", "KsKhQdJc", "9s8h7d6c"]
"""The small blind, the big blind, and the button, who folds."""


def has(words, hole):
    return show(parse_cards(hole)) in " ".join(words.split())


async def files_of(result):
    return {a.filename: await a.read() for message in answers(result) for a in message.attachments}


async def deal(c):
    c.decks.next.append(stacked(HOLES, "Ad5h4sTcTd"))
    await c.start("Ann", "Bob", "Cy")
    return [c.people[player.person.user] for player in c.view().hand.players]


async def finish(c):
    await c.press(c.actor(), "Fold")
    await c.check_down()


async def test_a_hand_is_retold_with_ones_own_and_shown_cards(tmp_path):
    async with club(tmp_path) as c:
        onlooker = c.person("Di")
        assert "No hand has finished" in text_of(await c.slash(onlooker, "hand show"))
        winner, _, folder = await deal(c)
        for command in ("hand show", "hand verify"):
            assert "still being played" in text_of(await c.slash(winner, command, number=1))
        await finish(c)
        for viewer in (winner, folder, onlooker):
            result = await c.slash(viewer, "hand show")
            words, (message,) = text_of(result), answers(result)
            assert message.flags.ephemeral and message.attachments
            assert [has(words, hole) for hole in HOLES] == [True, True, viewer is folder]
            assert re.search(r"(?s)Before the flop.*folds.*Flop.*pot 20.*Turn.*River.*wins", words)
        assert "not on record" in text_of(await c.slash(winner, "hand show", number=99))
        assert await members.find(c.store.read, c.guild.id, onlooker.id) is None

        elsewhere = c.env.create_guild("Other")
        stranger, room = c.person("Ed", guild=elsewhere), elsewhere.create_text_channel("poker")
        assert "No hand has" in text_of(await c.slash(stranger, "hand show", room, number=1))


async def test_a_review_is_for_hosts_after_the_hand_and_is_logged_and_announced(tmp_path):
    async with club(tmp_path) as c:
        host, office = c.person("Hal", host=True), c.guild.create_text_channel("office")
        player, *_ = await deal(c)
        assert "still being played" in text_of(await c.slash(host, "hand review", number=1))
        await finish(c)
        assert "Only a host" in text_of(await c.slash(player, "hand review", number=1))
        assert "not on record" in text_of(await c.slash(host, "hand review", number=5))
        assert await moderation.cases(c.store.read, c.guild.id, 9) == []

        result = await c.slash(host, "hand review", office, number=1, reason="soft *play*")
        assert all(has(text_of(result), hole) for hole in HOLES)
        assert answers(result)[0].flags.ephemeral
        (case,) = await moderation.cases(c.store.read, c.guild.id, 9)
        assert (case.act, case.host.user, case.reason) == ("review", host.id, "soft *play*")
        await c.env.settle()
        for channel in (c.channel, office):
            public = "\n".join(text_of(m) for m in channel.history() if not m.flags.ephemeral)
            assert "Case 1 · review" in public and not has(public, HOLES[2])
        later = text_of(await c.slash(host, "hand show", number=1))
        assert "reviewed it in case 1" in later and not has(later, HOLES[2])


async def test_verify_attaches_a_proof_for_the_seal_shown_before_the_betting(tmp_path):
    async with club(tmp_path) as c:
        winner, _, folder = await deal(c)
        seal = words_for_seal(c.view().hand.commitment)
        await finish(c)
        for viewer, opened in ((winner, [*HOLES[:2], ""]), (folder, HOLES)):
            result = await c.slash(viewer, "hand verify", seal=seal)
            assert "The seal is the one you gave" in text_of(result)
            assert "shuffle was honest" in text_of(result)
            proof = read_proof((await files_of(result))["hand-1-proof.json"])
            check_proof(proof, "".join(seal.split()[2:]))
            assert [notation(cards_of(hole)) for hole in proof.holes] == opened
        assert "another deck" in text_of(
            await c.slash(winner, "hand verify", number=1, seal="0" * 64)
        )
        pressed = await c.press(winner, "Check the deal", await c.slash(winner, "hand show"))
        assert "13 cards match" in text_of(pressed)


async def test_voided_practice_hands_are_on_record(tmp_path):
    async with club(tmp_path) as c:
        ann = c.person("Ann", host=True)
        await c.slash(ann, "poker practice", shared=True)
        await c.tick()
        await c.slash(ann, "host void")
        words = text_of(await c.slash(ann, "hand show"))
        assert "Practice hand" in words and "Voided" in words and "🤖 Ace" in words
        assert "voided" in text_of(await c.slash(ann, "hand list"))
        assert "4 cards match" in text_of(await c.slash(ann, "hand verify"))
        ((_, fields),) = read_hands(*(await files_of(await c.slash(ann, "hand export"))).values())
        assert replay(fields) == fields["starting_stacks"] and "Ace" in fields["players"]


async def stock(c, deals):
    """Put hands on record, and return the person who is member 1."""
    ann = c.person("Ann")

    async def work(tx):
        for user in (ann.id, *range(2, 10)):
            await members.register(tx, c.guild.id, user, f"Name {user}", f"user{user}", 0)
        for deal in deals:
            await hands.record(tx, c.guild.id, 7, Play.PRACTICE, deal, 0)

    await c.store.write(work)
    return ann, [deal.number for deal in deals if any(p.member == 1 for p in deal.people)]


async def test_the_list_pages_through_ones_own_hands(tmp_path):
    async with club(tmp_path) as c:
        ann, own = await stock(c, dealt()[:30])
        assert "no finished hands" in text_of(await c.slash(c.person("Bob"), "hand list"))
        await c.slash(ann, "hand list")
        listed = []
        for _ in range(pages := -(-len(own) // 10)):
            if listed:
                await c.press(ann, "Older", c.private(ann)[-1])
            listed += [int(label[1:]) for label in buttons(c.private(ann)[-1]) if "#" in label]
        assert listed == own[::-1] and pages > 1
        shown = await c.press(ann, f"#{own[1]}", c.private(ann)[-1])
        assert f"Hand #{own[1]} " in text_of(shown)
        assert f"Page {pages} of" in text_of(await c.slash(ann, "hand list", page=10**9))


async def test_only_a_long_history_is_listed_at_the_pace_of_heavy_reads(tmp_path, monkeypatch):
    async with club(tmp_path) as c:
        ann, own = await stock(c, dealt()[:8])

        async def lists(long_history):
            monkeypatch.setattr("bot.house.hands.LONG_HISTORY", long_history)
            return [text_of(await c.slash(ann, "hand list")) for _ in range(21)]

        (page,) = set(await lists(len(own)))
        *served, refused = await lists(len(own) - 1)
        assert served == [page] * 20 and "many requests" in refused


async def test_a_long_export_comes_in_files_that_fit(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "FILE_BYTES", 8_000)
    async with club(tmp_path) as c:
        ann, own = await stock(c, dealt()[:80])
        result = await c.slash(ann, "hand export")
        files = await files_of(result)
        assert len(files) == commands.FILES_AT_ONCE
        while buttons(answers(result)[-1]):
            assert all(message.flags.ephemeral for message in answers(result))
            result = await c.press(ann, "Send the next", result)
            files |= await files_of(result)
        assert max(map(len, files.values())) <= 8_000
        read = [fields for content in files.values() for _, fields in read_hands(content)]
        assert [fields["hand"] for fields in read if replay(fields)] == own

        result = await c.slash(ann, "hand export", format="pokerstars", since=own[-2])
        (content,) = (await files_of(result)).values()
        assert re.findall(rb"Dealt to (\S+)", content) == [b"user%d" % ann.id] * 2
        assert "no hands from" in text_of(await c.slash(ann, "hand export", since=999))


async def test_an_export_lets_other_work_run_between_batches(tmp_path):
    async with club(tmp_path) as c:
        await stock(c, dealt()[:80])
        turns, seen_at = 0, []

        async def other_work():
            nonlocal turns
            while True:
                turns += 1
                await asyncio.sleep(0)

        task = asyncio.create_task(other_work())
        async for _ in archive.histories(c.store.read, c.guild.id, None):
            seen_at.append(turns)
        task.cancel()
        assert len(seen_at) == 80 and max(map(seen_at.count, seen_at)) <= 16


def sent(payload):
    return payload.content, payload.embed.to_dict(), payload.rows, payload.picture, payload.files


def test_no_retelling_or_export_changes_with_unseen_cards():
    rng = random.Random(0)
    for deal in dealt()[::50]:
        member = deal.people[0].member
        one = view_of(deal, member)
        other = view_of(with_other_unseen_cards(deal, member, rng), member)
        assert sent(retelling(one)) == sent(retelling(other))
        assert all(format.write(one, 1) == format.write(other, 1) for format in Format)


@pytest.mark.parametrize("name", ["*" * 32, "𝐀\u0301" * 16, "א_" * 16])
def test_the_longest_hand_fits_and_its_whole_story_is_attached(name):
    rules = Rules(Variant(hi_lo=True), Limit.NO, 10**9, 10**9)
    antes = [Post(player, Verb.ANTE, 10**9) for player in range(10)]
    stacks = [(900 + player) * 10**9 for player in range(10)]
    hand = start_hand(rules, stacks, antes, tuple(random.Random(1).sample(DECK, 52)), 2)
    while hand.result is None:
        if hand.actor is None:
            hand = advance(hand)
        elif (least := legal(hand).least) and (least < 10**11 or len(hand.boards[0]) == 5):
            hand = bet_or_raise(hand, least)
        else:
            hand = check_or_call(hand)
    people = tuple(Person(n, n, name, name) for n in range(1, 11))
    deal = replace(dealt()[0], hand=hand, people=people, seats=tuple(range(10)), voided=False)
    payload = retelling(view_of(deal, all_cards=True), 10**6)
    embed = payload.embed
    fields = "".join(field.name + field.value for field in embed.fields)
    assert text.size(embed.description) <= 4_096
    assert text.size(embed.title + embed.description + fields + embed.footer.text) <= 6_000
    assert "more in the attached file" in embed.description and "**River**" in embed.description
    assert payload.files[0][1].count(b": raises") == sum(a.verb is Verb.RAISE for a in hand.log)


async def test_odds(tmp_path):
    async with club(tmp_path) as c:
        ann = c.person("Ann")
        result = await c.slash(ann, "odds", hands=" vs ".join(HOLES), board="Ad 5h 9c", hi_lo=True)
        assert answers(result)[0].flags.ephemeral
        for equity in equities([parse_cards(h) for h in HOLES], parse_cards("Ad5h9c"), True):
            assert f"**{equity.share:.2%}**" in text_of(result)
        assert "scoop" in text_of(result)
        assert "Give 2 to 10 hands" in text_of(await c.slash(ann, "odds", hands=HOLES[0]))
        for junk in ("```", "!**", "<@&", "\u202e"):
            words = text_of(await c.slash(ann, "odds", hands=f"{HOLES[0]} vs {junk}"))
            assert "is not a card" in words and junk not in words


async def test_a_hand_on_record_is_found_without_a_look_at_any_table(tmp_path, monkeypatch):
    async with club(tmp_path) as c:
        player, *_ = await deal(c)
        await finish(c)
        monkeypatch.delattr("bot.house.hands._open_tables")
        for command in ("hand show", "hand verify"):
            assert "Hand #1" in text_of(await c.slash(player, command, number=1))
