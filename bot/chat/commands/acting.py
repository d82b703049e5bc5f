"""Betting, by slash command and by button."""

from contextlib import suppress

from discord import app_commands

from bot.chat.commands.group import top_level
from bot.chat.context import Context, control, slash, suggests
from bot.chat.messages.buttons import MOVES, at_table, move_id, presets
from bot.chat.messages.hand import describe
from bot.chat.messages.payload import BLUE, RED, Button, Payload, amount_form
from bot.dealer.running import TableRef
from bot.words.refusals import explain
from engine.errors import Refusal, Stale
from engine.hand.legal import Legal
from engine.hand.state import Verb
from engine.parsing.amounts import parse_wager
from engine.table.acting import NotYourTurn
from engine.table.commands import Act, Command, Move, RunTwice, Show
from engine.table.views import HandView

_AMOUNT = "Your total for this street: 40, 1.5k, 15bb, min, half, pot or max"
_FIRST_PERSON = {
    "folds": "fold",
    "checks": "check",
    "calls": "call",
    "bets": "bet",
    "raises": "raise",
}


def _my_turn(ctx: Context, ref: TableRef, turn: tuple[int, int] | None) -> tuple[HandView, Legal]:
    ctx.require_not_moved(ref)
    ctx.games.check_turn(ref, ctx.user, turn)
    hand = ctx.games.view(ref).hand
    assert hand is not None and hand.legal is not None
    return hand, hand.legal


async def _act(ctx: Context, ref: TableRef, command: Act) -> None:
    """Act, and say privately what was done."""
    ctx.require_not_moved(ref)
    if command.turn is None:
        await ctx.require_in_time()
    screen = ctx.publisher.screen(ref)
    await ctx.submit(ref, command)
    hand = screen.view.hand
    assert hand is not None
    mine = [a for a in hand.log if hand.players[a.player].person.user == ctx.user]
    action = next(a for a in reversed(mine) if a.verb is not Verb.RETURN)
    verb, _, rest = describe(action).partition(" ")
    done = f"You {_FIRST_PERSON.get(verb, verb)} {rest}".strip()
    await ctx.conclude(f"{done}, all-in." if action.all_in else f"{done}.")


async def _press(ctx: Context, ref: TableRef, command: Command) -> None:
    ctx.require_not_moved(ref)
    async with ctx.publisher.screen(ref).pressed(ctx):
        await ctx.submit(ref, command)


@suggests
async def _amounts(ctx: Context, typed: str) -> dict[str, str]:
    hand, legal = _my_turn(ctx, ctx.table(), None)
    if not legal.least:
        return {}
    labels = {total: f"{total:,} ({name})" for total, name in presets(legal).items()}
    with suppress(Refusal):
        total = parse_wager(typed, legal, hand.rules.small_bet)
        if legal.least <= total <= legal.most:
            labels = {total: f"{total:,}"} | labels
    return {str(total): label for total, label in labels.items()}


@top_level
@app_commands.command(description="Pass the turn, when there is no bet to you")
@slash
async def check(ctx: Context) -> None:
    await _act(ctx, ctx.table(), Act(ctx.user, Move.CHECK))


@top_level
@app_commands.command(description="Match the bet")
@slash
async def call(ctx: Context) -> None:
    await _act(ctx, ctx.table(), Act(ctx.user, Move.CALL))


@top_level
@app_commands.command(description="Give up this hand")
@slash
async def fold(ctx: Context) -> None:
    await _act(ctx, ctx.table(), Act(ctx.user, Move.FOLD))


@top_level
@app_commands.command(description="Put in the most that is legal")
@slash
async def allin(ctx: Context) -> None:
    await _act(ctx, ctx.table(), Act(ctx.user, Move.ALL_IN))


@top_level
@app_commands.command(description="Make the first bet of a street")
@app_commands.describe(amount=_AMOUNT)
@app_commands.autocomplete(amount=_amounts)
@slash
async def bet(ctx: Context, amount: str = "") -> None:
    await _act(ctx, ctx.table(), Act(ctx.user, Move.RAISE, amount))


@top_level
@app_commands.command(name="raise", description="Raise to a total for this street")
@app_commands.describe(amount=_AMOUNT)
@app_commands.autocomplete(amount=_amounts)
@slash
async def raise_to(ctx: Context, amount: str = "") -> None:
    await _act(ctx, ctx.table(), Act(ctx.user, Move.RAISE, amount))


@control("act")
async def _move(
    ctx: Context, game: int, table: int, hand: int, turn: int, move: int, total: int
) -> None:
    if move >= len(MOVES):
        raise Stale("That button no longer works.")
    ref, command = ctx.ref(game, table), Act(ctx.user, MOVES[move], str(total), (hand, turn))
    try:
        await (_act if ctx.on_private_message else _press)(ctx, ref, command)
    except NotYourTurn as refusal:
        raise Refusal(
            f"{explain(refusal)} **My cards** lets you queue check/fold or a call."
        ) from None


@control("sizes")
async def _sizes(ctx: Context, game: int, table: int, number: int, turn: int) -> None:
    ref = ctx.ref(game, table)
    hand, legal = _my_turn(ctx, ref, (number, turn))
    sizes, shove = [], []
    for total, name in presets(legal).items():
        button = f"{name.capitalize()} {total:,}", move_id(ref, hand, Move.RAISE, total)
        if total == legal.all_in:
            shove.append(Button(*button, RED))
        else:
            sizes.append(Button(*button, BLUE))
    other = Button("Other amount…", at_table("size-form", ref, number, turn))
    words = f"{legal.wager.capitalize()} {legal.least:,}–{legal.most:,}. The pot is {hand.pot:,}."
    await ctx.say(Payload(words, rows=[sizes[:3], sizes[3:], [other], shove]))


@control("size-form")
async def _size_form(ctx: Context, game: int, table: int, number: int, turn: int) -> None:
    ref = ctx.ref(game, table)
    _, legal = _my_turn(ctx, ref, (number, turn))
    hint = f"{legal.least:,}–{legal.most:,}, or min, half, pot, max"
    title = legal.wager.capitalize()
    await ctx.ask(
        amount_form(title, at_table("size", ref, number, turn), "Total for this street", hint)
    )


@control("size")
async def _size(ctx: Context, game: int, table: int, hand: int, turn: int) -> None:
    await _act(ctx, ctx.ref(game, table), Act(ctx.user, Move.RAISE, ctx.typed(), (hand, turn)))


@control("show")
async def _show(ctx: Context, game: int, table: int, hand: int) -> None:
    await _press(ctx, ctx.ref(game, table), Show(ctx.user, hand))


@control("twice")
async def _twice(ctx: Context, game: int, table: int, hand: int, agree: int) -> None:
    await _press(ctx, ctx.ref(game, table), RunTwice(ctx.user, hand, bool(agree)))
