"""Why somebody may not do something at all."""

from bot.house import access
from bot.words import text
from bot.words.durations import duration
from bot.words.language import say
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case access.NotAHost(0):
            return say("Only a host can do that: somebody with Manage Server.")
        case access.NotAHost(role):
            return say(
                "Only a host can do that: somebody with Manage Server or the {role} role.",
                role=text.role(role),
            )
        case access.BannedHost():
            return say("You are banned from poker on this server, so you cannot act as a host.")
        case access.TargetIsAHost(user):
            return say(
                "{player} is a host. Only somebody with Manage Server can do that.",
                player=text.user(user),
            )
        case access.TargetIsABot():
            return say("Bots do not play here. Choose a person.")
        case access.Banned(until) if until:
            return say(
                "A host has banned you from poker on this server until {time}.",
                time=text.when(until, "f"),
            )
        case access.Banned():
            return say("A host has banned you from poker on this server.")
        case access.NotAPokerChannel(channels):
            return say(
                "On this server, poker is played in {channels}.",
                channels=", ".join(map(text.channel, channels)),
            )
        case access.OnlyHostsOpen(0):
            return say("On this server, only hosts can open tables.")
        case access.OnlyHostsOpen(role):
            return say(
                "On this server, only hosts and {role} can open tables.", role=text.role(role)
            )
        case access.AccountTooNew(age, plays_from):
            return say(
                "On this server, a Discord account must be at least {age} old to play. "
                "Yours can from {time}. Until then there is `/poker practice`.",
                age=duration(age),
                time=text.when(plays_from, "f"),
            )
        case access.AboveHighestStakes(big_blind, buy_in):
            return say(
                "That game is above this server's highest stakes: a big blind of {big_blind}, "
                "and a buy-in of {buy_in}.",
                big_blind=big_blind,
                buy_in=buy_in,
            )
    return None
