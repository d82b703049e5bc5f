"""Playing a PHH hand through the engine that deals."""

import reprlib
from itertools import chain

from msgspec.structs import replace

from engine.cards import DECK, UNKNOWN, Cards, notation
from engine.errors import Refusal
from engine.hand.betting import bet_or_raise, check_or_call, fold
from engine.hand.dealing import advance, can_run_twice, run_twice, start_hand
from engine.hand.pots import settle
from engine.hand.state import Hand, Street
from engine.history.phh_record import Record, read_record, whole_chips

_CARDS = {notation((card,)): card for card in (*DECK, UNKNOWN)}


class RefusedAction(Refusal):
    def __init__(self, index: int, action: str, why: Refusal) -> None:
        super().__init__(f"{reprlib.repr(action)}: {why}")
        self.index = index


def replay(table: object) -> list[int]:
    """Play a hand, given as parsed TOML, and return the stacks of `p1`, `p2`, … at its end.

    A hand that is illegal, or that disagrees with its `finishing_stacks`, is refused.
    """
    record = read_record(table)
    dealer = _Dealer(record)
    for index, action in enumerate(record.actions):
        try:
            dealer.follow(action.partition("#")[0].split())
        except Refusal as why:
            raise RefusedAction(index, action, why) from None
    if record.voided:
        ends = dealer.hand.starting_stacks
    else:
        ends = tuple(player.stack for player in dealer.finish().players)
    stacks = [ends[record.names.index(f"p{n + 1}")] for n in range(len(ends))]
    _compare(stacks, record)
    return stacks


def _compare(stacks: list[int], record: Record) -> None:
    if record.finishing_stacks is None:
        return
    kept = [ours - theirs for ours, theirs in zip(stacks, record.finishing_stacks, strict=True)]
    if min(kept) < 0 or sum(kept) != record.rake:
        rake = f" after a rake of {record.rake}" if record.rake else ""
        listed = list(record.finishing_stacks)
        raise Refusal(f"The stacks end as {stacks}, but the record has {listed}{rake}.")


def _cards(word: str, *counts: int) -> Cards:
    """Read cards, which must number one of `counts`. The refusal names the first."""
    if len(word) not in [2 * count for count in counts]:
        raise Refusal(f"This takes {counts[0]} card(s) of two characters each, like As or ??.")
    try:
        return tuple([_CARDS[word[i : i + 2]] for i in range(0, len(word), 2)])
    except KeyError as error:
        raise Refusal(f"{error} is not a card. Write cards like As, Td or ??.") from None


def _total(word: str) -> int:
    try:
        amount = float(word)
    except ValueError:
        raise Refusal("The amount must be a plain number, like 1500.") from None
    return whole_chips(amount, "The amount")


class _Dealer:
    """Follows a record, stacking the engine's deck with the cards as they are named."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.size = record.rules.variant.hole_cards
        self.holes: list[Cards] = [()] * len(record.names)
        self.seen: set[int] = set()
        self.mucked: list[int] = []
        self.first_board: Cards = ()
        """A street's cards for the first of two boards, until the second has its own."""
        self.started: Hand | None = None

    @property
    def hand(self) -> Hand:
        """The hand, provided that the dealer is not halfway through a deal."""
        if self.started is None:
            waiting = next(i for i, hole in enumerate(self.holes) if len(hole) < self.size)
            raise Refusal(f"{self.record.names[waiting]} is still to be dealt hole cards.")
        if self.first_board:
            raise Refusal("The second board is still to be dealt its cards.")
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
                self.started = bet_or_raise(self._turn_of(name), _total(amount))
            case [name, "sm"]:
                self.mucked.append(self._at_showdown(name))
            case [name, "sm", "-"]:
                self._at_showdown(name)
            case [name, "sm", cards]:
                self._show(self._at_showdown(name), _cards(cards, self.size))
            case _:
                raise Refusal(
                    "An Omaha action is `d dh pN CARDS`, `d db CARDS`, `pN f`, `pN cc`, "
                    "`pN cbr AMOUNT` or `pN sm [CARDS]`."
                )

    def finish(self) -> Hand:
        hand, names = self.hand, self.record.names
        if hand.actor is not None:
            raise Refusal(f"The hand is unfinished: {names[hand.actor]} is to act.")
        showing = [i for i in hand.live if i not in self.mucked]
        if len(showing) > 1:
            if hand.street is not Street.RIVER:
                raise Refusal("The hand is unfinished: the board is not complete.")
            if UNKNOWN in chain(*hand.boards):
                raise Refusal("The showdown cannot be judged: the board has unknown cards.")
            for i in showing:
                if UNKNOWN in hand.players[i].hole:
                    raise Refusal(f"{names[i]} has unknown cards at showdown: show or muck them.")
        if self.record.run_twice and len(hand.boards) == self.record.boards:
            raise Refusal("`_run_twice` is set, but this hand's board could not be run twice.")
        return settle(hand, self.mucked)

    def _player(self, name: str) -> int:
        if name not in self.record.names:
            raise Refusal(f"The players are p1 to p{len(self.record.names)}.")
        return self.record.names.index(name)

    def _turn_of(self, name: str) -> Hand:
        player, hand = self._player(name), self.hand
        if hand.actor is not None and hand.actor != player:
            raise Refusal(f"It is {self.record.names[hand.actor]}'s turn.")
        return hand

    def _take(self, cards: Cards) -> Cards:
        for card in cards:
            if card in self.seen:
                raise Refusal(f"{notation((card,))} is dealt twice.")
            if card != UNKNOWN:
                self.seen.add(card)
        return cards

    def _deal_hole(self, player: int, cards: Cards) -> None:
        record = self.record
        if len(self.holes[player] + cards) > self.size:
            raise Refusal(f"{record.names[player]} would have more than {self.size} hole cards.")
        self.holes[player] += self._take(cards)
        if all(len(hole) == self.size for hole in self.holes):
            deck = tuple(chain(*zip(*self.holes, strict=True)))
            self.started = start_hand(
                record.rules, record.stacks, record.posts, deck, record.boards
            )

    def _deal_board(self, word: str) -> None:
        earlier, self.first_board = self.first_board, ()
        hand = self.hand
        if hand.actor is not None:
            raise Refusal(f"The board is dealt early: {self.record.names[hand.actor]} is to act.")
        if hand.street is Street.RIVER or len(hand.live) == 1:
            raise Refusal("The hand is over: no more cards are dealt.")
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
            raise Refusal(f"{name} has already given up the hand.")
        if not hand.face_up and len(hand.live) > 1:
            raise Refusal("Cards are shown or mucked only when all betting is over.")
        return player

    def _show(self, player: int, cards: Cards) -> None:
        """Fill in the player's unknown cards. Cards may be shown in any order, or in part."""
        players = list(self.hand.players)
        dealt = players[player].hole
        known = [card for card in dealt if card != UNKNOWN]
        new = list(cards)
        for card in set(known).intersection(cards):
            new.remove(card)
        revealed = tuple([card for card in new if card != UNKNOWN])
        if len(known) + len(revealed) > self.size:
            raise Refusal(f"{self.record.names[player]} was dealt {notation(dealt)}.")
        hole = (*known, *self._take(revealed), *[UNKNOWN] * self.size)[: self.size]
        players[player] = replace(players[player], hole=hole)
        self.started = replace(self.hand, players=tuple(players))
