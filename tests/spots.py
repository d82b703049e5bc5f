"""Seeded tables that are hard to fit on a screen."""

import random

from msgspec.structs import replace

from engine.ring.opening import Request, open_ring
from engine.rules import GAMES
from engine.table.commands import Act, Join, Move, RunTwice
from engine.table.state import Person
from engine.table.views import LevelView, TournamentView, private_view
from tests.engine.tables import OPENER, Room

SHORT = ["Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo"]
LONG = [
    "Maximiliana Wolfeschlegelsteinha",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "Bartholomew Featherstonehaugh II",
    "🔥🔥 xX_Quad_Aces_4_Life_Xx 🔥🔥",
    "Maximiliana Wolfeschlegelsteinha",
    "龍" * 32,
    "Александра Владимировна Шумакова",
    "MOHAMMED ABDUL-WAHHAB AL-MAMOUNI",
    "\u3164",
    "Christopher the Unready of Wessex"[:32],
]
USERNAMES = [f"{name.lower()}_plays_omaha" for name in SHORT]


def evening(seed, game, seats, names, users, *, big_blind=10, cup=False, hands=2, now=0, **options):
    """Each view of a few hands with unequal stacks, and a live player's private view."""
    luck = random.Random(seed)
    stakes = f"{big_blind // 2}/{big_blind}"
    boards = 2 if options.get("run_twice") else options.get("bomb_pot_boards", 1)
    seats = min(seats, GAMES[game].most_seats(boards))
    request = Request(game=game, seats=seats, stakes=stakes, buy_in="10-200bb", **options)
    room = Room(open_ring(request, 7, OPENER, now), seed)
    room.now = now
    for member, (user, name) in enumerate(zip(users[:seats], names, strict=False), 1):
        chips = luck.randrange(10 * big_blind, luck.choice([25, 200]) * big_blind)
        room.wallets[member] = chips
        room.do(Join(Person(member, user, name, USERNAMES[member - 1]), chips, str(chips), False))
    while room.due is not None and len(room.records) < hands:
        deal = room.table.live_deal
        if deal and deal.undecided:
            room.do(RunTwice(deal.people[deal.undecided[0]].user, deal.number, luck.random() < 0.9))
        elif room.actor and luck.random() < 0.97:
            room.do(_move(room, luck))
        else:
            room.tick()
        view, table = room.view, room.table
        if view.hand:
            seen = [private_view(table, p.person.user) for p in view.hand.players if not p.folded]
            yield _in_a_cup(view) if cup else view, seen[0]


def _move(room, luck):
    legal, chance = room.view.hand.legal, luck.random()
    if legal.least and chance < 0.2:
        return Act(room.actor, Move.RAISE, luck.choice(["half", "pot"]))
    return Act(room.actor, Move.FOLD if legal.call and chance > 0.85 else Move.CALL)


def _in_a_cup(view):
    level = LevelView(
        12, False, (view.deadline or 0) + 600, replace(view.options, big_blind_ante=2_000), True
    )
    name = "The Wednesday Night Winter Championship"
    return replace(view, buy_in=None, tournament=TournamentView(name, True, False, True, level))
