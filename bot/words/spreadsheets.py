"""The message that brings a host their spreadsheet."""

from bot.words import standings
from bot.words.language import say, say_n
from data.people.acts import Exported


def rows(file: Exported) -> str:
    if file.first:
        return say("rows {first}–{last}", first=file.first, last=file.first + file.rows - 1)
    return say_n("{n} row", "{n} rows", file.rows)


def scope(file: Exported) -> str:
    return standings.scope(file.period, file.game, is_league=file.what == "league")


def caption(file: Exported, more: bool) -> str:
    fields = {"scope": scope(file), "rows": rows(file)}
    match file.what:
        case "ledger":
            contents = say("The ledger, {rows}.", **fields)
        case "league":
            contents = say("The league ({scope}), {rows}.", **fields)
        case "standings":
            contents = say("The standings ({scope}), {rows}.", **fields)
    if not more:
        return contents
    return " ".join([contents, say("There is more: save this file, as the next takes its place.")])


def next_button() -> str:
    return say("Next file")
