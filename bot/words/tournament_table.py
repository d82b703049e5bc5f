"""What a table's message says of the tournament that it is part of."""

from bot.words import text
from bot.words.language import say, say_as
from engine.table.state import Options
from engine.table.views import TableView


def title(view: TableView) -> str:
    """Empty for a ring game. It holds the name as its host typed it, so make it safe to show."""
    if (tournament := view.tournament) is None:
        return ""
    if not tournament.several_tables:
        return tournament.name
    if tournament.final_table:
        return " · ".join([tournament.name, say("Final table")])
    return " · ".join([tournament.name, say("Table {number}", number=view.number + 1)])


def note(view: TableView) -> str:
    """The level and what follows it. Empty for a ring game, and for a table that has closed."""
    if view.tournament is None or view.over:
        return ""
    if (level := view.tournament.level) is None:
        return say("Seats are drawn at the start.")
    lines = [say_as("rest", "☕ Break") if level.on_break else level_name(level.number)]
    if view.tournament.ante and not level.on_break:
        lines[0] += " · " + say("big-blind ante")
    if level.ends and level.coming:
        lines.append(next_level(level.coming, level.ends))
    elif level.ends:
        lines.append(say("Next: break {when}", when=text.when(level.ends)))
    if level.hand_for_hand:
        lines.append(say("Hand for hand: the tables wait for each other."))
    return "\n".join(lines)


def level_name(number: int) -> str:
    return say("Level {number}", number=number)


def next_level(options: Options, starts: float | None = None) -> str:
    if starts:
        return say("Next: {stakes} {when}", stakes=stakes(options), when=text.when(starts))
    return say("Next: {stakes}", stakes=stakes(options))


def stakes(options: Options) -> str:
    low, high = options.stakes
    if options.big_blind_ante:
        return say("{low}/{high}, ante {ante}", low=low, high=high, ante=options.big_blind_ante)
    return say("{low}/{high}", low=low, high=high)
