"""Playing a PHH hand through the engine that deals."""

import math
import reprlib
from itertools import chain

from msgspec.structs import replace

from engine.cards.deck import DECK, UNKNOWN, Cards, notation
from engine.errors import Diagnostic, Refusal
from engine.hand.betting import bet_or_raise, check_or_call, fold
from engine.hand.dealing import advance, can_run_twice, run_twice, start_hand
from engine.hand.legal import IllegalAction
from engine.hand.pots import cut_pots, settle
from engine.hand.refusals import Bar
from engine.hand.state import Hand, Player, Street
from engine.history.phh_amounts import Unit
from engine.history.phh_record import Record, read_record, words_of
from engine.rules import CAP, Value

_CARDS = {notation((card,)): card for card in (*DECK, UNKNOWN)}


class RefusedAction(Diagnostic):
    """Its line only quotes the action. `why` may be a player's refusal, which needs words."""

    def __init__(self, index: int, action: str, why: Refusal) -> None:
        super().__init__(reprlib.repr(action))
        self.index, self.why = index, why


class Ending(Value, frozen=True):
    stacks: list[float]
    """Of `p1`, `p2`, …, in the file's own units. One that was unknown is still `inf`."""
    unfinished: bool
    """The record stops before its pots can be paid, so the stacks lack what was put in."""


def replay(table: object, cap: int = CAP) -> list[float]:
    return play(table, cap).stacks


def play(table: object, cap: int = CAP) -> Ending:
    """Play a hand, given as parsed TOML, as far as it goes.

    A hand that is illegal, or that disagrees with its `finishing_stacks`, is refused.
    """
    record = read_record(table, cap)
    dealer = _Dealer(record)
    for index, action in enumerate(record.actions):
        try:
            dealer.follow(words_of(action))
        except Refusal as why:
            raise RefusedAction(index, action, why) from None
    ends, unfinished = record.stacks, False
    if not record.voided:
        hand = dealer.finish()
        ends, unfinished = tuple(player.stack for player in hand.players), hand.result is None
    stacks = [ends[record.names.index(f"p{n + 1}")] for n in range(len(ends))]
    ending = Ending([record.unit.amount(chips) for chips in stacks], unfinished)
    _compare(stacks, ending, record)
    return ending


def _compare(stacks: list[int], ending: Ending, record: Record) -> None:
    recorded, unit = record.finishing_stacks, record.unit
    if recorded is None:
        return
    kept = [
        ours - theirs
        for ours, theirs in zip(stacks, recorded, strict=True)
        if theirs is not None and unit.amount(ours) != math.inf
    ]
    # An unknown stack may have paid the rest of the rake.
    unexplained = record.rake - sum(kept)
    if min([*kept, unexplained]) >= -unit.slack and (
        unexplained <= unit.slack or len(kept) < len(stacks)
    ):
        return
    listed = [math.inf if chips is None else unit.amount(chips) for chips in recorded]
    rake = f" after a rake of {unit.amount(record.rake)}" if record.rake else ""
    why = " Its actions stop before the pots can be paid." if ending.unfinished else ""
    raise Diagnostic(f"The stacks end as {ending.stacks}, but the record has {listed}{rake}.{why}")


def _cards(word: str, *counts: int) -> Cards:
    """Read cards, which must number one of `counts`. The refusal names the first."""
    if len(word) not in [2 * count for count in counts]:
        raise Diagnostic(f"This takes {counts[0]} card(s) of two characters each, like As or ??.")
    try:
        return tuple([_CARDS[word[i : i + 2]] for i in range(0, len(word), 2)])
    except KeyError as error:
        raise Diagnostic(f"{error} is not a card. Write cards like As, Td or ??.") from None


def _raise(hand: Hand, word: str, unit: Unit) -> Hand:
    try:
        total = unit.chips(float(word), "The amount")
    except ValueError:
        raise Diagnostic("The amount must be a plain number, like 1500.") from None
    try:
        return bet_or_raise(hand, total)
    except IllegalAction as illegal:
        legal, cap = illegal.legal, hand.rules.cap
        if legal.barred is Bar.CAPPED:
            raise Diagnostic(
                f"Betting is capped at {cap} bets a street. For a room that allows more, "
                f"give `--cap {cap + 1}` or higher, or `--cap none`."
            ) from None
        if unit.amount(legal.all_in) == legal.all_in:
            raise
        # The engine's refusal would count in its own chips, not in the file's units.
        if legal.barred:
            raise illegal.cause from None
        least, most = unit.amount(legal.least), unit.amount(legal.most)
        raise Diagnostic(f"The amount must be from {least:,} to {most:,}.") from None


def _as_known(player: Player) -> Player:
    return replace(player, hole=tuple([card for card in player.hole if card != UNKNOWN]))


class _Dealer:
    """Follows a record, stacking the engine's deck with the cards as they are named."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.size = record.rules.variant.hole_cards
        self.holes: list[Cards] = [()] * len(record.names)
        self.seen: set[int] = set()
        self.mucked: list[int] = []
        self.showed: dict[int, bool] = {}
        """Of those who have had their turn to show: whether they turned any card over."""
        self.first_board: Cards = ()
        """A street's cards for the first of two boards, until the second has its own."""
        self.started: Hand | None = None

    @property
    def hand(self) -> Hand:
        """The hand, provided that the dealer is not halfway through a deal."""
        if self.started is None:
            waiting = next(i for i, hole in enumerate(self.holes) if len(hole) < self.size)
            raise Diagnostic(f"{self.record.names[waiting]} is still to be dealt hole cards.")
        if self.first_board:
            raise Diagnostic("The second board is still to be dealt its cards.")
        return self.started

    def follow(self, words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["d", "dh", name, cards]:
                self._deal_hole(self._player(name), _cards(cards, self.size, 1))
            case ["d", "db", cards]:
                self._deal_board(cards)
            case [name, "f"]:
                self.started = fold(self._turn_of(name))
            case [name, "cc"]:
                self.started = check_or_call(self._turn_of(name))
            case [name, "cbr", amount]:
                self.started = _raise(self._turn_of(name), amount, self.record.unit)
            case [name, "sm"]:
                self.mucked.append(self._at_showdown(name))
            case [name, "sm", "-"]:
                self.showed[self._at_showdown(name)] = True
            case [name, "sm", cards] if cards in ["??" * n for n in range(1, self.size)]:
                self._show(self._at_showdown(name), (UNKNOWN,) * self.size)
            case [name, "sm", cards]:
                self._show(self._at_showdown(name), _cards(cards, self.size))
            case _:
                raise Diagnostic(
                    "An Omaha action is `d dh pN CARDS`, `d db CARDS`, `pN f`, `pN cc`, "
                    "`pN cbr AMOUNT` or `pN sm [CARDS]`."
                )

    def finish(self) -> Hand:
        """Pay the pots if the record goes far enough. Otherwise the hand stays as it stands."""
        hand = self.started or self._start()
        if self.started is None or self.first_board or hand.actor is not None:
            return hand
        showing = [i for i in hand.live if i not in self.mucked]
        hidden: list[int] = []
        if len(showing) > 1:
            if hand.street is not Street.RIVER:
                return hand
            if UNKNOWN in chain(*hand.boards):
                raise Diagnostic("The showdown cannot be judged: the board has unknown cards.")
            if not self.showed and any(UNKNOWN in hand.players[i].hole for i in showing):
                return hand
            hand = replace(hand, players=tuple(_as_known(player) for player in hand.players))
            hidden = [i for i in showing if self._hides(hand, i)]
            for pot in cut_pots(hand):
                rivals = set(showing).intersection(pot.players)
                if len(rivals) > 1 and rivals.issubset(hidden):
                    return hand
        if self.record.run_twice and len(hand.boards) == self.record.boards:
            raise Diagnostic("`_run_twice` is set, but this hand's board could not be run twice.")
        return settle(hand, self.mucked + hidden)

    def _hides(self, hand: Hand, player: int) -> bool:
        """Whether they have no hand to show, or kept theirs face down while another showed."""
        kept_down = self.showed.get(player) is False and any(self.showed.values())
        return kept_down or len(hand.players[player].hole) < 2

    def _start(self) -> Hand:
        record = self.record
        holes = [(*hole, *[UNKNOWN] * self.size)[: self.size] for hole in self.holes]
        deck = tuple(chain(*zip(*holes, strict=True)))
        return start_hand(
            record.rules, record.stacks, record.posts, deck, record.boards, record.small_blind
        )

    def _player(self, name: str) -> int:
        if name not in self.record.names:
            raise Diagnostic(f"The players are p1 to p{len(self.record.names)}.")
        return self.record.names.index(name)

    def _turn_of(self, name: str) -> Hand:
        player, hand = self._player(name), self.hand
        if hand.actor is not None and hand.actor != player:
            raise Diagnostic(f"It is {self.record.names[hand.actor]}'s turn.")
        return hand

    def _take(self, cards: Cards) -> Cards:
        for card in cards:
            if card in self.seen:
                raise Diagnostic(f"{notation((card,))} is dealt twice.")
            if card != UNKNOWN:
                self.seen.add(card)
        return cards

    def _deal_hole(self, player: int, cards: Cards) -> None:
        record = self.record
        if len(self.holes[player] + cards) > self.size:
            raise Diagnostic(f"{record.names[player]} would have more than {self.size} hole cards.")
        self.holes[player] += self._take(cards)
        if all(len(hole) == self.size for hole in self.holes):
            self.started = self._start()

    def _deal_board(self, word: str) -> None:
        earlier, self.first_board = self.first_board, ()
        hand = self.hand
        if hand.actor is not None:
            raise Diagnostic(
                f"The board is dealt early: {self.record.names[hand.actor]} is to act."
            )
        if hand.street is Street.RIVER or len(hand.live) == 1:
            raise Diagnostic("The hand is over: no more cards are dealt.")
        if self.record.run_twice and can_run_twice(hand):
            hand = run_twice(hand)
        cards = self._take(_cards(word, 3 if hand.street is Street.PREFLOP else 1))
        if len(hand.boards) == 2 and not earlier:
            self.first_board = cards
        else:
            self.started = advance(replace(hand, deck=hand.deck + earlier + cards))

    def _at_showdown(self, name: str) -> int:
        player, hand = self._player(name), self.hand
        if hand.players[player].folded or player in self.mucked:
            raise Diagnostic(f"{name} has already given up the hand.")
        if not hand.face_up and len(hand.live) > 1:
            raise Diagnostic("Cards are shown or mucked only when all betting is over.")
        return player

    def _show(self, player: int, cards: Cards) -> None:
        """Fill in the player's unknown cards. Cards may be shown in any order, or in part."""
        self.showed[player] = self.showed.get(player) or set(cards) != {UNKNOWN}
        players = list(self.hand.players)
        dealt = players[player].hole
        known = [card for card in dealt if card != UNKNOWN]
        new = list(cards)
        for card in set(known).intersection(cards):
            new.remove(card)
        revealed = tuple([card for card in new if card != UNKNOWN])
        if len(known) + len(revealed) > self.size:
            raise Diagnostic(f"{self.record.names[player]} was dealt {notation(dealt)}.")
        hole = (*known, *self._take(revealed), *[UNKNOWN] * self.size)[: self.size]
        players[player] = replace(players[player], hole=hole)
        self.started = replace(self.hand, players=tuple(players))
