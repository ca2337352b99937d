"""The table and the fragments of Ferraro, Post and Van Durme, beside their published figures."""

from functools import partial

import nltk
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gramjudge.judge import Judge
from gramjudge_training.experiments.ferraro.tasks import build_coarse_task, build_fine_task
from gramjudge_training.experiments.ferraro.trials import (
    TOP_FRAGMENT_COUNT,
    TrialResult,
    run_bigram_trial,
    run_fragment_trial,
    run_judge_trial,
)
from gramjudge_training.experiments.statistics import (
    assess_improvement,
    compute_accuracy,
    format_accuracy,
    format_difference,
    format_with_published,
)
from gramjudge_training.markdown import render_table
from gramjudge_training.plots import Figures
from gramjudge_training.progress import track_progress
from gramjudge_training.syntax.parsed_treebank import ParsedTreebank

SETTINGS = (
    (2, 50_000),
    (3, 5_000),
    (3, 50_000),
    (3, 100_000),
    (5, 50_000),
    (15, 50_000),
)  # R and K
PUBLISHED: dict[str, tuple[float | None, float | None]] = {
    "unigrams and bigrams": (68.4, 61.4),
    "CFG: rules of the best parse": (86.3, 64.5),
    "COUNT+CFG, R = 3, K = 50,000": (89.1, None),
    "COUNT+CFG, R = 15, K = 50,000": (88.2, None),
    "COUNT+CFG, R and K tuned on dev": (89.1, None),
}
TSG = (89.1, 67.0)


def build_fragment_sections(
    data: ParsedTreebank, judge: Judge, figures: Figures
) -> tuple[list[str], list[list[str]]]:
    """Return paragraphs and rows of the claims table, and add the plots to `figures`."""
    columns, notes, claims = [], [], []
    for task_index, (name, build_task) in enumerate(
        (("coarse", build_coarse_task), ("fine", build_fine_task))
    ):
        task, inputs, run = build_task(data), (data.inputs, name), data.cache.get_or_compute
        bigrams = run("bigram SVM", inputs, partial(run_bigram_trial, task))
        by_setting = {
            setting: run(
                "fragment SVM", (inputs, setting), partial(run_fragment_trial, task, *setting)
            )
            for setting in track_progress(((1, 0), *SETTINGS), f"Fragments, {name} task")
        }
        size, max_fragments = max(SETTINGS, key=lambda setting: by_setting[setting].dev)
        rules, small, large, tuned = (
            by_setting[s] for s in ((1, 0), (3, 50_000), (15, 50_000), (size, max_fragments))
        )
        judged = run(
            "judge", (inputs, judge.bundle.manifest), partial(run_judge_trial, task, judge)
        )
        fitted = zip((bigrams, rules, small, large, tuned), PUBLISHED.values(), strict=True)
        columns.append(
            [
                *(
                    format_with_published(format_accuracy(f.test), published_score[task_index])
                    for f, published_score in fitted
                ),
                f"not run ({TSG[task_index]})",
                format_with_published(format_accuracy(judged), None),
            ]
        )
        figures[f"fragments-{name}.png"] = _draw_fragments(tuned)
        notes += [
            f"On the {name} task, dev chose R = {size}, K = {max_fragments:,} and "
            f"C = {tuned.c_value}. Its "
            "strongest fragments:",
            f"![The strongest fragments of each class, {name} task](fragments-{name}.png)",
        ]
        for claim, first, second in (
            ("Rules beat bigrams", rules, bigrams),
            ("Fragments beat rules", tuned, rules),
        ):
            claims.append(
                [
                    f"{claim} ({name})",
                    assess_improvement(first.test, second.test),
                    format_difference(first.test, second.test),
                ]
            )
        conclusion = (
            "does not hold" if assess_improvement(large.test, small.test) == "holds" else "holds"
        )
        claims.append(
            [
                f"Small fragments are enough ({name})",
                conclusion,
                f"R = 3 against 15: {format_difference(small.test, large.test)}",
            ]
        )
        claims.append(
            [
                f"Counted fragments match the Bayesian TSG ({name})",
                "not tested",
                f"{compute_accuracy(tuned.test):.1f} here; "
                f"the TSG's {TSG[task_index]} is on other data",
            ]
        )
    names = [
        *PUBLISHED,
        "Bayesian TSG (quoted from the poster)",
        f"the judge `{judge.bundle.manifest.name}`, threshold set on dev",
    ]
    return [
        render_table(["test accuracy", "coarse", "fine"], zip(names, *columns, strict=True)),
        *notes,
    ], claims


def _draw_fragments(fitted: TrialResult) -> Figure:
    figure = Figure((10, 5), dpi=100, layout="constrained")
    for axes, (pattern, weight) in zip(
        figure.subplots(2, TOP_FRAGMENT_COUNT).flat, fitted.top_fragments, strict=True
    ):
        axes.set_title(
            f"{'grammatical' if weight > 0 else 'ungrammatical'} {weight:+.2f}", size=10, pad=14
        )
        axes.axis("off")
        tree = nltk.Tree.fromstring(pattern)
        _draw_node(axes, tree, 0, 0)
        axes.set(xlim=(-0.8, len(tree.leaves()) - 0.2), ylim=(0.5 - tree.height(), 0.2))
    return figure


def _draw_node(axes: Axes, node: nltk.Tree | str, first_leaf: int, depth: int) -> float:
    """Draw the subtree, and return the x coordinate of its root."""
    child_xs, leaf = [], first_leaf
    for child in [] if isinstance(node, str) else node:
        child_xs.append(_draw_node(axes, child, leaf, depth + 1))
        leaf += 1 if isinstance(child, str) else len(child.leaves())
    x = (child_xs[0] + child_xs[-1]) / 2 if child_xs else first_leaf
    for child_x in child_xs:
        axes.plot([x, child_x], [-depth - 0.2, -depth - 0.8], color="grey")
    axes.text(
        x,
        -depth,
        node if isinstance(node, str) else node.label(),
        ha="center",
        va="center",
        parse_math=False,
    )
    return x
