"""What a kick or a ban would do in each game, and what it did."""

from collections.abc import Mapping, Sequence

from bot.house.holdings import Holding, Kind
from bot.words.text import bold

MOST_LISTED = 10


def _where(game: Holding) -> str:
    if not game.channel:
        return "A game with no channel"
    where = f"<#{game.channel}>"
    return f"{bold(game.name)} in {where}" if game.name else where


def _cost(game: Holding) -> str:
    match game.kind:
        case Kind.SEAT:
            return f"a seat with {game.chips:,}, which is cashed out."
        case Kind.PRACTICE:
            return "a practice seat."
        case Kind.WAITING:
            return "a place on the wait list."
        case Kind.ENTRY:
            return f"an entry, whose {game.chips:,} is refunded." if game.chips else "a free entry."
        case Kind.STACK:
            return f"a stack of {game.chips:,}, lost with no refund. **It cannot be undone.**"
        case Kind.RE_ENTRY:
            return "the right to enter again. **It cannot be undone.**"
        case Kind.FROZEN:
            return "frozen, so nobody can leave it before `/host void`."


def _outcome(game: Holding, paid: int) -> str:
    match game.kind:
        case Kind.SEAT if paid == game.chips:
            return f"unseated, with {paid:,} cashed out."
        case Kind.SEAT:
            return "unseated. The hand folds unless it is all-in, and what is left is cashed out."
        case Kind.PRACTICE:
            return "out of the practice game."
        case Kind.WAITING:
            return "off the wait list."
        case Kind.ENTRY:
            return f"entry withdrawn, and {paid:,} refunded." if paid else "entry withdrawn."
        case Kind.RE_ENTRY:
            return "no more re-entries."
        case _:
            return "out for good. The stack is forfeited, and the buy-in is not refunded."


def costs(held: Sequence[Holding]) -> str:
    return _listed([f"{n}. {_where(game)}: {_cost(game)}" for n, game in enumerate(held, 1)])


def outcomes(left: Mapping[Holding, int]) -> str:
    return _listed([f"- {_where(game)}: {_outcome(game, paid)}" for game, paid in left.items()])


def _listed(lines: list[str]) -> str:
    if more := lines[MOST_LISTED:]:
        lines = [*lines[:MOST_LISTED], f"… and {len(more):,} more."]
    return "\n".join(lines)
