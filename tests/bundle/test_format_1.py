"""A format 1 bundle must open in every release. Never regenerate the fixture.

The code of commit 3a46245 trained it on `support`'s generated treebank, in which the only error is
an inserted "very", and wrote the bundle and `judgement.json`.
"""

import json
from dataclasses import asdict

import numpy as np
import pytest

from gramjudge import Judge
from gramjudge.bundle.loader import load_bundle
from gramjudge.bundle.serialisation import write_record
from stubs import FORMAT_1_BUNDLE


def test_judgement_matches_the_recorded_one():
    expected = json.loads((FORMAT_1_BUNDLE.parent / "judgement.json").read_text())["sentences"]
    text = " ".join(sentence["text"] for sentence in expected)
    actual = asdict(Judge(FORMAT_1_BUNDLE).judge(text))["sentences"]
    assert [sentence["grammatical"] for sentence in actual] == [True, False]
    for sentence, recorded in zip(actual, expected, strict=True):
        # The tolerance allows for int8 kernels that differ between processors.
        assert sentence["probability"] == pytest.approx(recorded["probability"], abs=0.01)
        assert sentence["corrected"] == recorded["corrected"]
        assert sentence["evidence"]["parse"] == recorded["evidence"]["parse"]
        for key in ("parse_log_probs", "syntax_probability"):
            assert sentence["evidence"][key] == pytest.approx(recorded["evidence"][key], abs=0.01)


def test_records_are_written_with_the_format_1_keys(tmp_path):
    bundle = load_bundle(FORMAT_1_BUNDLE)
    records = {name: getattr(bundle, name) for name in ("lexicon", "pure", "noisy", "syntax")}
    records |= {"labels": bundle.neural.labels, "spelling": bundle.neural.spelling}
    for name, record in records.items():
        write_record(record, tmp_path, name)
    for path in tmp_path.iterdir():
        read = np.load if path.suffix == ".npz" else lambda path: json.loads(path.read_bytes())
        np.testing.assert_equal(dict(read(path)), dict(read(FORMAT_1_BUNDLE / path.name)))
