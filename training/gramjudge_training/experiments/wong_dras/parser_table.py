"""Wong and Dras's Table 1: five parsers on three treebanks."""

from gramjudge.syntax.pcfg import Parse, select_best_parse
from gramjudge.syntax.tree import Tree
from gramjudge_training.evaluation.parseval import compute_f1, count_brackets
from gramjudge_training.experiments.statistics import (
    format_claim,
    format_interval,
    format_with_published,
)
from gramjudge_training.markdown import render_table
from gramjudge_training.plots import Figures, create_plot
from gramjudge_training.syntax.parsed_treebank import GrammarName, ParsedTreebank, flatten_pairs

TREEBANKS = ("Pure", "Noisy", "Noisier")
GRAMMARS: tuple[GrammarName, ...] = ("Pure", "Noisy", "Mixed")
PUBLISHED = {
    "Pure": (85.61, 78.42, 72.64),
    "Noisy": (84.31, 80.32, 76.19),
    "Mixed": (82.63, 78.69, 74.25),
    "Pure-Noisy": (85.39, 80.43, 76.40),
    "Pure-Mixed": (85.49, 80.04, 75.53),
}


def get_gold_test_trees(data: ParsedTreebank) -> dict[str, list[Tree]]:
    test, noisier = data.noisy_treebanks.test, data.noisy_treebanks.noisier
    return {
        "Pure": [t.pure for t in test],
        "Noisy": [t.noisy for t in test],
        "Noisier": [t.noisy for t in noisier],
    }


def parse_test_set(data: ParsedTreebank, grammar: GrammarName) -> dict[str, list[Parse]]:
    pairs = data.parse(grammar, [tree.words for tree in flatten_pairs(data.noisy_treebanks.test)])
    noisier = data.parse(grammar, [pair.noisy.words for pair in data.noisy_treebanks.noisier])
    return {"Pure": pairs[::2], "Noisy": pairs[1::2], "Noisier": noisier}


def build_parser_section(
    data: ParsedTreebank, figures: Figures
) -> tuple[list[str], list[list[str]]]:
    """Return paragraphs and rows of the claims table, and add the plot to `figures`."""
    gold, parses = get_gold_test_trees(data), dict[str, dict[str, list[Parse]]]()
    for grammar in GRAMMARS:
        parses[grammar] = parse_test_set(data, grammar)
    for other in ("Noisy", "Mixed"):
        parses[f"Pure-{other}"] = {
            name: [*map(select_best_parse, parses["Pure"][name], parses[other][name], strict=True)]
            for name in TREEBANKS
        }
    counts = {
        parser: [
            count_brackets(gold[name], [parse.tree for parse in predicted[name]])
            for name in TREEBANKS
        ]
        for parser, predicted in parses.items()
    }
    scores = {parser: [*map(compute_f1, row)] for parser, row in counts.items()}
    rows = (
        [
            parser,
            *(
                format_with_published(format_interval(c, compute_f1), published_score)
                for c, published_score in zip(counts[parser], row, strict=True)
            ),
        ]
        for parser, row in PUBLISHED.items()
    )
    figure, axes = create_plot(
        "Parsers on grammatical and ungrammatical text", "test treebank", "labelled F1"
    )
    for parser, values in scores.items():
        axes.plot(TREEBANKS, values, "o-", label=parser)
    axes.legend()
    figures["parsers.png"] = figure
    test_trees = data.get_test_trees()
    predicted = data.parse("Pure", [tree.words for tree in test_trees])
    overall = format_interval(
        count_brackets(test_trees, [parse.tree for parse in predicted]), compute_f1
    )
    cost, gain, _ = (
        integrated - pure_only
        for integrated, pure_only in zip(scores["Pure-Noisy"], scores["Pure"], strict=True)
    )
    paragraphs = [
        "### Table 1: labelled F1",
        render_table(["parser", *TREEBANKS], rows),
        "![Labelled F1 of the five parsers](parsers.png)",
        f"On all {len(test_trees)} trees of the test split up to 40 words, speech and fragments "
        "too, the Pure "
        f"parser scores {overall}; {sum(parse.fallback for parse in predicted)} of them got a "
        "fallback tree.",
    ]
    claim = "Pure with Noisy parses ungrammatical text better, at little cost on grammatical text"
    return paragraphs, [
        [
            claim,
            format_claim(gain > 0 and cost > -1),
            f"{gain:+.1f} F1 on Noisy, {cost:+.1f} on Pure",
        ]
    ]
