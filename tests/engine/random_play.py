"""Random tables, and random things that people do at them."""

from msgspec.structs import replace

from engine.cards.deck import DECK
from engine.ring.opening import Request, open_practice, open_ring
from engine.rules import GAMES, Limit
from engine.table import commands
from engine.table.commands import Act, Join, Move, TopUp
from engine.table.views import private_view
from tests.engine.tables import OPENER, Room, person


def random_room(rng):
    limit = rng.choice(list(Limit))
    names = rng.sample(list(GAMES), rng.choice([1, 1, 3]))
    request = Request(
        game=None if names[1:] else names[0],
        rotation=", ".join(names) if names[1:] else None,
        limit=limit,
        stakes=rng.choice(["1/2", "5/10", "7/7"]),
        seats=rng.choice([2, 3, 4, 6, None]),
        buy_in=rng.choice(["1-3bb", "1-30bb", None]),
        ante=rng.choice([None, None, "1", "1bb"]),
        clock=rng.choice(["15", None, "1d"]),
        big_blind_on_button=rng.random() < 0.5,
        straddle=limit is not Limit.FIXED and rng.random() < 0.5,
        run_twice=rng.random() < 0.5,
        bomb_pot_every=rng.choice([0, 0, 2, 5]),
        bomb_pot_boards=rng.choice([1, 2]),
    )
    game = open_ring(request, 7, OPENER, 0)
    if rng.random() < 0.15:
        game = open_practice(request, rng.randrange(1, game.table.options.seats), 7, OPENER, 0)
    return Room(game, rng.random())


def offered(room):
    """Every kind of action that the table's view offers the player to act."""
    hand, user = room.view.hand, room.actor
    options, turn = hand.legal, (hand.number, hand.turn)
    moves = [Move.FOLD, Move.CALL] if options.call else [Move.CHECK]
    amounts = [options.least, options.most, "min", "half", "pot"] if options.least else []
    return [
        *(Act(user, move, turn=turn) for move in (*moves, Move.ALL_IN)),
        *(Act(user, Move.RAISE, str(amount), turn) for amount in amounts),
    ]


def random_command(room, users, rng):
    """Anything that anybody might ask for, allowed or not."""
    user, coin = rng.choice(users), rng.random() < 0.5
    chips = rng.choice(["", "", "min", "max", "2bb", "13", "x"])
    seen = private_view(room.table, user)
    street, price = (seen.street, seen.price) if seen else (0, 10)
    weights = {
        Join(person(user), room.wallets[user], chips, coin): 25,
        TopUp(person(user), room.wallets[user], chips): 10,
        commands.AutoTopUp(person(user), room.wallets[user], rng.random() < 0.8): 8,
        commands.Rename(user, f"Name {coin}", "name"): 1,
        commands.Leave(user): 7,
        commands.SitOut(user): 5,
        commands.SitIn(user, coin): 15,
        commands.Straddle(user, rng.random() < 0.8): 4,
        commands.Queue(user, room.hands, street, rng.choice([None, 0, price, 3])): 10,
        commands.Show(user, room.hands): 4,
        commands.RunTwice(user, room.hands, coin): 2,
        Act(user, rng.choice(list(Move)), chips): 5,
        commands.Pause(not room.table.paused): 25 if room.table.paused else 1,
        commands.Resume(room.now): 1,
        commands.Void(): 1,
        commands.Forget(user): 0.5,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def with_other_unseen_cards(hand, known, rng):
    """The same hand, with every card redealt but the boards and the `known` players' holes."""
    hidden = sorted(set(DECK).difference(*hand.boards, *(hand.players[i].hole for i in known)))
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def redealt(cards):
        return tuple(swap.get(card, card) for card in cards)

    players = tuple(replace(player, hole=redealt(player.hole)) for player in hand.players)
    return replace(hand, players=players, deck=redealt(hand.deck))
