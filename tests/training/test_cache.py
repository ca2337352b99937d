import shutil

import pytest

from gramjudge_training import cache as cache_module
from gramjudge_training.cache import ArtifactCache, compute_fingerprint


def test_an_entry_is_reused_until_its_inputs_or_the_source_code_change(tmp_path, monkeypatch):
    (source_directory := tmp_path / "source").mkdir()
    (source_directory / "module.py").write_text("RATE = 1")
    monkeypatch.setattr(cache_module, "SOURCE_DIRECTORIES", [source_directory])

    def get_value(inputs, value):
        return ArtifactCache(tmp_path / "cache").get_or_compute("stage", inputs, lambda: value)

    assert [get_value("a", 1), get_value("a", 2), get_value("b", 3)] == [1, 1, 3]
    (source_directory / "module.py").write_text("RATE = 2")
    assert get_value("a", 4) == 4


def test_a_failed_stage_is_not_cached(tmp_path):
    with pytest.raises(ZeroDivisionError):
        ArtifactCache(tmp_path).get_or_compute("stage", (), lambda: 1 / 0)
    assert ArtifactCache(tmp_path).get_or_compute("stage", (), lambda: 1) == 1


def test_a_copy_of_a_corpus_has_the_same_fingerprint_until_it_changes(tmp_path):
    first, copy = tmp_path / "first", tmp_path / "copy"
    first.mkdir()
    (first / "lines.txt").write_text("One.")
    shutil.copytree(first, copy, copy_function=shutil.copyfile)
    assert compute_fingerprint(copy) == compute_fingerprint(first)
    (copy / "lines.txt").write_text("Two.")
    assert compute_fingerprint(copy) != compute_fingerprint(first)
