"""All that may leave the dealer. No view has a field for the deck or another's hidden card."""

from msgspec.structs import replace

from engine.cards.deck import UNKNOWN, Cards, high_first
from engine.hand.legal import Legal, legal
from engine.hand.pots import cut_pots
from engine.hand.state import Action, Hand, Pot, Street, Verb
from engine.rules import Rules, Value
from engine.table.play import price_to_call
from engine.table.score import Score
from engine.table.starting import behind_button
from engine.table.state import Deal, Dequeued, Options, Person, Queued, RunsOnce, Table


class PlayerView(Value, frozen=True, gc=False):
    person: Person
    seat: int
    starting_stack: int
    stack: int
    bet: int
    folded: bool
    shown: Cards
    """Empty unless the cards are face up."""

    @property
    def net(self) -> int:
        return self.stack - self.starting_stack


class HandView(Value, frozen=True, gc=False):
    number: int
    started: float
    rules: Rules
    small_blind: int
    bomb_pot: bool
    commitment: str
    button: int
    street: Street
    boards: tuple[Cards, ...]
    players: tuple[PlayerView, ...]
    log: tuple[Action, ...]
    pot: int
    pots: tuple[Pot, ...]
    """With their awards once paid. While betting goes on, cut only where somebody is all-in."""
    actor: int | None
    legal: Legal | None
    undecided: tuple[int, ...]
    paid: bool
    voided: bool
    timeouts: tuple[int, ...] = ()
    """The places in `log` of the checks and folds that the clock made."""
    runs_once: RunsOnce | None = None

    @property
    def over(self) -> bool:
        return self.paid or self.voided

    @property
    def turn(self) -> int:
        return len(self.log)

    def player_of(self, user: int) -> PlayerView:
        """For a user who was dealt in."""
        return next(player for player in self.players if player.person.is_user(user))


class SeatView(Value, frozen=True, gc=False):
    number: int
    person: Person
    chips: int
    away: bool
    leaving: bool
    owes_blind: bool
    waits_for_blind: bool
    straddles: bool
    waits_for_button: bool = False
    """As the seats stand, the next hand skips them."""
    auto_top_up: bool = False


class LevelView(Value, frozen=True):
    """Where a tournament's clock stands."""

    number: int
    """Counted from 1."""
    on_break: bool
    ends: float | None
    """None while the clock is not running."""
    coming: Options | None
    """The next level's rules; None if a break comes first."""
    hand_for_hand: bool


class TournamentView(Value, frozen=True):
    """The tournament that a table is part of."""

    name: str
    several_tables: bool
    final_table: bool
    ante: bool
    level: LevelView | None
    """None before the start, and once the table has closed."""
    deal_offered: bool = False


class TableView(Value, frozen=True, gc=False):
    number: int
    channel: int
    options: Options
    seats: tuple[SeatView, ...]
    hand: HandView | None
    deadline: float | None
    on_time_bank: bool
    paused: bool
    practice: bool = False
    buy_in: tuple[int, int] | None = None
    """None where nobody can buy in."""
    usual_buy_in: int = 0
    opener: int = 0
    role: int = 0
    waiting: tuple[Person, ...] = ()
    idle_since: float | None = None
    """Set while a ring game deals no hands."""
    closing: bool = False
    over: bool = False
    tournament: TournamentView | None = None
    bank: float = 0
    """The seconds of time bank that follow `deadline`, for the player to act."""
    last_hand: int = 0
    """The number of the hand before `hand`, or 0."""
    score: Score | None = None
    """Set for a private practice, and for nothing else."""

    def seat_of(self, user: int) -> SeatView | None:
        return next((seat for seat in self.seats if seat.person.is_user(user)), None)


class PrivateView(Value, frozen=True, gc=False):
    """One player's cards in the table's latest hand."""

    hand: int
    rules: Rules
    hole: Cards
    boards: tuple[Cards, ...]
    street: Street
    folded: bool
    over: bool
    may_queue: bool
    price: int
    queued: Queued | None
    dequeued: Dequeued | None = None
    hand_help: bool = True


def as_seen(hand: Hand, *viewers: int) -> Hand:
    """For a computer player: the hand without the deck or anybody else's cards."""
    hidden = (UNKNOWN,) * hand.rules.variant.hole_cards
    players = [p if i in viewers else replace(p, hole=hidden) for i, p in enumerate(hand.players)]
    return replace(hand, players=tuple(players), deck=())


def hand_view(deal: Deal) -> HandView:
    hand, shown = deal.hand, deal.shown
    actor = None if deal.over else hand.actor
    levels = {p.paid for p in hand.players if not p.stack and not p.folded}
    if hand.result is not None:
        pots = hand.result
    elif actor is None:
        pots = tuple(cut_pots(hand))
    elif levels:
        pots = tuple(cut_pots(hand, sorted({*levels, max(p.paid for p in hand.players)})))
    else:
        pots = ()
    players = [
        PlayerView(
            person,
            seat,
            start,
            start if deal.voided else player.stack,
            0 if deal.voided else player.bet,
            player.folded,
            high_first(player.hole) if index in shown else (),
        )
        for index, (person, seat, start, player) in enumerate(
            zip(deal.people, deal.seats, hand.starting_stacks, hand.players, strict=True)
        )
    ]
    return HandView(
        number=deal.number,
        started=deal.started,
        rules=hand.rules,
        small_blind=deal.small_blind,
        bomb_pot=hand.posts[-1].verb is Verb.ANTE,
        commitment=deal.commitment,
        button=deal.button,
        street=hand.street,
        boards=hand.boards,
        players=tuple(players),
        log=hand.log,
        pot=hand.pot,
        pots=pots,
        actor=actor,
        legal=None if actor is None else legal(hand),
        undecided=deal.undecided or (),
        paid=hand.result is not None,
        voided=deal.voided,
        timeouts=deal.timeouts,
        runs_once=deal.runs_once,
    )


def table_view(table: Table) -> TableView:
    skipped = behind_button(table)
    seats = [
        SeatView(
            s.number,
            s.person,
            s.chips,
            s.away_since is not None,
            s.leaving,
            s.owes_blind,
            s.waits_for_blind,
            s.straddles,
            s.number in skipped,
            s.auto_top_up,
        )
        for s in table.seats
    ]
    return TableView(
        number=table.number,
        channel=table.channel,
        options=table.options,
        seats=tuple(seats),
        hand=hand_view(table.deal) if table.deal else None,
        deadline=table.deadline,
        on_time_bank=table.on_time_bank,
        paused=table.paused,
        bank=table.bank,
        last_hand=table.hand_before,
    )


def private_view(table: Table, user: int) -> PrivateView | None:
    deal = table.deal
    if deal is None or (index := deal.player_of(user)) is None:
        return None
    hand, seat = deal.hand, table.find(user)
    player = hand.players[index]
    betting = not deal.over and hand.actor is not None and not player.folded and player.stack > 0
    return PrivateView(
        hand=deal.number,
        rules=hand.rules,
        hole=high_first(player.hole),
        boards=hand.boards,
        street=hand.street,
        folded=player.folded,
        over=deal.over,
        may_queue=betting,
        price=price_to_call(hand, index) if betting else 0,
        queued=seat.queued if seat else None,
        dequeued=seat.dequeued if seat else None,
        hand_help=table.options.hand_help,
    )
