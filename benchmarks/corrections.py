"""The model card's figures on suggestions and `confidence`. Prints Markdown."""

import argparse
from pathlib import Path

import numpy as np

from gramjudge import Judge, Sentence
from gramjudge_training.corpora.m2 import read_m2
from gramjudge_training.corpora.text import read_essays, split_essays
from gramjudge_training.evaluation.report import judge_all
from gramjudge_training.markdown import render_table
from gramjudge_training.neural.issue_calibration import label_issues

ESSAY_COUNT = 100
CONFIDENCE_BIN_EDGES = (0.6, 0.7, 0.8, 0.85, 0.95)


def count_reversals(first: Sentence, second: Sentence) -> int:
    """Count the suggestions of `first` that `second`, its recheck, changes back."""
    count = shift = 0
    for issue in first.issues:
        if not issue.suggestions:
            continue
        start = issue.start + shift
        end = start + len(issue.suggestions[0])
        shift = end - issue.end
        restored = second.text[:start] + first.text[issue.start : issue.end] + second.text[end:]
        count += any(
            second.text[: other.start] + other.suggestions[0] + second.text[other.end :] == restored
            for other in second.issues
            if other.suggestions
        )
    return count


def report_essays(judge: Judge, corpora: Path) -> None:
    texts = split_essays(read_essays(corpora / "ellipse/essays.jsonl.gz")[:ESSAY_COUNT])
    results = judge.judge_sentences(texts, evidence="none").sentences
    changed = [result for result in results if result.corrected != result.text]
    rechecked = judge.judge_sentences((r.corrected for r in changed), evidence="none").sentences
    has_suggestion = [bool(issue.suggestions) for result in results for issue in result.issues]
    reversal_count = sum(map(count_reversals, changed, rechecked, strict=True))
    print(
        f"{len(texts)} essay sentences: {1 - np.mean(has_suggestion):.3f} of {len(has_suggestion)} "
        f"issues have no suggestion; {np.mean([r.grammatical is True for r in rechecked]):.3f} of "
        f"{len(changed)} corrected sentences pass a recheck, which reverses {reversal_count} of "
        f"{sum(has_suggestion)} suggestions\n"
    )


def report_confidence(judge: Judge, corpora: Path) -> None:
    paths = sorted((corpora / "wi").glob("?.dev.gold.bea19.m2"))
    pairs = judge_all(judge, [sentence for path in paths for sentence in read_m2(path)])
    labelled = np.array(label_issues(pairs), float)
    indices = np.digitize(labelled[:, 0], CONFIDENCE_BIN_EDGES)
    bins = [labelled[indices == index] for index in np.unique(indices)]
    rows = ([*(f"{mean:.2f}" for mean in issues.mean(0)), len(issues)] for issues in bins)
    print(render_table(["mean confidence", "marks an annotated error", "issues"], rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpora", type=Path, help="with ellipse/essays.jsonl.gz and wi/?.dev.gold.bea19.m2"
    )
    corpora, judge = parser.parse_args().corpora, Judge()
    report_essays(judge, corpora)
    report_confidence(judge, corpora)


if __name__ == "__main__":
    main()
