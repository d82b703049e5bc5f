"""Why the house refuses to find, create or cancel a tournament."""

from bot.house import tournament_choice as choice
from bot.house import tournament_hosting as hosting
from bot.house.tournaments import EndedUnplayed
from bot.words.language import say, say_n
from bot.words.text import bold
from bot.words.tournament_news import ending
from engine.errors import Refusal

_NAMED = 10


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case choice.NoTournaments():
            return say("There is no tournament. A host can `/tournament create` one.")
        case choice.UnknownTournament(typed, names):
            return say(
                "There is no tournament called {name}. Choose from: {names}",
                name=bold(typed),
                names=_some(names),
            )
        case choice.SeveralTournaments(names):
            return say(
                "Say which tournament, with `name`. Choose from: {names}", names=_some(names)
            )
        case EndedUnplayed(record):
            return ending(record)
        case hosting.NotATextChannel():
            return say("Create a tournament in a plain text channel, where it can make threads.")
        case hosting.NameTaken(name):
            return say("There is already a {name}. Choose another.", name=bold(name))
        case hosting.TooManyTournaments(most):
            return say_n(
                "A server can have {n} tournament. Cancel one first.",
                "A server can have {n} tournaments. Cancel one first.",
                most,
            )
        case hosting.AlreadyOver():
            return say("That tournament is already over, so nothing was done.")
        case hosting.StartedSinceAsked():
            return say("It has started since, so nothing was done. `/tournament cancel` asks anew.")
    return None


def _some(names: tuple[str, ...]) -> str:
    return ", ".join(map(bold, names[:_NAMED])) + (" …" if names[_NAMED:] else "")
