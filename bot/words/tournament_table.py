"""What a table's message says of the tournament that it is part of."""

from bot.words import text
from bot.words.language import say, say_as
from engine.table.state import Options
from engine.table.views import TableView


def title(view: TableView, width: int = text.NAME_WIDTH) -> str:
    """Empty for a ring game. It holds the name as its host typed it, so make it safe to show."""
    if (tournament := view.tournament) is None:
        return ""
    name = text.plain(tournament.name, width)
    if not tournament.several_tables:
        return name
    if tournament.final_table:
        return " · ".join([name, say("Final table")])
    return " · ".join([name, say("Table {number}", number=view.number + 1)])


def notes(view: TableView) -> list[str]:
    """The level and what follows it. None for a ring game, or for a table that has closed."""
    if view.tournament is None or view.over:
        return []
    if (level := view.tournament.level) is None:
        return [say("Seats are drawn at the start.")]
    notes = [say_as("rest", "☕ Break") if level.on_break else level_name(level.number)]
    if level.hand_for_hand:
        notes.append(say("Hand for hand"))
    if level.ends and level.coming:
        notes.append(next_level(level.coming, level.ends))
    elif level.ends:
        notes.append(say("Next: break {when}", when=text.when(level.ends)))
    return notes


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
