"""What somebody has in a game, told to them."""

from bot.house.holdings import Holding, Kind
from bot.words import text
from bot.words.language import say, say_n


def label(held: Holding) -> str:
    name, channel = text.bold(held.name), text.channel(held.channel)
    match held.kind:
        case Kind.SEAT:
            return say_n(
                "Your {n} chip at the table in {channel}",
                "Your {n} chips at the table in {channel}",
                held.chips,
                channel=channel,
            )
        case Kind.PRACTICE if held.channel:
            return say("Your seat at the practice table in {channel}", channel=channel)
        case Kind.PRACTICE:
            return say("Your seat at your own practice table")
        case Kind.WAITING:
            return say("Your place on the waiting list in {channel}", channel=channel)
        case Kind.ENTRY if held.chips:
            return say(
                "Your entry to {name}, for which you paid {chips}", name=name, chips=held.chips
            )
        case Kind.ENTRY:
            return say("Your entry to {name}", name=name)
        case Kind.STACK:
            return say("Your stack of {chips} in {name}", name=name, chips=held.chips)
        case Kind.RE_ENTRY:
            return say("Your right to enter {name} again", name=name)
        case Kind.FROZEN:
            return say("Your place in a frozen game")
