"""Writes one summary row for each document, or the HTML report."""

from abc import abstractmethod
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO

from gramjudge.cli.input_events import DocumentEnd
from gramjudge.cli.inputs import InputSegment
from gramjudge.cli.writer import CsvTable, Writer
from gramjudge.escaping import dump_json, replace_controls
from gramjudge.reports.summary import SUMMARY_COLUMNS, DocumentSummary
from gramjudge.results import Judgement

MAX_BUFFERED_BYTES = 1_000_000  # of HTML in memory; the rest waits in a temporary file


def _get_label(identifier: str | None, line: int | None) -> str | None:
    """A row without an ID is identified by its line."""
    return identifier or (None if line is None else f"row {line}")


class SummaryWriter(Writer):
    def start_output(self) -> None:
        self._summary = DocumentSummary()

    def write_segment(self, segment: InputSegment, judgement: Judgement) -> None:
        self._summary.add_judgement(segment.text, segment.markup, judgement)

    def end_document(self, document: DocumentEnd) -> None:
        summary, self._summary = self._summary, DocumentSummary()
        summary.file, summary.id = document.file, _get_label(document.id, document.line)
        self.write_summary(summary)

    def write_failure(self, message: str) -> None:
        self._summary = DocumentSummary()  # the counts of a part of a file would mislead

    @abstractmethod
    def write_summary(self, summary: DocumentSummary) -> None: ...


class TextSummaryWriter(SummaryWriter):
    def start_output(self) -> None:
        super().start_output()
        self.stream.write("  words  sentences  issues  per 100 words  document\n")

    def write_summary(self, summary: DocumentSummary) -> None:
        name = summary.file if summary.id is None else f"{summary.file} [{summary.id}]"
        details = [f"{name} {count}" for name, count in summary.type_counts.most_common()]
        if summary.not_english_count:
            details.append(f"sentences not in English {summary.not_english_count}")
        self.stream.write(
            f"{summary.word_count:7}  {summary.sentence_count:9}  {summary.issue_count:6}  "
            f"{summary.issues_per_100_words:13.2f}  {replace_controls(name)}"
            f"{': ' if details else ''}{', '.join(details)}\n"
        )


class JsonLinesSummaryWriter(SummaryWriter):
    def write_summary(self, summary: DocumentSummary) -> None:
        self.stream.write(dump_json(summary.build_row()) + "\n")


class CsvSummaryWriter(SummaryWriter):
    def start_output(self) -> None:
        super().start_output()
        self._table = CsvTable(self.stream, SUMMARY_COLUMNS, self.settings.decimal_comma)

    def write_summary(self, summary: DocumentSummary) -> None:
        self._table.write_row(summary.build_row().values())


class HtmlWriter(Writer):
    def start_output(self) -> None:
        from gramjudge.reports.html_report import ReportBuilder

        self._buffers = ExitStack()
        document_buffer = None if self.settings.summary else self._create_buffer()
        self._builder = ReportBuilder(self.settings.locale, self._create_buffer(), document_buffer)

    def write_segment(self, segment: InputSegment, judgement: Judgement) -> None:
        from gramjudge.reports.html_report import ReportDocument

        label = _get_label(segment.id, segment.line if segment.is_cell else None)
        self._builder.add_part(
            ReportDocument(segment.file, segment.text, judgement, segment.markup, label)
        )

    def end_document(self, document: DocumentEnd) -> None:
        self._builder.end_document(document.file, _get_label(document.id, document.line))

    def write_failure(self, message: str) -> None:
        self._builder.add_error(message)

    def end_output(self) -> None:
        with self._buffers:
            self._builder.write_report(self.stream)

    def _create_buffer(self) -> IO[str]:
        return self._buffers.enter_context(
            SpooledTemporaryFile(MAX_BUFFERED_BYTES, "w+", encoding="utf-8", newline="")
        )
