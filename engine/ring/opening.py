"""Turning what somebody typed at `/poker open` into a ring game."""

import re

from msgspec.structs import asdict, replace

from engine.errors import Refusal
from engine.parsing.amounts import (
    parse_chips,
    parse_duration,
    parse_range,
    parse_stakes,
    show_duration,
    zero_if_none,
)
from engine.parsing.options import option
from engine.ring.state import Ring
from engine.rules import GAMES, MAX_CHIPS, Limit, Value, Variant
from engine.table.state import Options, Person, Seat, Table

LEAST_CLOCK, USUAL_CLOCK, MOST_CLOCK = 15, 45, 86_400
USUAL_SEATS = 9
USUAL_BOMB_POT_EVERY = 10
_MOST_GAMES = 6
_GAME_SPELLINGS = {re.sub(r"\W", "", key): variant for key, variant in GAMES.items()} | {
    "": GAMES["hi"],  # Plain "Omaha".
    "high": GAMES["hi"],
    "8": GAMES["hi-lo"],
    "o8": GAMES["hi-lo"],
    "highlow": GAMES["hi-lo"],
    "5": GAMES["5-card"],
    "5cardhi": GAMES["5-card"],
    "5cardhilo": GAMES["big-o"],
    "6": GAMES["6-card"],
    "6cardhi": GAMES["6-card"],
}
COMPUTERS = ("Ace", "Bluff", "Chip", "Deuce", "Flop", "Kicker", "River", "Wheel", "Wrap")


class Request(Value, frozen=True, omit_defaults=True):
    """The options of a table as typed. None leaves one to the preset, or to the default."""

    game: str | None = None
    limit: Limit | None = None
    stakes: str | None = None
    seats: int | None = None
    buy_in: str | None = None
    small_blind: str | None = None
    ante: str | None = None
    clock: str | None = None
    big_blind_on_button: bool | None = None
    straddle: bool | None = None
    run_twice: bool | None = None
    bomb_pot_every: int | None = None
    bomb_pot_boards: int | None = None
    rotation: str | None = None

    def over(self, preset: "Request") -> "Request":
        """What was typed wins, also over a part of the preset that it rules out."""
        if self.game or self.rotation:
            preset = replace(preset, game=None, rotation=None)
        if self.limit is Limit.FIXED:
            preset = replace(preset, straddle=None)
        both = replace(preset, **{k: v for k, v in asdict(self).items() if v is not None})
        if self.seats is None and preset.seats is not None:
            return replace(both, seats=min(preset.seats, _most_seats(both)))
        return both


PRESETS = {
    "standard": Request(),
    "classic": Request(limit=Limit.FIXED, seats=10, big_blind_on_button=True),
    "hi-lo": Request(game="hi-lo"),
    "big-o": Request(game="big-o"),
    "home-game": Request(straddle=True, run_twice=True, bomb_pot_every=10, bomb_pot_boards=2),
    "mixed": Request(rotation="hi, hi-lo, big-o"),
    "slow": Request(clock="12h"),
}


def open_ring(request: Request, channel: int, opener: int, now: float, role: int = 0) -> Ring:
    options = table_options(request)
    # Not in `table_options`, which must describe any preset that was ever saved.
    if options.ante > options.big_blind:
        raise Refusal(f"`ante`: It can be at most the big blind, {options.big_blind:,}.")
    least, most = 20 * options.big_blind, 200 * options.big_blind
    if request.buy_in:
        with option("buy_in"):
            least, most = parse_range(request.buy_in, "200-2000 or 20-200bb", options.big_blind)
            if least < options.big_blind:
                raise Refusal(f"It must be at least one big blind, {options.big_blind:,}.")
    if least > MAX_CHIPS:
        raise Refusal(f"At those stakes the least buy-in would pass {MAX_CHIPS:,} chips.")
    return Ring((Table(0, channel, options),), opener, least, min(most, MAX_CHIPS), now, role)


def open_practice(
    request: Request, opponents: int | None, channel: int, opener: int, now: float
) -> Ring:
    if request.seats is None and opponents is not None and not 0 < opponents < USUAL_SEATS:
        request = replace(request, seats=_most_seats(request))
    ring = open_ring(request, channel, opener, now)
    options = ring.table.options
    if opponents is None:
        opponents = min(3, options.seats - 1)
    if not 1 <= opponents < options.seats:
        raise Refusal(f"`opponents`: This game has room for 1 to {options.seats - 1}.")
    seats = tuple(
        Seat(
            number=index * options.seats // (opponents + 1),
            person=Person(-1 - index, 0, name, name),
            stack=ring.usual_buy_in,
            time_bank=0,
            straddles=options.straddle,
        )
        for index, name in enumerate(COMPUTERS[:opponents])
    )
    return replace(ring, tables=(replace(ring.table, seats=seats),), practice=True)


def table_options(request: Request) -> Options:
    limit = request.limit or Limit.POT
    with option("stakes"):
        small_blind, big_blind = parse_stakes(request.stakes or "5/10")
    big_bet = big_blind
    if limit is Limit.FIXED:
        small_blind, big_blind = small_blind // 2, small_blind
    if request.small_blind:
        with option("small_blind"):
            small_blind = parse_chips(request.small_blind, big_blind)
            if small_blind > big_blind:
                raise Refusal(f"It can be at most the big blind, {big_blind:,}.")
    with option("ante"):
        ante = parse_chips(zero_if_none(request.ante or "0"), big_blind, zero=True)
    if request.straddle and limit is Limit.FIXED:
        raise Refusal("`straddle`: Straddles are for pot-limit and no-limit tables.")

    every, boards = _bomb_pots(request)
    return Options(
        games=_games(request),
        limit=limit,
        small_blind=small_blind,
        big_blind=big_blind,
        big_bet=big_bet,
        seats=table_size(request.seats, _most_seats(request)),
        clock=parse_clock(request.clock),
        ante=ante,
        big_blind_on_button=bool(request.big_blind_on_button),
        straddle=bool(request.straddle),
        run_twice=bool(request.run_twice),
        bomb_pot_every=every,
        bomb_pot_boards=boards,
    )


def _bomb_pots(request: Request) -> tuple[int, int]:
    """Every how many hands, and on how many boards."""
    boards, every = request.bomb_pot_boards or 1, request.bomb_pot_every
    if every is None:
        every = USUAL_BOMB_POT_EVERY if request.bomb_pot_boards else 0
    if every == 1 or every < 0 or boards not in (1, 2):
        raise Refusal("Bomb pots come every 2 or more hands (0 for never), on 1 or 2 boards.")
    return every, boards


def _most_seats(request: Request) -> int:
    every, boards = _bomb_pots(request)
    most_boards = 2 if request.run_twice or (every and boards == 2) else 1
    return min(game.most_seats(most_boards) for game in _games(request))


def table_size(seats: int | None, most: int) -> int:
    if seats is None:
        return min(USUAL_SEATS, most)
    if not 2 <= seats <= most:
        raise Refusal(f"`seats`: The deck allows 2 to {most} seats in this game.")
    return seats


def parse_clock(text: str | None) -> int:
    with option("clock"):
        seconds = parse_duration(text.lower()) if text else USUAL_CLOCK
        if not LEAST_CLOCK <= seconds <= MOST_CLOCK:
            raise Refusal(
                f"It can be from {show_duration(LEAST_CLOCK)} to {show_duration(MOST_CLOCK)}."
            )
    return seconds


def _games(request: Request) -> tuple[Variant, ...]:
    if not request.rotation:
        if game := _game(request.game or "hi"):
            return (game,)
        raise Refusal(f"`game`: Choose one of these: {', '.join(GAMES)}.")
    if request.game:
        raise Refusal("Choose either one `game` or a `rotation` of several.")
    names = [name for name in re.split(r"[,;+>]| and ", request.rotation.lower()) if name.strip()]
    games = tuple(filter(None, map(_game, names)))
    if not 2 <= len(games) <= _MOST_GAMES or len(games) < len(names):
        raise Refusal(
            f"`rotation`: List 2 to {_MOST_GAMES} of these, with commas: {', '.join(GAMES)}."
        )
    return games


def _game(name: str) -> Variant | None:
    letters = re.sub(r"\W", "", name.lower())
    return _GAME_SPELLINGS.get(re.sub("omaha|plo", "", letters)) if letters else None
