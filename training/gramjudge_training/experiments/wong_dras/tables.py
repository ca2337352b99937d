"""Wong and Dras's Tables 2 to 9, beside their published figures."""

from statistics import mean

from joblib import Parallel, delayed

from gramjudge_training.experiments.statistics import (
    SIGNIFICANCE,
    assess_improvement,
    compute_accuracy,
    compute_mcnemar_p_value,
    format_accuracy,
    format_claim,
    format_difference,
    format_with_published,
)
from gramjudge_training.experiments.wong_dras.feature_selection import RuleStatistics
from gramjudge_training.experiments.wong_dras.trials import RuleTrials, Trees, Trial, TrialResult
from gramjudge_training.markdown import render_table
from gramjudge_training.plots import Figures, create_plot
from gramjudge_training.progress import track_progress

TOP_RULES = 10
BASELINE = Trial(probabilities=True)
KINDS: tuple[Trees, ...] = ("gold", "parsed")
IG, BNS = ("IG-FREQ",), ("BNS",)
SIZES = (50, 100, 200, 500, 2500)
SIZED_METRICS = ("FREQ", "MI", "IG-FREQ", "BNS")
_AT_SIZE = {
    ("FREQ", 100): 64.35, ("MI", 100): 50.0, ("IG-FREQ", 100): 67.65, ("BNS", 100): 63.75,
    ("FREQ", 200): 54.84, ("FREQ", 2500): 54.04, ("MI", 500): 50.0, ("IG-FREQ", 500): 58.72,
    ("BNS", 500): 61.93,
}  # fmt: skip

# A name, a trial, and the paper's figures for gold and parsed trees on Noisy, then on Noisier.
Row = tuple[str, Trial, tuple[float | None, ...]]
TABLES: dict[str, list[Row]] = {
    "Tables 3 and 5: the top 100 rules": [
        ("FREQ, binary", Trial(("FREQ",)), (64.35, 53.28)),
        ("FREQ, relative", Trial(("FREQ",), relative=True), ()),
        ("RATIO", Trial(("RATIO",)), (50.08, 50.0)),
        ("MI", Trial(("MI",)), (50.0,)),
        ("IG-FREQ", Trial(IG), (67.65, 60.67, 75.65, 63.44)),
        ("IG-PROB", Trial(("IG-PROB",)), (None, 54.22)),
        ("BNS", Trial(BNS), (63.75, 57.58, 71.2, 61.51)),
    ],
    "Table 6: two metrics together": [
        ("IG-FREQ + BNS", Trial((*IG, *BNS)), (64.76,)),
        ("IG-FREQ + FREQ", Trial((*IG, "FREQ")), (66.38,)),
        ("BNS + FREQ", Trial((*BNS, "FREQ")), (63.98,)),
    ],
    "Table 7: rules with parse probabilities": [
        ("IG-FREQ", Trial(IG, probabilities=True), (66.59, 65.6, 77.58, 75.31)),
        ("BNS", Trial(BNS, probabilities=True), (66.85, 66.02, 77.66, 75.6)),
    ],
    "Table 8: logistic regression": [
        ("IG-FREQ", Trial(IG, logistic=True), (67.65, 60.83, 75.65, 63.41)),
        ("BNS", Trial(BNS, logistic=True), (63.83, 57.97, 71.28, 62.79)),
    ],
}
_CELLS = [(test, kind) for test in (0, 1) for kind in KINDS]


def _list_variants(trial: Trial) -> list[Trial]:
    return [
        trial._replace(trees=kind)
        for kind in KINDS
        if kind == "parsed" or "IG-PROB" not in trial.metrics
    ]


def build_rule_sections(trials: RuleTrials, figures: Figures) -> tuple[list[str], list[list[str]]]:
    """Return paragraphs and rows of the claims table, and add the plot to `figures`."""
    sized = {(metric, n): Trial((metric,), "gold", n) for metric in SIZED_METRICS for n in SIZES}
    listed = (
        variant
        for rows in TABLES.values()
        for _, trial, _ in rows
        for variant in _list_variants(trial)
    )
    required_trials = list(dict.fromkeys([BASELINE, *listed, *sized.values()]))
    trials.run(BASELINE)  # computes the cached properties before the threads start
    completed = Parallel(-1, prefer="threads", return_as="generator")(
        map(delayed(trials.run), required_trials)
    )
    results = dict(
        zip(
            required_trials,
            track_progress(completed, "Classifiers", len(required_trials)),
            strict=True,
        )
    )
    baseline = results[BASELINE]

    def format_cell(trial: Trial, test: int, published_score: float | None) -> str:
        if trial not in results:
            return "needs a parser"
        correct = results[trial][test]
        differs = compute_mcnemar_p_value(correct, baseline[test]) < SIGNIFICANCE
        marker = (
            ""
            if not differs
            else " ▲"
            if compute_accuracy(correct) > compute_accuracy(baseline[test])
            else " ▼"
        )
        return format_with_published(format_accuracy(correct) + marker, published_score)

    sections = {
        "Table 2: parse probabilities": render_table(
            ["features", "Noisy", "Noisier"],
            [["Pure and Noisy", format_cell(BASELINE, 0, 65.42), format_cell(BASELINE, 1, 74.19)]],
        )
    }
    header = ["rules", *(f"{('Noisy', 'Noisier')[test]}, {kind}" for test, kind in _CELLS)]
    for title, rows in TABLES.items():
        sections[title] = render_table(
            header,
            (
                [
                    name,
                    *(
                        format_cell(trial._replace(trees=kind), test, published_score)
                        for (test, kind), published_score in zip(
                            _CELLS, (*published_scores, *[None] * 4), strict=False
                        )
                    ),
                ]
                for name, trial, published_scores in rows
            ),
        )
    sections["Table 4: more rules, from gold trees, on Noisy"] = (
        render_table(
            ["metric", *map(str, SIZES)],
            (
                [m, *(format_cell(sized[m, n], 0, _AT_SIZE.get((m, n))) for n in SIZES)]
                for m in SIZED_METRICS
            ),
        )
        + "\n\n![Accuracy by number of rules](rules.png)"
    )
    sections["Table 9: the top rules, from gold trees"] = _render_top_rules(
        trials.statistics["gold"]
    )
    figure, axes = create_plot("More rules", "rules kept", "accuracy on Noisy (%)")
    for metric in SIZED_METRICS:
        axes.semilogx(
            SIZES,
            [compute_accuracy(results[sized[metric, n]].noisy) for n in SIZES],
            "o-",
            label=metric,
        )
    axes.axhline(
        compute_accuracy(baseline.noisy), color="grey", linestyle=":", label="parse probabilities"
    )
    axes.legend()
    figures["rules.png"] = figure
    in_order = sorted(sections, key=lambda title: title.split()[1])
    return [
        part for title in in_order for part in (f"### {title}", sections[title])
    ], _assess_claims(results)


def _render_top_rules(statistics: RuleStatistics) -> str:
    index = {rule: i for i, rule in enumerate(statistics.rules)}

    def describe_rule(rule: str) -> str:
        ungrammatical, grammatical = statistics.occurrences[:, index[rule]]
        label = rule.replace("``", "“").replace("->", "→")
        return f"`` {label} `` {grammatical:.0f} / {ungrammatical:.0f}"

    metrics = ("IG-FREQ", "BNS", "RATIO")
    columns = ([*map(describe_rule, statistics.select(metric, TOP_RULES))] for metric in metrics)
    note = (
        "Counts are grammatical / ungrammatical. The paper's include `NP → DT DT NN` "
        "2 / 531 and `VP → TO TO VP` 0 / 89."
    )
    return f"{render_table(metrics, zip(*columns, strict=False))}\n\n{note}"


def _assess_claims(results: dict[Trial, TrialResult]) -> list[list[str]]:
    def get_accuracy(trial: Trial) -> float:
        return compute_accuracy(results[trial].noisy)

    def format_gain(first: Trial, second: Trial) -> str:
        return format_difference(results[first].noisy, results[second].noisy)

    def is_better(first: Trial, second: Trial) -> bool:
        return assess_improvement(results[first].noisy, results[second].noisy) == "holds"

    single_metric, combined, with_probabilities, logistic = (
        [v for _, t, _ in rows for v in _list_variants(t)] for rows in TABLES.values()
    )
    winners = [
        f"{t.trees} {t.metrics[0]}"
        for t in single_metric
        if get_accuracy(t) > get_accuracy(BASELINE) and not t.relative
    ]
    rare = [get_accuracy(t) for t in single_metric if t.metrics[0] in ("RATIO", "MI")]
    more = [(Trial(m, "gold", 500), Trial(m, "gold")) for m in (("FREQ",), IG, BNS)]
    helped = [
        t
        for t in combined
        if all(is_better(t, t._replace(metrics=(metric,))) for metric in t.metrics)
    ]
    ig, bns = (
        mean(
            [get_accuracy(t) - get_accuracy(BASELINE) for t in with_probabilities if t.metrics == m]
        )
        for m in (IG, BNS)
    )
    easier = [
        compute_accuracy(results[t].noisier) - get_accuracy(t)
        for t in (BASELINE, *with_probabilities)
    ]
    gaps = [get_accuracy(t) - get_accuracy(t._replace(logistic=False)) for t in logistic]
    return [
        [
            "Of the rule sets alone, only gold IG-FREQ beats the parse probabilities",
            format_claim(winners == ["gold IG-FREQ"]),
            f"above them: {', '.join(winners) or 'none'}",
        ],
        [
            "RATIO and MI are at chance",
            format_claim(max(rare) < 52),
            f"{min(rare):.1f} to {max(rare):.1f}",
        ],
        [
            "More than 100 rules hurts",
            format_claim(all(is_better(smaller, larger) for larger, smaller in more)),
            "500 against 100: " + "; ".join(f"{a.metrics[0]} {format_gain(a, b)}" for a, b in more),
        ],
        [
            "Combining metrics does not help",
            format_claim(not helped),
            f"{len(helped)} of {len(combined)} pairs are significantly above both of their parts",
        ],
        [
            "Rules add to the probabilities (1.6 points)",
            format_claim(min(ig, bns) > 0),
            f"{(ig + bns) / 2:+.1f} points on average",
        ],
        ["BNS adds more than IG-FREQ", format_claim(bns > ig), f"{bns:+.1f} against {ig:+.1f}"],
        [
            "Noisier text is easier",
            format_claim(min(easier) > 0),
            f"{min(easier):+.1f} to {max(easier):+.1f} points",
        ],
        [
            "Logistic regression matches the SVM",
            format_claim(max(map(abs, gaps)) < 1.5),
            f"{min(gaps):+.1f} to {max(gaps):+.1f} points",
        ],
    ]
