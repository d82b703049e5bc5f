"""Why a host's act on a table, a player or a wallet is refused."""

from bot.house import bans, grants, host_log, interventions, kicks
from bot.words import text
from bot.words.language import say
from data.people import moderation
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case interventions.NoTableIn(channel):
            return say(
                "There is no table in {channel}. `/poker lobby` lists them.",
                channel=text.channel(channel),
            )
        case host_log.NoCases():
            return say("There are no cases yet.")
        case host_log.NoCasesAbout(user):
            return say("There are no cases about {player}.", player=text.user(user))
        case grants.NoWallet(user):
            return say(
                "{player} has no wallet here. They can open one with `/balance`.",
                player=text.user(user),
            )
        case grants.TooLittleToRevoke(user, wallet):
            return say(
                "{player} has only {chips} in their wallet. "
                "Chips on a table come back to it with `/host kick`.",
                player=text.user(user),
                chips=wallet,
            )
        case kicks.InNoGame(user):
            return say(
                "{player} is not in any game, or is already leaving.", player=text.user(user)
            )
        case kicks.InAFrozenGame(user):
            return say(
                "{player} is in a frozen game: `/host void` it first.", player=text.user(user)
            )
        case kicks.GamesChanged():
            return say(
                "Their games have changed since, so nothing was done. `/host kick` asks anew."
            )
        case kicks.GameJustChanged():
            return say("That game has just changed, so nothing was done.")
        case bans.NoUnit():
            return say("Say which unit, like 2h, 3d or 1w.")
        case bans.LengthOutOfRange():
            return say("It can be up to ten years. Leave it out to ban for good.")
        case bans.StacksChanged():
            return say(
                "Their games have changed since, so nothing was done. `/host ban` asks anew."
            )
        case moderation.NotBanned():
            return say("That player is not banned.")
    return None
