"""Finished hands: one retold street by street, a page of them, and a checked deal."""

from collections.abc import Mapping, Sequence

import discord
from msgspec.structs import replace

from bot.chat.messages.hand import describe, hand_embed, hand_picture
from bot.chat.messages.payload import FELT, Button, Payload, control_id
from bot.words import text
from engine.cards.deck import high_first
from engine.hand.state import Action, Street, Verb
from engine.history.deck_proof import Proof, cards_of
from engine.history.stars_write import write_stars
from engine.history.view import History, Round
from engine.table.views import HandView

PAGE = 10

_DESCRIPTION_LIMIT = 4_000
_LONG_STREET = (40, 16, 8, 4, 2, 0)
"""How many of a street's actions to keep, each tried in turn until the story fits."""


def retelling(history: History, reviewed_in: int | None = None) -> Payload:
    """It draws a picture, so call it in a thread."""
    hand = history.hand
    players = zip(hand.players, history.holes, strict=True)
    opened = replace(hand, players=tuple(replace(player, shown=hole) for player, hole in players))
    marks = {
        player.person.member: "not shown"
        for player, hole in zip(hand.players, history.holes, strict=True)
        if hole and not player.shown
    }
    rounds = history.rounds()
    room = _DESCRIPTION_LIMIT - text.size(hand_embed(opened, marks=marks).description or "")
    whole = story = _story(history, rounds, len(hand.log))
    for keep in _LONG_STREET:
        if text.size(story) > room:
            story = _story(history, rounds, keep)

    lines = [f"{history.play.capitalize()} hand · {text.when(hand.started, 'f')}"]
    if hand.voided:
        lines.append("**Voided:** every bet went back.")
    if reviewed_in:
        lines.append(f"🛡️ A host reviewed it in case {reviewed_in}.")
    files = [] if story == whole else [(f"hand-{hand.number}.txt", write_stars(history).encode())]
    pictured = hand.boards[0] or (hand.paid and any(player.shown for player in hand.players))
    return Payload(
        "\n".join(lines),
        hand_embed(opened, marks=marks, after=story),
        [[Button("Check the deal", control_id("hand-verify", hand.number))]],
        hand_picture(hand) if pictured else None,
        files,
    )


def _story(history: History, rounds: list[Round], keep: int) -> str:
    hand, lines = history.hand, []
    in_pot = 0
    for part in rounds:
        if part.street is Street.PREFLOP:
            lines += ["", "**Before the flop**"]
        else:
            cards = " / ".join(text.cards(part.fresh(board)) for board in part.boards)
            lines += ["", f"**{part.street.name.title()}** {cards} · pot {in_pot:,}"]
        told = _actions(hand, part.actions)
        if len(told) > keep + 1:
            cut = f"*… {len(told) - keep:,} more in the attached file*"
            told[keep // 2 : len(told) - keep // 2] = [cut]
        lines += told
        if part.turned_over:
            lines.append("*Run twice*" if history.run_twice else "*Cards shown*")
        in_pot += _put_in(part.actions)
    return "\n".join(lines)


def _actions(hand: HandView, actions: Sequence[Action]) -> list[str]:
    lines = []
    antes = [action for action in actions if action.verb is Verb.ANTE and not action.all_in]
    if len(antes) == len(hand.players):
        lines.append(f"Everyone antes {antes[0].chips:,}")
        actions = actions[len(antes) :]
    for action in actions:
        name = text.name(hand.players[action.player].person)
        lines.append(f"**{name}** {describe(action)}{', all-in' * action.all_in}")
    return lines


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


def listing(hands: Mapping[int, History | None], page: int, pages: int, total: int) -> Payload:
    """One page, counted from 1, of the viewer's own hands."""
    entries = []
    for number, history in hands.items():
        if history is None or history.viewer is None:
            entries.append(f"**#{number}** · its record is damaged")
            continue
        hand = history.hand
        me = hand.players[history.viewer]
        outcome = "voided" if hand.voided else text.signed(me.stack - me.starting_stack)
        kind = "" if history.play == "ring" else f" · {history.play}"
        entries.append(
            f"**#{hand.number}** · **{outcome}** · {text.when(hand.started)}\n"
            f"{text.cards(history.holes[history.viewer])} · {hand.rules.variant.name}{kind}"
        )
    embed = discord.Embed(title="Your hands", description="\n\n".join(entries), colour=FELT)
    embed.set_footer(text=f"Page {page:,} of {pages:,} · {text.count(total, 'hand')}")
    shows = [Button(f"#{n}", control_id("hand-show", n)) for n, history in hands.items() if history]
    turns = [
        Button("Newer", control_id("hand-list", page - 1), disabled=page == 1),
        Button("Older", control_id("hand-list", page + 1), disabled=page == pages),
    ]
    return Payload(embed=embed, rows=[shows[:5], shows[5:], turns if pages > 1 else []])


def checked_deal(hand: HandView, proof: Proof, compared: bool) -> discord.Embed:
    """What a proof that holds has shown. `compared` if the viewer gave the seal that they saw."""
    lines = [f"✅ **{proof.opened} cards match the deck seal**, each in its place in the deal."]
    for player, hole in zip(hand.players, proof.holes, strict=True):
        if hole:
            lines.append(f"**{text.name(player.person)}** {text.cards(high_first(cards_of(hole)))}")
    for index, board in enumerate(proof.boards):
        if board:
            lines.append(
                f"**{text.board_label(hand.boards, index)}** {text.cards(cards_of(board))}"
            )
    embed = discord.Embed(
        title=f"Hand #{hand.number} · the deal", description="\n".join(lines), colour=FELT
    )
    condition = "If the seal below is the one you saw before the betting,"
    if compared:
        condition = "The seal is the one you gave, so"
    fields = {
        "What it proves": f"{condition} none of these cards changed once the hand began.",
        "What it does not": "That the shuffle was honest, or that whoever runs the bot cannot "
        "look at the cards.",
        "Check it without the bot": f"`omaha verify {proof_name(proof)} --seal SEAL`\n"
        "The file shows the cards above, and nothing of any other.",
    }
    for name, value in fields.items():
        embed.add_field(name=name, value=value, inline=False)
    return embed.set_footer(text=f"Deck seal {proof.deck_seal}")


def proof_name(proof: Proof) -> str:
    return f"hand-{proof.hand}-proof.json"
