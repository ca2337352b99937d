import pytest

from gramjudge import InputError
from gramjudge_training.corpora.labelled import read_labelled


def test_a_full_width_label_and_a_quoted_tab(tmp_path):
    (path := tmp_path / "gold.tsv").write_text('１\t"It\tworks."\n', "utf-8")
    assert [(s.text, s.grammatical) for s in read_labelled(path)] == [("It works.", True)]


def test_an_invalid_first_label_names_the_headerless_format(tmp_path):
    (path := tmp_path / "gold.tsv").write_text("NaN\tIt works.\n1\tIt rains.\n")
    with pytest.raises(InputError, match="Without a header, every line must be 1 or 0"):
        read_labelled(path)
