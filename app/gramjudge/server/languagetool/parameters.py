"""Parses the form fields of /v2/check."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl

from gramjudge.locales.tags import DEFAULT_LOCALE, find_locale
from gramjudge.options import Options, Variety
from gramjudge.results import IgnorableType
from gramjudge.server.errors import ApiError
from gramjudge.server.languagetool.annotated_text import AnnotatedText

LANGUAGES = {
    "en": "English", "en-AU": "English (Australian)", "en-CA": "English (Canadian)",
    "en-GB": "English (GB)", "en-NZ": "English (New Zealand)", "en-ZA": "English (South African)",
    "en-US": "English (US)",
}  # fmt: skip
# Canadian and Australian spelling mix the two systems, so those variants accept both.
_VARIETIES: dict[str, Variety] = {"en-GB": "en-GB", "en-US": "en-US"}
MAX_FORM_FIELDS = 200
_CHOICES = {
    "level": (
        "default", "picky", "academic", "clarity", "professional", "creative", "customer",
        "jobapp", "objective", "elegant",
    ),
    "mode": ("all", "batch", "textLevelOnly", "allButTextLevelOnly"),
}  # fmt: skip
_V1_PARAMETERS = ("enabled", "disabled", "preferredvariants", "autodetect")

Form = Mapping[str, str]


def parse_form(encoded_form: bytes) -> dict[str, str]:
    """Parse a request body or a query string."""
    try:
        fields = parse_qsl(encoded_form, keep_blank_values=True, max_num_fields=MAX_FORM_FIELDS)
        return {name.decode(): value.decode() for name, value in fields}
    except ValueError:
        raise ApiError(
            "bad_parameter",
            f"The parameters are not a UTF-8 form of at most {MAX_FORM_FIELDS} fields",
        ) from None


def parse_language(form: Form) -> str:
    """Return a key of `LANGUAGES`."""
    requested = form.get("language")
    if not requested:
        raise ApiError(
            "bad_parameter",
            "Missing 'language' parameter, e.g. 'language=en-US' or 'language=auto'",
        )
    if requested == "auto":
        variants = (variant.strip() for variant in form.get("preferredVariants", "").split(","))
        return next((variant for variant in variants if variant in LANGUAGES), "en-US")
    if form.get("noopLanguages") or (
        form.get("preferredVariants") and form.get("multilingual", "false") == "false"
    ):
        raise ApiError(
            "bad_parameter", "'preferredVariants' and 'noopLanguages' need 'language=auto'"
        )
    if not re.fullmatch(r"(?i)en([-_][\w-]{1,20})?", requested):
        raise ApiError(
            "bad_parameter",
            f"{requested[:20]!r} is not a language that this server checks; it checks English "
            f"only: {', '.join(LANGUAGES)}",
        )
    normalised = requested.lower().replace("_", "-")
    return next((code for code in LANGUAGES if code.lower() == normalised), "en")


def parse_variety(form: Form) -> Variety:
    """Return the variety that `language` names, or else that `preferredVariants` names."""
    language = parse_language(form)
    is_guessed = form["language"] == "auto" and language not in form.get("preferredVariants", "")
    return "any" if is_guessed else _VARIETIES.get(language, "any")


def parse_options(form: Form, ignored_types: list[IgnorableType]) -> Options:
    """`motherTongue` may name any language, so one without a locale selects English."""
    is_picky = form.get("level") == "picky"
    return Options(
        evidence="none",
        ignore=ignored_types,
        strict=is_picky,
        variety=parse_variety(form) if is_picky else "any",
        locale=find_locale(form.get("motherTongue", "")) or DEFAULT_LOCALE,
    )


def parse_source(form: Form) -> AnnotatedText:
    for name, choices in _CHOICES.items():
        if form.get(name, choices[0]) not in choices:
            raise ApiError("bad_parameter", f"{name!r} must be one of {', '.join(choices)}")
    for name in _V1_PARAMETERS:
        if name in form:
            raise ApiError("bad_parameter", f"{name!r} is a parameter of the old v1 API")
    if ("text" in form) == ("data" in form):
        raise ApiError("bad_parameter", "Give exactly one of the parameters 'text' and 'data'")
    if "text" in form:
        return AnnotatedText.from_text(form["text"])
    return AnnotatedText.from_data(form["data"])
