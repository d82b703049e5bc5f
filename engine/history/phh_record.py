"""The fields of one PHH hand, checked and put in the engine's terms."""

import reprlib

import msgspec

from engine.errors import Refusal
from engine.hand.state import Post, Verb
from engine.rules import MAX_CHIPS, Limit, Rules, Value, Variant

MAX_ACTIONS = 5_000
MAX_AMOUNT = 1_000 * MAX_CHIPS
"""A stack can outgrow what anyone may name. Floats are still exact at this size."""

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
    hole_cards: int = msgspec.field(default=4, name="_hole_cards")
    boards: int = msgspec.field(default=1, name="_boards")
    run_twice: bool = msgspec.field(default=False, name="_run_twice")
    posts: list[int | float] | None = msgspec.field(default=None, name="_posts")
    dead_antes: list[int | float] | None = msgspec.field(default=None, name="_dead_antes")
    voided: bool = msgspec.field(default=False, name="_voided")
    button_is_big_blind: bool = msgspec.field(default=False, name="_button_is_big_blind")


class Record(Value, frozen=True):
    rules: Rules
    names: tuple[str, ...]
    """`p1`, `p2`, … in the engine's order, which `stacks` and `posts` follow."""
    stacks: tuple[int, ...]
    posts: tuple[Post, ...]
    boards: int
    run_twice: bool
    actions: tuple[str, ...]
    finishing_stacks: tuple[int, ...] | None
    """In the file's order."""
    rake: int
    voided: bool


def whole_chips(amount: float, what: str, least: int = 0) -> int:
    if not least <= amount <= MAX_AMOUNT:
        raise Refusal(f"{what} must be from {least:,} to {MAX_AMOUNT:,}.")
    if amount != int(amount):
        raise Refusal(f"{what} is {amount}, but chips are whole. Write the hand in cents.")
    return int(amount)


def read_record(table: object) -> Record:
    try:
        fields = msgspec.convert(table, _Fields)
    except msgspec.ValidationError as error:
        raise Refusal(f"This is not a PHH hand: {error}.") from None
    if len(fields.actions) > MAX_ACTIONS:
        raise Refusal(f"A hand may have at most {MAX_ACTIONS:,} actions.")
    rules = _rules(fields)
    if fields.boards not in (1, 2):
        raise Refusal("`_boards` must be 1 or 2.")
    count, most = len(fields.starting_stacks), rules.variant.most_seats(fields.boards)
    if not 2 <= count <= most:
        raise Refusal(f"This game seats 2 to {most} players, not {count:,}.")
    if fields.button_is_big_blind and count != 2:
        raise Refusal("`_button_is_big_blind` is for two players only.")

    seats = [1, 0] if fields.button_is_big_blind else list(range(count))
    stacks = _per_player(fields.starting_stacks, "starting_stacks", count, 1)
    finishing = None
    if fields.finishing_stacks is not None:
        finishing = tuple(_per_player(fields.finishing_stacks, "finishing_stacks", count))
    return Record(
        rules=rules,
        names=tuple(f"p{seat + 1}" for seat in seats),
        stacks=tuple(stacks[seat] for seat in seats),
        posts=tuple(
            Post(seats.index(seat), verb, chips)
            for seat, verb, chips in _forced_bets(fields, count)
            if chips
        ),
        boards=fields.boards,
        run_twice=fields.run_twice,
        actions=tuple(fields.actions),
        finishing_stacks=finishing,
        rake=whole_chips(fields.rake, "`_rake`"),
        voided=fields.voided,
    )


def _rules(fields: _Fields) -> Rules:
    if fields.variant not in VARIANT_CODES:
        code, known = reprlib.repr(fields.variant), ", ".join(VARIANT_CODES)
        raise Refusal(f"The variant {code} is not dealt here. These are: {known}.")
    if fields.hole_cards not in (4, 5, 6):
        raise Refusal("`_hole_cards` must be 4, 5 or 6.")
    limit, hi_lo = VARIANT_CODES[fields.variant]

    def bet(name: str) -> int:
        amount = getattr(fields, name)
        if amount is None:
            raise Refusal(f"A {limit} hand needs `{name}`.")
        return whole_chips(amount, f"`{name}`", 1)

    small, big = ("small_bet", "big_bet") if limit is Limit.FIXED else ("min_bet", "min_bet")
    return Rules(Variant(hi_lo, fields.hole_cards), limit, bet(small), bet(big))


def _per_player(amounts: list[int | float], name: str, count: int, least: int = 0) -> list[int]:
    if len(amounts) != count:
        raise Refusal(f"`{name}` needs one amount for each of the {count} players.")
    return [whole_chips(amount, f"An amount in `{name}`", least) for amount in amounts]


def _forced_bets(fields: _Fields, count: int) -> list[tuple[int, Verb, int]]:
    """Who posts what, by the file's seats, in the order of posting."""
    antes = _per_player(fields.antes, "antes", count)
    blinds = _per_player(fields.blinds_or_straddles, "blinds_or_straddles", count, -MAX_AMOUNT)
    extra = [] if fields.posts is None else _per_player(fields.posts, "_posts", count)
    dead = [] if fields.dead_antes is None else _per_player(fields.dead_antes, "_dead_antes", count)
    if 0 < blinds[1] < blinds[0]:
        raise Refusal("The small blind is above the big blind. Write the small one first.")
    if max(blinds) <= 0 and (any(blinds + extra + dead) or not any(antes)):
        raise Refusal("A hand needs a big blind or, for a bomb pot, antes alone.")

    seats = [1, 0] if count == 2 else range(count)
    verbs = [Verb.SMALL_BLIND if blinds[1] > 0 else Verb.BIG_BLIND, Verb.BIG_BLIND]
    verbs += [Verb.STRADDLE] * (count - 2)
    live = [
        (seat, verb if chips > 0 else Verb.POST, abs(chips))
        for seat, verb, chips in zip(seats, verbs, blinds, strict=True)
    ]
    live += [(seat, Verb.POST, chips) for seat, chips in enumerate(extra)]

    from_everyone = all(antes)
    verb = Verb.ANTE if from_everyone and fields.ante_trimming_status else Verb.DEAD_ANTE
    anted = [(seat, verb, chips) for seat, chips in zip(seats, antes, strict=True)]
    posts = anted + live if from_everyone else live + anted
    return posts + [(seat, Verb.DEAD_ANTE, chips) for seat, chips in enumerate(dead)]
