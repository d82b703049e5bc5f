"""The websocket side: logins, shards, and events replayed on a resume."""

import asyncio
import contextlib
from collections import deque

import msgspec
from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
LOGINS_A_DAY = 1000
_REPLAYABLE = 2000
_BAD_TOKEN, _BAD_SHARD = 4004, 4010


class Connection:
    """A socket behind a queue, so that events are sent in order from plain functions."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self.outbox = asyncio.Queue()

    def send(self, op, data=None):
        self.outbox.put_nowait(msgspec.json.encode({"op": op, "d": data}))

    def close(self, code):
        self.outbox.put_nowait(code)

    async def pump(self):
        with contextlib.suppress(ConnectionError):
            while isinstance(frame := await self.outbox.get(), bytes):
                await self.socket.send_frame(frame, WSMsgType.TEXT)
            await self.socket.close(code=frame)


class Session:
    def __init__(self, login, shard, shard_count, connection):
        self.login = login
        self.id = f"session-{login}"
        self.shard, self.shard_count = shard, shard_count
        self.connection = connection
        self.sequence = 0
        self.sent = deque(maxlen=_REPLAYABLE)

    def owns(self, guild_id):
        return (guild_id >> 22) % self.shard_count == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        frame = msgspec.json.encode({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append(frame)
        if self.connection:
            self.connection.outbox.put_nowait(frame)


class Gateway:
    """`logins` counts identifies, and may be set to start near the day's limit."""

    def __init__(self, discord):
        self.discord = discord
        self.logins = self.resumes = 0
        self._sessions = {}
        self._connections = set()
        self._open = asyncio.Event()
        self._open.set()

    def connected(self, shard=None):
        """The sessions that have a socket now."""
        return [
            session
            for session in self._sessions.values()
            if session.connection and shard in (None, session.shard)
        ]

    def dispatch(self, guild_id, event, data):
        for session in self._sessions.values():
            if session.owns(guild_id):
                session.dispatch(event, data)

    def drop(self, shard=None, *, hold=False):
        """Cut the line. With `hold`, no new connection is greeted until `restore()`."""
        if hold:
            self._open.clear()
        for session in self.connected(shard):
            session.connection.transport.abort()
            session.connection = None

    def restore(self):
        self._open.set()

    def ask_to_reconnect(self, shard=None):
        for session in self.connected(shard):
            session.connection.send(RECONNECT)
            session.connection = None

    def invalidate(self, shard=None):
        """End sessions for good, connected or not: what they missed is lost."""
        for session in list(self._sessions.values()):
            if shard in (None, session.shard):
                del self._sessions[session.id]
                if session.connection:
                    session.connection.send(INVALID, False)

    def reject_all(self):
        self._sessions.clear()
        for connection in self._connections:
            connection.close(_BAD_TOKEN)

    def close(self):
        self.restore()
        for connection in self._connections:
            connection.transport.abort()

    async def serve(self, request):
        await self._open.wait()
        socket = web.WebSocketResponse(compress=False)
        if request.transport is None:
            return web.Response(status=503)
        connection = Connection(socket, request.transport)
        await socket.prepare(request)
        self._connections.add(connection)
        pump = asyncio.create_task(connection.pump())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(connection, msgspec.json.decode(frame.data))
        finally:
            pump.cancel()
            self._connections.discard(connection)
            for session in self._sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    def _receive(self, connection, frame):
        op, data = frame["op"], frame.get("d")
        if op == HEARTBEAT:
            connection.send(ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self.discord.token:
            connection.close(_BAD_TOKEN)
        elif op == IDENTIFY:
            self._identify(connection, *data.get("shard", (0, 1)))
        elif op == RESUME:
            self._resume(connection, self._sessions.get(data["session_id"]), data["seq"])

    def _identify(self, connection, shard, shard_count):
        discord = self.discord
        self.logins += 1
        if self.logins > LOGINS_A_DAY:
            discord.reset_token()
            return
        if not 0 <= shard < shard_count:
            connection.close(_BAD_SHARD)
            return
        self._sessions = {
            id: old for id, old in self._sessions.items() if old.connection or old.shard != shard
        }
        session = Session(self.logins, shard, shard_count, connection)
        self._sessions[session.id] = session
        guilds = [guild for guild in discord.guilds if guild.has_bot and session.owns(guild.id)]
        ready = {
            "v": 10,
            "user": discord.bot.payload(),
            "application": {"id": str(discord.bot.id), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": discord.gateway_url,
            "shard": [shard, shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection, session, sequence):
        if session is None or not 0 <= session.sequence - sequence <= len(session.sent):
            connection.send(INVALID, False)
            return
        self.resumes += 1
        session.connection = connection
        missed = session.sequence - sequence
        for frame in list(session.sent)[len(session.sent) - missed :]:
            connection.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
