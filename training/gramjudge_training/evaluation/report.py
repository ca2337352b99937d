"""`gramjudge evaluate`: judges a labelled file and reports the metrics."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_curve

from gramjudge.judge import Judge
from gramjudge.options import OptionArguments
from gramjudge_training.corpora.m2 import LabelledSentence
from gramjudge_training.evaluation.intervals import estimate_binary_scores
from gramjudge_training.evaluation.metrics import (
    Pair,
    compute_recall_by_type,
    get_probability,
    select_threshold,
)
from gramjudge_training.markdown import escape_markdown, render_table
from gramjudge_training.plots import Figures, create_plot
from gramjudge_training.progress import track_progress

MAX_LISTED_SENTENCES = 10
MARKDOWN_NAME = "evaluation.md"
PLOT_NAMES = ("calibration.png", "precision-recall.png", "correlation.png")
CALIBRATION_PLOT, PRECISION_RECALL_PLOT, CORRELATION_PLOT = PLOT_NAMES
_LIST_TITLES = {
    "worst_false_alarms": "Most confident false positives",
    "worst_misses": "Most confident false negatives",
}
_METRIC_NAMES = {
    "false_alarms": "false positive rate", "caught": "recall", "mcc": "MCC", "auc": "ROC AUC",
    "word_f05": "word F0.5", "fix_f05": "fix F0.5", "spearman": "Spearman's rho",
    "pearson": "Pearson's r", "predicted_grammatical": "predicted grammatical",
}  # fmt: skip


def judge_all(
    judge: Judge, sentences: Sequence[LabelledSentence], **options: Unpack[OptionArguments]
) -> list[Pair]:
    options["evidence"] = "none"
    judgements = judge.stream((sentence.text for sentence in sentences), split=False, **options)
    results = (
        judgement.sentences[0]
        for judgement in track_progress(judgements, "Judging", len(sentences))
    )
    return list(zip(sentences, results, strict=True))


def summarise_results(pairs: Sequence[Pair], false_positive_rate: float) -> dict[str, Any]:
    probabilities = np.array(
        [1.0 if result.probability is None else result.probability for _, result in pairs]
    )
    gold_labels = np.array([gold.grammatical for gold, _ in pairs])
    summary: dict[str, Any] = {
        "sentences": len(pairs),
        **estimate_binary_scores(pairs),
        "recall_by_type": compute_recall_by_type(pairs),
    }
    if gold_labels.any():
        threshold = select_threshold(probabilities[gold_labels], false_positive_rate)
        recall = (
            None if gold_labels.all() else float((probabilities[~gold_labels] < threshold).mean())
        )
        summary["suggested"] = {
            "false_alarms": false_positive_rate,
            "threshold": threshold,
            "caught": recall,
        }
    for name, label in (("worst_false_alarms", True), ("worst_misses", False)):
        misclassified = [
            (g, r) for g, r in pairs if g.grammatical == label != (r.grammatical is not False)
        ]
        misclassified.sort(key=lambda pair: get_probability(pair[1]), reverse=not label)
        summary[name] = [
            {
                "line": gold.line,
                "probability": result.probability,
                "text": gold.text,
                "messages": [i.message for i in result.issues],
            }
            for gold, result in misclassified[:MAX_LISTED_SENTENCES]
        ]
    return summary


def get_metric_name(key: str) -> str:
    return _METRIC_NAMES.get(key, key.replace("_", " "))


def format_interval(interval: Sequence[float] | None) -> str:
    return "–" if interval is None else f"{interval[0]:.3f} to {interval[1]:.3f}"


def render_estimates(summary: dict[str, Any]) -> str:
    rows = (
        (get_metric_name(key), f"{value:.3f}", format_interval(summary["intervals"].get(key)))
        for key, value in summary["scores"].items()
    )
    return render_table(["metric", "value", "95% interval"], rows)


def render_scores(columns: dict[str, dict[str, float]]) -> str:
    """Render a table with one row for each metric. `columns` maps a heading to its scores."""
    rows = (
        [
            get_metric_name(name),
            *(f"{scores[name]:.3f}" for scores in columns.values()),
        ]
        for name in next(iter(columns.values()))
    )
    return render_table(["metric", *columns], rows)


def render_report(summary: dict[str, Any]) -> str:
    parts = [
        f"# Evaluation on {summary['sentences']} sentences",
        render_estimates(summary),
    ]
    if suggested := summary.get("suggested"):
        recall = (
            "" if suggested["caught"] is None else f", and a recall of {suggested['caught']:.1%}"
        )
        parts.append(
            f"A threshold of {suggested['threshold']!r} gives a false positive rate of at most "
            f"{suggested['false_alarms']:.1%}{recall}."
        )
    if by_type := summary["recall_by_type"]:
        rows = (
            (escape_markdown(error_type), count, f"{recall:.2f}")
            for error_type, (count, recall) in by_type.items()
        )
        parts += ["## Recall by error type", render_table(["type", "edits", "recall"], rows)]
    for name, title in _LIST_TITLES.items():
        if misclassified := summary[name]:
            cells = (
                (
                    entry["line"],
                    "not judged" if entry["probability"] is None else f"{entry['probability']:.3f}",
                    escape_markdown(entry["text"]),
                    escape_markdown(" ".join(entry["messages"])),
                )
                for entry in misclassified
            )
            parts += [
                f"## {title}",
                render_table(["line", "probability", "sentence", "issues"], cells),
            ]
    return "\n\n".join(parts) + "\n"


def create_plots(pairs: Sequence[Pair]) -> Figures:
    """Return no plots unless `pairs` has sentences of both classes."""
    gold_labels = np.array([gold.grammatical for gold, _ in pairs])
    probabilities = np.array([get_probability(result) for _, result in pairs])
    if gold_labels.all() or not gold_labels.any():
        return {}
    calibration_figure, axes = create_plot(
        "Calibration", "predicted probability", "fraction grammatical"
    )
    fractions, means = calibration_curve(gold_labels, probabilities, n_bins=10, strategy="uniform")
    axes.plot([0, 1], [0, 1], ":", color="grey")
    axes.plot(means, fractions, "o-")
    precision_recall_figure, axes = create_plot(
        "Detection of ungrammatical sentences", "recall", "precision"
    )
    precision, recall, _ = precision_recall_curve(~gold_labels, 1 - probabilities)
    axes.plot(recall, precision)
    axes.set_ylim(0, 1.02)
    return {CALIBRATION_PLOT: calibration_figure, PRECISION_RECALL_PLOT: precision_recall_figure}
