"""One act of one person, and all that the bot does with its token."""

import asyncio

from tests.standin import limits
from tests.standin.errors import ApiError, Impossible, Unanswered
from tests.standin.messages import EPHEMERAL, Message
from tests.standin.wire import snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
ANSWER_SECONDS, TOKEN_SECONDS = 3, 15 * 60
_KINDS = {4: "message", 5: "thinking", 6: "deferred", 7: "update", 8: "choices", 9: "modal"}


class Interaction:
    """Awaiting it waits for the first answer, and raises `Unanswered` after three seconds.

    `kind` is how it was answered: message, thinking, deferred, update, choices or modal.
    `latency` is how long that took, in seconds.
    `message` is the original response: the new message, or the pressed one after an update.
    `replies` are the new messages made with its token, followups included.
    """

    def __init__(self, member, channel, type, data, source=None):
        guild = channel.guild
        if channel.deleted or channel.locked:
            raise Impossible("The channel is deleted or locked")
        if guild and not (guild.has_commands and guild.available and member.id in guild.members):
            raise Impossible("The server is down, or the bot or the member has left it")
        if channel.archived:
            # Nothing can be used in an archived thread, so the app revives it first.
            channel.update(archived=False)
        self.discord = discord = channel.discord
        self.id = snowflake()
        self.token = f"token-{self.id}"
        self.member, self.channel, self.type, self.source = member, channel, type, source
        self.kind = self.latency = self.message = self.modal = self.choices = None
        self.replies = []
        self._refusal = None
        self._answered = asyncio.Event()
        self.sent_at = discord.now()
        discord.remember(self)
        discord.gateway.dispatch(guild.id if guild else 0, "INTERACTION_CREATE", self._event(data))

    def __repr__(self):
        return f"<Interaction of {self.member.name}: {self.kind} {self.replies or self.message}>"

    def __await__(self):
        return self._first_answer().__await__()

    @property
    def age(self):
        return self.discord.now() - self.sent_at

    async def reply(self, seconds=10):
        """The first new message that the bot answers with, once it is no longer thinking."""
        await self
        return await self.channel.until(
            lambda: next((reply for reply in self.replies if not reply.thinking), None), seconds
        )

    def answer(self, body, uploads):
        """The callback. One that is refused does not use up the answer."""
        if self.kind:
            raise ApiError(40060)
        age = self.age
        if age > ANSWER_SECONDS:
            raise ApiError(10062)
        kind = _KINDS.get(body["type"])
        try:
            limits.require(kind in self._fitting_kinds(), f"type {body['type']} does not fit")
            self._apply(kind, body.get("data") or {}, uploads)
        except ApiError as error:
            self._refusal = error.body
            raise
        self.kind, self.latency = kind, age
        self._answered.set()
        # Under load 180,000 tokens are alive at once, and an Event would triple their size.
        self._answered = None
        result = {"interaction": {"id": str(self.id), "type": self.type}}
        if self.message:
            result["interaction"] |= {
                "response_message_id": str(self.message.id),
                "response_message_loading": self.message.thinking,
                "response_message_ephemeral": self.message.ephemeral,
            }
        if kind in ("message", "update"):
            result["resource"] = {"type": body["type"], "message": self.message.payload()}
        return result

    def follow_up(self, body, uploads):
        if self.message and self.message.thinking and not self.message.deleted:
            # It takes the place of "thinking", and so its visibility, whatever its own flags say.
            self.message.edit(body, uploads)
            return self.message
        return self._post(body, uploads)

    def find(self, key):
        """`@original`, or by id a message that this token reaches."""
        reachable = {
            str(message.id): message for message in [*self.replies, self.message] if message
        }
        message = self.message if key == "@original" else reachable.get(key)
        if message is None or message.deleted:
            raise ApiError(10008)
        return message

    async def _first_answer(self):
        if self.kind:
            return self
        try:
            async with asyncio.timeout(ANSWER_SECONDS - self.age):
                await self._answered.wait()
        except TimeoutError:
            if not self.kind:
                why = f"; Discord refused one with {self._refusal}" if self._refusal else ""
                raise Unanswered(f"{self.member.name} got no answer in time{why}") from None
        return self

    def _fitting_kinds(self):
        if self.type == AUTOCOMPLETE:
            return ["choices"]
        kinds = ["message", "thinking"]
        if self.source:
            kinds += ["deferred", "update"]
        if self.type != SUBMIT:
            kinds.append("modal")
        return kinds

    def _apply(self, kind, data, uploads):
        match kind:
            case "message" | "thinking":
                self.message = self._post(data, uploads, thinking=kind == "thinking")
            case "deferred":
                self.message = self.source
            case "update":
                self.source.edit(data, uploads)
                self.message = self.source
            case "choices":
                limits.check_choices(data["choices"])
                self.choices = data["choices"]
            case "modal":
                limits.check_modal(data)
                self.modal = data

    def _post(self, body, uploads, thinking=False):
        viewer = self.member.user if (body.get("flags") or 0) & EPHEMERAL else None
        message = Message(self.channel, body, uploads, viewer=viewer, thinking=thinking)
        self.replies.append(self.channel.add(message))
        return message

    def _event(self, data):
        guild = self.channel.guild
        event = {
            "id": str(self.id),
            "application_id": str(self.discord.bot.id),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "data": data,
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            "app_permissions": str(self.channel.bot_permissions),
            "attachment_size_limit": limits.FILE_BYTES,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
            "entitlements": [],
            "locale": "en-US",
            "context": 0 if guild else 1,
        }
        if self.source:
            event["message"] = self.source.payload()
        if not guild:
            return event | {"user": self.member.user.payload()}
        return event | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": self.member.payload(),
        }
