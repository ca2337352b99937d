"""A hypothesis: some edits of a window, with the network's prediction for the edited tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from gramjudge.correction.candidates import CandidateGenerator, ErrorSite
from gramjudge.correction.edits import Edit, shift_edit
from gramjudge.correction.exact_errors import find_exact_errors
from gramjudge.correction.vocabulary import is_in_vocabulary
from gramjudge.neural.detector import DetectorOutput
from gramjudge.neural.span_decoder import Floats
from gramjudge.options import Options
from gramjudge.prediction import interleave_logits
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.windows import Window

MIN_SITE_PROBABILITY = 0.25  # an error below this gets no candidates
EXACT_ERROR_COST = 6.0  # in nats


class Trial(NamedTuple):
    """Edits to score. `window.offset` is the index of its first word in the edited tokens."""

    edits: Sequence[Edit]
    window: Window


class Hypothesis(NamedTuple):
    """Indices other than those of `edits` are into the edited tokens."""

    edits: Sequence[Edit]
    sites: Sequence[ErrorSite]  # the errors that remain
    # Interleaved by gap and token: -log P(no error there), in nats; 0 outside `scored_range`.
    costs: Floats
    scored_range: tuple[int, int]

    @property
    def score(self) -> float:
        """log P(edits) + log P(no error remains). Each edit lowers the first term."""
        return compute_log_prior(self.edits) - float(self.costs.sum())

    def sum_costs(self, start: int, end: int) -> float:
        """Return the cost of the tokens `start` up to `end`, with the gaps on both sides."""
        return float(self.costs[max(2 * start, 0) : 2 * end + 1].sum())


def compute_log_prior(edits: Sequence[Edit]) -> float:
    return sum(log(edit.probability) for edit in edits)


@dataclass(frozen=True)
class HypothesisBuilder:
    generator: CandidateGenerator
    lexicon: Lexicon
    options: Options

    def build_root(
        self,
        window: Window,
        output: DetectorOutput,
        error_logits: Floats,
        exact_errors: Sequence[Edit],
        min_probability: float,
    ) -> Hypothesis:
        """Return the hypothesis without edits."""
        sites = self.generator.find_sites(
            window, output, error_logits, exact_errors, min_probability, self.options
        )
        costs = np.logaddexp(0, error_logits)
        for edit in exact_errors:
            costs[2 * edit.start + (edit.start < edit.end)] += EXACT_ERROR_COST
        return Hypothesis((), sites, costs, (window.start, window.end))

    def build_from_trial(self, trial: Trial, output: DetectorOutput) -> Hypothesis:
        window, offset = trial.window, trial.window.offset
        logits = interleave_logits(window, output)
        for index, word in enumerate(window.words) if self.options.words else ():
            if word not in self.lexicon and is_in_vocabulary(word, self.options):
                logits[2 * index + 1] = -np.inf
        exact_errors = find_exact_errors(window, output.tags, self.lexicon)
        _, sites, costs, _ = self.build_root(
            window, output, logits, exact_errors, MIN_SITE_PROBABILITY
        )
        return Hypothesis(
            trial.edits,
            [
                ErrorSite(start + offset, end + offset, p, [shift_edit(e, offset) for e in edits])
                for start, end, p, edits in sites
            ],
            np.concatenate([np.zeros(2 * offset, np.float32), costs]),
            (window.start + offset, window.end + offset),
        )
