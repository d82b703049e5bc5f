"""Seasons: their start and end, and their podiums."""

from bot.words import text
from bot.words.language import say, say_n
from data.results.seasons import Season


def numbered(number: int) -> str:
    return say("Season {number}", number=str(number))


def name(season: Season) -> str:
    if not season.name:
        return numbered(season.number)
    return say(
        "Season {number}: {name}", number=str(season.number), name=text.safe(season.name, 50)
    )


def dates(season: Season) -> str:
    start = text.when(season.started_at, "d")
    if season.ended_at is None:
        return say("Running since {start}", start=start)
    return say("{start} to {end}", start=start, end=text.when(season.ended_at, "d"))


def begun(season: Season) -> str:
    return say_n(
        "**{season}** has begun. Its league counts each player's best {n} night. "
        "`/leaderboard period:season` shows who leads.",
        "**{season}** has begun. Its league counts each player's best {n} nights. "
        "`/leaderboard period:season` shows who leads.",
        season.best_nights,
        season=name(season),
    )


def reset_question(season: Season) -> str:
    return say("End **{season}** and reset wallets?", season=name(season))


def reset_loss(stack: int, wallets: int, largest: int) -> str:
    sentences = [
        say("Every wallet is set to {chips}, less any tournament buy-in.", chips=stack),
        say_n(
            "This server has {n} wallet, and the largest holds {chips}.",
            "This server has {n} wallets, and the largest holds {chips}.",
            wallets,
            chips=largest,
        ),
        say("Ring tables close after their hands, and the chips on them are lost."),
        say("**It cannot be undone.**"),
    ]
    return " ".join(sentences)


def reset_button() -> str:
    return say("End it and reset wallets")


def table_closes(stack: int) -> str:
    return say_n(
        "A season has ended and wallets were reset to {n} chip. This table closes after its hand, "
        "and the chips on it do not carry over.",
        "A season has ended and wallets were reset to {n} chips. This table closes after its hand, "
        "and the chips on it do not carry over.",
        stack,
    )


def ended(season: Season, stack: int | None, tables: int) -> str:
    """`stack` is what wallets were reset to, and `tables` how many lost their chips by that."""
    over = say("**{season}** is over, and `/season history` keeps its podium.", season=name(season))
    sentences = [over]
    if stack is not None:
        sentences.append(
            say_n(
                "Everybody has {n} chip, counting any tournament buy-in.",
                "Everybody has {n} chips, counting any tournament buy-in.",
                stack,
            )
        )
    if tables:
        sentences.append(
            say_n(
                "The chips on {n} table do not carry over.",
                "The chips on {n} tables do not carry over.",
                tables,
            )
        )
    return " ".join(sentences)


def podium_unposted(cause: str) -> str:
    return say("⚠️ Only you can see the podium. {why}", why=cause)


def podium_title() -> str:
    return say("🏆 The season is over")


def fresh_start(stack: int) -> str:
    return say_n(
        "Everybody starts again with **{n}** chip.",
        "Everybody starts again with **{n}** chips.",
        stack,
    )


def more_tied(count: int) -> str:
    return say_n("and {n} more, tied", "and {n} more, tied", count)


def empty_podium() -> str:
    return say("Nobody was ranked.")


def list_title() -> str:
    return say("Seasons")


def list_footer() -> str:
    return say("Full standings: /leaderboard season:NUMBER")
