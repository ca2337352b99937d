"""Reports how well the probability correlates with graded labels, such as ratings from 1 to 5."""

from collections.abc import Sequence
from typing import Any

from gramjudge_training.evaluation.intervals import estimate_graded_scores
from gramjudge_training.evaluation.metrics import Pair, get_probability
from gramjudge_training.evaluation.report import CORRELATION_PLOT, render_estimates
from gramjudge_training.plots import Figures, create_plot


def summarise_results(pairs: Sequence[Pair], grades: Sequence[float]) -> dict[str, Any]:
    return {
        "sentences": len(pairs),
        "not_judged": sum(result.probability is None for _, result in pairs),
        **estimate_graded_scores(pairs, grades),
    }


def render_report(summary: dict[str, Any]) -> str:
    parts = [
        f"# Evaluation on {summary['sentences']} sentences with graded labels",
        render_estimates(summary),
    ]
    if "spearman" not in summary["scores"]:
        parts.append("There is no correlation, because all labels or all probabilities are equal.")
    elif summary["scores"]["spearman"] < 0:
        parts.append(
            "The correlation is negative. It is positive only if a higher label is better."
        )
    if summary["not_judged"]:
        parts.append(f"Not judged, and given the probability 0.5: {summary['not_judged']}.")
    return "\n\n".join(parts) + "\n"


def create_plots(pairs: Sequence[Pair], grades: Sequence[float]) -> Figures:
    figure, axes = create_plot("Probability by label", "label", "predicted probability")
    axes.scatter(grades, [get_probability(result) for _, result in pairs], s=12, alpha=0.3)
    return {CORRELATION_PLOT: figure}
