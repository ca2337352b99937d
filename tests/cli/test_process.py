"""Terminal safety and exit statuses of the real command."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import gramjudge
from support import COMMAND, run_command

# OSC title, CSI, its 8-bit form, DEL, backspace, a lone CR and a right-to-left override.
CONTROLS = "\x1b]0;title\x07\x1b[2J\x9b2J\x7f\x08\r\u202e"
SENTENCE = f"She go to school {CONTROLS} every day."


def run_binary(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([*COMMAND, *arguments], **options)


def assert_printable(output):
    assert output.decode("utf-8-sig").replace("\r\n", "").replace("\n", "").isprintable()


@pytest.fixture
def table_with_controls(tmp_path):
    path = tmp_path / "class\x1b[2J.csv"
    path.write_text(f'id,text,label\n"\x1b=1+1","{SENTENCE}",1\n', "utf-8", newline="")
    return path


@pytest.mark.parametrize("output_format", ["text", "csv", "jsonl"])
def test_check_prints_no_control_character(table_with_controls, output_format):
    result = run_binary("check", table_with_controls, "--column", "text", "--format", output_format)
    assert result.returncode == 1 and b"title" in result.stdout
    assert_printable(result.stdout + result.stderr)
    if output_format == "csv":
        assert next(csv.DictReader(io.StringIO(result.stdout.decode())))["id"] == "' =1+1"
    if output_format == "jsonl":
        assert json.loads(result.stdout.splitlines()[0])["id"] == "\x1b=1+1"


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_evaluate_prints_no_control_character(table_with_controls, tmp_path, flags):
    result = run_binary("evaluate", table_with_controls, "--out", tmp_path / "report", *flags)
    assert result.returncode == 0 and b"title" in result.stdout
    assert_printable(result.stdout + (tmp_path / "report/evaluation.md").read_bytes())
    if flags:
        assert json.loads(result.stdout)["worst_false_alarms"][0]["text"] == SENTENCE


@pytest.mark.parametrize("arguments", [[], ["missing\x1b[2J.txt"], ["--format", "\x1b[2J"]])
def test_an_error_message_has_no_control_character(table_with_controls, arguments):
    result = run_binary("check", table_with_controls, *arguments)
    assert result.returncode == 2
    assert_printable(result.stderr)


@pytest.mark.parametrize("arguments", [["check", "--format", "jsonl"], ["--version"], ["--help"]])
def test_a_closed_pipe_exits_with_141_and_no_message(arguments):
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open(write_end, "wb") as pipe:
        result = run_binary(*arguments, input=b"It works.\n", stdout=pipe)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_exits_with_two():
    with open("/dev/full", "wb") as device:
        result = run_binary("check", "--format", "csv", input=b"It works.\n", stdout=device)
    assert result.returncode == 2 and b"No space" in result.stderr


def test_an_unexpected_exception_exits_with_two():
    script = (
        "import runpy, gramjudge.judge; gramjudge.judge.Judge.stream = None; "
        "runpy.run_module('gramjudge', run_name='__main__')"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, "check"], input=b"A", capture_output=True
    )
    assert result.returncode == 2 and b"TypeError" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems require Unicode file names")
@pytest.mark.parametrize("output_format", ["text", "csv", "jsonl"])
def test_a_file_name_that_is_not_utf8_is_escaped(tmp_path, output_format):
    (path := tmp_path / os.fsdecode(b"caf\xe9.txt")).write_text("She go to school every day.")
    result = run_command("check", path, "--format", output_format)
    assert result.stderr == "1 of 1 sentences have errors\n"
    assert r"caf\xe9.txt" in result.stdout.replace("\\\\", "\\")


def test_training_commands_are_registered_without_an_import_in_the_app():
    help_text = run_command("--help").stdout
    assert all(name in help_text for name in ("evaluate", "train", "reproduce"))
    sources = Path(gramjudge.__file__).parent.rglob("*.py")
    assert not [path for path in sources if "gramjudge_training" in path.read_text("utf-8")]
