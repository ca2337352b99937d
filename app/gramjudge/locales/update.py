"""Creates or updates each locale's catalogue: `python -m gramjudge.locales.update`."""

from collections.abc import Iterator

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from gramjudge.correction.messages import MESSAGES
from gramjudge.locales.catalogues import CATALOGUE_DIRECTORY
from gramjudge.locales.messages import TRANSLATED_ARGUMENTS
from gramjudge.locales.tags import DEFAULT_LOCALE, LOCALES
from gramjudge.notes.loader import load_notes

HEADER = "# Model-made translations, not reviewed by native speakers. See docs/locales.md."


def iter_source_entries() -> Iterator[tuple[str, str]]:
    """Yield the msgctxt and the English text of everything that a catalogue must translate."""
    for name, values in TRANSLATED_ARGUMENTS.items():
        for value in values:
            yield name, value
    yield from MESSAGES.items()
    for rule, note in load_notes().items():
        yield f"{rule}.title", note.title
        yield f"{rule}.explanation", note.explanation


def update_catalogue(locale: str) -> None:
    """A new entry is left empty. One whose English changed keeps its translation, marked fuzzy."""
    path = CATALOGUE_DIRECTORY / f"{locale}.po"
    path.touch()
    with path.open("rb") as file:
        previous = read_po(file, abort_invalid=True)
    by_context = {entry.context: entry for entry in previous}
    catalogue = Catalog(locale)
    for context, english in iter_source_entries():
        old = previous.get(english, context) or by_context.get(context)
        is_fuzzy = old is not None and (old.fuzzy or old.id != english)
        catalogue.add(
            english, old.string if old else "", flags=["fuzzy"] * is_fuzzy, context=context
        )
    # Babel's own header has timestamps and placeholder addresses.
    header = f'"Language: {locale}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"'
    with path.open("wb") as file:
        file.write(f'{HEADER}\nmsgid ""\nmsgstr ""\n{header}\n\n'.encode())
        write_po(file, catalogue, width=0, omit_header=True)


if __name__ == "__main__":
    for name in LOCALES:
        if name != DEFAULT_LOCALE:
            update_catalogue(name)
