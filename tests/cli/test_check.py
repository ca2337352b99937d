import csv
import io
import json

import pytest
from distributed import LocalCluster

from gramjudge.cli import inputs
from gramjudge.text.segmenter import split_sentences
from support import run_command

ESSAY = "My Pets\r\n\r\nWe live in a small town near the sea. Our two\r\ndogs barks at night.\r\n"


def test_text_output_gives_the_position_and_the_correction(tmp_path):
    (path := tmp_path / "essay.txt").write_bytes(ESSAY.encode("utf-16"))
    result = run_command("check", path)
    heading, excerpt, underline, correction = result.stdout.splitlines()
    assert result.returncode == 1
    assert heading.startswith(f'{path}:4:6: agreement: The subject "dogs" is plural')
    assert excerpt[underline.index("^") : len(underline)] == "barks"
    assert correction.split()[3:5] == ["dogs", "bark"]


def test_clean_input_exits_with_zero():
    result = run_command("check", stdin="All is well.\n")
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["--ignore", "grammar"], "grammar"),
        (["--column", "essay"], "essay"),
        (["nowhere.txt"], "nowhere"),
    ],
)
def test_invalid_usage_exits_with_two(arguments, expected_message):
    result = run_command("check", *arguments, stdin="Text.\n")
    assert result.returncode == 2 and expected_message in result.stderr


def test_a_column_keeps_its_id_and_no_cell_is_a_formula(tmp_path):
    (path := tmp_path / "class.csv").write_text(
        'Term 2\n\nid;essay\n007;"It works. She have two cats."\n=1+1;=SUM(A1) is a formula.\n'
    )
    rows = list(
        csv.DictReader(
            io.StringIO(run_command("check", path, "--column", "essay", "--format", "csv").stdout)
        )
    )
    assert [(row["id"], row["line"]) for row in rows] == [
        ("007", "4"),
        ("007", "4"),
        ("'=1+1", "5"),
    ]
    assert (rows[1]["corrected"], rows[2]["text"]) == (
        "She has two cats.",
        "'=SUM(A1) is a formula.",
    )


def test_processes_and_a_cluster_give_the_same_lines(tmp_path):
    (path := tmp_path / "lines.txt").write_text(
        "She have two cats.\n\n" + ("It works. Twice." + " " * 9000 + "\n") * 6
    )
    arguments = ("check", path, "--lines", "--format", "jsonl")
    expected = run_command(*arguments).stdout
    assert [json.loads(line)["grammatical"] for line in expected.splitlines()][:2] == [False, None]
    assert len(expected.splitlines()) == 8
    assert run_command(*arguments, "--jobs", 2).stdout == expected
    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert run_command(*arguments, "--scheduler", cluster.scheduler_address).stdout == expected
        assert cluster.scheduler.n_tasks > 0


@pytest.mark.parametrize("separator", [" ", "\r\n", "\n\n"])
def test_a_long_file_is_split_between_sentences(tmp_path, monkeypatch, separator):
    monkeypatch.setattr(inputs, "SEGMENT_CHARACTERS", 101)
    sentences = [f"Sentence number {'one ' * (n % 5)}is here, Dr. Lee." for n in range(60)]
    (path := tmp_path / "long.txt").write_bytes(separator.join(sentences).encode())
    lines, located = separator.join(sentences).splitlines(), []
    for segment in inputs.read_prose_segments(path, None):
        assert len(segment.text) < 400
        for start, end in split_sentences(segment.text):
            line, column = inputs.advance_position(
                segment.text, 0, start, segment.line, segment.column
            )
            located.append(lines[line - 1][column - 1 :][: end - start])
    assert located == sentences
