"""Writes the result of each sentence as text, JSON Lines or CSV."""

from collections.abc import Iterator
from dataclasses import asdict

from rich.cells import cell_len

from gramjudge.cli.inputs import InputSegment, advance_position
from gramjudge.cli.writer import CsvTable, Writer
from gramjudge.escaping import dump_json, remove_isolates, replace_controls
from gramjudge.result_offsets import shift_offsets
from gramjudge.results import Issue, Judgement, Sentence

Position = tuple[int, int]  # line and column, 1-based

CSV_COLUMNS = (
    "file", "line", "column", "id", "status", "grammatical", "probability", "text", "corrected",
    "types", "messages", "rule",
)  # fmt: skip
CONTEXT_CHARACTERS = 70  # on each side of an issue


def _locate_offsets(segment: InputSegment, offsets: Iterator[int]) -> Iterator[Position]:
    """Yield the position of each of `offsets`, which must be in ascending order."""
    previous_offset, line, column = 0, segment.line, segment.column
    for offset in offsets:
        if segment.has_fixed_line:
            column = offset + 1
        else:
            line, column = advance_position(segment.text, previous_offset, offset, line, column)
        previous_offset = offset
        yield line, column


def _locate_sentences(
    segment: InputSegment, judgement: Judgement
) -> Iterator[tuple[Sentence, Position]]:
    positions = _locate_offsets(segment, (sentence.start for sentence in judgement.sentences))
    return zip(judgement.sentences, positions, strict=True)


def _render_excerpt(sentence: Sentence, issue: Issue) -> list[str]:
    text = replace_controls(sentence.text)
    start, end = issue.start - sentence.start, issue.end - sentence.start
    before = "..." * (start > CONTEXT_CHARACTERS) + text[max(0, start - CONTEXT_CHARACTERS) : start]
    after = text[end : end + CONTEXT_CHARACTERS] + "..." * (len(text) - end > CONTEXT_CHARACTERS)
    underline = " " * cell_len(before) + "^" * max(1, cell_len(text[start:end]))
    corrections = [f"fix: {before}{suggestion}{after}" for suggestion in issue.suggestions[:1]]
    return [f"     {before}{text[start:end]}{after}", f"     {underline}", *corrections]


class TextWriter(Writer):
    def write_segment(self, segment: InputSegment, judgement: Judgement) -> None:
        issues = [
            (sentence, issue) for sentence in judgement.sentences for issue in sentence.issues
        ]
        positions = _locate_offsets(segment, (issue.start for _, issue in issues))
        row_label = "" if segment.id is None else f"[{segment.id}] "
        for (sentence, issue), (line, column) in zip(issues, positions, strict=True):
            message = remove_isolates(issue.message)
            heading = f"{segment.file}:{line}:{column}: {row_label}{issue.type}: {message}"
            lines = [heading, *_render_excerpt(sentence, issue)]
            self.stream.write("\n  ".join(map(replace_controls, lines)) + "\n")


class JsonLinesWriter(Writer):
    def write_segment(self, segment: InputSegment, judgement: Judgement) -> None:
        for sentence, (line, column) in _locate_sentences(segment, judgement):
            result = asdict(sentence)
            if not segment.is_cell:  # segment boundaries are arbitrary, so index the sentence
                result = shift_offsets(result, -sentence.start)
            location = {"file": segment.file, "line": line, "column": column, "id": segment.id}
            self.stream.write(dump_json(location | result) + "\n")


class CsvWriter(Writer):
    def start_output(self) -> None:
        self._table = CsvTable(self.stream, CSV_COLUMNS, self.settings.decimal_comma)

    def write_segment(self, segment: InputSegment, judgement: Judgement) -> None:
        for sentence, (line, column) in _locate_sentences(segment, judgement):
            label = {True: "true", False: "false", None: None}[sentence.grammatical]
            cells = (
                segment.file, line, column, segment.id, sentence.status, label,
                sentence.probability, sentence.text, sentence.corrected,
                " ".join(issue.type for issue in sentence.issues),
                " ".join(remove_isolates(issue.message) for issue in sentence.issues),
                " ".join(issue.rule for issue in sentence.issues if issue.rule),
            )  # fmt: skip
            self._table.write_row(cells)
