"""The language of messages that nobody asked for, and of those that a whole channel reads."""

from contextlib import AbstractContextManager

from bot.words.language import ENGLISH, Language, language, speaking


def language_of(guild: int) -> Language:
    """Every server speaks English."""
    return language(ENGLISH)


def server_voice(guild: int) -> AbstractContextManager[None]:
    """Tasks and timers inherit the language of whoever set them off, so each must set this."""
    return speaking(language_of(guild))
