"""Starting a table's next hand."""

from msgspec.structs import replace

from engine.cards.seal import commitment, seals
from engine.hand.dealing import start_hand
from engine.hand.state import Post, Verb
from engine.rules import Rules
from engine.table.blinds import any_out_of_place, between, clockwise, next_blinds
from engine.table.events import Event, HandStarted
from engine.table.play import carry_on
from engine.table.state import Blinds, Deal, Options, Seat, Shuffle, Stage, Table

BOMB_POT_ANTE = 2
"""In big blinds."""

_BANK_REFILL = 0.1
"""The part of a full time bank that each hand gives back."""


def start_deal(
    table: Table, shuffle: Shuffle, now: float, stage: Stage | None = None
) -> tuple[Table, list[Event]]:
    options, last = table.options, table.blinds
    if last is not None and (willing := _in_bomb_pot(table)):
        # The button stands still, so that a bomb pot spares nobody the big blind.
        blinds, dealt, boards = last, clockwise(willing, last.button), options.bomb_pot_boards
        posts = [Post(i, Verb.ANTE, BOMB_POT_ANTE * options.big_blind) for i in range(len(dealt))]
    else:
        # Drawn from the secret, not the deck: the first button must tell nothing of a card.
        blinds, dealt = next_blinds(table, int.from_bytes(shuffle.secret[:4]))
        posts, boards = _posts(options, blinds, dealt), 1
        table = _move_blinds(table, blinds, dealt)

    rules = Rules(options.games[table.game], options.limit, options.big_blind, options.big_bet)
    stacks = [seat.stack for seat in dealt]
    deal = Deal(
        number=shuffle.hand_number,
        started=now,
        hand=start_hand(rules, stacks, posts, shuffle.deck, boards, options.small_blind),
        people=tuple(seat.person for seat in dealt),
        seats=tuple(seat.number for seat in dealt),
        button=blinds.button,
        table_size=options.seats,
        small_blind=options.small_blind,
        secret=shuffle.secret,
        commitment=commitment(seals(shuffle.deck, shuffle.secret)),
        stage=stage,
        counts=options.counts,
    )
    seats = tuple(replace(seat, dequeued=None) for seat in table.seats)
    table = replace(table, hand_before=table.deal.number if table.deal else 0)
    table = replace(table, seats=seats, deal=deal, hands_dealt=table.hands_dealt + 1)
    table, events = carry_on(table, now)
    return table, [HandStarted(table.number), *events]


def _in_bomb_pot(table: Table) -> list[Seat]:
    """Nobody, unless the next hand is one."""
    every = table.options.bomb_pot_every
    if not every or (table.hands_dealt + 1) % every:
        return []
    willing = [seat for seat in table.ready if not seat.waits_for_blind]
    return willing if len(willing) > 1 else []


def behind_button(table: Table) -> set[int]:
    """The seats that want the next hand, but must first let the button pass."""
    if table.blinds is None or not any_out_of_place(table.seats, table.blinds):
        return set()
    ready = table.ready
    if len(ready) < 2 or _in_bomb_pot(table):
        return set()
    dealt = {seat.number for seat in next_blinds(table)[1]}
    return {seat.number for seat in ready if not seat.waits_for_blind} - dealt


def _posts(options: Options, blinds: Blinds, dealt: list[Seat]) -> list[Post]:
    numbers = [seat.number for seat in dealt]
    big = numbers.index(blinds.big)
    posts = [Post(i, Verb.ANTE, options.ante) for i in range(len(dealt)) if options.ante]
    live = {big: options.big_blind}
    if blinds.small in numbers:
        small = numbers.index(blinds.small)
        posts.append(Post(small, Verb.SMALL_BLIND, options.small_blind))
        live[small] = options.small_blind
    posts.append(Post(big, Verb.BIG_BLIND, options.big_blind))
    if options.big_blind_ante:
        posts.append(Post(big, Verb.DEAD_ANTE, options.big_blind_ante))

    first, straddle = (big + 1) % len(dealt), 2 * options.big_blind
    if (
        dealt[first].straddles
        and first not in live
        and dealt[first].stack >= straddle + options.ante
    ):
        posts.append(Post(first, Verb.STRADDLE, straddle))
        live[first] = straddle
    for index, seat in enumerate(dealt):
        owed = options.big_blind - live.get(index, 0)
        if seat.owes_blind and not seat.waits_for_blind and owed > 0:
            posts.append(Post(index, Verb.POST, owed))
    return posts


def _move_blinds(table: Table, blinds: Blinds, dealt: list[Seat]) -> Table:
    options, last = table.options, table.blinds
    playing = {seat.number for seat in dealt}
    seats = []
    for seat in table.seats:
        if seat.number in playing:
            bank = min(options.time_bank, seat.time_bank + options.time_bank * _BANK_REFILL)
            seat = replace(seat, time_bank=bank, owes_blind=False, waits_for_blind=False)
        elif last and not seat.ready and between(last.big, seat.number, blinds.big):
            seat = replace(seat, owes_blind=not options.tournament)
        seats.append(seat)
    game, orbit_left = table.game, table.orbit_left
    if not orbit_left:
        game, orbit_left = (game + (last is not None)) % len(options.games), len(dealt)
    return replace(table, seats=tuple(seats), blinds=blinds, game=game, orbit_left=orbit_left - 1)
