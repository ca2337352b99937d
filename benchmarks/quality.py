"""The model card's figures that `gramjudge evaluate` does not give. Prints Markdown."""

import argparse
import time
from math import inf
from pathlib import Path

import nltk
import numpy as np

from gramjudge import Judge
from gramjudge.syntax.tree import Tree
from gramjudge_training.corpora.brackets import flatten_tree, read_raw_trees
from gramjudge_training.corpora.m2 import read_m2, restore_text
from gramjudge_training.evaluation.metrics import (
    compute_recall_by_type,
    compute_scores,
    get_probability,
)
from gramjudge_training.evaluation.parseval import compute_f1, count_brackets
from gramjudge_training.evaluation.report import judge_all
from gramjudge_training.markdown import render_table

MIN_EDITS_OF_TYPE = 60
_QUOTES = {"``": '"', "''": '"', "`": "'"}


def restore_raw_text(tree: Tree) -> str:
    return restore_text([_QUOTES.get(word, word) for word in tree.words])[0]


def report_parsers(judge: Judge, corpora: Path) -> None:
    files = sorted((corpora / "mctb").glob("*.cleaned.txt"))
    gold = [
        flatten_tree(raw)
        for file in files
        for raw in read_raw_trees(file.read_text("utf-8"), file.name)
    ]
    results = judge.judge_sentences(map(restore_raw_text, gold)).sentences
    predicted = [
        flatten_tree(nltk.Tree.fromstring(result.evidence.parse))
        if result.evidence
        else Tree([], [], [])
        for result in results
    ]
    score = compute_f1(count_brackets(gold, predicted))
    print(f"Served parser on MCTB from raw text: labelled F1 {score:.1f}\n")
    sentences = [tree.words for tree in gold if 13 <= len(tree.words) <= 40][::8]
    grammar, scores = judge.bundle.pure, []
    for name, beam in (("with its beam", {}), ("exactly", {"beam": inf})):
        started = time.perf_counter()
        scores.append([grammar.parse(words, **beam).log_prob for words in sentences])
        rate, mean = (
            len(sentences) / (time.perf_counter() - started),
            np.mean([*map(len, sentences)]),
        )
        print(
            f"Pure PCFG, searching {name}: {rate:.0f} sentences/s on one core at a mean of "
            f"{mean:.1f} words\n"
        )
    print(
        f"The beam finds the best parse in {np.isclose(scores[0], scores[1]).sum()} of "
        f"{len(sentences)}\n"
    )


def report_learners(judge: Judge, corpora: Path) -> None:
    by_level = {
        level: judge_all(judge, [*read_m2(corpora / f"wi/{level}.dev.gold.bea19.m2")])
        for level in "ABC"
    }
    pairs = by_level["all"] = [pair for level in by_level.values() for pair in level]
    names = ("caught", "false_alarms", "word_recall", "word_f05", "fix_f05")
    print(
        render_table(
            ["level", *names],
            (
                [level, *(f"{compute_scores(predicted)[name]:.3f}" for name in names)]
                for level, predicted in by_level.items()
            ),
        ),
        "\n",
    )
    print(
        ", ".join(
            f"{kind} {recall:.2f}"
            for kind, (n, recall) in compute_recall_by_type(pairs).items()
            if n >= MIN_EDITS_OF_TYPE
        ),
        "\n",
    )
    probabilities, labels = np.array(
        [(get_probability(result), gold.grammatical) for gold, result in pairs]
    ).T
    bins = [np.minimum(probabilities * 5, 4).astype(int) == number for number in range(5)]
    print(
        render_table(
            ["mean probability", "grammatical", "sentences"],
            ([f"{probabilities[b].mean():.2f}", f"{labels[b].mean():.2f}", b.sum()] for b in bins),
        ),
        "\n",
    )
    print(
        "Classified as not English: "
        f"{sum(result.status == 'not_english' for _, result in pairs)} of {len(pairs)}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpora", type=Path, help="with wi/?.dev.gold.bea19.m2 and mctb/*.cleaned.txt"
    )
    corpora, judge = parser.parse_args().corpora, Judge()
    report_learners(judge, corpora)
    report_parsers(judge, corpora)


if __name__ == "__main__":
    main()
