import pytest

from gramjudge_training.corpora.m2 import read_m2
from gramjudge_training.evaluation.metrics import compute_edit_scores


def format_edit(span, correction, error_type="R", annotator=0):
    return f"A {span}|||{error_type}|||{correction}|||REQUIRED|||-NONE-|||{annotator}"


def read_sentences(tmp_path, *lines):
    (tmp_path / "gold.m2").write_text("\n".join(lines))
    return list(read_m2(tmp_path / "gold.m2"))


@pytest.mark.parametrize(
    ("error_type", "field", "expected"),
    [
        ("R", "the||a", ("the", "a")),
        ("R", "the||-NONE-", ("the", "")),
        ("R", "the||", ("the", "")),
        ("R", "|", ("|",)),
        ("U", "", ("",)),
        ("UNK", "an", ()),
        ("Um", "", ()),
    ],
)
def test_the_correction_field(tmp_path, error_type, field, expected):
    (sentence,) = read_sentences(
        tmp_path, "S I saw an cat .", format_edit("2 3", field, error_type)
    )
    assert ([edit.corrections for edit in sentence.edits], sentence.grammatical) == (
        [expected],
        False,
    )


def test_one_annotator_is_used_for_the_whole_file(tmp_path):
    first, second = read_sentences(
        tmp_path,
        "S The house is big .",
        format_edit("3 4", "large", annotator=1),
        "S She go home .",
        format_edit("1 2", "went", annotator=1),
        format_edit("1 2", "goes", annotator=0),
    )
    assert first.grammatical and [edit.corrections for edit in second.edits] == [("goes",)]


@pytest.mark.parametrize(("field", "expected"), [("went||goes", 1), ("went||walks", 0)])
def test_any_alternative_counts_as_one_match(judge, tmp_path, field, expected):
    (gold,) = read_sentences(tmp_path, "S She go to school every day .", format_edit("1 2", field))
    scores = compute_edit_scores([(gold, judge.judge(gold.text).sentences[0])])
    assert (scores["fix_precision"], scores["fix_recall"]) == (expected, expected)
