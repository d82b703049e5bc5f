"""Ids, times and bodies as they travel."""

import itertools
import re
import time
from datetime import UTC, datetime

import msgspec

LONG_AGO = "2020-01-01T00:00:00+00:00"
_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()
_DISPOSITION = re.compile(rb'name="([^"]*)"(?:; filename="([^"]*)")?')


class Upload(msgspec.Struct, frozen=True):
    """A file in a request. `data` is empty when the stand-in keeps no records."""

    slot: str
    filename: str
    size: int
    data: bytes


def snowflake():
    """An id that tells the present time, from which a bot reckons a token's age."""
    return (time.time_ns() // 1_000_000 - _EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def timestamp():
    return datetime.now(UTC).isoformat()


def parse_body(content_type, raw, keep_bytes):
    """The JSON and the uploads of a request. aiohttp's streaming reader is too slow for load."""
    if not content_type.startswith("multipart/"):
        return (msgspec.json.decode(raw) if raw else None), []
    boundary = content_type.partition("boundary=")[2].strip('"').encode()
    body, uploads = {}, []
    for part in (b"\r\n" + raw).split(b"\r\n--" + boundary)[1:-1]:
        head, _, data = part.partition(b"\r\n\r\n")
        name, filename = _DISPOSITION.search(head).groups()
        if name == b"payload_json":
            body = msgspec.json.decode(data)
        else:
            slot = name.decode().removeprefix("files[").removesuffix("]")
            uploads.append(Upload(slot, filename.decode(), len(data), data if keep_bytes else b""))
    return body, uploads
