"""Looks up translations in the gettext catalogues, which are read from their `.po` source."""

import re
from functools import cache
from pathlib import Path

from gramjudge.locales.tags import DEFAULT_LOCALE, RIGHT_TO_LEFT_LOCALES

CATALOGUE_DIRECTORY = Path(__file__).parent
LEFT_TO_RIGHT_ISOLATE, POP_DIRECTIONAL_ISOLATE = "\u2066", "\u2069"
_QUOTED_ENGLISH = re.compile(r'"[^"]*"')


def translate_text(context: str, english: str, locale: str) -> str:
    """Return the translation of `english` under the msgctxt `context`, or `english` if none."""
    if locale == DEFAULT_LOCALE:
        return english
    return load_translations(locale).get((context, english), english)


@cache
def load_translations(locale: str) -> dict[tuple[str | None, str], str]:
    """Return the translations of `locale` by (msgctxt, msgid), without empty or fuzzy entries."""
    from babel.messages.pofile import read_po  # deferred: the default locale does not need Babel

    with (CATALOGUE_DIRECTORY / f"{locale}.po").open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    return {
        (entry.context, str(entry.id)): _isolate_english(str(entry.string), locale)
        for entry in catalogue
        if entry.id and entry.string and not entry.fuzzy
    }


def _isolate_english(text: str, locale: str) -> str:
    """Wrap each quotation in a bidirectional isolate, so that its punctuation is not reordered."""
    if locale not in RIGHT_TO_LEFT_LOCALES:
        return text
    return _QUOTED_ENGLISH.sub(rf"{LEFT_TO_RIGHT_ISOLATE}\g<0>{POP_DIRECTIONAL_ISOLATE}", text)
