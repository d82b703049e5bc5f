"""What Discord's refusals mean, in words for whoever can mend them."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a call to Discord can raise."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
QUARANTINED = 20026
UPLOADS_LIMITED = 400001

_CAUSES = {
    UNKNOWN_CHANNEL: "the channel no longer exists. Choose another.",
    QUARANTINED: (
        "Discord has quarantined the bot. Whoever runs it can appeal at https://dis.gd/contact."
    ),
    20031: "Discord bars a word in the thread's name. Choose another name.",
    50001: (
        "I have no access to it. I need **View Channel** there, to be added to a private thread, "
        "and to be a member of the server through my invite link."
    ),
    50013: (
        "I lack a permission there. I need **Send Messages**, **Embed Links** and **Attach Files**"
        ", and for threads **Create Public Threads** and **Send Messages in Threads**."
    ),
    50083: "the thread is archived. A moderator can open it again.",
    50240: (
        "Activities are enabled for the app, which adds a command that the bot cannot keep. "
        "Turn Activities off, and delete their entry point command."
    ),
    160005: "the thread is locked. A moderator can unlock it.",
    160006: "the server has too many active threads. A moderator can close some.",
    UPLOADS_LIMITED: "Discord has limited uploads in this server. Its owner can ask Discord why.",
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
    return type(error).__name__


def cause(error: Exception) -> str:
    """The cause, to follow a colon, and then the remedy."""
    if known := _CAUSES.get(code_of(error)):
        return known
    if lasting(error):
        return (
            f"Discord refuses it ({describe(error)}). Whoever runs the bot can look up that code."
        )
    trouble = "not answering" if passing(error) else "limiting the bot's calls"
    return f"Discord is {trouble} ({describe(error)}). That should pass by itself."


def cannot_post(channel: int, error: Exception) -> str:
    return f"I can't post in <#{channel}>: {cause(error)}"
