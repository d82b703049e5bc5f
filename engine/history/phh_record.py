"""The fields of one PHH hand, checked and put in the engine's terms."""

import math
import reprlib
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from engine.errors import Diagnostic
from engine.hand.state import Post, Verb
from engine.history.phh_amounts import MAX_AMOUNT, Unit
from engine.rules import MAX_SEATS, Limit, Rules, Value, Variant

MAX_ACTIONS = 5_000

VARIANT_CODES = {
    f"{letter}O{suffix}": (limit, bool(suffix))
    for letter, limit in (("F", Limit.FIXED), ("P", Limit.POT), ("N", Limit.NO))
    for suffix in ("", "/8")
}
"""The limit, and whether the game is Hi/Lo."""


class _Fields(msgspec.Struct, frozen=True):
    """What replay reads of a hand. PHH allows any other field."""

    variant: str
    antes: list[int | float]
    starting_stacks: list[int | float]
    actions: list[str]
    # Stud has no blinds, and should be refused for its variant.
    blinds_or_straddles: list[int | float] = []
    ante_trimming_status: bool = False
    min_bet: int | float | None = None
    small_bet: int | float | None = None
    big_bet: int | float | None = None
    finishing_stacks: list[int | float] | None = None
    rake: int | float = msgspec.field(default=0, name="_rake")
    small_blind: int | float | None = msgspec.field(default=None, name="_small_blind")
    hole_cards: int = msgspec.field(default=4, name="_hole_cards")
    boards: int = msgspec.field(default=1, name="_boards")
    run_twice: bool = msgspec.field(default=False, name="_run_twice")
    posts: list[int | float] | None = msgspec.field(default=None, name="_posts")
    dead_antes: list[int | float] | None = msgspec.field(default=None, name="_dead_antes")
    voided: bool = msgspec.field(default=False, name="_voided")
    button_is_big_blind: bool = msgspec.field(default=False, name="_button_is_big_blind")


class Record(Value, frozen=True):
    rules: Rules
    unit: Unit
    names: tuple[str, ...]
    """`p1`, `p2`, … in the engine's order, which `stacks` and `posts` follow."""
    stacks: tuple[int, ...]
    posts: tuple[Post, ...]
    small_blind: int | None
    """What counts for it if nobody posts it; None if the file does not tell."""
    boards: int
    run_twice: bool
    actions: tuple[str, ...]
    finishing_stacks: tuple[int | None, ...] | None
    """In the file's order. None stands for an unknown stack."""
    rake: int
    voided: bool


def words_of(action: str) -> list[str]:
    return action.partition("#")[0].split()


def read_record(table: object, cap: int) -> Record:
    try:
        fields = msgspec.convert(table, _Fields)
    except msgspec.ValidationError as error:
        raise Diagnostic(f"This is not a PHH hand: {error}.") from None
    if len(fields.actions) > MAX_ACTIONS:
        raise Diagnostic(f"A hand may have at most {MAX_ACTIONS:,} actions.")
    unit = Unit.fitting(_amounts(fields))
    rules = _rules(fields, unit, cap)
    if fields.boards not in (1, 2):
        raise Diagnostic("`_boards` must be 1 or 2.")
    count, most = len(fields.starting_stacks), rules.variant.most_seats(fields.boards)
    if not 2 <= count <= most:
        raise Diagnostic(f"This game seats 2 to {most} players, not {count:,}.")
    if fields.button_is_big_blind and count != 2:
        raise Diagnostic("`_button_is_big_blind` is for two players only.")

    seats = [1, 0] if fields.button_is_big_blind else list(range(count))
    stacks = [unit.stack(*each) for each in _each(fields.starting_stacks, "starting_stacks", count)]
    finishing = None
    if fields.finishing_stacks is not None:
        finishing = tuple(
            None if amount == math.inf else unit.chips(amount, what)
            for amount, what in _each(fields.finishing_stacks, "finishing_stacks", count)
        )
    forced = _forced_bets(fields, count, unit)
    small_blind = next((chips for _, verb, chips in forced if verb is Verb.SMALL_BLIND), None)
    if fields.small_blind is not None:
        small_blind = unit.chips(fields.small_blind, "`_small_blind`")
    return Record(
        rules=rules,
        unit=unit,
        names=tuple(f"p{seat + 1}" for seat in seats),
        stacks=tuple(stacks[seat] for seat in seats),
        posts=tuple(Post(seats.index(seat), verb, chips) for seat, verb, chips in forced if chips),
        small_blind=small_blind,
        boards=fields.boards,
        run_twice=fields.run_twice,
        actions=tuple(fields.actions),
        finishing_stacks=finishing,
        rake=unit.chips(fields.rake, "`_rake`"),
        voided=fields.voided,
    )


def _amounts(fields: _Fields) -> Iterator[float]:
    for value in msgspec.structs.astuple(fields):
        # A longer list is refused for its length, unless it is the actions.
        values = value[:MAX_SEATS] if isinstance(value, list) else [value]
        yield from (each for each in values if isinstance(each, float))
    for action in fields.actions:
        match words_of(action):
            case [_, "cbr", amount]:
                with suppress(ValueError):  # It is refused in its turn.
                    yield float(amount)


def _rules(fields: _Fields, unit: Unit, cap: int) -> Rules:
    if fields.variant not in VARIANT_CODES:
        code, known = reprlib.repr(fields.variant), ", ".join(VARIANT_CODES)
        raise Diagnostic(f"The variant {code} is not dealt here. These are: {known}.")
    if fields.hole_cards not in (4, 5, 6):
        raise Diagnostic("`_hole_cards` must be 4, 5 or 6.")
    limit, hi_lo = VARIANT_CODES[fields.variant]

    def bet(name: str) -> int:
        amount = getattr(fields, name)
        if amount is None:
            raise Diagnostic(f"A {limit} hand needs `{name}`.")
        return unit.positive(amount, f"`{name}`")

    small, big = ("small_bet", "big_bet") if limit is Limit.FIXED else ("min_bet", "min_bet")
    return Rules(Variant(hi_lo, fields.hole_cards), limit, bet(small), bet(big), cap)


def _each(amounts: list[int | float], name: str, count: int) -> list[tuple[float, str]]:
    """Each player's amount, with what a refusal calls it."""
    if len(amounts) != count:
        raise Diagnostic(f"`{name}` needs one amount for each of the {count} players.")
    return [(amount, f"An amount in `{name}`") for amount in amounts]


def _forced_bets(fields: _Fields, count: int, unit: Unit) -> list[tuple[int, Verb, int]]:
    """Who posts what, by the file's seats, in the order of posting."""

    def chips_in(amounts: list[int | float] | None, name: str, least: int = 0) -> list[int]:
        named = [] if amounts is None else _each(amounts, name, count)
        return [unit.chips(amount, what, least) for amount, what in named]

    antes = chips_in(fields.antes, "antes")
    blinds = chips_in(fields.blinds_or_straddles, "blinds_or_straddles", -MAX_AMOUNT)
    extra, dead = chips_in(fields.posts, "_posts"), chips_in(fields.dead_antes, "_dead_antes")
    if 0 < blinds[1] < blinds[0]:
        raise Diagnostic("The small blind is above the big blind. Write the small one first.")
    if max(blinds) <= 0 and (any(blinds + extra + dead) or not any(antes)):
        raise Diagnostic("A hand needs a big blind or, for a bomb pot, antes alone.")

    seats = [1, 0] if count == 2 else range(count)
    # With a dead small blind p1 has the big one, and p2 posts nothing or straddles.
    first, second = fields.blinds_or_straddles[:2]
    straddled = count > 2 and first == fields.min_bet and second == 2 * first
    verbs = [Verb.BIG_BLIND] if second <= 0 or straddled else [Verb.SMALL_BLIND, Verb.BIG_BLIND]
    verbs += [Verb.STRADDLE] * (count - len(verbs))
    live = [
        (seat, verb if chips >= 0 else Verb.POST, abs(chips))
        for seat, verb, chips in zip(seats, verbs, blinds, strict=True)
    ]
    live += [(seat, Verb.POST, chips) for seat, chips in enumerate(extra)]

    from_everyone = all(antes)
    verb = Verb.ANTE if from_everyone and fields.ante_trimming_status else Verb.DEAD_ANTE
    anted = [(seat, verb, chips) for seat, chips in zip(seats, antes, strict=True)]
    posts = anted + live if from_everyone else live + anted
    return posts + [(seat, Verb.DEAD_ANTE, chips) for seat, chips in enumerate(dead)]
