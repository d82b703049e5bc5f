"""One hand as an embed and a picture."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

import discord
from msgspec.structs import replace

from bot.chat.messages import result
from bot.chat.messages.payload import FELT, GOLD
from bot.chat.pictures import Picture, board_picture, hole_picture
from bot.words import actions, pictures, text
from bot.words import hand as words
from bot.words.language import Language, number, spoken
from bot.words.stakes import hand_title
from engine.cards.deck import Cards
from engine.hand.state import Verb
from engine.odds.all_in import Outlook, outlooks
from engine.table.views import HandView

_EMBED_LIMIT = 5_800
"""Of 6,000, leaving a caller room to add a line."""


@lru_cache(maxsize=16)
def _board_picture(boards: tuple[Cards, ...], _: Language) -> Picture:
    """Kept by language too, as its alt text is in one."""
    return board_picture(boards)


def picture_key(hand: HandView) -> Hashable:
    """Changes exactly when the picture does."""
    shown = hand.paid and any(player.shown for player in hand.players)
    return hand.number, hand.boards, shown, spoken()


def hand_picture(hand: HandView) -> Picture:
    shown = [player.shown for player in hand.players if player.shown]
    if hand.paid and len(shown) > 1 and any(pot.awards[0].half for pot in hand.pots):
        return result.showdown(hand)
    if hand.paid and shown and not hand.boards[0]:
        return replace(hole_picture(shown[0]), alt=pictures.shown_alt(shown[0]))
    return _board_picture(hand.boards, spoken())


def hand_embed(
    hand: HandView, title: str = "", marks: Mapping[int, str] | None = None, after: str = ""
) -> discord.Embed:
    """`marks` are words to put beside players, by member; `after` follows the seats."""
    lines = [
        f"**{words.board_label(hand.boards, index)}** {text.cards(board)}"
        for index, board in enumerate(hand.boards)
        if board
    ]
    if hand.bomb_pot:
        lines.insert(0, words.bomb_pot())
    if not hand.over:
        lines.append(words.pot(hand.pot))
        if len(hand.pots) > 1:
            lines.append(words.side_pots(*(pot.chips for pot in hand.pots)))
    lines += ["", *_seat_lines(hand, marks or {}), after]
    embed = discord.Embed(
        title=hand_title(hand),
        description="\n".join(lines).strip(),
        colour=GOLD if hand.paid else FELT,
    )
    if title:
        embed.set_author(name=title)
    embed.set_footer(text=words.seal(hand.commitment))
    if hand.paid:
        taken = text.size(f"{title}{embed.title}{embed.description}{embed.footer.text}")
        for name, value in result.pot_fields(hand, _EMBED_LIMIT - taken):
            embed.add_field(name=name, value=value, inline=False)
    return embed


def _seat_lines(hand: HandView, marks: Mapping[int, str]) -> list[str]:
    last = {
        a.player: a for a in hand.log if a.street is hand.street and a.verb is not Verb.DEAD_ANTE
    }
    shown = {index: player.shown for index, player in enumerate(hand.players) if player.shown}
    over, chances = hand.over, {}
    if len(shown) > 1 and not over:
        chances = outlooks(shown, hand.boards, hand.pots, hand.rules.variant.hi_lo)

    lines = [words.shares_heading()] if chances else []
    for index, player in enumerate(hand.players):
        name = text.name(player.person)
        name = f"~~{name}~~" if player.folded and not hand.voided else f"**{name}**"
        sign = "▶️" if index == hand.actor else "◦" if player.folded else "•"
        parts = [f"{sign}\u00a0{name}{' Ⓓ' * (player.seat == hand.button)}"]
        parts.append(number(player.stack) if player.stack or over else words.all_in())
        if over:
            if net := player.stack - player.starting_stack:
                parts.append(text.signed(net))
        elif player.folded:
            parts.append(words.folded())
        elif (action := last.get(index)) and not player.shown:
            # The street's total, so that the bets in front of the players can be compared.
            chips = player.bet if action.verb is Verb.CALL else action.chips
            parts.append(actions.at_seat(action.verb, chips))
        if mark := marks.get(player.person.member):
            parts.append(f"*{mark}*")
        lines.append(" · ".join(parts))
        if player.shown:
            lines += _face_up(hand, player.shown, chances.get(index))
    return lines


def _face_up(hand: HandView, cards: Cards, outlook: Outlook | None) -> list[str]:
    if outlook is None:
        return [f"\u2003 {text.cards(cards)}"]
    lines = [f"\u2003 {text.cards(cards)} · **{text.percent(outlook.chips / hand.pot, 1)}**"]
    for index, e in enumerate(outlook.main_pot if hand.rules.variant.hi_lo else (), 1):
        board = f"{index}: " if len(hand.boards) > 1 else ""
        if e.high or e.low or not board:
            lines.append(f"\u2003 {board}{words.chances(e)}")
    return lines
