"""`gramjudge check`: judges files of any size, and prints a summary."""

import sys
from collections import Counter
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TimeElapsedColumn

from gramjudge.cli.shared_options import (
    Encoding,
    Ignore,
    Model,
    Threshold,
    Words,
    build_option_arguments,
)
from gramjudge.errors import InputError
from gramjudge.escaping import decode_path, replace_controls
from gramjudge.options import EvidenceLevel, Markup, Variety, validate_options
from gramjudge.readers.text_files import STDIN

if TYPE_CHECKING:
    from gramjudge.cli.writer import Writer

OutputFormat = Literal["text", "jsonl", "csv", "html"]
EXIT_ERRORS_FOUND, EXIT_FAILURE = 1, 2


def check(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Files or directories. Default: standard input.",
            exists=True,
            readable=False,  # an unreadable file must not stop the others
            allow_dash=True,
        ),
    ] = None,
    output_format: Annotated[
        OutputFormat,
        typer.Option("--format", help="jsonl and csv give every sentence; html is a report."),
    ] = "text",
    summary: Annotated[bool, typer.Option("--summary", help="One row for each document.")] = False,
    decimal_comma: Annotated[
        bool,
        typer.Option("--decimal-comma", help="For --format csv: write 0,5, and ; between cells."),
    ] = False,
    markup: Annotated[
        Markup | None, typer.Option(help="Of text files and cells. Default: by file extension.")
    ] = None,
    lines: Annotated[bool, typer.Option("--lines", help="Each line is one sentence.")] = False,
    column: Annotated[
        str | None,
        typer.Option(help="The column of a table that holds the text."),
    ] = None,
    id_column: Annotated[
        str | None,
        typer.Option(help='The column that names each row. Default: "id", if there is one.'),
    ] = None,
    evidence: Annotated[EvidenceLevel, typer.Option(help="For --format jsonl.")] = "none",
    threshold: Threshold = None,
    ignore: Ignore = None,
    words: Words = None,
    suggestions: Annotated[bool, typer.Option(help="Without them, checking is faster.")] = True,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also report fragments and unfinished sentences.")
    ] = False,
    variety: Annotated[Variety, typer.Option(help="The national spelling to require.")] = "any",
    locale: Annotated[str, typer.Option(help="The language of the messages.")] = "en",
    encoding: Encoding = None,
    model: Model = None,
    jobs: Annotated[int, typer.Option(min=1, help="Processes. One already uses every core.")] = 1,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask scheduler.")] = None,
) -> None:
    """Check files. Exit status: 0 clean, 1 errors found, 2 failure."""
    from gramjudge.cli.discovery import SkippedPath
    from gramjudge.cli.executors import judge_events
    from gramjudge.cli.input_events import DocumentEnd, InputReader
    from gramjudge.cli.inputs import InputSegment
    from gramjudge.cli.writer import OutputSettings

    options = build_option_arguments(threshold, ignore, words, encoding, evidence)
    options |= {"suggestions": suggestions, "strict": strict, "variety": variety, "locale": locale}
    validate_options(options)
    if id_column and not column:
        raise InputError("--id-column needs --column")
    if decimal_comma and output_format != "csv":
        raise InputError("--decimal-comma needs --format csv")
    events = InputReader(encoding, markup, lines, column, id_column).read_events(files or [STDIN])
    results = judge_events(events, model, not lines, options, jobs, scheduler)
    settings = OutputSettings(locale, summary, decimal_comma)

    counts, console, has_failure = Counter[object](), Console(stderr=True), False
    columns = (BarColumn(), "{task.completed} sentences", TimeElapsedColumn())
    with Progress(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task("", total=None)
        first_results = list(islice(results, 1))  # an invalid bundle fails before any output
        writer = _get_writer_class(output_format, summary)(sys.stdout, settings)
        writer.start_output()
        for event, judgement in chain(first_results, results):
            match event:
                case InputSegment() if judgement:
                    writer.write_segment(event, judgement)
                    counts.update(
                        s.grammatical if s.status == "judged" else s.status
                        for s in judgement.sentences
                    )
                    progress.advance(task, len(judgement.sentences))
                case DocumentEnd():
                    writer.end_document(event)
                case SkippedPath():
                    message = replace_controls(decode_path(event.message))
                    print(f"gramjudge: {message}", file=sys.stderr)
                    if event.is_failure:
                        has_failure = True
                        writer.write_failure(message)
        writer.end_output()
    sys.stdout.flush()  # a write error must not be preceded by a summary of success
    if counts or not has_failure:
        typer.echo(_describe_counts(counts, has_failure), err=True)
    raise typer.Exit(EXIT_FAILURE if has_failure else EXIT_ERRORS_FOUND if counts[False] else 0)


def _get_writer_class(output_format: OutputFormat, summary: bool) -> type[Writer]:
    from gramjudge.cli import formatters, report_writers

    sentence_writer, summary_writer = {
        "text": (formatters.TextWriter, report_writers.TextSummaryWriter),
        "jsonl": (formatters.JsonLinesWriter, report_writers.JsonLinesSummaryWriter),
        "csv": (formatters.CsvWriter, report_writers.CsvSummaryWriter),
        "html": (report_writers.HtmlWriter, report_writers.HtmlWriter),
    }[output_format]
    return summary_writer if summary else sentence_writer


def _describe_counts(counts: Counter[object], has_failure: bool) -> str:
    parts = [f"{counts[False]} of {counts[False] + counts[True]} sentences have errors"]
    if counts["not_english"]:
        parts.append(f"{counts['not_english']} not in English")
    if has_failure:
        parts.append("some input was not checked")
    return "; ".join(parts)
