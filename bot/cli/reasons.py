"""Refusals as a terminal shows them."""

import re

from engine.errors import Diagnostic, Refusal


def reason(refusal: Refusal) -> str:
    if isinstance(refusal, Diagnostic):
        return str(refusal)
    # Imported late: the sentences bring Babel and most of the bot with them.
    from bot.words.refusals import explain

    # What was typed is quoted with Markdown's escapes, which a terminal would print.
    return re.sub(r"\\([^\w\s])|\\(_)|(@)\u200b", r"\1\2\3", explain(refusal))
