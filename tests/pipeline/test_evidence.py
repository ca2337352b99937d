from dataclasses import replace
from math import log

import pytest

from gramjudge import Judge
from stubs import COMBINATION, FORMAT_1_BUNDLE, create_stub_judge

SENTENCES = [
    "The dog will visit the garden.",
    "The very dogs barks in the gardin.",
    "We like the garden, and the dog likes the river; " * 9 + "the very dog barks.",
]


@pytest.mark.parametrize("options", [{}, {"ignore": ["spelling", "extra_word"]}])
@pytest.mark.parametrize("create_judge", [create_stub_judge, lambda: Judge(FORMAT_1_BUNDLE)])
def test_contributions_plus_the_bundle_intercept_equal_the_logit(create_judge, options):
    judge = create_judge()
    combination = judge.bundle.manifest.combination
    intercept = combination.intercept + combination.syntax_weight * judge.bundle.syntax.intercept
    for sentence in judge.judge_sentences(SENTENCES, evidence="full", **options).sentences:
        logit = log(sentence.probability / (1 - sentence.probability))
        total = sum(feature.contribution for feature in sentence.evidence.features)
        assert total + intercept == pytest.approx(logit, abs=1e-6)
        assert sentence.evidence.remainder == pytest.approx(intercept, abs=1e-6)


def test_detector_contribution_is_weight_times_value():
    text = "The dogs barks."
    features = create_stub_judge().judge(text).sentences[0].evidence.features
    feature = next(feature for feature in features if feature.pattern == "strongest error")
    assert text[feature.start : feature.end] == "barks"
    weight = COMBINATION.detector_weights["strongest error"]
    assert feature.contribution == pytest.approx(weight * 4.0, abs=1e-3)


def test_evidence_level_changes_only_the_evidence():
    judge = Judge(FORMAT_1_BUNDLE)
    full, summary, none = (
        judge.judge(SENTENCES[0], evidence=level).sentences[0]
        for level in ("full", "summary", "none")
    )
    assert replace(full, evidence=None) == replace(summary, evidence=None) == none
    kinds = {feature.kind for feature in full.evidence.features}
    assert kinds == {"rule", "fragment", "ngram", "parse_probability", "detector"}
    assert summary.evidence.features == full.evidence.features[:9]
    omitted = sum(feature.contribution for feature in full.evidence.features[9:])
    assert summary.evidence.remainder == pytest.approx(full.evidence.remainder + omitted)
