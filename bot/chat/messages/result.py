"""Who won what: in words for each pot, and as the showdown picture."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bot.chat.pictures import Picture, Winner, showdown_picture
from bot.words import text
from engine.hand.pots import divide
from engine.hand.state import Award, Half
from engine.table.views import HandView

FIELD_LIMIT = 1_024

_MOST_HEADLINED = 3
_MOST_LINES = 60
_PHONE_LINE = 45
"""In characters, with the markup that takes no room."""

_Fields = list[tuple[str, str]]


def pot_name(index: int, pots: int) -> str:
    if pots == 1:
        return "Pot"
    return "Main pot" if index == 0 else "Side pot" if pots == 2 else f"Side pot {index}"


def headline(hand: HandView) -> str:
    winners = [(hand.players[player], chips) for player, chips in _totals(hand) if chips]
    if not winners:  # A walk, with the small blind dead.
        walker = next(player for player in hand.players if not player.folded)
        return f"🏆 **{text.name(walker.person)}** gets a walk"
    if len(winners) == 1:
        (player, chips), verb = winners[0], "wins"
        if hand.rules.variant.hi_lo and hand.pots[0].awards[0].half:
            verb = "scoops"
        return f"🏆 **{text.name(player.person)}** {verb} {chips:,}"
    if len(winners) > _MOST_HEADLINED:
        return f"🏆 {len(winners)} players share {hand.pot:,}"
    return "\n".join(f"🏆 **{text.name(p.person)}** wins {chips:,}" for p, chips in winners)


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
        fields.append((f"{pot_name(index, len(hand.pots))} · {pot.chips:,}", "\n".join(lines)))
    return fields


def _by_winner(hand: HandView, *, with_cards: bool) -> _Fields:
    first, *rest = (_winnings(hand, player, chips, with_cards) for player, chips in _totals(hand))
    title = f"All {len(hand.pots)} pots" if hand.pots[1:] else "Pot"
    fields = [(f"{title} · {hand.pot:,}", first)]
    for entry in rest:
        name, value = fields[-1]
        if text.size(name + value + entry) < FIELD_LIMIT:
            fields[-1] = (name, f"{value}\n{entry}")
        else:
            fields.append((f"{title}, continued", entry))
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
    lines = [f"**{text.name(hand.players[player].person)}** wins {chips:,}"]
    awards = [award for pot in hand.pots for award in pot.awards if award.player == player]
    halves = {(award.board, low) for award in awards for low in _lows(award.half)}
    for board, low in sorted(halves) if with_cards else ():
        where = f"Board {board + 1}: " if hand.boards[1:] else ""
        lines.append(where + _made(hand, player, board, low))
    return "\n".join(lines)


def _made(hand: HandView, player: int, board: int, low: bool) -> str:
    name, made = text.best(hand.players[player].shown, hand.boards[board], low)
    assert made is not None
    return f"{text.playing(made)} · {name}"


def _lows(half: Half | None) -> tuple[bool, ...]:
    """For each half that an award stands for, whether it is the low one."""
    return {None: (), Half.HIGH: (False,), Half.LOW: (True,), Half.BOTH: (False, True)}[half]


def _lines(hand: HandView, award: Award, told: set[tuple[int, int, bool]]) -> Iterator[str]:
    player = hand.players[award.player]
    board = f" on board {award.board + 1}" if award.half and len(hand.boards) > 1 else ""
    half = ""
    if award.half and hand.rules.variant.hi_lo:
        half = "high and low, " if award.half is Half.BOTH else f"{award.half}, "
    yield f"**{text.name(player.person)}** wins {half}{award.chips:,}{board}"
    for low in _lows(award.half):
        if (award.player, award.board, low) not in told:
            told.add((award.player, award.board, low))
            yield _made(hand, award.player, award.board, low)


def _word(hand: HandView, award: Award, pot: int) -> str:
    rivals = [other for other in hand.pots[pot].awards if other.board == award.board]
    winners = {other.player for other in rivals}
    if len(winners) == 1:
        return "scoops" if hand.rules.variant.hi_lo else "wins"
    if len({other.half for other in rivals}) == 1:
        return "splits"
    ways = [
        sum(other.half is mine.half for other in rivals)
        for mine in rivals
        if mine.player == award.player
    ]
    if sorted(ways) == [1, 2]:
        return "three quarters"
    if ways == [2]:
        return "quartered"
    return "wins" if sum(other.half is award.half for other in rivals) == 1 else "splits"


def _halves_won(hand: HandView) -> dict[tuple[int, int, bool], list[tuple[int, int, str]]]:
    """By player, board and whether it is the low: each pot, its chips, and the word for them."""
    won = defaultdict(list)
    for index, pot in enumerate(hand.pots):
        for award in pot.awards:
            lows, word = _lows(award.half), _word(hand, award, index)
            for low, chips in zip(lows, divide(award.chips, len(lows) or 1), strict=False):
                won[award.player, award.board, low].append((index, chips, word))
    return won


def showdown(hand: HandView) -> Picture:
    winners = []
    for (index, board, low), parts in _halves_won(hand).items():
        pots, chips, words = zip(*parts, strict=True)
        where = pot_name(pots[0], len(hand.pots)).lower() if len(pots) == 1 else f"{len(pots)} pots"
        person, hole = hand.players[index].person, hand.players[index].shown
        name, made = text.best(hole, hand.boards[board], low)
        assert made is not None
        winners.append(
            Winner(
                name=f"{person.name} (computer)" if person.computer else person.name,
                username=person.username,
                board=board,
                half=("low" if low else "high") if hand.rules.variant.hi_lo else None,
                hole=hole,
                playing=made.cards,
                hand=name,
                word=words[0] if len(set(words)) == 1 else "wins",
                chips=sum(chips),
                pot=where if len(hand.pots) > 1 else "",
            )
        )
    return showdown_picture(hand.boards, winners)
