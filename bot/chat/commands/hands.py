"""`/hand`: retelling, listing, checking, reviewing and exporting finished hands."""

import asyncio

from discord import app_commands
from msgspec.structs import replace

from bot.chat import cases, gates
from bot.chat.commands.group import top_level
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import BLUE, Button, Payload, control_id
from bot.chat.messages.retelling import PAGE, checked_deal, listing, proof_name, retelling
from bot.chat.sight import surely_sees
from bot.dealer import archive
from bot.dealer.archive import Format
from bot.words import text
from bot.words.refusals import explain
from data.people import members
from data.results import lookup as records
from data.results.lookup import Access
from engine.errors import Refusal, Stale
from engine.history.deck_proof import check_proof, read_seal, write_proof
from engine.table.views import HandView, TableView

FILES_AT_ONCE = 5
"""Then a button asks for the rest, as an interaction can be answered for fifteen minutes only."""

_REVIEW = "review"
_FORMATS = list(Format)
_NONE_PLAYED = "You have no finished hands on this server. `/poker open` starts a table."

Number = app_commands.Range[int, 1, 10**15]

hand = top_level(app_commands.Group(name="hand", description="Look back at finished hands"))


async def _viewer(ctx: Context) -> int | None:
    """Looking at hands opens no wallet."""
    member = await members.find(ctx.store.read, ctx.guild, ctx.user)
    return member.person.member if member else None


def _open_tables(ctx: Context) -> list[tuple[int, TableView]]:
    """With the game of each. A frozen game may have nothing to show."""
    refs = ctx.games.tables(ctx.guild)
    return [(ref.game, ctx.games.view(ref)) for ref in refs if ctx.games.status(ref).readable]


def _in_play(ctx: Context) -> list[tuple[HandView, int]]:
    """The hands that are being played, with the channel of each."""
    return [(t.hand, t.channel) for _, t in _open_tables(ctx) if t.hand and not t.hand.over]


async def _require_open(ctx: Context, number: int, member: int | None) -> None:
    """Refuse unless the hand is on record and open to the caller."""
    found = access = await records.access(ctx.store.read, ctx.guild, number, member)
    # Only a miss looks through the tables.
    for live, channel in () if found else _in_play(ctx):
        if live.number == number:
            access = Access(channel, any(p.person.is_user(ctx.user) for p in live.players))
    if access is None:
        raise await archive.missing(ctx.store.read, ctx.guild, number)
    if not (access.dealt_in or await _may_look(ctx, access.channel)):
        raise Refusal(
            f"Hand #{number} is only for its players, hosts and those who can see its channel. "
            "You cannot see that channel, or I can no longer find it."
        )
    if not found:
        raise Refusal(f"Hand #{number} is still being played. Ask again when it ends.")


async def _may_look(ctx: Context, channel: int | None) -> bool:
    return await gates.is_host(ctx) or await surely_sees(ctx, channel)


async def _latest(ctx: Context, member: int | None) -> int:
    """The caller's last hand or, if they have played none, the last that is open to them."""
    if own := await records.last_played(ctx.store.read, ctx.guild, member):
        return own
    recent = await records.latest_by_channel(ctx.store.read, ctx.guild)
    for number, channel in recent:
        if await _may_look(ctx, channel):
            return number
    if recent:
        raise Refusal("You have no finished hands on this server. Give a hand's number.")
    raise await archive.missing(ctx.store.read, ctx.guild, 0)


async def _sealed(ctx: Context, seal: str) -> int:
    if number := await records.sealed(ctx.store.read, ctx.guild, seal):
        return number
    for live, _ in _in_play(ctx):
        if live.commitment.startswith(seal):
            return live.number
    raise Refusal(
        "No hand on this server has that seal. If you copied it right, give the hand's number "
        "too, and the two are compared."
    )


async def _chosen(ctx: Context, number: int | None) -> tuple[int, int | None]:
    """The hand that is meant, if they may look at it, and the member who asks."""
    member = await _viewer(ctx)
    number = number or await _latest(ctx, member)
    await _require_open(ctx, number, member)
    return number, member


@hand.command(description="Retell a finished hand street by street")
@app_commands.describe(number="The hand's number; by default your last")
@slash
async def show(ctx: Context, number: Number | None = None) -> None:
    await _show(ctx, number)


@control("hand-show")
async def _show(ctx: Context, wanted: int | None) -> None:
    number, member = await _chosen(ctx, wanted)
    seen = await archive.seen(ctx.store.read, ctx.guild, number, member)
    case = await records.first_case(ctx.store.read, ctx.guild, _REVIEW, _review_detail(number))
    await ctx.say(await asyncio.to_thread(retelling, seen, case))


@hand.command(name="list", description="Page through your own hands, newest first")
@app_commands.describe(page="The page to start at")
@slash
async def list_(ctx: Context, page: Number = 1) -> None:
    await _list(ctx, page)


@control("hand-list")
async def _list(ctx: Context, page: int) -> None:
    db, member = ctx.store.read, await _viewer(ctx)
    if not member or not (total := await records.played(db, ctx.guild, member)):
        raise Refusal(_NONE_PLAYED)
    pages = -(-total // PAGE)
    page = max(1, min(page, pages))
    hands = await archive.own_hands(db, ctx.guild, member, (page - 1) * PAGE, PAGE)
    await ctx.conclude(listing(hands, page, pages, total))


@hand.command(description="Check that no card changed once a hand began, and get the proof")
@app_commands.describe(
    number="The hand's number; by default the one with that seal, or else your last",
    seal="The deck seal that you saw under the hand before any betting",
)
@slash
async def verify(
    ctx: Context, number: Number | None = None, seal: app_commands.Range[str, 1, 200] | None = None
) -> None:
    await _check(ctx, number, read_seal(seal) if seal else "")


@control("hand-verify")
async def _verify(ctx: Context, number: int) -> None:
    await _check(ctx, number, "")


async def _check(ctx: Context, wanted: int | None, seal: str) -> None:
    if seal and not wanted:
        wanted = await _sealed(ctx, seal)
    number, member = await _chosen(ctx, wanted)
    proof = await archive.proof(ctx.store.read, ctx.guild, number, member)
    files = [(proof_name(proof), write_proof(proof))]
    try:
        check_proof(proof, seal)
    except Refusal as failure:
        advice = "Check the hand's number. If it is right, keep this file and tell a host."
        await ctx.say(Payload(f"❌ **Hand #{number}.** {explain(failure)} {advice}", files=files))
        return
    seen = await archive.seen(ctx.store.read, ctx.guild, number, member)
    await ctx.say(Payload(embed=checked_deal(seen.hand, proof, bool(seal)), files=files))


def _review_detail(number: int) -> str:
    return f"saw every player's cards in hand #{number}"


@hand.command(description="Hosts: see all cards of a finished hand. It is logged and announced")
@app_commands.describe(number="The hand's number", reason="Why; everybody can read this")
@slash
async def review(
    ctx: Context, number: Number, reason: app_commands.Range[str, 0, 400] = ""
) -> None:
    act = await cases.begin(ctx, _REVIEW, detail=_review_detail(number), reason=reason)
    # Where the bot cannot speak, the review could go unannounced.
    gates.require_bot_permissions(ctx)
    await _require_open(ctx, number, None)
    full = await archive.review(ctx.store, ctx.guild, number, act.record)
    players = {player.person.user for player in full.hand.players} - {0}
    channels = {
        table.channel
        for game, table in _open_tables(ctx)
        if game == full.game or any(seat.person.user in players for seat in table.seats)
    }
    reply = await asyncio.to_thread(retelling, full)
    notice = f"{reply.content}\nEvery player's cards. This review is logged and announced."
    await act.finish(replace(reply, content=notice, rows=()), {ctx.channel, *channels})


@hand.command(description="Get your hands as files for trackers and replayers, privately")
@app_commands.describe(
    format="PHH by default", since="Start at this hand number; by default your first"
)
@app_commands.choices(
    format=[
        app_commands.Choice(name="PHH", value=Format.PHH.value),
        app_commands.Choice(name="PokerStars-style text", value=Format.POKERSTARS.value),
    ]
)
@slash
async def export(ctx: Context, format: str = Format.PHH.value, since: Number = 1) -> None:
    await _export(ctx, _FORMATS.index(Format(format)), since)


@control("hand-export")
async def _export(ctx: Context, format: int, since: int) -> None:
    if format >= len(_FORMATS):
        raise Stale("That control no longer works. Use `/hand export` again.")
    member = await _viewer(ctx)
    if member is None:
        raise Refusal(_NONE_PLAYED)
    damaged: list[int] = []
    async with ctx.heavy():
        sent = await _send_files(ctx, member, format, since, damaged)
    if damaged:
        some = ", ".join(f"#{number}" for number in damaged[:20]) + ", …" * (len(damaged) > 20)
        await ctx.say(f"Damaged hands were left out: {some}. Tell whoever runs the bot.")
    elif not sent:
        raise Refusal(f"You have no hands from #{since} on." if since > 1 else _NONE_PLAYED)


async def _send_files(
    ctx: Context, member: int, format: int, since: int, damaged: list[int]
) -> int:
    source = archive.histories(ctx.store.read, ctx.guild, member, since - 1, damaged=damaged)
    limit = min(archive.FILE_BYTES, ctx.interaction.filesize_limit)
    sent = 0
    async for file in archive.files(source, _FORMATS[format], limit):
        sent += 1
        span = f"#{file.first}" + f" to #{file.last}" * (file.hands > 1)
        words = f"{text.count(file.hands, 'hand')}, {span}, with your folded cards."
        pause = file.more and sent == FILES_AT_ONCE
        rest = Button("Send the next files", control_id("hand-export", format, file.last + 1), BLUE)
        await ctx.say(
            Payload(
                words + " There are more." * file.more,
                rows=[[rest]] if pause else [],
                files=[(file.name, file.content)],
            )
        )
        if pause:
            break
    return sent
