"""Who won what: in words for each pot, and as the showdown picture."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.chat.messages.density import ROOMY, Density
from bot.chat.messages.fitting import DOT, SMALL, first_within, flow, wraps
from bot.chat.messages.pot import pot_and_board
from bot.chat.messages.seats import clipped, marked, player_names, with_button
from bot.chat.pictures import Picture, Winner, showdown_picture
from bot.words import pictures, text
from bot.words import result as words
from bot.words.hand import best, board_label, playing
from bot.words.language import Language, number, spoken
from bot.words.pictures import Share
from bot.words.table import mark, voided
from engine.cards.deck import Cards
from engine.hand.pots import divide
from engine.hand.state import Award, Half
from engine.table.views import HandView, SeatView

FIELD_LIMIT = 1_024

_MOST_HEADLINED = 4
_MOST_LINES = 60
_PHONE_LINE = 45
"""In characters, with the markup that takes no room."""

_Fields = list[tuple[str, str]]


def outcome(
    hand: HandView, names: Sequence[str], density: Density, seats: Sequence[SeatView]
) -> list[str]:
    """The end of a hand on the table's message: the stacks, the hands, the board, the winners."""
    lines = _stacks(hand, names, density, seats) if density.extras else []
    board = pot_and_board(hand, density) if hand.paid and hand.boards[0] and density.story else []
    if density.brief and not density.last and is_showdown(hand):
        return lines + board + _hand_by_hand(hand, names)
    shown = [f"**{names[i]}** {text.cards(p.shown)}" for i, p in enumerate(hand.players) if p.shown]
    lines += clipped(shown, 2) if density.last else flow(shown, small=True)
    return lines + board + winners(hand, names, density)


def is_showdown(hand: HandView) -> bool:
    return hand.paid and any(pot.awards[0].half for pot in hand.pots)


def _stacks(
    hand: HandView, names: Sequence[str], density: Density, seats: Sequence[SeatView]
) -> list[str]:
    """As they are now: a table may wait on this result while people leave and top up."""
    entries, seated = [], {seat.person.member: seat for seat in seats}
    for player, name in zip(hand.players, names, strict=True):
        if seat := seated.get(player.person.member):
            entry = f"{with_button(hand, player, name)} {density.chips(seat.chips)}"
            if player.net and not density.brief:
                entry += f" ({text.signed(player.net)})"
            entries.append(marked(entry, mark(seat) if seat.chips else ""))
    return flow(entries, small=True)


def _hand_by_hand(hand: HandView, names: Sequence[str]) -> list[str]:
    """Each shown hand beside what it won, the winners last."""
    won = dict(_totals(hand))
    lost = [(names[i], p.shown) for i, p in enumerate(hand.players) if p.shown and not won.get(i)]
    lines = flow([f"**{name}** {text.cards(cards)}" for name, cards in lost], small=True)
    for index, chips in won.items():
        if not chips:
            continue
        player, name = hand.players[index], names[index]
        net, cards = player.net, text.cards(player.shown)
        full, close = _headline(hand, index, name, chips), cards.replace(" ", "")
        # For somebody who won less than they put in, a bare plus would mislead.
        gain = text.brief(net if net < 0 else chips, 10_000, digits=3)
        short = f"**{name}** {gain}" if net < 0 else f"🏆 **{name}** +{gain}"
        ways = (full, cards), (full, close), (short, cards), (short, close)
        lines.append(first_within(1, (SMALL + DOT.join(way) for way in ways)))
    return lines


def winners(hand: HandView, names: Sequence[str], density: Density) -> list[str]:
    if hand.voided:
        return [voided()]
    totals = [(index, chips) for index, chips in _totals(hand) if chips]
    if not totals:  # A walk, with the small blind dead.
        walker = next(i for i, player in enumerate(hand.players) if not player.folded)
        return [f"🏆 {words.walk(names[walker])}"]
    crowded = showdown_rows(hand) > 2 if density.last else len(totals) > _MOST_HEADLINED
    if crowded and totals[1:]:
        return [f"🏆 {words.shared(len(totals), hand.pot)}"]
    lines = []
    for index, chips in totals:
        line, hole = _headline(hand, index, names[index], chips), hand.players[index].shown
        halves = _halves(hand, index)
        made = DOT.join(_name(hole, hand.boards[b], low, spoken()) for b, low in halves)
        if density.last:
            lines.append(SMALL + line)
        elif made and wraps(line + DOT + made) == 1:
            lines.append(line + DOT + made)
        elif made and not density.brief:
            lines += [line, SMALL + made]
        else:
            lines.append(first_within(1, [line, SMALL + line]))
    return lines


@lru_cache(maxsize=256)
def _name(hole: Cards, board: Cards, low: bool, _: Language) -> str:
    return best(hole, board, low)[0]


def _headline(hand: HandView, index: int, name: str, chips: int) -> str:
    """A trophy only for those who lost nothing on the hand."""
    player = hand.players[index]
    if player.net < 0:
        return words.gets_back(name, chips)
    if hand.rules.variant.hi_lo and is_showdown(hand) and chips == sum(p.chips for p in hand.pots):
        return f"🏆 {words.scoops(name, chips)}"
    return f"🏆 {words.wins(name, chips, _only_half(hand, _halves(hand, index)))}"


def _only_half(hand: HandView, halves: Sequence[tuple[int, bool]]) -> Half | None:
    lows = {low for _, low in halves}
    if not hand.rules.variant.hi_lo or len(lows) != 1:
        return None
    return Half.LOW if lows.pop() else Half.HIGH


def pot_fields(hand: HandView, room: int) -> _Fields:
    """The fullest telling that fits in `room` and is not endless. Each names all winners."""

    def fits(fields: _Fields) -> bool:
        sizes = [text.size(name + value) for name, value in fields]
        return sum(sizes) <= room and max(sizes, default=0) <= FIELD_LIMIT

    for repeat_cards in (True, False):
        fields = _by_pot(hand, repeat_cards)
        lines = [line for field in fields for line in "\n".join(field).split("\n")]
        if fits(fields) and sum(1 + len(line) // _PHONE_LINE for line in lines) <= _MOST_LINES:
            return fields
    fields = _by_winner(hand, with_cards=True)
    return fields if fits(fields) else _by_winner(hand, with_cards=False)


def _by_pot(hand: HandView, repeat_cards: bool) -> _Fields:
    told: set[tuple[int, int, bool]] = set()
    fields = []
    for index, pot in enumerate(hand.pots):
        if repeat_cards:
            told.clear()
        lines = [line for award in pot.awards for line in _lines(hand, award, told)]
        heading = f"{words.pot_name(index, len(hand.pots))} · {number(pot.chips)}"
        fields.append((heading, "\n".join(lines)))
    return fields


def _by_winner(hand: HandView, *, with_cards: bool) -> _Fields:
    first, *rest = (_winnings(hand, player, chips, with_cards) for player, chips in _totals(hand))
    title = words.all_pots(len(hand.pots))
    fields = [(f"{title} · {number(hand.pot)}", first)]
    for entry in rest:
        name, value = fields[-1]
        if text.size(name + value + entry) < FIELD_LIMIT:
            fields[-1] = (name, f"{value}\n{entry}")
        else:
            fields.append((words.continued(title), entry))
    return fields


def _totals(hand: HandView) -> list[tuple[int, int]]:
    """Each winner with their chips, the biggest first."""
    won = Counter[int]()
    for pot in hand.pots:
        for award in pot.awards:
            won[award.player] += award.chips
    return won.most_common()


def _winnings(hand: HandView, player: int, chips: int, with_cards: bool) -> str:
    """One player's part of all the pots together."""
    lines = [words.wins(player_names(hand, ROOMY)[player], chips)]
    for board, low in _halves(hand, player) if with_cards else ():
        where = f"{board_label(hand.boards, board)}: " if hand.boards[1:] else ""
        lines.append(where + _made(hand, player, board, low))
    return "\n".join(lines)


def _halves(hand: HandView, player: int) -> list[tuple[int, bool]]:
    """What the player won at a showdown: each board, and whether it was the low."""
    awards = [award for pot in hand.pots for award in pot.awards if award.player == player]
    return sorted({(award.board, low) for award in awards for low in _lows(award.half)})


def _made(hand: HandView, player: int, board: int, low: bool) -> str:
    name, made = best(hand.players[player].shown, hand.boards[board], low)
    assert made is not None
    return f"{playing(made)} · {name}"


def _lows(half: Half | None) -> tuple[bool, ...]:
    """For each half that an award stands for, whether it is the low one."""
    return {None: (), Half.HIGH: (False,), Half.LOW: (True,), Half.BOTH: (False, True)}[half]


def _lines(hand: HandView, award: Award, told: set[tuple[int, int, bool]]) -> Iterator[str]:
    name = player_names(hand, ROOMY)[award.player]
    half = award.half if hand.rules.variant.hi_lo else None
    if award.half and len(hand.boards) > 1:
        yield words.wins_on_board(name, award.chips, half, award.board)
    else:
        yield words.wins(name, award.chips, half)
    for low in _lows(award.half):
        if (award.player, award.board, low) not in told:
            told.add((award.player, award.board, low))
            yield _made(hand, award.player, award.board, low)


def _share(hand: HandView, award: Award, pot: int) -> Share:
    rivals = [other for other in hand.pots[pot].awards if other.board == award.board]
    if len({other.player for other in rivals}) == 1:
        return Share.SCOOPS if hand.rules.variant.hi_lo else Share.WINS
    if len({other.half for other in rivals}) == 1:
        return Share.SPLITS
    ways = [
        sum(other.half is mine.half for other in rivals)
        for mine in rivals
        if mine.player == award.player
    ]
    if sorted(ways) == [1, 2]:
        return Share.THREE_QUARTERS
    if ways == [2]:
        return Share.QUARTERED
    return Share.WINS if sum(other.half is award.half for other in rivals) == 1 else Share.SPLITS


def _halves_won(hand: HandView) -> dict[tuple[int, int, bool], list[tuple[int, int, Share]]]:
    """By player, board and whether it is the low: each pot, its chips, and the share won."""
    won = defaultdict(list)
    for index, pot in enumerate(hand.pots):
        for award in pot.awards:
            lows, share = _lows(award.half), _share(hand, award, index)
            for low, chips in zip(lows, divide(award.chips, len(lows) or 1), strict=False):
                won[award.player, award.board, low].append((index, chips, share))
    return won


def showdown_rows(hand: HandView) -> int:
    return len(_halves_won(hand))


def showdown(hand: HandView, *, short: bool = False) -> Picture:
    rows, names = [], text.plain_names(player.person for player in hand.players)
    for (index, board, low), parts in _halves_won(hand).items():
        pots, chips, shares = zip(*parts, strict=True)
        person, hole = hand.players[index].person, hand.players[index].shown
        name, made = best(hole, hand.boards[board], low)
        assert made is not None
        rows.append(
            Winner(
                name=pictures.player(person, names[person.member]),
                username=person.username,
                board=board,
                half=("low" if low else "high") if hand.rules.variant.hi_lo else None,
                hole=hole,
                playing=made.cards,
                hand=name,
                word=pictures.badge(shares[0] if len(set(shares)) == 1 else Share.WINS),
                chips=sum(chips),
                pot=pictures.pots(pots, len(hand.pots)),
            )
        )
    return showdown_picture(hand.boards, rows, short=short)
