"""Keeping a table's public message up with its game.

One call is in flight at a time, so no older state lands last.
"""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.chat.messages.table import table_message
from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.causes import (
    FAILURES,
    UNKNOWN_CHANNEL,
    code_of,
    describe,
    lasting,
    passing,
    trouble_of,
)
from bot.chat.publisher.debut import Debut
from bot.chat.publisher.drawing import Drawing, page_of
from bot.chat.publisher.hold import Hold
from bot.chat.publisher.messenger import Messenger
from bot.chat.publisher.outbox import Outbox
from bot.chat.publisher.ping import Ping
from bot.chat.publisher.voice import server_voice
from bot.chat.publisher.worker import Worker
from bot.chat.replies import Replies
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from bot.house.premises import close_table
from bot.words import notices
from bot.words.troubles import Trouble, cannot_post
from data.games.posted import Posted
from engine.table.views import TableView

log = logging.getLogger(__name__)

# Seconds.
_SLOW = 6
"""A turn that takes this long to show has its clock stopped until it does."""
_FIRST_LOOK = 120
"""We hear nothing of a deleted message, so a quiet table is drawn again, ever more seldom."""

_TRIES_WHEN_OVER = 5


class Screen:
    def __init__(
        self,
        ref: TableRef,
        view: TableView,
        posted: Posted | None,
        dealer: Dealer,
        outbox: Outbox,
        messenger: Messenger,
        drawn: Callable[[TableRef, TableView], None],
    ) -> None:
        self.ref = ref
        self.view = view
        self.debut = Debut()
        self._restarted = posted is not None
        self._dealer = dealer
        self._messenger = messenger
        self._drawn = drawn
        self._pending: dict[int, TableView] = {}
        """The newest view of each hand that is not drawn yet."""
        self._presses = 0
        self._quiet = _FIRST_LOOK
        self._drawing = Drawing(ref, posted, dealer.store, outbox)
        # The table is drawn first, as the player may be waiting for a message that was deleted.
        self._ping = Ping(ref.guild, self._drawing, outbox, self._redraw)
        self._worker = Worker(outbox, self._has_work, self._step, self._failed, ref.guild)
        self._hold = Hold(ref, dealer, _SLOW)
        self._look = Alarm(self._look_due)

    @property
    def posted(self) -> Posted | None:
        return self._drawing.posted

    @property
    def blocked(self) -> bool:
        """Discord refuses us this channel."""
        return self._worker.blocked

    @property
    def trouble(self) -> Trouble | None:
        """Why the table cannot be shown, if it cannot."""
        return self._worker.trouble

    def show(self, view: TableView) -> None:
        if page_of(view) != page_of(self.view):
            self._pending[page_of(self.view)] = self.view  # Once more, as a record.
        self.view, self._quiet = view, _FIRST_LOOK
        self._redraw()

    def to_bottom(self) -> None:
        self._drawing.to_bottom = True
        self.retry()

    def retry(self) -> None:
        self._redraw()
        self._worker.hurry()

    def stop(self) -> None:
        self._worker.stop()
        self._ping.stop()
        self._pending.clear()
        self._hold.stop()
        self._look.cancel()
        self.debut.settle()

    @asynccontextmanager
    async def pressed(self, replies: Replies) -> AsyncIterator[None]:
        """Answer a press with what the block changed: in one call, unless there is an upload."""
        self._presses += 1
        try:
            yield
            with server_voice(self.ref.guild):
                await self._acknowledge(replies)
        finally:
            self._presses -= 1
            self._worker.wake()

    async def _acknowledge(self, replies: Replies) -> None:
        drawing, view = self._drawing, self.view
        on_message = self.posted and self.posted.message == replies.message
        simple = list(self._pending) == [page_of(view)] and not drawing.new_picture(view)
        busy = self._worker.busy or drawing.to_bottom or replies.answered
        if on_message and simple and not busy:
            await self._answer(replies, self._pending.pop(page_of(view)))
        else:
            await replies.defer()
        if on_message and self.posted and self.posted.message == replies.message:
            drawing.press = replies.interaction, replies.token

    async def _answer(self, replies: Replies, view: TableView) -> None:
        self._worker.busy = True
        try:
            await replies.update(table_message(self.ref, view, picture=False))
            self._landed(view)
        except FAILURES as error:
            self._drawing.distrust_after(error)
            self._pending.setdefault(page_of(view), view)
            raise
        finally:
            self._worker.busy = False

    def _redraw(self) -> None:
        if self._worker.stopped:
            return
        self._pending[page_of(self.view)] = self.view
        self._hold.expect(self.view)
        self._worker.wake()

    def _has_work(self) -> bool:
        return not self._presses and bool(self._pending or self._ping.is_off(self.view))

    async def _step(self) -> None:
        if not self._pending:
            await self._ping.mend(self.view)
            return
        page = min(self._pending)
        view, failures = self._pending.pop(page), self._worker.failures
        repeat = bool(failures) or (self._restarted and self._hold.shown is None)
        try:
            await self._drawing.draw(view, current=page == page_of(self.view), repeat=repeat)
        except FAILURES as error:
            # A record is not worth holding up the hand that follows it for long.
            if page == page_of(self.view) or (passing(error) and not failures):
                self._pending.setdefault(page, view)
                raise
        else:
            if page == page_of(self.view):
                self._landed(view)

    def _landed(self, view: TableView) -> None:
        if self._worker.stopped:
            return
        self._worker.mended()
        self.debut.settle()
        self._look.cancel()
        self._hold.drawn(view, self.view)
        self._ping.shown(view)
        if not view.over:
            self._look.set(self._quiet)
        self._drawn(self.ref, view)

    def _failed(self, error: Exception) -> None:
        view, worker = self.view, self._worker
        if view.over:
            if not passing(error) or worker.failures >= _TRIES_WHEN_OVER:
                self.stop()
            return
        if worker.failures == 1:
            log.warning("Cannot show the table in channel %d: %s", view.channel, describe(error))
        trouble = trouble_of(error)
        heard = lasting(error) and self.debut.settle((view.channel, trouble))
        if code_of(error) == UNKNOWN_CHANNEL:
            close_table(self._dealer, self.ref)
            return
        self._hold.now()
        if lasting(error) and worker.refusals == 1 and not heard:
            why = cannot_post(view.channel, trouble)
            words = notices.unshown(why, tournament=view.options.tournament)
            self._messenger.alert(self.ref.guild, view.channel, words, view.opener)

    def _look_due(self) -> None:
        self._quiet *= 4
        self._redraw()
