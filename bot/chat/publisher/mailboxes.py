"""Whether each person wants DMs and where to send them, kept so that a deal reads nothing."""

from collections import OrderedDict
from dataclasses import dataclass

from data.people import members
from data.store.sql import Reader

_MOST = 30_000
"""More people than one process can deal to at once."""


@dataclass(slots=True)
class Mailbox:
    wanted: bool
    channel: int | None
    closed: bool = False
    stranger: bool = False
    """Somebody who has never played here, or has deleted their data, has not agreed to DMs."""
    warned: bool = False
    """They have been told that no DM can reach them."""

    @property
    def usable(self) -> bool:
        return self.wanted and not self.closed and not self.stranger


class Mailboxes:
    def __init__(self, db: Reader) -> None:
        self._db = db
        self._known: OrderedDict[tuple[int, int], Mailbox] = OrderedDict()

    async def of(self, guild: int, user: int) -> Mailbox:
        if box := self._known.get((guild, user)):
            self._known.move_to_end((guild, user))
            return box
        member = await members.find(self._db, guild, user)
        box = Mailbox(True, None, stranger=True)
        if member:
            box = Mailbox(member.wants_dms, member.dm_channel)
        if len(self._known) >= _MOST:
            self._known.popitem(last=False)
        return self._known.setdefault((guild, user), box)

    def forget(self, guild: int, user: int) -> None:
        """Drop what we know of the user's DMs, so that closed ones get another try."""
        self._known.pop((guild, user), None)
