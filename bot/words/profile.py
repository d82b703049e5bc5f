"""One person, as a host sees them."""

from bot.house.profiles import Profile
from bot.words import cases, flags, strikes, text
from bot.words.language import say, say_n
from data.fair_play.flags import Flag
from data.people.moderation import Case
from engine.table.state import Person


def heading(profile: Profile, created: float) -> str:
    fields = {"player": text.user(profile.user), "when": text.when(created)}
    lines = [say("{player} · account made {when}", **fields)]
    if record := profile.record:
        wallet = record.member.wallet
        lines.append(say("Wallet: {chips} · in play: {more}", chips=wallet, more=record.in_play))
        if profile.numbers[1:]:
            lines.append(say("They deleted their data and came back. Older hands are not listed."))
    elif profile.numbers:
        lines.append(say("They deleted their data, and have not come back."))
    else:
        lines.append(say("They have no wallet or hands here."))
    if ban := profile.ban:
        until = ban.until and text.when(ban.until, "f")
        lines.append(say("Banned until {when}.", when=until) if until else say("Banned for good."))
    return "\n".join([*lines, strikes.in_force(profile.strikes)]).strip()


def flags_and_cases(
    some_flags: list[Flag], some_cases: list[Case], numbers: list[int]
) -> dict[str, str]:
    case_lines = [
        say(
            "Case {case} · {act} · {when}",
            case=str(case.number),
            act=cases.act_name(case.act),
            when=text.when(case.at),
        )
        for case in some_cases
    ]
    return {
        say("Flags"): "\n".join(_flag(flag, numbers) for flag in some_flags),
        say("Latest cases"): "\n".join(case_lines),
    }


def _flag(flag: Flag, numbers: list[int]) -> str:
    """A sum may be several givers', so only the taker's is told."""
    parts = []
    if flag.taker in numbers:
        if took := flag.finding.chips:
            parts.append(say_n("won {n} chip", "won {n} chips", took))
        if took := flag.finding.tournament_chips:
            parts.append(say_n("won {n} tournament chip", "won {n} tournament chips", took))
    elif set(numbers).intersection(flag.finding.givers):
        parts.append(say("lost chips"))
    return " · ".join([flags.button(flag.number), *parts, flags.outcome(flag)])


def clean() -> str:
    return say("No flags and no cases.")


def chips(
    biggest: list[tuple[int, int]], won: list[tuple[Person, int]], lost: list[tuple[Person, int]]
) -> dict[str, str]:
    return {
        say("Biggest hands"): " · ".join(f"#{n} **{text.signed(net)}**" for net, n in biggest),
        say("Won most from"): _opponents(won),
        say("Lost most to"): _opponents(lost),
    }


def _opponents(some: list[tuple[Person, int]]) -> str:
    return "\n".join(
        f"{text.mention(who) if who.user else say('Deleted players')} **{text.signed(net)}**"
        for who, net in some
    )


def scope(*, incomplete: bool) -> str:
    if incomplete:
        return say("Ring hands that count. Some are still being added up, so ask again soon.")
    return say("Ring hands that count, all time.")


def hands_button() -> str:
    return say("Their hands")


def cases_button() -> str:
    return say("Their cases")
