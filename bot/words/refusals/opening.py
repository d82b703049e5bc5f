"""Why the options of a new table or tournament do not fit together."""

from bot.words.durations import duration
from bot.words.language import say, say_n
from engine.errors import Refusal
from engine.ring import opening as ring
from engine.tournament import opening as tournament
from engine.tournament.structure import Speed


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case ring.AboveTheBigBlind(big_blind):
            return say("It can be at most the big blind, {chips}.", chips=big_blind)
        case ring.BelowTheBigBlind(big_blind):
            return say("It must be at least one big blind, {chips}.", chips=big_blind)
        case ring.StakesTooHigh(most):
            return say_n(
                "At those stakes the least buy-in would pass {n} chip.",
                "At those stakes the least buy-in would pass {n} chips.",
                most,
            )
        case ring.OpponentsOutOfRange(most):
            return say("This game has room for 1 to {most}.", most=most)
        case ring.StraddleInFixedLimit():
            return say("Straddles are for pot-limit and no-limit tables.")
        case ring.BadBombPots():
            return say("Bomb pots come every 2 or more hands (0 for never), on 1 or 2 boards.")
        case ring.VariantAndRotation():
            return say("Choose either one `game` or a `rotation` of several.")
        case tournament.Nameless():
            return say("Give the tournament a name that can be read.")
        case tournament.FieldOutOfRange(most):
            return say_n(
                "A tournament takes 2 to {n} player.", "A tournament takes 2 to {n} players.", most
            )
        case tournament.ReEntriesOutOfRange(most):
            return say("Allow each player 0 to {most}.", most=most)
        case tournament.WeeklyWithoutStart():
            return say("A weekly game needs a `start`, like friday 8pm.")
        case tournament.AnteInFixedLimit():
            return say("The big-blind ante is for pot-limit and no-limit.")
        case tournament.BuyInTooHigh(most):
            return say("It can be from 0, a freeroll, to {most}.", most=most)
        case tournament.StackOutOfRange(least, most):
            return say("It can be from {least} to {most}.", least=least, most=most)
        case tournament.ClockTooLong(level, most):
            return say(
                "At this speed the blinds rise every {level}, so a turn can be at most {most}.",
                level=duration(level),
                most=duration(most),
            )
        case tournament.LateEntryTooLong(Speed.TURBO, most):
            return say("At turbo speed it can be at most {most}.", most=duration(most))
        case tournament.LateEntryTooLong(Speed.NORMAL, most):
            return say("At normal speed it can be at most {most}.", most=duration(most))
        case tournament.LateEntryTooLong(Speed.DEEP, most):
            return say("At deep speed it can be at most {most}.", most=duration(most))
        case tournament.ReEntriesWithoutLateEntry():
            return say("Re-entries are made during late entry, so it cannot be 0.")
    return None
