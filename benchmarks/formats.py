"""Times `gramjudge check` on a directory and on each file format. Prints Markdown. Linux only."""

import argparse
import csv
import html
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import batched, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import docx
import odfdo
import openpyxl

from gramjudge_training.corpora.text import TRAINING_ESSAYS, read_essays, split_essays
from gramjudge_training.markdown import render_table

DIRECTORY_ESSAYS = 300
DIRECTORY_ESSAY_SENTENCES = 4  # short essays maximise the fraction of per-file cost
DOCUMENT_SUFFIXES = (".txt", ".md", ".html", ".docx", ".odt")
TABLE_SUFFIXES = (".csv", ".jsonl", ".xlsx", ".ods")
PARAGRAPH_SENTENCES = 2  # a paragraph is also a table's row
USUAL_DOCUMENT_PARAGRAPHS, USUAL_TABLE_ROWS = 10, 30

# `ru_maxrss` would include this process's memory, which the child has until it calls exec.
_PRINT_PEAK = """
import atexit, sys
from pathlib import Path
atexit.register(lambda: print(Path("/proc/self/status").read_text(), file=sys.stderr))
"""
_CHECK = "from gramjudge.cli.main import main; main()"
_READ = """
from gramjudge.cli.input_events import InputReader, SkippedPath
for event in InputReader(None, None, False, "essay", None).read_events([Path(sys.argv[1]).parent]):
    if isinstance(event, SkippedPath):
        sys.exit(2)
"""


class Measurement(NamedTuple):
    seconds: float
    peak_megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_megabytes:.0f} MB"


def measure_script(script: str, *arguments: str | Path) -> Measurement:
    started = time.perf_counter()
    process = subprocess.run(
        [sys.executable, "-c", _PRINT_PEAK + script, *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    seconds = time.perf_counter() - started
    if process.returncode not in (0, 1) or "Traceback" in process.stderr:
        raise RuntimeError(f"the run with {arguments} failed: {process.stderr[:1000]}")
    return Measurement(seconds, int(process.stderr.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)


def write_file(path: Path, paragraphs: Sequence[str]) -> Path:
    path.parent.mkdir(exist_ok=True)
    rows = [["id", "essay"], *([str(index), text] for index, text in enumerate(paragraphs))]
    match path.suffix:
        case ".txt" | ".md":
            path.write_text("\n\n".join(paragraphs), "utf-8")
        case ".html":
            path.write_text(
                "".join(f"<p>{html.escape(text)}</p>\n" for text in paragraphs), "utf-8"
            )
        case ".docx":
            document = docx.Document()
            end = document.add_paragraph()  # add_paragraph is linear in the paragraph count
            for text in paragraphs:
                end.insert_paragraph_before(text)
            document.save(str(path))
        case ".odt":
            text_document = odfdo.Document("text")
            text_document.body.extend([odfdo.Paragraph(text) for text in paragraphs])
            text_document.save(path)
        case ".csv":
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
        case ".jsonl":
            path.write_text("".join(json.dumps({"essay": text}) + "\n" for text in paragraphs))
        case ".xlsx":
            workbook = openpyxl.Workbook(write_only=True)
            sheet = workbook.create_sheet()
            for row in rows:
                sheet.append(row)
            workbook.save(path)
        case ".ods":  # as XML, because Table.set_values is quadratic in the row count
            cell = (
                '<table:table-cell office:value-type="string">'
                "<text:p>{}</text:p></table:table-cell>"
            )
            xml_rows = ("".join(cell.format(html.escape(text)) for text in row) for row in rows)
            xml = "".join(f"<table:table-row>{row}</table:table-row>" for row in xml_rows)
            spreadsheet = odfdo.Document("spreadsheet")
            spreadsheet.body.clear()
            spreadsheet.body.append(
                odfdo.Element.from_tag(f'<table:table table:name="essays">{xml}</table:table>')
            )
            spreadsheet.save(path)
    return path


def time_directories(root: Path, sentences: Sequence[str], essay_count: int) -> None:
    batches = batched(cycle(sentences), DIRECTORY_ESSAY_SENTENCES, strict=True)
    essays = [" ".join(batch) for batch in islice(batches, essay_count)]
    for index, (essay, suffix) in enumerate(zip(essays, cycle(DOCUMENT_SUFFIXES))):
        write_file(root / f"text/{index:04}.txt", [essay])
        write_file(root / f"mixed/{index:04}{suffix}", [essay])
    runs: dict[str, list[str | Path]] = {
        "one .txt file": [write_file(root / "all.txt", essays)],
        "a directory of .txt files": [root / "text"],
        "a directory of the five formats": [root / "mixed"],
        "the same, with `--format html`": [root / "mixed", "--format", "html"],
    }
    results = {name: measure_script(_CHECK, "check", *values) for name, values in runs.items()}
    baseline = results["one .txt file"].seconds
    rows = ((name, result, f"{result.seconds / baseline:.2f}") for name, result in results.items())
    print(render_table([f"{essay_count} essays", "time, peak memory", "time ratio"], rows), "\n")


def time_formats(root: Path, sentences: Sequence[str], suffixes: Sequence[str]) -> None:
    def write_sample(suffix: str, scale: int) -> Path:
        count = scale * (
            USUAL_TABLE_ROWS if suffix in TABLE_SUFFIXES else USUAL_DOCUMENT_PARAGRAPHS
        )
        batches = islice(batched(cycle(sentences), PARAGRAPH_SENTENCES, strict=True), count)
        return write_file(root / f"{scale}{suffix}/sample{suffix}", [*map(" ".join, batches)])

    rows = []
    for suffix in suffixes:
        flags = ["--column", "essay"] if suffix in TABLE_SUFFIXES else []
        checks = [measure_script(_CHECK, "check", write_sample(suffix, n), *flags) for n in (1, 10)]
        reads = [measure_script(_READ, write_sample(suffix, n)) for n in (100, 1000)]
        rows.append([suffix, *checks, *reads])
    header = ["format", "check, 1 ×", "check, 10 ×", "read only, 100 ×", "read only, 1,000 ×"]
    print(render_table(header, rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="essays, as for bench.py")
    parser.add_argument("--essays", type=int, default=DIRECTORY_ESSAYS, help="in each directory")
    parser.add_argument("--formats", nargs="*", default=DOCUMENT_SUFFIXES + TABLE_SUFFIXES)
    arguments = parser.parse_args()
    essays = read_essays(arguments.text)[: TRAINING_ESSAYS.start][:DIRECTORY_ESSAYS]
    sentences = [" ".join(sentence.split()) for sentence in split_essays(essays)]
    with TemporaryDirectory() as directory:
        root = Path(directory)
        measure_script(_CHECK, "check", write_file(root / "warm-up.txt", sentences[:5]))
        time_directories(root, sentences, arguments.essays)
        time_formats(root, sentences, arguments.formats)


if __name__ == "__main__":
    main()
