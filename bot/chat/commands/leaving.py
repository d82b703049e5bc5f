"""Leaving any game, from any channel. What cannot be undone is asked about first."""

from bot.chat.commands.group import poker
from bot.chat.commands.tournaments.entering import withdraw
from bot.chat.context import Context, control, slash
from bot.chat.messages.buttons import at_table
from bot.chat.messages.payload import RED, Button, Payload, control_id
from bot.dealer.running import Frozen, TableRef
from bot.house.holdings import Holding, Kind, holdings
from bot.words import text
from bot.words.holdings import label
from data.people import ledger
from engine.errors import Refusal
from engine.table.commands import Leave

_ROW, _MOST_CHOICES = 3, 15


def _meant(held: list[Holding], here: TableRef | None) -> Holding | None:
    """The game in this channel or, where there is no table, the only one."""
    if here:
        return next((holding for holding in held if holding.ref.game == here.game), None)
    return held[0] if len(held) == 1 else None


@poker.command(description="Leave a table or a tournament, from any channel")
@slash
async def leave(ctx: Context) -> None:
    held, here = holdings(ctx.games, ctx.guild, ctx.user), ctx.games.at(ctx.guild, ctx.channel)
    if here and ctx.games.status(here).frozen:
        raise Frozen
    if not held:
        raise Refusal("You are not seated or registered anywhere on this server.")
    if meant := _meant(held, here):
        await _leave(ctx, meant)
    else:
        await ctx.say(_choices(held))


def _choices(held: list[Holding]) -> Payload:
    numbered = list(enumerate(held[:_MOST_CHOICES], 1))
    lines = ["Which game do you want to leave?", *(f"{n}. {label(h)}" for n, h in numbered)]
    if held[_MOST_CHOICES:]:
        lines.append("For the others, use `/poker leave` at their tables, or again after these.")
    buttons = [Button(f"Leave {n}", at_table("leave", h.ref)) for n, h in numbered]
    rows = [buttons[start : start + _ROW] for start in range(0, len(buttons), _ROW)]
    return Payload("\n".join(lines), rows=rows)


def _held_in(ctx: Context, ref: TableRef) -> Holding:
    ctx.games.status(ref)  # Says so if the game is over.
    if meant := _meant(holdings(ctx.games, ctx.guild, ctx.user), ref):
        return meant
    raise Refusal("You are not in this game, so there is nothing to leave.")


@control("leave")
async def _leave_pressed(ctx: Context, game: int, table: int) -> None:
    await _leave(ctx, _held_in(ctx, ctx.ref(game, table)))


async def _leave(ctx: Context, held: Holding) -> None:
    match held.kind:
        case Kind.ENTRY:
            await withdraw(ctx, held.ref.game)
        case Kind.STACK | Kind.RE_ENTRY:
            await ctx.conclude(_question(held))
        case Kind.FROZEN:
            raise Frozen
        case _:
            await ctx.conclude(await _leave_table(ctx, held))


def _question(held: Holding) -> Payload:
    confirm, name = control_id("give-up", held.ref.game, held.kind), text.bold(held.name)
    if held.kind is Kind.RE_ENTRY:
        words = f"You are out of {name}. Leaving gives up your right to enter again, for good."
        return Payload(words, rows=[[Button("Give up my re-entry", confirm, RED)]])
    words = (
        f"Leaving {name} gives up your stack of {held.chips:,} for good. There is no refund, and "
        "you cannot enter again. To take a break, sit out instead."
    )
    sit_out = Button("Sit out", at_table("sit-out", held.ref))
    return Payload(words, rows=[[sit_out, Button("Give up my stack", confirm, RED)]])


@control("give-up")
async def _give_up(ctx: Context, game: int, kind: int) -> None:
    held = _held_in(ctx, ctx.ref(game, 0))
    if held.kind != kind:  # They have busted or entered again since they were asked.
        await _leave(ctx, held)
        return
    await ctx.submit(held.ref, Leave(ctx.user))
    await ctx.conclude(f"You have left {text.bold(held.name)}.")


async def _leave_table(ctx: Context, held: Holding) -> str:
    seat = ctx.games.view(held.ref).seat_of(ctx.user)
    moved = (await ctx.submit(held.ref, Leave(ctx.user))).transfers
    where = "" if held.channel == ctx.channel else f"<#{held.channel}>: "
    if seat is None:
        return f"{where}You are off the waiting list."
    member = seat.person.member
    if chips := -sum(move.chips for move in moved if move.member == member):
        wallet = await ledger.wallet(ctx.store.read, ctx.guild, member)
        return f"{where}You leave with {chips:,}. Your wallet holds {wallet:,}."
    running = ctx.games.find(held.ref)
    view = ctx.games.view(held.ref) if running else None
    if not running or not view or view.practice or not view.seat_of(ctx.user):
        return f"{where}You have left the table."
    words = (
        f"{where}You are leaving. You fold when your turn comes, unless you are all-in, and then "
        "your chips go back to your wallet."
    )
    if view.paused:
        return f"{words} The hand waits until a host resumes or voids it."
    if running.held:
        return f"{words} The table cannot be shown right now, so that can take ten minutes."
    return words
