"""Taking and keeping a seat."""

from contextlib import suppress

from discord import app_commands

from bot.chat import gates
from bot.chat.commands.group import poker
from bot.chat.context import Context, control, slash, suggests
from bot.chat.messages.buttons import at_table, dm_button
from bot.chat.messages.payload import GREEN, RED, Button, Payload, amount_form, control_id
from bot.chat.messages.table import house_rules
from bot.dealer.running import TableRef
from bot.words import text
from data.people import members
from engine.errors import Refusal
from engine.parsing.amounts import parse_chips
from engine.ring.buying import Span
from engine.table.commands import Join, SitIn, SitOut, Straddle, TopUp
from engine.table.views import SeatView, TableView

_WAIT = "If you missed a big blind: wait for it, instead of posting one now"


def _in_hand(ctx: Context, view: TableView) -> bool:
    hand = view.hand
    return (
        hand is not None and not hand.over and any(p.person.user == ctx.user for p in hand.players)
    )


def _blind_choice(ref: TableRef, view: TableView, seat: SeatView) -> tuple[str, list[Button]]:
    if seat.waits_for_blind:
        words = " You are dealt in when the big blind reaches you."
        return words, [Button("Post now instead", at_table("sit-in", ref, False))]
    if seat.owes_blind:
        words = f" You missed a big blind, so you post {view.options.big_blind:,} to be dealt in."
        return words, [Button("Wait for the big blind", at_table("sit-in", ref, True))]
    return "", []


async def _span(ctx: Context, ref: TableRef) -> Span:
    known = await members.find(ctx.store.read, ctx.guild, ctx.user)
    wallet = known.wallet if known else (await ctx.settings()).starting_chips
    return ctx.games.buy_in_span(
        ref, ctx.user, known.person.member if known else 0, wallet, ctx.now
    )


@suggests
async def _chips(ctx: Context, typed: str) -> dict[str, str]:
    ref = ctx.table()
    span = await _span(ctx, ref)
    labels = {span.usual: "usual", span.least: "min", span.most: "max"}
    with suppress(Refusal):
        chips = parse_chips(typed, ctx.games.view(ref).options.big_blind)
        if span.least <= chips <= span.most:
            labels = {chips: "chips"} | labels
    return {str(chips): f"{chips:,} ({name})" for chips, name in labels.items()}


async def join_table(ctx: Context, ref: TableRef, chips: str = "", wait: bool = False) -> None:
    screen = ctx.publisher.screen(ref)
    if screen.view.role and not ctx.has_role(screen.view.role):
        raise Refusal(f"This table is for <@&{screen.view.role}> only.")
    await gates.require_unbanned(ctx, ctx.store.read)  # Before a wallet is opened for them.
    member = await ctx.member()
    command = Join(member.person, member.wallet, chips, wait)
    with ctx.limits.seat_changes.counting(ctx.user):
        moved = (
            await ctx.submit(ref, command, lambda tx: gates.require_unbanned(ctx, tx))
        ).transfers
    ctx.publisher.open_dm(ctx.guild, ctx.user)
    view = screen.view
    seat = view.seat_of(ctx.user)
    if seat is None:
        words = f"The table is full. You are number {len(view.waiting)} on its waiting list, and "
        leave = Button("Leave the list", at_table("leave", ref))
        await ctx.conclude(Payload(f"{words}will be pinged when a seat is free.", rows=[[leave]]))
        return
    if view.practice:
        words = f"You sit down with {seat.chips:,} practice chips."
    elif bought := sum(move.chips for move in moved if move.member == member.person.member):
        words = f"You sit down with {bought:,}, leaving {member.wallet - bought:,} in your wallet."
    else:
        words = "You keep your seat and your chips."
    blind, buttons = _blind_choice(ref, view, seat)
    where = "by DM, and privately here" if member.wants_dms else "privately here"
    words += f"{blind}\nYour cards come {where}. **My cards** or `/cards` shows them at any time."
    await ctx.conclude(Payload(words, rows=[[*buttons, dm_button(member.wants_dms)]]))


async def _top_up_by(ctx: Context, ref: TableRef, chips: str) -> None:
    await ctx.require_in_time()
    screen = ctx.publisher.screen(ref)
    member = await ctx.member()
    before = screen.view.seat_of(ctx.user)
    with ctx.limits.seat_changes.counting(ctx.user):
        moved = (await ctx.submit(ref, TopUp(member.person, member.wallet, chips))).transfers
    after = screen.view.seat_of(ctx.user)
    assert after is not None
    added = moved[0].chips if moved else after.chips - (before.chips if before else 0)
    later = "They join your stack when this hand ends." if _in_hand(ctx, screen.view) else ""
    await ctx.conclude(f"You add {added:,} chips. {later or f'Your stack is {after.chips:,}.'}")


@poker.command(description="Sit down at this channel's table. Your cards come by DM")
@app_commands.describe(
    chips="Your buy-in: 1000, 1.5k or 50bb (default: 100 big blinds)", wait=_WAIT
)
@app_commands.autocomplete(chips=_chips)
@slash
async def join(ctx: Context, chips: str = "", wait: bool = False) -> None:
    await join_table(ctx, ctx.table(), chips, wait)


@poker.command(description="Keep your seat, but skip the next hands")
@slash
async def sitout(ctx: Context) -> None:
    ref = ctx.table()
    await _sit_out(ctx, ref.game, ref.table)


@poker.command(description="Be dealt in again")
@app_commands.describe(wait=_WAIT)
@slash
async def sitin(ctx: Context, wait: bool = False) -> None:
    ref = ctx.table()
    await _sit_in(ctx, ref.game, ref.table, wait)


@poker.command(description="Add chips from your wallet to your stack")
@app_commands.describe(
    chips="How many to add (default: up to 100 big blinds or, if you have that, up to the most)"
)
@app_commands.autocomplete(chips=_chips)
@slash
async def topup(ctx: Context, chips: str = "") -> None:
    await _top_up_by(ctx, ctx.table(), chips)


@poker.command(description="Straddle whenever you are under the gun, where the table allows it")
@app_commands.describe(on="False to stop")
@slash
async def straddle(ctx: Context, on: bool = True) -> None:
    ref = ctx.table()
    await _straddle(ctx, ref.game, ref.table, on)


@control("join")
async def _join(ctx: Context, game: int, table: int) -> None:
    await join_table(ctx, ctx.ref(game, table))


@control("join-form")
async def _join_form(ctx: Context, game: int, table: int) -> None:
    ref = ctx.ref(game, table)
    span = await _span(ctx, ref)
    control = at_table("join-with", ref)
    await ctx.ask(amount_form("Join (cards by DM)", control, "Buy-in", span.rule, str(span.usual)))


@control("join-with")
async def _join_with(ctx: Context, game: int, table: int) -> None:
    await join_table(ctx, ctx.ref(game, table), ctx.typed())


@control("top-up")
async def _top_up(ctx: Context, game: int, table: int) -> None:
    ref = ctx.ref(game, table)
    if not ctx.games.view(ref).seat_of(ctx.user):
        raise Refusal("You are not seated at this table. Press Join or use `/poker join`.")
    span = await _span(ctx, ref)
    control = at_table("top-up-by", ref)
    await ctx.ask(amount_form("Top up", control, "Chips to add", span.rule, str(span.usual)))


@control("top-up-by")
async def _top_up_form(ctx: Context, game: int, table: int) -> None:
    await _top_up_by(ctx, ctx.ref(game, table), ctx.typed())


@control("sit-out")
async def _sit_out(ctx: Context, game: int, table: int) -> None:
    ref = ctx.ref(game, table)
    screen = ctx.publisher.screen(ref)
    await ctx.submit(ref, SitOut(ctx.user))
    loss = "the seat is freed" if screen.view.practice else "your chips go back to your wallet"
    words = f"You sit out from the next hand. After a long absence {loss}."
    if screen.view.options.tournament:
        words = "You are sitting out: you still pay the blinds, and your hands are folded."
    await ctx.conclude(
        Payload(words, rows=[[Button("I'm back", at_table("sit-in", ref, False), GREEN)]])
    )


@control("sit-in")
async def _sit_in(ctx: Context, game: int, table: int, wait: int) -> None:
    ref = ctx.ref(game, table)
    screen = ctx.publisher.screen(ref)
    with ctx.limits.seat_changes.counting(ctx.user):
        await ctx.submit(ref, SitIn(ctx.user, bool(wait)))
    seat = screen.view.seat_of(ctx.user)
    blind, buttons = _blind_choice(ref, screen.view, seat) if seat else ("", [])
    await ctx.conclude(Payload(f"You are back in.{blind}", rows=[buttons]))


@control("straddle")
async def _straddle(ctx: Context, game: int, table: int, on: int) -> None:
    ref = ctx.ref(game, table)
    size = 2 * ctx.games.view(ref).options.big_blind
    with ctx.limits.seat_changes.counting(ctx.user):
        await ctx.submit(ref, Straddle(ctx.user, bool(on)))
    await ctx.conclude(
        f"You straddle {size:,} whenever you are under the gun." if on else "No more straddles."
    )


@control("more")
async def _more(ctx: Context, game: int, table: int) -> None:
    ref = ctx.ref(game, table)
    ctx.require_not_moved(ref)
    view = ctx.games.view(ref)
    seat, own, going = view.seat_of(ctx.user), [], []
    if seat and not seat.leaving:
        if not seat.away:
            own += [Button("Sit out", at_table("sit-out", ref)), *_blind_choice(ref, view, seat)[1]]
        elif seat.chips:
            own.append(Button("I'm back", at_table("sit-in", ref, False), GREEN))
        if view.buy_in:
            own.append(Button("Top up", at_table("top-up", ref)))
            going.append(Button("Leave", at_table("leave", ref), RED))
        if view.options.straddle:
            label = "Stop straddling" if seat.straddles else "Straddle"
            own.append(Button(label, at_table("straddle", ref, not seat.straddles)))
    elif any(person.user == ctx.user for person in view.waiting):
        going.append(Button("Leave the list", at_table("leave", ref), RED))
    elif view.buy_in:
        own.append(Button("Join with…", at_table("join-form", ref), GREEN))
    general = [
        Button("Bring table down", at_table("bottom", ref)),
        Button("Rules", control_id("rules")),
        dm_button(await ctx.publisher.mailboxes.wanted(ctx.guild, ctx.user)),
    ]
    words = "\n".join([f"**{text.table_game(view.options)}**", *house_rules(view)])
    await ctx.say(Payload(words, rows=[own, general, going]))
