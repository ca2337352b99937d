"""The poster's two tasks: real sentences against trigram samples, and against injected errors."""

from random import Random
from typing import NamedTuple

from gramjudge.syntax.pcfg import select_best_parse
from gramjudge.syntax.tree import Tree
from gramjudge_training.noise.ngram_sampler import KneserNeySampler
from gramjudge_training.syntax.parsed_treebank import ParsedTreebank, flatten_pairs


class Task(NamedTuple):
    """Parsed sentences in pairs: a grammatical one, then an ungrammatical one."""

    train: list[Tree]
    dev: list[Tree]
    test: list[Tree]


def build_fine_task(data: ParsedTreebank) -> Task:
    pure, noisy = (
        [
            data.parse_training_pairs(grammar),
            *(
                data.parse(grammar, [t.words for t in flatten_pairs(pairs)])
                for pairs in (data.noisy_treebanks.dev, data.noisy_treebanks.test)
            ),
        ]
        for grammar in ("Pure", "Noisy")
    )
    return Task._make(
        [parse.tree for parse in map(select_best_parse, *both, strict=True)]
        for both in zip(pure, noisy, strict=True)
    )


def build_coarse_task(data: ParsedTreebank) -> Task:
    """Parse with the Pure grammar. Each sampler excludes the fold that it samples for."""
    folds, random = data.noisy_treebanks.folds, Random(data.seed)
    splits = [
        *enumerate(folds),
        (None, data.noisy_treebanks.dev),
        (None, data.noisy_treebanks.test),
    ]
    parsed = []
    for fold, pairs in splits:
        sampler = KneserNeySampler(
            t.pure.words for i, others in enumerate(folds) if i != fold for t in others
        )
        samples = data.parse(
            "Pure", sampler.sample_lengths([len(t.pure.words) for t in pairs], random), fold
        )
        real = data.parse("Pure", [tree.words for tree in flatten_pairs(pairs)], fold)[::2]
        parsed.append([parse.tree for pair in zip(real, samples, strict=True) for parse in pair])
    return Task([tree for trees in parsed[:-2] for tree in trees], *parsed[-2:])
