"""What a kick or a ban would do in each game, and what it did."""

from collections.abc import Mapping, Sequence

from bot.chat.messages.tournament import bold
from bot.chat.parts import Kind, Part

MOST_LISTED = 10


def _game(part: Part) -> str:
    if not part.channel:
        return "A game with no channel"
    where = f"<#{part.channel}>"
    return f"{bold(part.tournament)} in {where}" if part.tournament else where


def _cost(part: Part) -> str:
    match part.kind:
        case Kind.SEAT:
            return f"a seat with {part.chips:,}, which is cashed out."
        case Kind.PRACTICE:
            return "a practice seat."
        case Kind.WAITING:
            return "a place on the wait list."
        case Kind.ENTRY:
            return f"an entry, whose {part.chips:,} is refunded." if part.chips else "a free entry."
        case Kind.STACK:
            return f"a stack of {part.chips:,}, lost with no refund. **It cannot be undone.**"
        case Kind.RE_ENTRY:
            return "the right to enter again. **It cannot be undone.**"
        case Kind.FROZEN:
            return "frozen, so nobody can leave it before `/host void`."


def _outcome(part: Part, paid: int) -> str:
    match part.kind:
        case Kind.SEAT if paid == part.chips:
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


def costs(parts: Sequence[Part]) -> str:
    return _listed([f"{n}. {_game(part)}: {_cost(part)}" for n, part in enumerate(parts, 1)])


def outcomes(left: Mapping[Part, int]) -> str:
    return _listed([f"- {_game(part)}: {_outcome(part, paid)}" for part, paid in left.items()])


def _listed(lines: list[str]) -> str:
    if more := lines[MOST_LISTED:]:
        lines = [*lines[:MOST_LISTED], f"… and {len(more):,} more."]
    return "\n".join(lines)
