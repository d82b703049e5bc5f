"""News that a table posts as a message of its own."""

from bot.words import text
from bot.words.language import say, say_n
from data.people.ledger import Tally
from engine.table.events import Closure, Reason, SeatNotice


def seat_notice(notice: SeatNotice) -> str:
    player = text.mention(notice.person)
    match notice.reason:
        case Reason.MISSED_TURNS:
            return say("{player} missed two turns and is sitting out.", player=player)
        case Reason.LONG_ABSENCE if not notice.returned:
            return say("{player} was away a long time, so their seat is free.", player=player)
        case Reason.LONG_ABSENCE:
            return say(
                "{player} was away a long time, so their chips went back to their wallet.",
                player=player,
            )
        case Reason.SEAT_OFFERED:
            return say(
                "{player} a seat is free, and is held for you for a short while.", player=player
            )


def cashed_out(channel: int, chips: int) -> str:
    link = text.channel(channel)
    if not chips:
        return say("You have left the table in {channel}, with no chips to cash out.", channel=link)
    return say_n(
        "You have left the table in {channel}, and {n} chip went back to your wallet.",
        "You have left the table in {channel}, and {n} chips went back to your wallet.",
        chips,
        channel=link,
    )


def top_up_stopped(channel: int, needed: int) -> str:
    return say_n(
        "Automatic top-up is off in {channel}: it needed {n} chip, and your wallet has none.",
        "Automatic top-up is off in {channel}: it needed {n} chips, and your wallet has fewer.",
        needed,
        channel=text.channel(channel),
    )


def top_up_is_off() -> str:
    """In public, so with no word of their wallet."""
    return say("Your automatic top-up is off.")


def see_result(link: str) -> str:
    return say("[See the final standings](<{link}>)", link=link)


def voided_by_restore(hand: int) -> str:
    return say(
        "Hand #{hand} is void, and every bet went back: the bot was restored from a backup, "
        "and that hand's cards may have been seen since.",
        hand=str(hand),
    )


def unshown(why: str, *, tournament: bool) -> str:
    """For the hosts."""
    if tournament:
        then = say("Unless that is mended in ten minutes, the table moves to a new thread.")
    else:
        then = say("Unless that is mended in ten minutes, the table closes.")
    return " ".join([say("A table has stopped."), why, then])


def stacks(*, reset: bool) -> str:
    """What became of a closed table's chips."""
    if reset:
        return say("Wallets were reset, so these stacks do not carry over.")
    return say("Every stack is back in its wallet.")


def closed(closure: Closure) -> str:
    """At the table itself, so its channel is there and takes posts."""
    if closure is Closure.IDLE:
        return say("Table closed after a long time without a hand.")
    return say("Table closed.")


def closed_unseen(channel: int, closure: Closure) -> str:
    """For those who cannot read it at the table."""
    link = text.channel(channel)
    match closure:
        case Closure.CHANNEL_GONE:
            return say("Your table has closed because its channel was deleted.")
        case Closure.IDLE:
            return say(
                "The table in {channel} has closed after a long time without a hand.", channel=link
            )
        case Closure.UNSHOWN:
            return say(
                "The table in {channel} has closed because I could not show it for ten minutes.",
                channel=link,
            )
    return say("The table in {channel} has closed.", channel=link)


def results() -> str:
    return say("Results")


def tally(row: Tally, name: str) -> str:
    return say(
        "**{player}** {net} · bought {bought}",
        player=name,
        net=text.signed(row.net),
        bought=row.bought,
    )


def tally_in_file(row: Tally, name: str) -> str:
    return say(
        "{player}: {net} (bought {bought})",
        player=name,
        net=text.plainly_signed(row.net),
        bought=row.bought,
    )


def more_in_file(players: int) -> str:
    return say_n("… and {n} more, in the file", "… and {n} more, in the file", players)


def thread_name(tournament: str, table: int) -> str:
    return f"{text.plain(tournament, text.NAME_WIDTH)} · {table_name(table)}"


def table_name(table: int) -> str:
    return say("Table {number}", number=table + 1)
