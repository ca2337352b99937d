"""Sentence, token and edit metrics of predictions against gold labels."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import mannwhitneyu, rankdata

from gramjudge.results import Issue, Sentence
from gramjudge_training.corpora.m2 import GoldEdit, LabelledSentence

_M2_TOKEN = re.compile(r"\w+?(?=n't)|n't|'?\w+|\S")
BETA = 0.5
INVERSION_SIGNIFICANCE = 0.05

Pair = tuple[LabelledSentence, Sentence]
Statistic = Callable[[NDArray[np.intp]], dict[str, float]]  # the scores of the pairs at the indices


class MatchCounts(NamedTuple):
    matched: int
    gold: int
    predicted: int


def get_probability(result: Sentence) -> float:
    return 0.5 if result.probability is None else result.probability


def _get_edit_tokens(gold: LabelledSentence, edit: GoldEdit) -> set[int]:
    return set(range(edit.start, edit.end)) or {min(edit.start, len(gold.tokens) - 1)}


def _get_issue_tokens(gold: LabelledSentence, issue: Issue, gold_indices: set[int]) -> set[int]:
    """Return the tokens that the first suggestion changes. An insertion marks the next token."""
    words = [gold.text[start:end] for start, end in gold.tokens]
    first = sum(end <= issue.start for _, end in gold.tokens)
    last = max(first, sum(start < issue.end for start, _ in gold.tokens))
    replacement = _M2_TOKEN.findall("".join(issue.suggestions[:1]))
    prefix_length = len(commonprefix([words[first:last], replacement]))
    first, replacement = first + prefix_length, replacement[prefix_length:]
    suffix_length = len(commonprefix([words[first:last][::-1], replacement[::-1]]))
    last -= suffix_length
    if last - first == 1 and len(replacement) == suffix_length and first not in gold_indices:
        # Deleting either of two adjacent duplicate tokens is the same edit.
        duplicates = [
            index
            for index in (first - 1, first + 1)
            if index in gold_indices and words[index] == words[first]
        ]
        return set(duplicates[:1] or [first])
    return set(range(first, last)) or {min(first, len(words) - 1)}


def _find_error_tokens(gold: LabelledSentence, result: Sentence) -> tuple[set[int], set[int]]:
    """Return the gold and the predicted token indices."""
    expected = {index for edit in gold.edits for index in _get_edit_tokens(gold, edit)}
    predicted = {
        index for issue in result.issues for index in _get_issue_tokens(gold, issue, expected)
    }
    return expected, predicted


def _count_token_matches(gold: LabelledSentence, result: Sentence) -> MatchCounts:
    expected, predicted = _find_error_tokens(gold, result)
    return MatchCounts(len(expected & predicted), len(expected), len(predicted))


def _count_edit_matches(gold: LabelledSentence, result: Sentence) -> MatchCounts:
    """Two edits match if each gives the same sentence, ignoring white space."""

    def join_without_spaces(*parts: str) -> str:
        return "".join("".join(parts).split())

    text, words = gold.text, [gold.text[start:end] for start, end in gold.tokens]
    expected = {
        frozenset(
            join_without_spaces(*words[: edit.start], correction, *words[edit.end :])
            for correction in edit.corrections
        )
        for edit in gold.edits
        if edit.corrections
    }
    predicted = {
        join_without_spaces(text[: issue.start], issue.suggestions[0], text[issue.end :])
        for issue in result.issues
        if issue.suggestions
    }
    matched = {min(common) for alternatives in expected if (common := alternatives & predicted)}
    return MatchCounts(len(matched), len(expected), len(predicted))


def _compute_f_scores(prefix: str, matched: int, gold: int, predicted: int) -> dict[str, float]:
    return {
        f"{prefix}_precision": matched / max(predicted, 1),
        f"{prefix}_recall": matched / max(gold, 1),
        f"{prefix}_f05": (1 + BETA**2) * matched / max(BETA**2 * gold + predicted, BETA**2),
    }


def count_matches(pairs: Sequence[Pair]) -> NDArray[np.int64]:
    """Return, for each pair, the `MatchCounts` of its tokens and those of its edits."""
    counts = [(_count_token_matches(*pair), _count_edit_matches(*pair)) for pair in pairs]
    return np.array(counts, np.int64).reshape(-1, 2, 3)


def score_matches(counts: NDArray[np.int64]) -> dict[str, float]:
    token_totals, edit_totals = counts.sum(0).tolist()
    return _compute_f_scores("word", *token_totals) | _compute_f_scores("fix", *edit_totals)


def compute_edit_scores(pairs: Sequence[Pair]) -> dict[str, float]:
    return score_matches(count_matches(pairs))


def _compute_auc(gold: NDArray[np.bool_], probabilities: ArrayLike) -> float:
    """The Mann-Whitney U statistic, divided by the number of pairs."""
    positive_count = gold.sum()
    u_statistic = rankdata(probabilities)[gold].sum() - positive_count * (positive_count + 1) / 2
    return float(u_statistic / (positive_count * (len(gold) - positive_count)))


def compute_sentence_scores(
    gold_labels: ArrayLike, predicted_labels: ArrayLike, probabilities: ArrayLike
) -> dict[str, float]:
    """True is grammatical. "false_alarms" is the false positive rate, and "caught" the recall."""
    gold, predicted = np.asarray(gold_labels, bool), np.asarray(predicted_labels, bool)
    scores = {"accuracy": (gold == predicted).mean()}
    if gold.any():
        scores["false_alarms"] = 1 - predicted[gold].mean()
    if not gold.all():
        scores["caught"] = 1 - predicted[~gold].mean()
    if gold.any() and not gold.all():
        scores["balanced_accuracy"] = (1 - scores["false_alarms"] + scores["caught"]) / 2
        # scikit-learn's functions cost milliseconds a call, and the bootstrap makes thousands.
        scores["mcc"] = np.corrcoef(gold, predicted)[0, 1] if np.ptp(predicted * 1) else 0
        scores["auc"] = _compute_auc(gold, probabilities)
    return {name: float(value) for name, value in scores.items()}


def create_binary_statistic(pairs: Sequence[Pair]) -> Statistic:
    """A sentence that was not judged counts as predicted grammatical."""
    gold_labels = np.array([gold.grammatical for gold, _ in pairs])
    predicted_labels = np.array([result.grammatical is not False for _, result in pairs])
    probabilities = np.array([get_probability(result) for _, result in pairs])
    counts = count_matches(pairs) if pairs[0][0].tokens else None

    def compute_sample_scores(indices: NDArray[np.intp]) -> dict[str, float]:
        scores = compute_sentence_scores(
            gold_labels[indices], predicted_labels[indices], probabilities[indices]
        )
        return scores if counts is None else scores | score_matches(counts[indices])

    return compute_sample_scores


def create_graded_statistic(pairs: Sequence[Pair], grades: Sequence[float]) -> Statistic:
    """A correlation is omitted if either variable is constant."""
    columns = np.array([grades, [get_probability(result) for _, result in pairs]])

    def compute_sample_scores(indices: NDArray[np.intp]) -> dict[str, float]:
        sample = columns[:, indices]
        scores = {"mean_label": float(sample[0].mean())}
        if np.ptp(sample, axis=1).all():
            scores["spearman"] = float(np.corrcoef(rankdata(sample, axis=1))[0, 1])
            scores["pearson"] = float(np.corrcoef(sample)[0, 1])
        return scores

    return compute_sample_scores


def compute_scores(pairs: Sequence[Pair]) -> dict[str, float]:
    return create_binary_statistic(pairs)(np.arange(len(pairs)))


def compute_recall_by_type(pairs: Sequence[Pair]) -> dict[str, tuple[int, float]]:
    """For each gold error type: the edit count, and the fraction that overlap an issue."""
    totals, detected = Counter[str](), Counter[str]()
    for gold, result in pairs:
        predicted = _find_error_tokens(gold, result)[1] if gold.edits else set()
        for edit in gold.edits:
            error_type = re.sub("^[MRU]:", "", edit.error_type)
            totals[error_type] += 1
            detected[error_type] += bool(_get_edit_tokens(gold, edit) & predicted)
    return {name: (count, detected[name] / count) for name, count in totals.most_common()}


def select_threshold(grammatical_probabilities: ArrayLike, false_positive_rate: float) -> float:
    """Return the highest threshold that stays within `false_positive_rate`."""
    ranked = np.sort(grammatical_probabilities)
    return float(ranked[min(int(false_positive_rate * len(ranked)), len(ranked) - 1)])


def describe_inversion(gold_labels: ArrayLike, probabilities: ArrayLike) -> str | None:
    """Return a message if the ROC AUC is significantly below 0.5, by the Mann-Whitney U test.

    Labels that are merely unrelated to the model, such as a house style, give None.
    """
    gold, values = np.asarray(gold_labels, bool), np.asarray(probabilities)
    if gold.all() or not gold.any():
        return None
    test = mannwhitneyu(values[gold], values[~gold], alternative="less")
    if not test.pvalue < INVERSION_SIGNIFICANCE:
        return None
    return (
        "the labels appear to be inverted: the model ranks the sentences labelled ungrammatical "
        f"above those labelled grammatical (ROC AUC {_compute_auc(gold, values):.2f}); use 1 or "
        "true for a grammatical sentence, and 0 or false for one with an error"
    )
