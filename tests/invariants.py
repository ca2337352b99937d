"""The documented invariants of a `Sentence`, for any model and any input."""

from itertools import pairwise

import nltk
from hypothesis import strategies as st

_SPECIAL_TOKENS = [
    *"  \n\r\t.,!?\"'“’()[]-—…\\\u00a0\u200d\u0301\ufeff😀ß中",
    "n't",
    "'s",
    "<s>",
    "1.",
]


def generate_texts(words):
    """Return a Hypothesis strategy: arbitrary text, and `words` mixed with special tokens."""
    tokens = st.lists(st.sampled_from(words) | st.sampled_from(_SPECIAL_TOKENS), max_size=25)
    return st.text(max_size=40) | st.builds(str.join, st.sampled_from([" ", ""]), tokens)


def assert_invariants(source, sentence):
    assert source[sentence.start : sentence.end] == sentence.text
    assert bool(sentence.issues) == (sentence.grammatical is False)
    for a, b in pairwise(sentence.issues):
        assert a.end <= b.start and (a.start, a.end) != (b.start, b.end)
    corrected = source[: sentence.end]
    for issue in reversed(sentence.issues):
        assert sentence.start <= issue.start <= issue.end <= sentence.end
        assert source[issue.start : issue.end] not in issue.suggestions
        if issue.suggestions:
            corrected = corrected[: issue.start] + issue.suggestions[0] + corrected[issue.end :]
    assert corrected[sentence.start :] == sentence.corrected
    if evidence := sentence.evidence:
        assert len(nltk.Tree.fromstring(evidence.parse).leaves()) == len(evidence.word_spans)
        assert all(sentence.start <= f.start <= f.end <= sentence.end for f in evidence.features)


def assert_invariants_with_options(judge, text, threshold, ignore):
    options = {"threshold": threshold, "ignore": ignore, "words": ["gardin"] if ignore else []}
    for judgement in (judge.judge(text, **options), judge.judge_sentences([text], **options)):
        for sentence in judgement.sentences:
            assert_invariants(text, sentence)
            assert not {issue.type for issue in sentence.issues} & set(ignore)
