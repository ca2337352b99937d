"""Grammar notes. `notes.toml` defines them, and the locales' catalogues translate them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from gramjudge.locales.catalogues import translate_text
from gramjudge.locales.tags import DEFAULT_LOCALE

_NOTES_PATH = Path(__file__).with_name("notes.toml")
CefrLevel = Literal["A1", "A2", "B1", "B2", "C1", "C2"]


@dataclass(frozen=True, slots=True)
class Example:
    wrong: str
    right: str


@dataclass(frozen=True, slots=True)
class Note:
    title: str
    explanation: str
    level: CefrLevel
    examples: list[Example]


@cache
def load_notes(locale: str = DEFAULT_LOCALE) -> dict[str, Note]:
    """Return the notes by id. `locale` is one of `LOCALES`."""
    return {
        rule: Note(
            translate_text(f"{rule}.title", entry["title"], locale),
            translate_text(f"{rule}.explanation", entry["explanation"], locale),
            entry["level"],
            [Example(**example) for example in entry["examples"]],
        )
        for rule, entry in tomllib.loads(_NOTES_PATH.read_text("utf-8")).items()
    }
