"""A tournament's news as messages, each with the channel that it goes to."""

from collections.abc import Sequence

from bot.chat.messages.buttons import at_table, dm_button
from bot.chat.messages.notices import mentioning
from bot.chat.messages.payload import GREEN, Button, Payload
from bot.chat.messages.tournament import ordinal, register_button
from bot.dealer.running import TableRef
from bot.words import text
from bot.words.text import bold
from data.games.tournaments import Record
from engine.table.state import Person
from engine.tournament import news
from engine.tournament.plan import Plan
from engine.tournament.state import Outcome
from engine.tournament.views import LobbyView

_MY_CARDS = "**My cards** shows your hand at any time."


def messages(
    ref: TableRef, channel: int, view: LobbyView, notice: news.News
) -> list[tuple[int, Payload]]:
    """`channel` is that of the table which the notice names."""
    home, name = view.plan.channel, bold(view.plan.name)
    start = view.starts_at or 0
    back = Button("I'm back", at_table("sit-in", ref, False), GREEN)
    match notice:
        case news.Reminded():
            words = f"⏰ {name} starts {text.when(start)}."
            return _pings(home, words, notice.people, register_button(ref.game))
        case news.PutOff():
            words = (
                f"{name} missed its start, so it is put off to {text.when(start, 'F')}. "
                "Entries stand; `/tournament unregister` refunds yours."
            )
            return _pings(home, words, notice.people)
        case news.Seated():
            # Whoever was moved on at once hears of that instead.
            here = [p for p in notice.people if view.table_of.get(p.user) == ref.table]
            words = f"Take your seat for {name} here, in <#{channel}>. {_MY_CARDS}"
            return _pings(channel, words, here, dm_button(True)) if here else []
        case news.Moved():
            return _moves(channel, view, notice)
        case news.TimedOut():
            words = "You missed your turn. Until you are back, you pay the blinds and are folded."
            return _pings(channel, words, notice.people, back)
        case news.Deserted() if view.deserted_ends:
            words = (
                f"Everybody in {name} is away. Unless somebody comes back, it ends "
                f"{text.when(view.deserted_ends)} and the stacks decide the places."
            )
            return _pings(home, words, notice.people, back)
        case news.KnockedOut() if view.alive:
            return [(channel, _knocked_out(ref, view, notice.people))]
    return []


def homeless(plan: Plan, trouble: str) -> str:
    """For the hosts."""
    return (
        f"{bold(plan.name)} is held up in <#{plan.channel}>. {trouble} After half an hour with "
        "nowhere to play it is called off, with refunds. `/tournament cancel` does that now."
    )


def unshown(record: Record, trouble: str) -> str:
    """For the hosts."""
    return (
        f"{bold(record.name)} has no {'result' if record.outcome else 'lobby'} on show. {trouble}"
    )


def called_off(record: Record, trouble: str) -> str:
    why = "it was never started" if record.outcome is Outcome.LAPSED else "it had nowhere to play"
    words = f"{bold(record.name)} is called off, as {why}. Every buy-in is back in its wallet."
    return f"{words}\n{trouble}".strip()


def _pings(
    channel: int, words: str, people: Sequence[Person], *buttons: Button
) -> list[tuple[int, Payload]]:
    users = [person.user for person in people if person.user]
    return [(channel, each) for each in mentioning(users, Payload(words, rows=[buttons]))]


def _moves(channel: int, view: LobbyView, notice: news.Moved) -> list[tuple[int, Payload]]:
    # A table without a thread calls its players once it has one.
    moves = [
        (person, view.channels[table])
        for person, table in zip(notice.people, notice.to, strict=True)
        if view.channels[table]
    ]
    where = "the final table, " if len(view.channels) == 1 else ""
    lines = [f"{text.mention(person)} you move to {where}<#{to}>" for person, to in moves]
    payload = Payload("\n".join(lines), notify=[person.user for person, _ in moves if person.user])
    return [(channel or view.plan.channel, payload)] if moves else []


def _knocked_out(ref: TableRef, view: LobbyView, people: Sequence[Person]) -> Payload:
    """A place is named only once no late entry or other table can change it."""
    settled = not view.takes_entries and not view.hand_for_hand
    members, lines = {person.member for person in people}, []
    for row in view.standings:
        if row.person.member in members:
            place = f" in {ordinal(row.place)}" if settled else ""
            prize = f", for {row.prize:,} chips" if settled and row.prize else ""
            lines.append(f"{text.mention(row.person)} is out{place}{prize}.")
    again = [person.user for person in people if person.user in view.may_re_enter]
    buttons = [register_button(ref.game, "Re-enter")] if again else []
    return Payload("\n".join(lines), rows=[buttons], notify=again)
