"""Directories, mixed formats and summaries, through the real command."""

import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from support import COMMAND, run_command

FIXTURES = Path(__file__).parents[1] / "fixtures/office"
CODE = "he go to them house"


@pytest.fixture
def essays(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "a.txt").write_text("She have two cats.\n\nThey are black.\n")
    (tmp_path / "b/c.md").write_text(f"```\n\n{CODE}\n\n```\n\nShe **have** two cats.\n")
    (tmp_path / "b/d.html").write_text(f"<pre>{CODE}</pre>\n<p>She have two cats.</p>")
    (tmp_path / "empty.txt").touch()
    for name in ("essay.docx", "essay.odt", "class.xlsx"):
        shutil.copy(FIXTURES / name, tmp_path)
    for name in ("photo.png", "~$essay.docx", ".DS_Store"):
        (tmp_path / name).write_bytes(b"\0")
    return tmp_path


def parse_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_directory_is_checked_in_order_and_other_files_are_named(essays):
    result = run_command("check", essays, "--format", "jsonl")
    rows = parse_lines(result)
    positions = [(Path(row["file"]).name, row["line"]) for row in rows if "two cats" in row["text"]]
    assert positions == [
        ("a.txt", 1), ("c.md", 7), ("d.html", 2), ("essay.docx", 2), ("essay.odt", 2),
    ]  # fmt: skip
    assert not [row for row in rows if CODE in row["text"] and row["status"] == "judged"]
    assert result.returncode == 1
    for name in ("photo.png", "~$essay.docx", ".DS_Store", "class.xlsx"):
        assert f"skipped {essays / name}: " in result.stderr


def test_a_summary_has_a_row_for_each_file_and_table_row(essays):
    arguments = ("check", essays, "--column", "essay", "--summary", "--format", "jsonl")
    rows = parse_lines(run_command(*arguments))
    keys = ("id", "words", "sentences", "issues", "issues_per_100_words", "agreement", "tense")
    assert [(Path(row["file"]).name, *map(row.get, keys)) for row in rows[:7]] == [
        ("a.txt", None, 7, 2, 1, 14.29, 1, 0),
        ("c.md", None, 4, 1, 1, 25, 1, 0),
        ("d.html", None, 4, 1, 1, 25, 1, 0),
        ("class.xlsx", "7", 7, 2, 1, 14.29, 1, 0),
        ("class.xlsx", "8", 0, 0, 0, 0, 0, 0),
        ("class.xlsx", "9", 4, 1, 0, 0, 0, 0),
        ("empty.txt", None, 0, 0, 0, 0, 0, 0),
    ]
    assert parse_lines(run_command(*arguments, "--jobs", 2)) == rows


def test_an_unreadable_file_gets_no_row_and_does_not_stop_the_others(tmp_path):
    shutil.copy(FIXTURES / "encrypted.docx", tmp_path / "a.docx")
    (tmp_path / "b.pdf").write_bytes(b"%PDF-1.7")
    (tmp_path / "c.txt").write_bytes(b"It works.\n\n" + b"\n" * 300_000 + b"caf\xe9.")
    (tmp_path / "d.txt").write_text("She have two cats.")
    result = run_command("check", tmp_path, "--summary")
    assert result.returncode == 2
    assert [line.split() for line in result.stdout.splitlines()[1:]] == [
        ["4", "1", "1", "25.00", f"{tmp_path / 'd.txt'}:", "agreement", "1"]
    ]
    for cause in ("a.docx is encrypted", "b.pdf is a PDF", "c.txt is not utf-8"):
        assert cause in result.stderr


def test_the_output_file_and_a_directory_link_are_not_input(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    with open(tmp_path / "report.html", "w") as output:
        result = subprocess.run(
            [*COMMAND, "check", tmp_path], stdout=output, stderr=subprocess.PIPE
        )
    assert result.returncode == 2 and b"holds no file to check" in result.stderr


def test_the_markup_flag_applies_to_standard_input():
    result = run_command("check", "--markup", "markdown", stdin=f"```\n{CODE}\n```\nIt works.\n")
    assert (result.returncode, result.stderr) == (0, "0 of 1 sentences have errors\n")


def test_csv_has_a_byte_order_mark_and_optionally_a_decimal_comma():
    result = run_command("check", "--format", "csv", "--decimal-comma", stdin="The café is open.")
    assert result.stdout[0] == "\ufeff"
    (row,) = csv.DictReader(io.StringIO(result.stdout[1:]), delimiter=";")
    assert row["probability"].startswith("0,") and list(row)[-1] == "rule"


@pytest.mark.parametrize(
    "flag", ["--locale=xx", "--threshold=2", "--ignore=x", "--encoding=x", "--model=missing"]
)
def test_an_invalid_option_fails_before_any_output(flag):
    result = run_command("check", "--format", "csv", flag, stdin="It works.")
    assert (result.returncode, result.stdout) == (2, "")
    assert flag.split("=")[1] in result.stderr
