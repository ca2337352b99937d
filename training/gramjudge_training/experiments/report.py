"""`gramjudge reproduce`: runs both papers' experiments and writes the report."""

from dataclasses import replace
from math import ceil
from pathlib import Path

from gramjudge.escaping import decode_path
from gramjudge.judge import Judge
from gramjudge_training.corpora.treebank import Document, Treebank
from gramjudge_training.experiments.ferraro.tables import build_fragment_sections
from gramjudge_training.experiments.statistics import format_accuracy
from gramjudge_training.experiments.wong_dras.parser_table import build_parser_section
from gramjudge_training.experiments.wong_dras.tables import build_rule_sections
from gramjudge_training.experiments.wong_dras.trials import RuleTrials
from gramjudge_training.markdown import escape_markdown, render_table
from gramjudge_training.plots import Figures
from gramjudge_training.syntax.parsed_treebank import FOLDS, ParsedTreebank
from gramjudge_training.syntax.treebank_training import evaluate_by_error_type, train_classifier
from gramjudge_training.train import TrainingInputs

MARKDOWN_NAME = "README.md"
PLOT_NAMES = ("parsers.png", "rules.png", "fragments-coarse.png", "fragments-fine.png")
QUICK_TREES = (8000, 500, 600)  # train, dev, test


def _subsample_documents(documents: list[Document], tree_count: int) -> list[Document]:
    stride = ceil(sum(len(document.trees) for document in documents) / tree_count)
    return [replace(document, trees=document.trees[::stride]) for document in documents]


def build_report(
    source: TrainingInputs, quick: bool, max_rbf_sentences: int, model: Path | None
) -> tuple[str, Figures]:
    """Return the Markdown text and its plots."""
    judge, data = Judge(model), source.load_parsed_treebank()
    figures: Figures = {}
    name = escape_markdown(decode_path(data.treebank.name))
    if quick:
        subsampled = map(
            _subsample_documents,
            (data.treebank.train, data.treebank.dev, data.treebank.test),
            QUICK_TREES,
            strict=True,
        )
        data = ParsedTreebank(
            Treebank(name, *subsampled), source.cache, (source.inputs, "quick"), source.seed
        )
    parsers, parser_claims = build_parser_section(data, figures)
    rules, rule_claims = build_rule_sections(RuleTrials(data, max_rbf_sentences), figures)
    fragments, fragment_claims = build_fragment_sections(data, judge, figures)
    by_type = evaluate_by_error_type(data, train_classifier(data))
    overlap = (
        "The shipped judge trained on MASC, which holds a few WSJ articles; they may be among "
        "these test sentences."
        if source.treebank
        else "The shipped judge trained on none of the dev or test documents. It did train on "
        "errors from the same generator, and on trigram samples of the training documents."
    )
    parts = [
        "# Reproducing the two papers",
        f"Written by `gramjudge reproduce{' --quick' * quick}` on {name}, seed {source.seed}. The "
        "grammars are trained on "
        f"{sum(len(d.trees) for d in data.treebank.train):,} trees. The classifiers "
        f"are trained on the {len(data.train):,} full sentences of edited text among them, "
        "each paired with a noisy copy, "
        "parsed by grammars that "
        f"never saw them ({FOLDS} folds). "
        f"Dev has {len(data.noisy_treebanks.dev):,} pairs and test "
        f"{len(data.noisy_treebanks.test):,}. The papers "
        "used the Wall Street Journal (39,832 training pairs in Wong and Dras), so on other data "
        "the figures differ. "
        "Nothing was tuned towards theirs.",
        "A cell reads **ours ± half of the 95% bootstrap interval (the paper's)**, with – where "
        "we have no published "
        "figure. ▲ and ▼ mark an accuracy above or below Table 2's by McNemar's test at p < 0.05. "
        "Classifiers are RBF "
        f"SVMs fitted on at most {max_rbf_sentences:,} sentences, unless stated.",
        "## The papers' claims",
        '"Not shown" means that the difference is not significant by McNemar\'s test.',
        render_table(
            ["claim", "here", "evidence"], [*parser_claims, *rule_claims, *fragment_claims]
        ),
        '## Wong and Dras (2010), "Parser Features for Sentence Grammaticality Classification"',
        *parsers,
        *rules,
        '## Ferraro, Post and Van Durme (2012), "Judging Grammaticality with Count-Induced Tree '
        'Substitution Grammars"',
        "The coarse task sets real sentences against Kneser-Ney trigram samples of the same "
        "lengths; the fine task sets "
        "them against their noisy copies. Each model is a linear SVM with C tuned on dev. "
        f"{overlap}",
        *fragments,
        "## Both papers' features together",
        "The classifier of `gramjudge train --parser pcfg`, on Pure and Noisy test pairs.",
        render_table(
            ["error", "pairs", "accuracy"],
            ([name, len(mask) // 2, format_accuracy(mask)] for name, mask in by_type.items()),
        ),
    ]
    return "\n\n".join(parts) + "\n", figures
