"""Flags of chips given away. They say what was seen, and leave the judging to hosts."""

from bot.house.flags import Named
from bot.words import seasons, text
from bot.words.language import say, say_as, say_n
from data.fair_play.flags import Flag, Outcome
from data.results.seasons import Season
from engine.fair_play.verdicts import Why

_MOST_NAMED = 5


def title(number: int) -> str:
    return say("🚩 Flag {flag}: chips may have been given away", flag=str(number))


def nameless(number: int) -> str:
    """For a channel that others than hosts may read."""
    return say("🚩 Flag {flag} is waiting for a host. Only hosts can open it.", flag=str(number))


def news() -> str:
    return say("No log channel got this, so you are the first to hear. `/host settings` names one.")


def summary(named: Named) -> str:
    """Givers whose data is deleted all read the same, so they are named once."""
    givers = list(dict.fromkeys(map(text.mention, named.givers)))
    if rest := len(givers[_MOST_NAMED:]):
        givers[_MOST_NAMED:] = [say_n("{n} other", "{n} others", rest)]
    finding, taker, names = named.flag.finding, text.mention(named.taker), ", ".join(givers)
    if finding.chips and finding.tournament_chips:
        return say(
            "{taker} won chips from {givers}: **{ring}** at ring tables and "
            "**{tournament}** in tournaments.",
            taker=taker,
            givers=names,
            ring=finding.chips,
            tournament=finding.tournament_chips,
        )
    if finding.tournament_chips:
        return say_n(
            "{taker} won **{n}** tournament chip from {givers}.",
            "{taker} won **{n}** tournament chips from {givers}.",
            finding.tournament_chips,
            taker=taker,
            givers=names,
        )
    return say_n(
        "{taker} won **{n}** chip from {givers}.",
        "{taker} won **{n}** chips from {givers}.",
        finding.chips,
        taker=taker,
        givers=names,
    )


def _why(why: Why) -> str:
    match why:
        case Why.SURRENDER:
            return say("Big pots were folded for a trivial price.")
        case Why.ONE_WAY:
            return say("The chips went one way, further than luck and skill usually take them.")
        case Why.FEEDERS:
            return say("New wallets lost to this player, and hardly played anybody else.")


def account(named: Named) -> str:
    finding = named.flag.finding
    hands = ", ".join(f"#{number}" for number in finding.hands)
    when = text.when(named.flag.at)
    found = say("Hands: {hands} · flagged {when}", hands=hands, when=when)
    return "\n".join([summary(named), *map(_why, finding.whys), found])


def caution() -> str:
    return say(
        "A flag is no proof, and no player is told of it. "
        "Strike takes the winner off every leaderboard, and can be undone."
    )


def entry(named: Named) -> str:
    return f"🚩 **{button(named.flag.number)}** · {summary(named)}"


def older(flags: int) -> str:
    return say_n("{n} older flag is open too.", "{n} older flags are open too.", flags)


def outcome(flag: Flag) -> str:
    match flag.outcome:
        case Outcome.OPEN:
            return say_as("a flag", "open")
        case Outcome.STRUCK:
            return say("winner struck in case {case}", case=str(flag.case))
        case Outcome.DISMISSED:
            return say("dismissed in case {case}", case=str(flag.case))


def button(number: int) -> str:
    return say("Flag {flag}", flag=str(number))


def review_button() -> str:
    return say_as("a flag", "Review…")


def strike_button() -> str:
    return say_as("a flag", "Strike")


def dismiss_button() -> str:
    return say_as("a flag", "Dismiss")


def review_question() -> str:
    return say("See every player's cards in which hand?")


def review_cost() -> str:
    return say(
        "As with `/hand review`, it is a case, and is announced here and at the players' tables. "
        "The flag is not mentioned."
    )


def dismissed(number: int) -> str:
    return say("Flag {flag} is dismissed. Only later hands can raise another.", flag=str(number))


def podium_question(season: Season) -> str:
    return say("End **{season}** with an open flag on its podium?", season=seasons.name(season))


def podium_warning(flags: list[Named]) -> str:
    advice = say("Somebody on the podium has an open flag. Settle it before you give a prize.")
    return "\n".join([advice, *map(entry, flags)])


def end_anyway() -> str:
    return say("End it anyway")
