"""Messages."""

import copy
import re

import msgspec

from tests.standin import limits
from tests.standin.errors import ApiError, Impossible
from tests.standin.wire import snowflake, timestamp

EPHEMERAL, LOADING, SILENT = 1 << 6, 1 << 7, 1 << 12
_MENTION = re.compile(r"<@(&?)!?(\d+)>|@everyone|@here")


class Attachment(msgspec.Struct, frozen=True):
    id: int
    filename: str
    description: str | None
    size: int
    data: bytes

    def payload(self):
        url = f"http://127.0.0.1:9/attachments/{self.id}/{self.filename}"
        return {
            "id": str(self.id),
            "filename": self.filename,
            "description": self.description,
            "size": self.size,
            "url": url,
            "proxy_url": url,
        }


class Message:
    """A message as it stands now: it follows edits. `copy()` keeps it as it was."""

    def __init__(self, channel, body, uploads=(), *, viewer=None, thinking=False, author=None):
        self.id = snowflake()
        self.channel = channel
        self.live = self
        self.viewer = viewer
        self.author = author or channel.discord.bot
        self.past = []
        """Its text before each edit, if records are kept."""
        self.content, self.embeds, self.components, self.attachments = "", [], [], []
        self.flags = (EPHEMERAL if viewer else 0) | (LOADING if thinking else 0)
        self.edits = 0
        self.deleted = False
        self._created_at, self._edited_at = timestamp(), None
        if not thinking:
            self._fill(body, uploads)
        # Mentions that notified somebody. Those added by an edit do not.
        self.pings = [] if self.silent else _pings(self.content, body.get("allowed_mentions"))

    def __repr__(self):
        return f"<Message {self.text!r} {self.buttons}{' ephemeral' * self.ephemeral}>"

    @property
    def ephemeral(self):
        return self.viewer is not None

    @property
    def silent(self):
        return bool(self.flags & SILENT)

    @property
    def thinking(self):
        return bool(self.flags & LOADING)

    @property
    def text(self):
        """All that can be read in the content and the embeds."""
        texts = [text for embed in self.embeds for _, text, _ in limits.embed_texts(embed)]
        texts += [component.get("content") for component in limits.walk(self.components)]
        # Without the invisible mark that follows each suit sign.
        return "\n".join(filter(None, [self.content, *texts])).replace("\ufe0e", "")

    @property
    def mentions(self):
        """Ids of the people whom the content mentions, in order."""
        return [int(id) for role, id in _MENTION.findall(self.content) if id and not role]

    @property
    def buttons(self):
        """Labels of the buttons that can be pressed."""
        return [control.get("label", "") for control in self.controls(limits.BUTTON)]

    def controls(self, *kinds):
        return [
            component
            for component in limits.walk(self.components)
            if component["type"] in kinds
            and "custom_id" in component
            and not component.get("disabled")
        ]

    def button(self, label):
        """The button with this label or id, or else the first whose label starts so."""
        buttons = self.controls(limits.BUTTON)
        found = [
            button for button in buttons if label in (button.get("label"), button["custom_id"])
        ]
        found += [button for button in buttons if button.get("label", "").startswith(label)]
        if not found:
            raise Impossible(f"No button {label!r} on {self!r}")
        return found[0]

    def copy(self):
        """The message on a screen that has stopped updating; its buttons can still be pressed."""
        return copy.copy(self)

    def edit(self, body, uploads):
        if self.deleted:
            raise ApiError(10008)
        if self.channel.archived:
            raise ApiError(50083)
        before = self.channel.discord.records and self.text
        self._fill(body, uploads)
        self.past += [before] if before else []
        self.edits += 1
        self._edited_at = timestamp()
        self.channel.changed()

    def delete(self):
        self.live.deleted = True
        self.channel.forget(self)

    def payload(self):
        return {
            "id": str(self.id),
            "type": 0,
            "channel_id": str(self.channel.id),
            "author": self.author.payload(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [attachment.payload() for attachment in self.attachments],
            "flags": self.flags,
            "timestamp": self._created_at,
            "edited_timestamp": self._edited_at,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }

    def _fill(self, body, uploads):
        """What the body omits is kept, and a refused body changes nothing."""
        if uploads and self.channel.guild and self.channel.guild.uploads_limited:
            raise ApiError(400001)
        parts = (
            body.get("content", self.content) or "",
            body.get("embeds", self.embeds) or [],
            body.get("components", self.components) or [],
            self._attachments_after(body, uploads),
            (self.flags & ~LOADING) | ((body.get("flags") or 0) & ~EPHEMERAL),
        )
        limits.check_message(*parts)
        self.content, self.embeds, self.components, self.attachments, self.flags = parts

    def _attachments_after(self, body, uploads):
        old = {str(attachment.id): attachment for attachment in self.attachments}
        new = {upload.slot: upload for upload in uploads}
        listed = body.get("attachments", [{"id": id} for id in old | new]) or []
        attachments = []
        for entry in listed:
            id = str(entry["id"])
            if upload := new.get(id):
                name, alt = entry.get("filename", upload.filename), entry.get("description")
                attachments.append(Attachment(snowflake(), name, alt, upload.size, upload.data))
            else:
                limits.require(id in old, f"attachment {id} is neither uploaded nor on the message")
                attachments.append(old[id])
        return attachments


def _pings(content, allowed):
    def notifies(mention):
        kind = "roles" if mention[1] else "users" if mention[2] else "everyone"
        return (
            allowed is None
            or kind in allowed.get("parse", ())
            or mention[2] in map(str, allowed.get(kind, ()))
        )

    return [mention[0] for mention in _MENTION.finditer(content) if notifies(mention)]
