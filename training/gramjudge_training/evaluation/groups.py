"""Scores the sentences of each group, such as each system's output, separately."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from gramjudge_training.evaluation import intervals
from gramjudge_training.evaluation.metrics import Pair, get_probability
from gramjudge_training.evaluation.report import format_interval, get_metric_name
from gramjudge_training.markdown import escape_markdown, render_table

_TABLE_METRICS = (
    "mean_probability", "predicted_grammatical", "labelled_grammatical", "mean_label", "accuracy",
    "false_alarms", "caught", "spearman",
)  # fmt: skip


def summarise_groups(
    pairs: Sequence[Pair], grades: Sequence[float] | None, group_names: Sequence[str]
) -> dict[str, dict[str, Any]]:
    """Return the summary of each group, in order of first appearance."""
    indices_by_group = defaultdict(list)
    for index, name in enumerate(group_names):
        indices_by_group[name].append(index)
    return {
        name: _summarise_group(
            [pairs[i] for i in indices], [grades[i] for i in indices] if grades else None
        )
        for name, indices in indices_by_group.items()
    }


def _summarise_group(pairs: Sequence[Pair], grades: Sequence[float] | None) -> dict[str, Any]:
    probabilities = np.array([get_probability(result) for _, result in pairs])
    output = intervals.estimate_scores(
        lambda indices: {"mean_probability": float(probabilities[indices].mean())}, len(pairs)
    )
    predicted_labels = [result.grammatical is not False for _, result in pairs]
    intervals.add_proportion(output, "predicted_grammatical", predicted_labels)
    if grades:
        agreement = intervals.estimate_graded_scores(pairs, grades)
    else:
        intervals.add_proportion(output, "labelled_grammatical", [g.grammatical for g, _ in pairs])
        agreement = intervals.estimate_binary_scores(pairs)
    return {
        "sentences": len(pairs),
        "scores": output["scores"] | agreement["scores"],
        "intervals": output["intervals"] | agreement["intervals"],
    }


def render_groups(groups: dict[str, dict[str, Any]]) -> str:
    keys = [key for key in _TABLE_METRICS if any(key in g["scores"] for g in groups.values())]
    rows = (
        [escape_markdown(name) or "(empty)", group["sentences"]]
        + [_format_estimate(group, key) for key in keys]
        for name, group in groups.items()
    )
    table = render_table(["group", "sentences", *map(get_metric_name, keys)], rows)
    return f"\n## By group, with 95% intervals\n\n{table}\n"


def _format_estimate(group: dict[str, Any], key: str) -> str:
    if key not in group["scores"]:
        return "–"
    interval = group["intervals"].get(key)
    return f"{group['scores'][key]:.3f}" + (f" ({format_interval(interval)})" if interval else "")
