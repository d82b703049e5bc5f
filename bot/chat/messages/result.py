"""Who won what: in words for each pot, and as the showdown picture."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bot.chat.messages import text
from bot.chat.pictures import Picture, Winner, showdown_picture
from engine.hand.state import Award, Half
from engine.views import HandView

FIELD_LIMIT = 1_024


def pot_name(index: int, pots: int) -> str:
    if pots == 1:
        return "Pot"
    return "Main pot" if index == 0 else "Side pot" if pots == 2 else f"Side pot {index}"


def headline(hand: HandView) -> str:
    won = Counter[int]()
    for pot in hand.pots:
        for award in pot.awards:
            won[award.player] += award.chips
    winners = [(hand.players[player], chips) for player, chips in won.most_common() if chips]
    if len(winners) == 1:
        (player, chips), verb = winners[0], "wins"
        if hand.rules.variant.hi_lo and hand.pots[0].awards[0].half:
            verb = "scoops"
        return f"🏆 **{text.name(player.person)}** {verb} {chips:,}"
    return "🏆 " + " · ".join(f"**{text.name(p.person)}** {chips:,}" for p, chips in winners)


def pot_fields(hand: HandView, room: int) -> list[tuple[str, str]]:
    """A field for each pot. Only where that cannot fit in `room` are the pots added together."""
    for repeat_cards in (True, False):
        told: set[tuple[int, int, bool]] = set()
        fields = []
        for index, pot in enumerate(hand.pots):
            if repeat_cards:
                told.clear()
            lines = [line for award in pot.awards for line in _lines(hand, award, told)]
            fields.append((f"{pot_name(index, len(hand.pots))} · {pot.chips:,}", "\n".join(lines)))
        sizes = [len(name) + len(value) for name, value in fields]
        if sum(sizes) <= room and max(sizes) <= FIELD_LIMIT:
            return fields

    fields = []
    for award, _ in _merged(hand):
        entry = "\n".join(_lines(hand, award, set()))
        room -= len(entry) + 12
        if room < 0:
            break
        if fields and len(fields[-1][1]) + len(entry) < FIELD_LIMIT:
            fields[-1] = (fields[-1][0], f"{fields[-1][1]}\n{entry}")
        else:
            fields.append((f"All {len(hand.pots)} pots", entry))
    return fields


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
            name, made = text.best(player.shown, hand.boards[award.board], low)
            assert made is not None
            yield f"{text.playing(made)} · {name}"


def _merged(hand: HandView) -> list[tuple[Award, list[int]]]:
    """Each player's chips for each half of each board, with the pots that they came from."""
    chips = Counter[tuple[int, int, Half | None]]()
    pots = defaultdict(list)
    for index, pot in enumerate(hand.pots):
        for award in pot.awards:
            chips[award.player, award.board, award.half] += award.chips
            pots[award.player, award.board, award.half].append(index)
    return [(Award(key[0], won, *key[1:]), pots[key]) for key, won in chips.items()]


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


def showdown(hand: HandView) -> Picture:
    winners = []
    for award, pots in _merged(hand):
        player, lows = hand.players[award.player], _lows(award.half)
        where = pot_name(pots[0], len(hand.pots)).lower() if len(pots) == 1 else f"{len(pots)} pots"
        for low in lows:
            name, made = text.best(player.shown, hand.boards[award.board], low)
            assert made is not None
            person = player.person
            winners.append(
                Winner(
                    name=f"{person.name} (computer)" if person.computer else person.name,
                    username=person.username,
                    board=award.board,
                    half=("low" if low else "high") if hand.rules.variant.hi_lo else None,
                    hole=player.shown,
                    playing=made.cards,
                    hand=name,
                    word=_word(hand, award, pots[0]),
                    chips=(award.chips + (len(lows) - 1) * (not low)) // len(lows),
                    pot=where if len(hand.pots) > 1 else "",
                )
            )
    return showdown_picture(hand.boards, winners)
