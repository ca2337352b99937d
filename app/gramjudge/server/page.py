"""Serves the web page and its static files."""

from html import escape
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from gramjudge.readers.file_types import DOCUMENT_SUFFIXES

WEB_DIRECTORY = Path(__file__).with_name("web")
# Without revalidation, a browser would combine the modules of two releases after an upgrade.
_CACHE_HEADERS = {"Cache-Control": "no-cache"}
# CodeMirror and the report, whose blob: URL inherits this policy, each have a <style> element.
_PAGE_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'"
)


class _RevalidatedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_CACHE_HEADERS)
        return response


def mount_page(app: FastAPI) -> None:
    template = (WEB_DIRECTORY / "index.html").read_text(encoding="utf-8")
    page = template.replace("{document_suffixes}", escape(",".join(DOCUMENT_SUFFIXES)))
    app.mount("/web", _RevalidatedFiles(directory=WEB_DIRECTORY))

    @app.get("/", include_in_schema=False)
    async def get_page() -> Response:
        return HTMLResponse(
            page, headers={"Content-Security-Policy": _PAGE_POLICY, **_CACHE_HEADERS}
        )
