"""The supported locales, and the mapping of a language tag to one of them."""

import re

DEFAULT_LOCALE = "en"
# Each locale's name in its own language.
LOCALE_NAMES = {
    "en": "English", "es": "Español", "pt": "Português", "fr": "Français", "de": "Deutsch",
    "ru": "Русский", "zh": "中文", "ja": "日本語", "ar": "العربية",
}  # fmt: skip
LOCALES = tuple(LOCALE_NAMES)
RIGHT_TO_LEFT_LOCALES = frozenset({"ar"})
_LANGUAGE_TAG = re.compile(r"([A-Za-z]{2})(?:[-_][A-Za-z0-9]{1,8})*")


def find_locale(tag: str) -> str | None:
    """Return the locale of a language tag such as "pt-BR" or "zh_Hans", or None if unsupported."""
    match = _LANGUAGE_TAG.fullmatch(tag)
    return match[1].lower() if match and match[1].lower() in LOCALES else None


def validate_locale(tag: str) -> str:
    """Return the locale of `tag`, or raise a ValueError that lists the supported locales."""
    if locale := find_locale(tag):
        return locale
    raise ValueError(f"expected one of {', '.join(LOCALES)}, or a regional tag such as pt-BR")
