"""/rules and /rules/{rule}. They need no API key: a learner follows a link to them."""

from html import escape
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import HTMLResponse

from gramjudge.locales.tags import DEFAULT_LOCALE, LOCALES, RIGHT_TO_LEFT_LOCALES, validate_locale
from gramjudge.notes.loader import Note, load_notes
from gramjudge.server.errors import ApiError
from gramjudge.server.schemas import build_error_responses

_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_STYLE = (
    ":root{color-scheme:light dark}"
    "body{font:1.1rem/1.6 system-ui,sans-serif;max-width:40rem;margin:2rem auto;padding:0 1rem}"
    "h1{line-height:1.25}ins{text-decoration:none;font-weight:600}"
)
_LOCALE_QUERY = Query(
    description="The language of `title` and `explanation`. A regional tag selects its language.",
    json_schema_extra={"enum": list(LOCALES)},
)


async def _parse_locale(locale: Annotated[str, _LOCALE_QUERY] = DEFAULT_LOCALE) -> str:
    try:
        return validate_locale(locale)
    except ValueError as error:
        raise ApiError("invalid_field", f"locale: {error}") from None


_Locale = Annotated[str, Depends(_parse_locale)]


def _render_note_page(note: Note, locale: str) -> str:
    examples = "".join(
        f"<p>✗ <del>{escape(example.wrong)}</del><br>✓ <ins>{escape(example.right)}</ins></p>"
        for example in note.examples
    )
    direction = "rtl" if locale in RIGHT_TO_LEFT_LOCALES else "ltr"
    return (
        f'<!doctype html><html lang="{locale}" dir="{direction}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(note.title)}</title><style>{_STYLE}</style>"
        f"<main><h1>{escape(note.title)}</h1><p>CEFR {note.level}</p>"
        f'<p>{escape(note.explanation)}</p><div lang="en" dir="ltr">{examples}</div></main></html>'
    )


def build_note_url(base_url: str, rule: str, locale: str) -> str:
    """Return the URL of a note's page. `base_url` ends with a slash."""
    return f"{base_url}rules/{rule}" + ("" if locale == DEFAULT_LOCALE else f"?locale={locale}")


def create_note_router() -> APIRouter:
    router = APIRouter()

    @router.get(
        "/rules", name="rules", responses=build_error_responses({422: "The locale is unsupported"})
    )
    async def list_notes(locale: _Locale) -> dict[str, Note]:
        """The grammar notes, by the id in an issue's `rule`."""
        return load_notes(locale)

    @router.get("/rules/{rule}", include_in_schema=False)
    async def get_note_page(rule: str, locale: _Locale) -> Response:
        if (note := load_notes(locale).get(rule)) is None:
            raise ApiError("not_found", "no grammar note has this id; /rules lists the ids")
        return HTMLResponse(
            _render_note_page(note, locale), headers={"Content-Security-Policy": _PAGE_POLICY}
        )

    return router
