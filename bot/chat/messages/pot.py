"""The pot, its side pots and the board, in words."""

from bot.chat.messages.density import COMPACT, Density
from bot.chat.messages.fitting import DOT, SMALL, first_within, flow, wraps
from bot.words import hand as words
from bot.words import text
from engine.table.views import HandView


def pot_and_board(hand: HandView, density: Density = COMPACT) -> list[str]:
    pot, boards = words.pot(hand.pot), [text.cards(board) for board in hand.boards if board]
    sides = _side_pots(hand) if hand.pots[1:] and (density.extras or not hand.over) else []
    if not boards[1:]:
        labelled = [f"{words.board_label(hand.boards, 0)} {board}" for board in boards]
        bare = DOT.join([pot, *boards])
        return [*sides, first_within(1, [DOT.join([pot, *labelled]), bare, SMALL + bare])]
    if density.listed:
        labelled = [f"**{words.board_label(hand.boards, i)}** {b}" for i, b in enumerate(boards)]
        return [*labelled, *sides, pot]
    both = flow([f"**{number}:** {board}" for number, board in enumerate(boards, 1)], small=True)
    if sides and wraps(line := f"{SMALL}{pot}{DOT}{sides[0].removeprefix(SMALL)}") == 1:
        return [*both, line]
    return [*both, *sides, pot]


def _side_pots(hand: HandView) -> list[str]:
    main, *sides = (pot.chips for pot in hand.pots)
    choices = [words.side_pots(main, sides, exact_below) for exact_below in (10**18, 10_000)]
    choices.append(words.side_pots_in_all(main, sides))
    return [first_within(1, (SMALL + choice for choice in choices))]
