"""Any benepar model as a bundle's parser."""

import warnings
from collections.abc import Sequence
from itertools import batched
from threading import Lock
from typing import TYPE_CHECKING, Any

from gramjudge.errors import BundleError
from gramjudge.syntax.tree import Tree
from gramjudge.text.tokeniser import SURFACE, needs_space

if TYPE_CHECKING:
    import nltk

BATCH_SIZE = 64  # sentences


class BeneparParser:
    def __init__(self, name: str) -> None:
        """`name` is an installed benepar model, or the path of one."""
        self._model, self._lock = _load_model(name), Lock()
        self.has_tagger = self._model.f_tag is not None
        if not self.has_tagger:  # training rejects such a model, but an existing bundle must load
            warnings.warn(
                f'the benepar model "{name}" has no part-of-speech tagger, so every tag is UNK',
                stacklevel=2,
            )

    def __call__(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        from benepar import InputSentence

        inputs = [
            InputSentence(
                words=[SURFACE.get(word, word) for word in words],
                space_after=[*map(needs_space, words, words[1:], strict=False), False],
                escaped_words=list(words),
            )
            for words in sentences
        ]
        with self._lock:
            batches = batched(inputs, BATCH_SIZE, strict=False)
            parses = [parse for batch in batches for parse in self._model.parse(batch)]
        return [_convert_tree(words, parse) for words, parse in zip(sentences, parses, strict=True)]


def _load_model(name: str) -> Any:
    try:
        import torch
        from benepar.integrations.downloader import locate_model
        from benepar.parse_chart import ChartParser
    except ImportError as error:
        raise BundleError(
            f'the parser "{name}" needs benepar; install gramjudge\'s "neural" extra'
        ) from error

    class PublishedChartParser(ChartParser):  # type: ignore[misc]
        def load_state_dict(self, state_dict: dict[str, Any]) -> None:
            # Published checkpoints hold constant buffers, such as BERT's position_ids, that
            # transformers no longer saves, and that a strict load would reject.
            transient = dict(self.named_buffers()).keys() - self.state_dict().keys()
            super().load_state_dict({k: v for k, v in state_dict.items() if k not in transient})

    try:
        path = locate_model(name)
    except LookupError as error:
        raise BundleError(
            f'"{name}" is neither an installed benepar model nor a directory that holds one'
        ) from error
    try:
        model = PublishedChartParser.from_trained(path)
    except Exception as error:  # torch, pickle and transformers share no narrower base class
        raise BundleError(f'cannot load the benepar model "{name}": {error}') from error
    return model.cuda() if torch.cuda.is_available() else model


def _convert_tree(words: Sequence[str], parse: nltk.Tree) -> Tree:
    leaves = parse.treepositions("leaves")
    brackets = []
    for path in parse.treepositions()[1:]:  # skip the TOP node
        leaf_indices = [i for i, leaf in enumerate(leaves) if leaf[: len(path)] == path]
        if len(leaves[leaf_indices[0]]) > len(path) + 1:
            brackets.append((parse[path].label(), leaf_indices[0], leaf_indices[-1] + 1))
    if not brackets or brackets[0][1:] != (0, len(words)):
        brackets.insert(0, ("FRAG", 0, len(words)))
    return Tree(words, [tag for _, tag in parse.pos()], brackets)
