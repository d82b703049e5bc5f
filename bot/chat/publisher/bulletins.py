"""Where each notice of a game goes: to its table or, if that is out of reach, to its people."""

from bot.chat.messages import notices, tournament_news
from bot.chat.messages.payload import Payload
from bot.chat.publisher.messenger import Messenger
from bot.chat.publisher.outbox import Outbox
from bot.chat.publisher.rooms import Rooms
from bot.chat.publisher.screen import Screen
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from bot.words import notices as words
from bot.words.tournament_news import called_off
from bot.words.troubles import Trouble, cannot_post, no_thread
from data.games import tournaments
from data.people import ledger
from engine.table.events import Closure, Notice, SeatNotice, TableClosed, VoidedByRestore
from engine.tournament.news import CalledOff, News


class Bulletins:
    def __init__(self, dealer: Dealer, outbox: Outbox, messenger: Messenger) -> None:
        self._dealer = dealer
        self._outbox = outbox
        self._messenger = messenger

    def tell(
        self, ref: TableRef, notice: Notice, screen: Screen | None, rooms: Rooms | None
    ) -> None:
        games, messenger = self._dealer.games, self._messenger
        room = games.status(ref).channels[ref.table]
        refused = room if screen and screen.blocked else 0
        posts: list[tuple[int, Payload]] = []
        match notice:
            case TableClosed() if room:
                trouble = screen.trouble if screen else None
                self._outbox.tasks.spawn(self._closed(ref, room, notice, trouble, bool(refused)))
            case CalledOff():
                trouble = rooms.worker.trouble if rooms else None
                self._outbox.tasks.spawn(self._called_off(ref, notice, trouble))
            case News():
                posts = tournament_news.messages(ref, room, games.lobby(ref), notice)
            case SeatNotice():
                posts = [(room, notices.seat_notice(ref, notice))]
            case VoidedByRestore():
                posts = [(room, Payload(words.voided_by_restore(notice.hand)))]
        for channel, payload in posts:
            if channel not in (0, refused):
                messenger.post(ref.guild, channel, payload)

    async def _called_off(self, ref: TableRef, notice: CalledOff, trouble: Trouble | None) -> None:
        if record := await tournaments.find(self._dealer.store.read, ref.guild, ref.game):
            news = called_off(record, no_thread(trouble) if trouble else "")
            users = [person.user for person in notice.people]
            self._messenger.tell(ref.guild, users, Payload(news), record.channel)
            self._messenger.note(ref.guild, news)

    async def _closed(
        self, ref: TableRef, room: int, notice: TableClosed, trouble: Trouble | None, refused: bool
    ) -> None:
        db, messenger = self._dealer.store.read, self._messenger
        tallies = await ledger.tallies(db, ref.guild, ref.game)
        reset = await ledger.was_reset(db, ref.guild, ref.game)
        stacks = words.stacks(reset=reset) if tallies else ""
        if not refused and notice.why not in (Closure.UNSHOWN, Closure.CHANNEL_GONE):
            results = notices.closing(tallies, notice.why, stacks)
            if not await messenger.post(ref.guild, room, results):
                return
        news = f"{words.closed_unseen(room, notice.why)} {stacks}".strip()
        if notice.why is Closure.UNSHOWN:
            if trouble:
                news += f"\n{cannot_post(room, trouble)}"
            messenger.note(ref.guild, news)
        messenger.tell(ref.guild, [person.user for person in notice.people], Payload(news), room)
