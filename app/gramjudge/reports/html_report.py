"""Renders the class report: one self-contained, printable HTML page without scripts."""

import io
import shutil
from collections.abc import Iterable
from functools import cache
from typing import IO, Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from gramjudge.escaping import replace_controls, replace_display_controls
from gramjudge.locales.tags import RIGHT_TO_LEFT_LOCALES
from gramjudge.notes.loader import Note, load_notes
from gramjudge.options import Markup, validate_options
from gramjudge.reports.annotation import annotate_text
from gramjudge.reports.summary import DocumentSummary
from gramjudge.results import Judgement

MAX_CHART_TYPES = 10


class ReportDocument(NamedTuple):
    file: str
    text: str
    judgement: Judgement  # of `text` with `markup`; offsets in code points
    markup: Markup = "plain"
    id: str | None = None


@cache
def _load_macros() -> Any:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"one_line": replace_controls, "display": replace_display_controls}
    return environment.get_template("report.html.jinja").module


class ReportBuilder:
    """Accumulates a report from documents that arrive in parts.

    The summary precedes the documents, so their HTML waits in `row_buffer` and `document_buffer`.
    With temporary files as buffers, memory is constant. Without a `document_buffer`, the report has
    only the summary.
    """

    def __init__(self, locale: str, row_buffer: IO[str], document_buffer: IO[str] | None) -> None:
        locale = validate_options({"locale": locale}).locale
        direction = "rtl" if locale in RIGHT_TO_LEFT_LOCALES else "ltr"
        self._language = {"lang": locale, "dir": direction}
        self._rows, self._documents = row_buffer, document_buffer
        self._macros = _load_macros()
        self._total, self._document_count = DocumentSummary(), 0
        self._errors: list[str] = []
        self._current: DocumentSummary | None = None
        self._notes = load_notes(locale)
        self._current_notes: dict[str, Note] = {}  # those of the current document's issues

    def add_part(self, part: ReportDocument) -> None:
        """Append `part` to the current document, or start one."""
        summary = self._start_document(part.file, part.id)
        if self._documents:
            first_number = summary.issue_count + 1
            for paragraph in annotate_text(part.text, part.markup, part.judgement, first_number):
                rules = (run.issue.rule for run in paragraph.runs if run.issue)
                self._current_notes |= {rule: self._notes[rule] for rule in rules if rule}
                self._documents.write(
                    self._macros.render_paragraph(paragraph, self._notes, self._language)
                )
        summary.add_judgement(part.text, part.markup, part.judgement)

    def end_document(self, file: str, identifier: str | None = None) -> None:
        """End the current document. If it has no part, it is an empty one."""
        summary = self._start_document(file, identifier)
        anchor = self._document_count if self._documents else None
        self._rows.write(self._macros.render_row(summary, anchor))
        self._total.add_summary(summary)
        self._close_document(summary, None)

    def add_error(self, message: str) -> None:
        """List a file that could not be read. The current document, if any, gets no row."""
        self._errors.append(message)
        if self._current:
            self._close_document(self._current, message)

    def write_report(self, stream: IO[str]) -> None:
        stream.write(self._macros.render_start(self._total, self._errors))
        self._rows.seek(0)
        shutil.copyfileobj(self._rows, stream)
        type_counts = self._total.type_counts.most_common(MAX_CHART_TYPES)
        stream.write(self._macros.render_totals(self._total, type_counts))
        if self._documents:
            self._documents.seek(0)
            shutil.copyfileobj(self._documents, stream)
        stream.write(self._macros.render_end())

    def _start_document(self, file: str, identifier: str | None) -> DocumentSummary:
        if not self._current:
            self._current = DocumentSummary(file, identifier)
            self._document_count += 1
            if self._documents:
                self._documents.write(
                    self._macros.render_document_start(self._current, self._document_count)
                )
        return self._current

    def _close_document(self, summary: DocumentSummary, error: str | None) -> None:
        if self._documents:
            notes = self._current_notes.values()
            self._documents.write(
                self._macros.render_document_end(summary, error, notes, self._language)
            )
        self._current, self._current_notes = None, {}


def render_report(documents: Iterable[ReportDocument], locale: str = "en") -> str:
    """Return the page. `locale` must be the one that the documents were judged with."""
    builder, page = ReportBuilder(locale, io.StringIO(), io.StringIO()), io.StringIO()
    for document in documents:
        builder.add_part(document)
        builder.end_document(document.file, document.id)
    builder.write_report(page)
    return page.getvalue()
