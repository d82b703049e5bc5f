"""Answers to players who enter and follow tournaments."""

from bot.house.tournaments import Entered
from bot.words import text
from bot.words.language import say, say_n
from bot.words.tournament_lobby import progress
from engine.tournament.places import Standing
from engine.tournament.plan import Plan
from engine.tournament.views import LobbyView


def entered(entry: Entered, user: int) -> str:
    name, price = text.bold(entry.plan.name), entry.plan.buy_in
    if price:
        paid = say(
            "You are in {name} for {price}, leaving {wallet} in your wallet.",
            name=name,
            price=price,
            wallet=entry.wallet,
        )
    else:
        paid = say("You are in {name}.", name=name)
    seat = whereabouts(entry.late, user) if entry.late else say("You are pinged at the start.")
    if entry.wants_dms:
        cards = say("Your cards come by DM, and privately at your table.")
    else:
        cards = say("Your cards come privately at your table.")
    return "\n".join([paid, seat, cards])


def withdrawn(plan: Plan) -> str:
    sentences = [say("You are no longer in {name}.", name=text.bold(plan.name))]
    if plan.buy_in:
        sentences.append(say("Your {price} is back in your wallet.", price=plan.buy_in))
    return " ".join(sentences)


def whereabouts(view: LobbyView, user: int) -> str:
    if not any(person.is_user(user) for person in view.entrants):
        if user in view.no_shows:
            return say("You are out as a no-show, and any buy-in is back in your wallet.")
        return say("You are not in this tournament.")
    if not view.started:
        return say("You are registered.")
    row = next(row for row in view.standings if row.person.is_user(user))
    if user not in view.table_of:
        again = [say("You may enter again.")] if user in view.may_re_enter else []
        return " ".join([_finish(view, row), *again])
    if channel := view.channels[view.table_of[user]]:
        table = say("Your table is in {channel}.", channel=text.channel(channel))
    else:
        table = say("Your table waits for its thread.")
    place = say(
        "You are {place} of {players}, with {chips}.",
        place=text.ordinal(row.place),
        players=view.alive,
        chips=row.chips,
    )
    return f"{table}\n{place}"


def _finish(view: LobbyView, row: Standing) -> str:
    fields = {"place": text.ordinal(row.place), "players": len(view.entrants)}
    if not view.settled:
        return say("You are out, in {place} of {players} for now.", **fields)
    if not row.prize:
        return say("You are out, in {place} of {players}.", **fields)
    return say_n(
        "You are out, in {place} of {players}. Your {n} chip is paid at the end.",
        "You are out, in {place} of {players}. Your {n} chips are paid at the end.",
        row.prize,
        **fields,
    )


def list_title(count: int) -> str:
    return say_n("{n} tournament", "{n} tournaments", count)


def list_entry(view: LobbyView | None) -> str:
    if view is None:
        return say("Frozen until a host voids or cancels it")
    entrants = say_n("{n} in", "{n} in", len(view.entrants))
    return f"{entrants} · {say('pool {chips}', chips=view.pool)}\n{progress(view)}"
