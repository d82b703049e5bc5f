"""Keeping a table's public message up with its game.

One call is in flight at a time, so no older state lands last.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from bot.chat.messages.payload import Payload
from bot.chat.messages.table import table_message
from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.asides import Asides
from bot.chat.publisher.burial import Burial
from bot.chat.publisher.causes import (
    FAILURES,
    UNKNOWN_CHANNEL,
    code_of,
    passing,
)
from bot.chat.publisher.debut import Debut
from bot.chat.publisher.drawing import Drawing, hand_number
from bot.chat.publisher.hold import Hold
from bot.chat.publisher.messenger import Messenger
from bot.chat.publisher.outbox import Outbox
from bot.chat.publisher.ping import Ping, moment_of
from bot.chat.publisher.setbacks import setback
from bot.chat.publisher.voice import server_voice
from bot.chat.publisher.worker import Worker
from bot.chat.replies import Replies
from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from bot.house.premises import close_table
from bot.words import notices
from bot.words.troubles import Trouble, cannot_post
from data.games.posted import Posted, While
from engine.table.state import Person
from engine.table.views import TableView

# Seconds.
_SLOW = 6
"""A turn that takes this long to show has its clock stopped until it does."""
_FIRST_LOOK = 120
"""We hear nothing of a deleted message, so a quiet table is drawn again, ever more seldom."""
_GLIMPSE = 2
"""The least time for which a result shows, though the next hand is waiting."""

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
        drawn: Callable[[TableRef, TableView, int, int], None],
    ) -> None:
        """`drawn` is told of the view, its message, and the newest message below that or 0."""
        self.ref = ref
        self.view = view
        self.debut = Debut()
        self._restarted = posted is not None
        self._dealer = dealer
        self._outbox = outbox
        self._messenger = messenger
        self._drawn = drawn
        self._behind = False
        """The view is still to be drawn."""
        self._result: TableView | None = None
        """How the hand before ended, if that is still to be drawn."""
        self._result_until = 0.0
        self._presses = 0
        self._quiet = _FIRST_LOOK
        self._burial = Burial(ref.guild, view.channel, outbox)
        self._drawing = Drawing(ref, posted, dealer.store, outbox, self._burial)
        self._asides = Asides(ref.guild, self._drawing, outbox)
        self._worker = Worker(outbox, self._has_work, self._step, self._failed, ref.guild)
        self._ping = Ping(ref.guild, self._drawing, self._burial, outbox, self._worker.wake)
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
        last = self.view
        if hand_number(view) != hand_number(last) and self._behind and last.hand and last.hand.over:
            self._result = last
        self.view, self._quiet = view, _FIRST_LOOK
        self._redraw()

    def aside(self, payload: Payload, lasts: While, people: Sequence[Person]) -> None:
        self._asides.add(payload, lasts, people)
        self._worker.wake()

    def cover(self, user: int) -> None:
        """The user has had a private reply, which would lie below the table for good."""
        self._drawing.covered |= self.view.seat_of(user) is not None

    def to_bottom(self) -> None:
        self._drawing.to_bottom = True
        self.retry()

    def retry(self) -> None:
        self._redraw()
        self._worker.hurry()

    def abandon(self) -> None:
        """The table has left this channel, so nothing there may call for it any more."""
        self.stop()
        posted, outbox = self.posted, self._outbox
        for message in [posted.ping, *(a.message for a in posted.asides)] if posted else ():
            if message and not self.trouble:
                outbox.tasks.spawn(outbox.discard(self.ref.guild, self.view.channel, message))

    def stop(self) -> None:
        self._worker.stop()
        self._ping.stop()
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
        busy = self._worker.busy or replies.answered
        if on_message and self._behind and drawing.is_plain(view) and not busy:
            await self._answer(replies, view)
        else:
            await replies.defer()
        if on_message and self.posted and self.posted.message == replies.message:
            drawing.press = replies.token

    async def _answer(self, replies: Replies, view: TableView) -> None:
        self._worker.busy, self._behind = True, False
        try:
            await replies.update(table_message(self.ref, view, picture=False))
            self._drawing.shown = view
            self._landed(view)
        except FAILURES as error:
            self._drawing.distrust_after(error)
            self._behind = True
            raise
        finally:
            self._worker.busy = False

    def _redraw(self) -> None:
        if self._worker.stopped:
            return
        self._behind = True
        self._hold.expect(self.view)
        self._worker.wake()

    def _has_work(self) -> bool:
        view = self.view
        return not self._presses and (
            self._behind or self._ping.is_off(view) or self._asides.is_off(view)
        )

    async def _step(self) -> None:
        if self._behind:
            await self._draw()
        elif not self._ping.is_off(self.view):
            await self._asides.mend(self.view)
        elif await self._ping.mend(self.view):
            self._tell_panels(self.view)
        else:
            self._redraw()

    async def _draw(self) -> None:
        view, failures = self._result or self.view, self._worker.failures
        wait = min(_GLIMPSE, self._result_until - self._outbox.now())
        if wait > 0 and self.posted and self.posted.hand != hand_number(view):
            self._result_until = 0
            self._worker.rest(wait)
            return
        repeat = bool(failures) or (self._restarted and self._hold.shown is None)
        self._behind, self._result = view is not self.view, None
        try:
            await self._drawing.draw(view, repeat=repeat)
        except FAILURES as error:
            self._behind = True
            # A result is not worth holding up the hand that follows it for long.
            if hand_number(view) != hand_number(self.view) and passing(error) and not failures:
                self._result = self._result or (view if view.hand and view.hand.over else None)
            raise
        self._landed(view)

    def _landed(self, view: TableView) -> None:
        if self._worker.stopped:
            return
        self._worker.mended()
        self.debut.settle()
        if view.hand and view.hand.over and moment_of(view) != self._hold.shown:
            self._result_until = self._outbox.now() + _GLIMPSE
        self._hold.drawn(view, self.view)
        self._ping.shown(view)
        if view.over:
            self._look.cancel()
        else:
            self._look.set(self._quiet)
        self._tell_panels(view)

    def _tell_panels(self, view: TableView) -> None:
        if self.posted:
            self._drawn(self.ref, view, self.posted.message, self._burial.under)

    def _failed(self, error: Exception) -> None:
        view, worker = self.view, self._worker
        if view.over:
            if not passing(error) or worker.failures >= _TRIES_WHEN_OVER:
                self.stop()
            return
        if code_of(error) != UNKNOWN_CHANNEL:
            self._hold.now()

        def alert(trouble: Trouble) -> None:
            def words() -> str:
                why = cannot_post(view.channel, trouble)
                return notices.unshown(why, tournament=view.options.tournament)

            self._messenger.alert(self.ref.guild, view.channel, words, view.opener)

        setback(
            worker,
            error,
            f"show the table in channel {view.channel}",
            alert,
            gone=lambda: close_table(self._dealer, self.ref),
            debut=(self.debut, view.channel),
        )

    def _look_due(self) -> None:
        self._quiet *= 4
        self._redraw()
