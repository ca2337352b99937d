"""Beam search for the correction of one window, with the network as the scorer.

The first round applies the likeliest candidate of every error. Later rounds try the other
candidates, and correct the errors that an edit uncovers. A pass costs about as much as judging the
window, so a long window gets one, over its doubtful edits only: more gain it nothing measurable.
"""

from collections.abc import Generator, Iterator, Sequence
from math import log
from typing import NamedTuple

from gramjudge.correction.candidates import ErrorSite
from gramjudge.correction.edits import Edit, apply_edits, compose_edits, iter_output_ranges
from gramjudge.correction.hypotheses import (
    Hypothesis,
    HypothesisBuilder,
    Trial,
    compute_log_prior,
)
from gramjudge.neural.detector import DetectorOutput
from gramjudge.text.lexicon import capitalise
from gramjudge.text.windows import Window

MAX_ROUNDS, BEAM_WIDTH = 4, 3
TOKEN_BUDGET = 32  # over all passes of one window; the first pass may exceed it
MIN_TRIAL_PROBABILITY = 0.2  # for an edit to be applied together with others
CERTAIN_PROBABILITY = 0.6  # in a long window, an edit that reaches this needs no pass
SCORED_MARGIN, CONTEXT_MARGIN = 1, 4  # tokens around a long window's doubtful edits
# The network divides one error's probability between its corrections ("job are": "jobs" or "is").
MAX_RIVAL_DISTANCE, MAX_RIVAL_PROBABILITY_SUM = 2, 1.3

# Yields the windows to score, receives the network's outputs, and returns the best hypothesis.
type Search = Generator[list[Window], list[DetectorOutput], Hypothesis]


class _Successor(NamedTuple):
    estimate: float  # of its score, if it leaves no new error
    edits: Sequence[Edit]


def search_corrections(source: Window, root: Hypothesis, builder: HypothesisBuilder) -> Search:
    """Return `root` only if nothing was scored."""
    first_edits = select_compatible_edits(root.sites, MIN_TRIAL_PROBABILITY)
    pass_count = TOKEN_BUDGET // len(source.words)
    if pass_count < 2:
        if not (trial := _create_cropped_trial(source, first_edits)):
            return root
        (output,) = yield [trial.window]
        return builder.build_from_trial(trial, output)
    queue = [*_iter_successors(source, root), _Successor(0.0, first_edits)]
    best, seen = root, {tuple(source.words)}
    for round_index in range(MAX_ROUNDS):
        # One pass is kept for the errors that this round may uncover.
        width = min(BEAM_WIDTH, pass_count, max(pass_count - 1, 1)) if round_index else 1
        queue.sort(key=lambda successor: successor.estimate)
        trials: list[Trial] = []
        while queue and len(trials) < width and (best is root or queue[-1].estimate > best.score):
            trial = _create_trial(source, queue.pop().edits)
            if (words := tuple(trial.window.words)) not in seen:
                seen.add(words)
                trials.append(trial)
        if not trials:
            break
        pass_count -= len(trials)
        outputs = yield [trial.window for trial in trials]
        for hypothesis in map(builder.build_from_trial, trials, outputs, strict=True):
            if best is root or hypothesis.score > best.score:
                best = hypothesis
            queue += _iter_successors(source, hypothesis) if pass_count else ()
    return best


def select_compatible_edits(
    sites: Sequence[ErrorSite], min_probability: float, required: Sequence[Edit] = ()
) -> list[Edit]:
    """Return `required` and each site's top candidate, except the rivals of an earlier one."""
    edits = list(required)
    for site in sites:
        if site.candidates and site.candidates[0].probability >= min_probability:
            top, *others = site.candidates
            if not any(_are_rivals(top, edit) for edit in edits):
                edits.append(top._replace(alternatives=tuple(others)))
    return sorted(edits, key=lambda edit: edit[:2])


def _are_rivals(a: Edit, b: Edit) -> bool:
    """Return whether two edits overlap, or are probably two corrections of one error."""
    if a[:2] == b[:2] or (a.start < b.end and b.start < a.end):
        return True
    is_near = max(a.start - b.end, b.start - a.end) <= MAX_RIVAL_DISTANCE
    return is_near and a.error_probability + b.error_probability < MAX_RIVAL_PROBABILITY_SUM


def _iter_successors(source: Window, parent: Hypothesis) -> Iterator[_Successor]:
    """For each site, yield the likeliest edits with each of its candidates, and without it."""
    for site in parent.sites:
        others = [other for other in parent.sites if other is not site]
        choices = [([edit], 0.0) for edit in site.candidates]
        if others and site.probability < CERTAIN_PROBABILITY:
            choices.append(([], log(1 - site.probability) / 2))  # another edit may remove the error
        for required, cost in choices:
            later = select_compatible_edits(others, MIN_TRIAL_PROBABILITY, required)
            edits = compose_edits(source.words, parent.edits, later)
            yield _Successor(compute_log_prior(edits) + cost, edits)


def _create_trial(source: Window, edits: Sequence[Edit]) -> Trial:
    words = apply_edits(source.words, edits)
    return Trial(edits, Window(words, source.start, source.end + len(words) - len(source.words)))


def _create_cropped_trial(source: Window, edits: Sequence[Edit]) -> Trial | None:
    """Return None if no edit is in doubt."""
    output_ranges = zip(edits, iter_output_ranges(edits), strict=True)
    doubtful = [span for edit, span in output_ranges if edit.probability < CERTAIN_PROBABILITY]
    if not doubtful:
        return None
    words, start, end, _ = _create_trial(source, edits).window
    first = max(doubtful[0][0] - SCORED_MARGIN - CONTEXT_MARGIN, 0)
    last = min(doubtful[-1][1] + SCORED_MARGIN + CONTEXT_MARGIN, len(words))
    start = max(start, first + CONTEXT_MARGIN if first else 0)
    end = min(end, last - CONTEXT_MARGIN if last < len(words) else last)
    cropped = [capitalise(words[first]) if first else words[0], *words[first + 1 : last]]
    return Trial(edits, Window(cropped, start - first, end - first, first))
