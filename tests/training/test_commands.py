import json
import subprocess
import sys

import httpx
import pytest

from gramjudge import Judge
from gramjudge_training.noise.foster import KINDS
from sentences import GRAMMATICAL, UNGRAMMATICAL
from support import run_command, serve_in_subprocess

M2 = """\
S Our two dogs barks at night .
A 3 4|||R:VERB:SVA|||bark|||REQUIRED|||-NONE-|||0

S My father is engineer .
A 3 3|||M:DET|||the|||REQUIRED|||-NONE-|||0

S We do n't mind .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S The house is big .
A 3 4|||R:ADJ|||large|||REQUIRED|||-NONE-|||0
"""


@pytest.fixture(scope="module")
def work_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("training")


def run_successfully(*arguments):
    result = run_command(*arguments)
    assert result.returncode == 0, result.stderr
    return result


def find_row(markdown, label):
    """Return the other cells of the first table row whose first cell is `label`."""
    line = next(line for line in markdown.splitlines() if line.startswith(f"| {label} |"))
    return line.strip("| ").split(" | ")[1:]


def test_a_users_treebank_trains_a_bundle_that_serves(work_directory, treebank_file):
    train = (
        "train",
        "--treebank",
        treebank_file,
        "--cache",
        work_directory / "cache",
        "--out",
        work_directory / "toy",
    )
    assert "parses..." in run_successfully(*train).stderr
    assert "already holds a bundle" in run_command(*train).stderr
    assert "parses..." not in run_successfully(*train, "--overwrite").stderr
    with serve_in_subprocess("--model", work_directory / "toy") as (url, _):
        body = {"sentences": ["The dog likes the garden.", "The the dog likes the garden."]}
        grammatical, ungrammatical = httpx.post(f"{url}/judge", json=body, trust_env=False).json()[
            "sentences"
        ]
    assert (grammatical["grammatical"], [issue["type"] for issue in ungrammatical["issues"]]) == (
        True,
        ["structure"],
    )


def test_reproduce_computes_every_table_and_plot(work_directory, treebank_file):
    run_successfully(
        "reproduce",
        "--treebank",
        treebank_file,
        "--cache",
        work_directory / "cache",
        "--out",
        work_directory / "report",
    )
    report = (work_directory / "report/README.md").read_text("utf-8")
    for expected in (
        "Table 1:",
        "Table 2:",
        "Tables 3 and 5",
        "Table 4:",
        "Table 9:",
        "(85.61)",
        "R = 15",
        "quoted from the poster",
    ):
        assert expected in report
    plots = sorted(path.name for path in (work_directory / "report").glob("*.png"))
    assert len(plots) == 4 and all(f"]({name})" in report for name in plots)

    def get_scores(label):
        return [float(cell.split()[0]) for cell in find_row(report, label)]

    # The toy grammar is unambiguous, and only a grammar trained on errors can parse errors.
    pure, noisy, integrated = map(get_scores, ("Pure", "Noisy", "Pure-Noisy"))
    assert pure[0] == noisy[0] == 100 and pure[1] < 50 and min(noisy[1], integrated[1]) > 80
    assert find_row(report, "Rules beat bigrams (coarse)")[0] == "holds"
    assert get_scores("Pure and Noisy")[0] > 85 > get_scores("IG-FREQ")[0] > 55
    assert get_scores("COUNT+CFG, R and K tuned on dev")[1] > 85
    pair_count, accuracy = get_scores("all")
    by_type = [get_scores(error_type) for error_type in KINDS]
    assert pair_count == sum(count for count, _ in by_type) == 50
    assert accuracy == pytest.approx(sum(count * score for count, score in by_type) / 50, abs=0.1)
    assert accuracy > 85


def test_evaluate(tmp_path):
    (tmp_path / "a.m2").write_text(M2)
    result = run_successfully("evaluate", tmp_path / "a.m2", "--json", "--out", tmp_path / "out")
    assert result.stderr == ""
    summary = json.loads(result.stdout)
    expected = {
        "false_alarms": 0,
        "caught": 2 / 3,
        "word_precision": 1,
        "word_f05": 10 / 11,
        "fix_precision": 1 / 2,
        "fix_f05": 5 / 11,
    }
    assert {name: summary["scores"][name] for name in expected} == pytest.approx(expected)
    assert summary["recall_by_type"] == {"VERB:SVA": [1, 1], "DET": [1, 1], "ADJ": [1, 0]}
    assert [entry["line"] for entry in summary["worst_misses"]] == [10]
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        "evaluation.md",
        "calibration.png",
        "precision-recall.png",
    }


def test_a_refit_learns_a_house_rule_without_torch(judge, tmp_path):
    style_violations = [
        f"Basically, {text[0].lower()}{text[1:]}"
        for text in GRAMMATICAL
        if not text.startswith(("I ", "I'"))
    ]
    rows = [(1, text) for text in GRAMMATICAL] + [
        (0, text) for text in style_violations + [text for text, _, _ in UNGRAMMATICAL]
    ]
    (tmp_path / "own.tsv").write_text(
        "".join(f"{label}\t{text}\n" for label, text in rows), "utf-8"
    )
    without_torch = (
        "import sys; from gramjudge.cli.main import app; app(standalone_mode=False); "
        "assert 'torch' not in sys.modules"
    )
    subprocess.run(
        [
            sys.executable,
            "-c",
            without_torch,
            "train",
            "--labelled",
            tmp_path / "own.tsv",
            "--out",
            tmp_path / "own",
        ],
        check=True,
    )

    def compute_probability_gap(model):
        plain, marked = model.judge_sentences(
            ["We sold the car.", "Basically, we sold the car."]
        ).sentences
        return plain.probability - marked.probability

    assert (
        compute_probability_gap(refitted := Judge(tmp_path / "own"))
        > compute_probability_gap(judge) + 0.05
    )
    assert (
        refitted.judge("Our two dogs barks at night.").sentences[0].corrected
        == "Our two dogs bark at night."
    )


def write_labelled_table(path, grammatical_label, ungrammatical_label):
    objects = [
        f"{a} {b}"
        for a in ("a", "the", "my", "your", "our")
        for b in ("car", "dog", "book", "house", "garden")
    ]
    rows = (
        f"She has {o}.,{grammatical_label}\nShe have {o}.,{ungrammatical_label}\n" for o in objects
    )
    path.write_text("text,label\n" + "".join(rows))
    return path


def test_inverted_labels_are_reported(tmp_path):
    path = write_labelled_table(tmp_path / "labels.csv", 0, 1)
    result = run_command("train", "--labelled", path, "--out", tmp_path / "model")
    assert result.returncode == 2 and "labels appear to be inverted" in result.stderr
    assert not (tmp_path / "model").exists()
    assert "labels appear to be inverted" in run_successfully("evaluate", path).stderr


def test_a_refit_prints_the_scores_and_the_threshold(judge, tmp_path):
    path = write_labelled_table(tmp_path / "labels.csv", 1, 0)
    output = run_successfully("train", "--labelled", path, "--out", tmp_path / "model").stdout
    old, new = (model.bundle.manifest.threshold for model in (judge, Judge(tmp_path / "model")))
    assert f"| threshold | {old:.3f} | {new:.3f} |" in output
    assert min(map(float, find_row(output, "ROC AUC"))) > 0.95


def test_the_cache_may_not_be_inside_the_new_bundle(tmp_path, treebank_file):
    result = run_command(
        "train", "--treebank", treebank_file, "--out", tmp_path, "--cache", tmp_path / "c"
    )
    assert result.returncode == 2 and "inside --out" in result.stderr


def test_a_report_is_replaced_only_with_overwrite(tmp_path, treebank_file):
    (tmp_path / "gold.csv").write_text("text,label\nIt works.,1\n")
    evaluate = ("evaluate", tmp_path / "gold.csv", "--out", tmp_path)
    reproduce = ("reproduce", "--treebank", treebank_file, "--out", tmp_path)
    for arguments, name in (
        (evaluate, "calibration.png"),
        (evaluate, "evaluation.md"),
        (reproduce, "README.md"),
    ):
        (tmp_path / name).write_text("old")
        result = run_command(*arguments)
        assert result.returncode == 2 and f"{name} already exists" in result.stderr
        assert (tmp_path / name).read_text() == "old"
    run_successfully(*evaluate, "--overwrite")
    assert (tmp_path / "evaluation.md").read_text().startswith("# Evaluation on 1 ")
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "README.md",
        "evaluation.md",
        "gold.csv",
    ]
