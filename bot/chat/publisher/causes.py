"""What Discord's refusals mean."""

import aiohttp
import discord

from bot.chat.pool import NoConnection
from bot.words import troubles
from bot.words.language import ENGLISH, language, speaking
from bot.words.troubles import Cause, Trouble

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a call to Discord can raise."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
QUARANTINED = 20026
UPLOADS_LIMITED = 400001
TOO_MANY_THREADS = 160006

_CAUSES = {
    UNKNOWN_CHANNEL: Cause.CHANNEL_GONE,
    QUARANTINED: Cause.QUARANTINED,
    20031: Cause.BARRED_WORD,
    50001: Cause.NO_ACCESS,
    50013: Cause.NO_PERMISSION,
    50083: Cause.ARCHIVED,
    50240: Cause.ACTIVITIES,
    160005: Cause.LOCKED,
    TOO_MANY_THREADS: Cause.TOO_MANY_THREADS,
    UPLOADS_LIMITED: Cause.UPLOADS_LIMITED,
}


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def status_of(error: Exception | None) -> int:
    return error.status if isinstance(error, discord.HTTPException) else 0


def passing(error: Exception) -> bool:
    """Whether the same call may well work next time."""
    return not 0 < status_of(error) < 500


def lasting(error: Exception) -> bool:
    """Whether waiting will not mend it."""
    return not passing(error) and status_of(error) != 429


def describe(error: Exception) -> str:
    """For the log. The error's own text can hold a token, as part of its URL."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return str(error) if isinstance(error, NoConnection) else type(error).__name__


def trouble_of(error: Exception) -> Trouble:
    if lasting(error):
        usual = Cause.REFUSED
    else:
        usual = Cause.NO_ANSWER if passing(error) else Cause.RATE_LIMITED
    return Trouble(_CAUSES.get(code_of(error), usual), describe(error))


def advice(error: Exception) -> str:
    """The cause and the remedy for the log, which is in English."""
    with speaking(language(ENGLISH)):
        return troubles.why(trouble_of(error))
