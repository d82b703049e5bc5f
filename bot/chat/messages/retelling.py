"""Finished hands: one retold street by street, a page of them, and a checked deal."""

from collections.abc import Sequence
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.messages import paging
from bot.chat.messages.density import ROOMY
from bot.chat.messages.hand import hand_embed, hand_picture
from bot.chat.messages.payload import FELT, Button, Payload, control_id
from bot.chat.messages.seats import player_names
from bot.house.hands import Checked, Page
from bot.words import retelling as words
from bot.words import text
from bot.words.actions import did
from bot.words.hand import board_label, seal
from bot.words.refusals import explain
from engine.cards.deck import high_first
from engine.hand.state import Action, Verb
from engine.history.deck_proof import cards_of, write_proof
from engine.history.stars_write import write_stars
from engine.history.view import History, Round
from engine.table.views import HandView

_DESCRIPTION_LIMIT = 4_000
_LONG_STREET = (40, 16, 8, 4, 2, 0)
"""How many of a street's actions to keep, each tried in turn until the story fits."""


def retelling(history: History, reviewed_in: int | None = None) -> Payload:
    """It draws a picture, so call it in a thread."""
    hand = history.hand
    players = zip(hand.players, history.holes, strict=True)
    opened = replace(hand, players=tuple(replace(player, shown=hole) for player, hole in players))
    marks = {
        player.person.member: words.not_shown()
        for player, hole in zip(hand.players, history.holes, strict=True)
        if hole and not player.shown
    }
    rounds = history.rounds()
    room = _DESCRIPTION_LIMIT - text.size(hand_embed(opened, marks=marks).description or "")
    whole = story = _story(history, rounds, len(hand.log))
    for keep in _LONG_STREET:
        if text.size(story) > room:
            story = _story(history, rounds, keep)

    files = [] if story == whole else [(f"hand-{hand.number}.txt", write_stars(history).encode())]
    return Payload(
        words.preface(history, reviewed_in),
        hand_embed(opened, marks=marks, after=story),
        [[Button(words.check_button(), control_id("hand-verify", hand.number))]],
        hand_picture(hand, short=False),
        files,
    )


def _story(history: History, rounds: list[Round], keep: int) -> str:
    hand, lines = history.hand, []
    in_pot = 0
    for part in rounds:
        lines += ["", words.street(part, in_pot)]
        told = _actions(hand, part.actions)
        if len(told) > keep + 1:
            cut = words.left_out(len(told) - keep)
            told[keep // 2 : len(told) - keep // 2] = [cut]
        lines += told
        if part.turned_over:
            lines.append(words.turned_over(history.run_twice))
        in_pot += _put_in(part.actions)
    return "\n".join(lines)


def _actions(hand: HandView, actions: Sequence[Action]) -> list[str]:
    lines = []
    antes = [action for action in actions if action.verb is Verb.ANTE and not action.all_in]
    if len(antes) == len(hand.players):
        lines.append(words.everyone_antes(antes[0].chips))
        actions = actions[len(antes) :]
    names = player_names(hand, ROOMY)
    return lines + [did(f"**{names[action.player]}**", action) for action in actions]


def _put_in(actions: Sequence[Action]) -> int:
    antes, bets = 0, dict[int, int]()
    for action in actions:
        if action.verb in (Verb.ANTE, Verb.DEAD_ANTE):
            antes += action.chips
        elif action.verb in (Verb.BET, Verb.RAISE):
            bets[action.player] = action.chips
        else:
            chips = -action.chips if action.verb is Verb.RETURN else action.chips
            bets[action.player] = bets.get(action.player, 0) + chips
    return antes + sum(bets.values())


def listing(page: Page) -> Payload:
    """One page of the viewer's own hands, or of those that a host asked for."""
    whose = page.whose
    entries = (words.list_entry(number, history, whose) for number, history in page.hands.items())
    embed = discord.Embed(
        title=words.list_title(whose), description="\n\n".join(entries), colour=FELT
    )
    embed.set_footer(text=words.list_footer(page.number, page.pages, page.total))
    shows = [Button(f"#{n}", control_id("hand-show", n)) for n, hand in page.hands.items() if hand]
    more = page.number < page.pages
    to = (
        partial(control_id, "hands-of", whose.member) if whose else partial(control_id, "hand-list")
    )
    turns = paging.turns(to, page.number, more=more, first=1, by_age=True)
    return Payload(embed=embed, rows=[shows[:5], shows[5:], turns])


def checked_deal(checked: Checked, compared: bool) -> Payload:
    """The verdict and the proof. `compared` if the viewer gave the seal that they saw."""
    hand, proof = checked.hand, checked.proof
    filename = f"hand-{proof.hand}-proof.json"
    files = [(filename, write_proof(proof))]
    if checked.failure:
        return Payload(words.deal_fails(hand.number, explain(checked.failure)), files=files)
    lines = [words.deal_holds(proof.opened)]
    for name, hole in zip(player_names(hand, ROOMY), proof.holes, strict=True):
        if hole:
            lines.append(f"**{name}** {text.cards(high_first(cards_of(hole)))}")
    for index, board in enumerate(proof.boards):
        if board:
            lines.append(f"**{board_label(hand.boards, index)}** {text.cards(cards_of(board))}")
    title = words.deal_title(hand.number)
    embed = discord.Embed(title=title, description="\n".join(lines), colour=FELT)
    for name, value in words.deal_notes(filename, compared).items():
        embed.add_field(name=name, value=value, inline=False)
    embed.set_footer(text=seal(proof.deck_seal))
    return Payload(embed=embed, files=files)
