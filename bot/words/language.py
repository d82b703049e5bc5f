"""The language being spoken, and sentences, numbers and lists in it."""

import gettext
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from io import BytesIO

from babel import Locale
from babel.lists import format_list
from babel.numbers import get_group_symbol

from bot.words import catalogues

ENGLISH = "en"


class Language:
    def __init__(self, code: str, translations: gettext.NullTranslations) -> None:
        self.code = code
        self.locale = Locale.parse(code)
        self.translations = translations
        self.sentence, self.in_context = cache(translations.gettext), cache(translations.pgettext)
        self.group = get_group_symbol(self.locale)


@cache
def language(code: str) -> Language:
    """By Discord's code, like `es-419`, or a catalogue's. One that we lack gives way to English."""
    wanted, known = code.replace("-", "_"), catalogues.codes()
    fitting = (each for each in (wanted, wanted.partition("_")[0]) if each in known)
    return _loaded(next(fitting, ENGLISH))


@cache
def _loaded(code: str) -> Language:
    if code == ENGLISH:
        return Language(code, gettext.NullTranslations())
    return Language(code, gettext.GNUTranslations(BytesIO(catalogues.compiled(code))))


def own_name(code: str) -> str:
    """Like "Deutsch"."""
    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]


_SPOKEN: ContextVar[Language] = ContextVar("language", default=_loaded(ENGLISH))  # noqa: B039
spoken = _SPOKEN.get


class speaking:
    """A block in that language. A class, as each press enters several and generators cost more."""

    def __init__(self, chosen: Language) -> None:
        self._chosen = chosen

    def __enter__(self) -> None:
        self._before = _SPOKEN.set(self._chosen)

    def __exit__(self, *_: object) -> None:
        _SPOKEN.reset(self._before)


def say(sentence: str, /, **fields: object) -> str:
    """A whole sentence, given as a literal so that Babel can extract it."""
    now = spoken()
    return _filled(now, now.sentence(sentence), fields)


def say_n(one: str, many: str, n: int, /, **fields: object) -> str:
    """A sentence whose form follows the number `n`, which is also a field."""
    now = spoken()
    return _filled(now, now.translations.ngettext(one, many, n), {"n": n, **fields})


def say_as(context: str, words: str, /, **fields: object) -> str:
    """Words that mean several things, such as "Call", with a context that tells them apart."""
    now = spoken()
    return _filled(now, now.in_context(context, words), fields)


def _filled(now: Language, sentence: str, fields: dict[str, object]) -> str:
    """Whole numbers get their thousands grouped, so pass an id or a hand's number as text."""
    for name, value in fields.items():
        if type(value) is int:
            fields[name] = _grouped(now, value)
    return sentence.format_map(fields)


def number(value: int) -> str:
    return _grouped(spoken(), value)


def _grouped(now: Language, value: int) -> str:
    # Babel's own formatting is many times slower, and each action draws a dozen numbers.
    return f"{value:,}".replace(",", now.group)


def listed(items: Iterable[str]) -> str:
    """Like "Ann, Bob, and Cy"."""
    return format_list(list(items), locale=spoken().locale)
