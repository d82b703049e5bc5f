"""Why a hand's history is withheld, or its deck proof fails."""

from bot.words.language import say
from engine.cards.deck import notation
from engine.errors import Refusal
from engine.history import refusals as history


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case history.NotASeal(least):
            return say(
                "A deck seal is the 64 digits and letters (0-9, a-f) under the hand's message. "
                "Give all of it, or at least the first {least}.",
                least=least,
            )
        case history.SealsDisagree():
            return say("The proof fails: its 52 seals do not make its deck seal.")
        case history.AnotherDeck():
            return say("The proof fails: it is for another deck than the seal that you gave.")
        case history.Misdealt(history.Part(player=number)) if number:
            return say(
                "The proof fails: player {number}'s hand "
                "is not dealt from those places in the deck.",
                number=number,
            )
        case history.Misdealt(history.Part(board=number)) if number:
            return say(
                "The proof fails: board {number} is not dealt from those places in the deck.",
                number=number,
            )
        case history.Misdealt():
            return say("The proof fails: the board is not dealt from those places in the deck.")
        case history.NotTheSealedCard(card, history.Part(player=number)) if number:
            return say(
                "The proof fails: {card} of player {number}'s hand is not the sealed card.",
                card=notation((card,)),
                number=number,
            )
        case history.NotTheSealedCard(card, history.Part(board=number)) if number:
            return say(
                "The proof fails: {card} of board {number} is not the sealed card.",
                card=notation((card,)),
                number=number,
            )
        case history.NotTheSealedCard(card):
            return say(
                "The proof fails: {card} of the board is not the sealed card.",
                card=notation((card,)),
            )
        case history.SealedTwice(card):
            return say("The proof fails: the deck holds {card} twice.", card=notation((card,)))
        case history.TooManyHands():
            return say("The proof fails: one deck cannot deal that many hands.")
        case history.BadBoards():
            return say("The proof fails: a board has 0, 3, 4 or 5 cards, and both have as many.")
        case history.BadSharing():
            return say("The proof fails: two boards can share only the flop, or the flop and turn.")
        case history.StillBeingPlayed(hand):
            return say(
                "Hand #{hand} is still being played. Ask again when it ends.", hand=str(hand)
            )
    return None
