"""Decides which edits of the best hypothesis are suggested, and which errors are only marked."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from gramjudge.correction.candidates import ErrorSite
from gramjudge.correction.edits import Edit, compose_edits, iter_output_ranges, trim_edit
from gramjudge.correction.hypotheses import Hypothesis
from gramjudge.correction.search import select_compatible_edits
from gramjudge.prediction import compute_logit, sigmoid
from gramjudge.text import word_classes as classes

MIN_UNSCORED_PROBABILITY = 0.45  # of an edit that no pass has scored
# The logit that a scored edit is exactly the annotator's, fitted on held-out learners' sentences:
# weights of the logit of its probability, of the log of the cost that remains on it, and intercept.
PRECISION_WEIGHTS = (0.6, -0.45, -1.45)
DELETION_WEIGHT = -0.7  # a deletion lowers the cost of almost any sentence
MIN_CONTENT_DELETION_PROBABILITY = 0.6  # of an edit that deletes any other word than these:
_GRAMMATICAL_WORDS = classes.ARTICLES | classes.PREPOSITIONS | classes.AUXILIARIES | {"that"}
MIN_COST = 0.01  # in nats; added before the log
MAX_CLEAN_COST = 0.3  # a hypothesis that costs less has no error left
MIN_CLEAN_PROBABILITY = 0.1  # of the only edit of such a hypothesis
MARK_MARGIN = 0.25  # an issue without a suggestion needs this much more error probability
SUGGESTION_MARGIN = 0.2  # and one with a scored suggestion this much less


class Selection(NamedTuple):
    """Indices are into the original window."""

    suggested: list[Edit]
    marked: list[ErrorSite]
    is_fallback: bool  # nothing reached the thresholds, so the likeliest error is marked


def select_errors(
    words: Sequence[str],
    root: Hypothesis,
    best: Hypothesis,
    issue_confidence: float,
    fix_confidence: float,
) -> Selection:
    """`issue_confidence` and `fix_confidence` are the manifest's."""
    unscored = select_compatible_edits(best.sites, MIN_UNSCORED_PROBABILITY)
    edits = compose_edits(words, best.edits, unscored)
    scored_start, scored_end = best.scored_range
    scored_ranges = {
        edit[:3]: (start, end)
        for edit, (start, end) in zip(best.edits, iter_output_ranges(best.edits), strict=True)
        if scored_start <= start and end <= scored_end
    }
    is_complete = best.scored_range[1] - best.scored_range[0] >= len(words) + sum(
        edit.length_delta for edit in best.edits
    )
    is_only_error = is_complete and len(edits) == 1 and best.costs.sum() < MAX_CLEAN_COST

    def is_suggested(edit: Edit) -> bool:
        if _deletes_content(words, edit) and edit.probability < MIN_CONTENT_DELETION_PROBABILITY:
            return False
        if edit.probability == 1 or not (span := scored_ranges.get(edit[:3])):
            return edit.probability >= MIN_UNSCORED_PROBABILITY
        start, end = span
        # An error that another edit uncovered has no cost in `root`.
        own_cost = -log(max(1 - edit.error_probability, MIN_COST))
        cost_before = max(root.sum_costs(edit.start - 1, edit.end + 1), own_cost)
        if best.sum_costs(start - 1, end + 1) >= cost_before:
            return False
        if is_only_error and edit.probability >= MIN_CLEAN_PROBABILITY:
            return True
        return (
            edit.error_probability >= issue_confidence - SUGGESTION_MARGIN
            and estimate_precision(edit, best.sum_costs(start, end)) >= fix_confidence
        )

    suggested = [edit for edit in edits if is_suggested(edit)]
    marked = [
        site
        for site in root.sites
        if site.probability >= issue_confidence + MARK_MARGIN
        and not any(_is_overlapping(site, edit) for edit in suggested)
        and not _is_resolved(site, best)
    ]
    if suggested or marked:
        return Selection(suggested, marked, False)
    return Selection([], list(root.sites[:1]), True)


def estimate_precision(edit: Edit, remaining_cost: float) -> float:
    probability_weight, cost_weight, intercept = PRECISION_WEIGHTS
    logit = probability_weight * compute_logit(edit.probability) + intercept
    logit += DELETION_WEIGHT * (edit.length_delta < 0)
    return sigmoid(logit + cost_weight * log(remaining_cost + MIN_COST))


def _deletes_content(words: Sequence[str], edit: Edit) -> bool:
    start, end, new = trim_edit(words, *edit[:3])
    deleted = (word.lower() for word in words[start:end] if word.isalpha())
    return not new and not _GRAMMATICAL_WORDS.issuperset(deleted)


def _is_resolved(site: ErrorSite, best: Hypothesis) -> bool:
    """Return whether an edit elsewhere has removed the error."""
    shift = sum(edit.length_delta for edit in best.edits if edit.end <= site.start)
    start, end = site.start + shift, site.end + shift
    return (
        not any(_is_overlapping(site, edit) for edit in best.edits)
        and best.scored_range[0] <= start
        and end <= best.scored_range[1]
        and best.sum_costs(start, end) < MAX_CLEAN_COST
    )


def _is_overlapping(site: ErrorSite, edit: Edit) -> bool:
    """An empty range also overlaps a range that it touches."""
    if site.start == site.end or edit.start == edit.end:
        return site.start <= edit.end and edit.start <= site.end
    return site.start < edit.end and edit.start < site.end
