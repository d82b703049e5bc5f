"""Finished hands: who may see one, and its retelling, proof, review and export."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from enum import IntEnum
from typing import TypeAlias

from bot import backroom
from bot.dealer import archive
from bot.dealer.archive import Export, Format
from bot.house import access, cases
from bot.house.caller import Caller
from bot.house.cases import Filed
from bot.house.house import House
from data.people import members, moderation
from data.people.acts import Act, Reviewed
from data.results import hand_index
from data.results.hand_index import Access
from data.store.sql import Reader, snapshot
from engine.errors import Refusal
from engine.history.deck_proof import Proof, check_proof
from engine.history.view import History
from engine.rules import Value
from engine.table.state import Person
from engine.table.views import HandView, TableView

PAGE = 10
BIGGEST = 100
"""How many wins or losses are listed, which spares sorting all of somebody's hands."""
LONG_HISTORY = 20_000
"""Hands. A page counts or sorts them all, which past this would hold up other people's reads."""

Sight: TypeAlias = Callable[[int], Awaitable[bool]]
"""Whether a channel can surely be seen, which only Discord knows."""


class Order(IntEnum):
    """These are in the ids of buttons."""

    NEWEST = 0
    WINS = 1
    LOSSES = 2


class OutOfSight(Refusal):
    number: int


class StillInPlay(Refusal):
    number: int


class NumberNeeded(Refusal):
    """The caller has played no hand, and can see none of the latest."""


class UnknownSeal(Refusal):
    pass


class NonePlayed(Refusal):
    pass


class NonePlayedBy(Refusal):
    pass


class NonePlayedSince(Refusal):
    number: int


class Shown(Value, frozen=True):
    history: History
    reviewed_in: int | None
    """The first case in which a host saw all of its cards."""


class Page(Value, frozen=True):
    hands: dict[int, History | None]
    """By number, in the order of the list. A damaged hand is None."""
    number: int
    pages: int
    total: int
    whose: Person | None = None
    """Set when a host lists somebody else's."""
    order: Order = Order.NEWEST


class Checked(Value, frozen=True):
    proof: Proof
    hand: HandView
    failure: Refusal | None
    """Why the proof does not hold, if it does not."""


class Review(Value, frozen=True):
    history: History
    filed: Filed
    channels: frozenset[int]
    """Where it is to be announced: here, at the hand's game, and wherever its players sit."""


class Files(Value, frozen=True):
    each: AsyncIterator[Export]
    damaged: list[int]
    """The hands that have been left out so far."""


async def show(house: House, caller: Caller, sees: Sight, number: int | None = None) -> Shown:
    number, member = await _chosen(house, caller, sees, number)
    history = await archive.seen(house.store.read, caller.guild, number, member)
    return Shown(history, await moderation.first_review(house.store.read, caller.guild, number))


async def own(house: House, caller: Caller, page: int = 1, order: Order = Order.NEWEST) -> Page:
    member = await _viewer(house, caller)
    if not member or not await hand_index.last_played(house.store.read, caller.guild, member):
        raise NonePlayed
    return await _page(house, caller, member, page, order)


async def of_user(
    house: House, caller: Caller, user: int, page: int = 1, order: Order = Order.NEWEST
) -> Page:
    if user == caller.user:
        return await own(house, caller, page, order)
    known = await members.find(house.store.read, caller.guild, user)
    return await of_member(house, caller, known.person.member if known else 0, page, order)


async def of_member(
    house: House, caller: Caller, member: int, page: int, order: Order = Order.NEWEST
) -> Page:
    """For hosts: anybody's hands, as their tables saw them."""
    await access.require_host(house, caller)
    db, guild = house.store.read, caller.guild
    whose = (await members.people(db, guild, [member])).get(member)
    if not whose or not await hand_index.last_played(db, guild, member):
        raise NonePlayedBy
    return await _page(house, caller, member, page, order, whose)


async def _page(
    house: House, caller: Caller, member: int, page: int, order: Order, whose: Person | None = None
) -> Page:
    wanted = caller.guild, member, page, order, whose
    if not await hand_index.played_over(house.store.read, caller.guild, member, LONG_HISTORY):
        return await _read_page(house.store.read, *wanted)
    async with house.heavy.turn(caller.guild, caller.user), snapshot(house.store.path) as db:
        return await _read_page(db, *wanted)


async def _read_page(
    db: Reader, guild: int, member: int, page: int, order: Order, whose: Person | None
) -> Page:
    if order is Order.NEWEST:
        total = await hand_index.played(db, guild, member)
        page, pages = _within(page, total)
        numbers = await hand_index.newest(db, guild, member, (page - 1) * PAGE, PAGE)
    else:
        numbers = await hand_index.biggest(db, guild, member, BIGGEST, won=order is Order.WINS)
        total = len(numbers)
        page, pages = _within(page, total)
        numbers = numbers[(page - 1) * PAGE : page * PAGE]
    hands = await archive.several(db, guild, numbers, None if whose else member)
    return Page(hands, page, pages, total, whose, order)


def _within(page: int, total: int) -> tuple[int, int]:
    """The nearest page that there is, and how many there are."""
    pages = max(1, -(-total // PAGE))
    return max(1, min(page, pages)), pages


async def verify(
    house: House, caller: Caller, sees: Sight, number: int | None = None, seal: str = ""
) -> Checked:
    """`seal` is the one that the caller saw. Without a number, it finds the hand."""
    if seal and not number:
        number = await _sealed(house, caller.guild, seal)
    number, member = await _chosen(house, caller, sees, number)
    proof = await archive.proof(house.store.read, caller.guild, number, member)
    hand = (await archive.seen(house.store.read, caller.guild, number, member)).hand
    try:
        check_proof(proof, seal)
    except Refusal as failure:
        return Checked(proof, hand, failure)
    return Checked(proof, hand, None)


async def review(
    house: House, caller: Caller, number: int, reason: str, require_can_post: Callable[[], None]
) -> Review:
    """Every player's cards. Where the bot cannot post, a review could go unannounced."""
    draft = await cases.begin(house, caller, Act.REVIEW, detail=Reviewed(number), reason=reason)
    require_can_post()
    _, finished = await _find(house, caller, number, None)
    if not finished:
        raise StillInPlay(number)
    history = await archive.review(house.store, caller.guild, number, draft.record)
    players = {player.person.user for player in history.hand.players} - {0}
    channels = {
        table.channel
        for game, table in _open_tables(house, caller.guild)
        if game == history.game or any(seat.person.user in players for seat in table.seats)
    }
    return Review(history, draft.filed, frozenset({caller.channel, *channels}))


@asynccontextmanager
async def export(
    house: House, caller: Caller, format: Format, since: int, most_bytes: int
) -> AsyncIterator[Files]:
    """The caller's own hands. Send them inside the block, which is a turn at heavy reads."""
    db, member = house.store.read, await _viewer(house, caller)
    if member is None:
        raise NonePlayed
    async with house.heavy.turn(caller.guild, caller.user):
        last = await hand_index.last_played(db, caller.guild, member)
        if last is None or last < since:
            raise NonePlayedSince(since) if since > 1 else NonePlayed
        damaged: list[int] = []

        async def each(after: int) -> AsyncIterator[Export]:
            asked = caller.guild, member, format, min(archive.FILE_BYTES, most_bytes)
            while True:
                file, left_out = await backroom.read(house.store.path, _file, *asked, after)
                damaged.extend(left_out)
                if file:
                    yield file
                if not (file and file.more):
                    return
                after = file.last

        yield Files(each(since - 1), damaged)


async def _file(
    db: Reader, guild: int, member: int, format: Format, limit: int, after: int
) -> tuple[Export | None, list[int]]:
    """The next file, and the damaged hands that it leaves out."""
    damaged: list[int] = []
    source = archive.histories(db, guild, member, after, damaged=damaged)
    file = await anext(archive.files(source, format, limit), None)
    return file, [hand for hand in damaged if not (file and file.more and hand > file.last)]


async def _chosen(
    house: House, caller: Caller, sees: Sight, number: int | None
) -> tuple[int, int | None]:
    """The hand that is meant, if the caller may look at it, and their member number."""
    member = await _viewer(house, caller)
    number = number or await _latest(house, caller, sees, member)
    hand, finished = await _find(house, caller, number, member)
    if not (hand.dealt_in or await _may_look(house, caller, sees, hand.channel)):
        raise OutOfSight(number)
    if not finished:
        raise StillInPlay(number)
    return number, member


async def _viewer(house: House, caller: Caller) -> int | None:
    """Looking at hands opens no wallet."""
    member = await members.find(house.store.read, caller.guild, caller.user)
    return member.person.member if member else None


async def _may_look(house: House, caller: Caller, sees: Sight, channel: int | None) -> bool:
    return await access.is_host(house, caller) or bool(channel and await sees(channel))


async def _find(
    house: House, caller: Caller, number: int, member: int | None
) -> tuple[Access, bool]:
    """Whose the hand is, and whether it has finished."""
    if found := await hand_index.access(house.store.read, caller.guild, number, member):
        return found, True
    for live, channel in _in_play(house, caller.guild):
        if live.number == number:
            return Access(channel, any(p.person.is_user(caller.user) for p in live.players)), False
    raise await archive.missing(house.store.read, caller.guild, number)


async def _latest(house: House, caller: Caller, sees: Sight, member: int | None) -> int:
    """The caller's last hand or, if they have played none, the last that is open to them."""
    if last := await hand_index.last_played(house.store.read, caller.guild, member):
        return last
    recent = await hand_index.latest_by_channel(house.store.read, caller.guild)
    for number, channel in recent:
        if await _may_look(house, caller, sees, channel):
            return number
    raise NumberNeeded if recent else archive.NoHandsYet


async def _sealed(house: House, guild: int, seal: str) -> int:
    if number := await hand_index.sealed(house.store.read, guild, seal):
        return number
    for live, _ in _in_play(house, guild):
        if live.commitment.startswith(seal):
            return live.number
    raise UnknownSeal


def _open_tables(house: House, guild: int) -> list[tuple[int, TableView]]:
    """With the game of each. A frozen game may have nothing to show."""
    games = house.games
    return [(r.game, games.view(r)) for r in games.tables(guild) if games.status(r).readable]


def _in_play(house: House, guild: int) -> list[tuple[HandView, int]]:
    """The hands that are being played, with the channel of each."""
    tables = (table for _, table in _open_tables(house, guild))
    return [(t.hand, t.channel) for t in tables if t.hand and not t.hand.over]
