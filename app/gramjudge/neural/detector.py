"""Runs the int8 ONNX network: one pass gives the tree and the error logits of each window."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gramjudge.neural.labels import CHAIN, Labels
from gramjudge.neural.span_decoder import Floats, decode_spans
from gramjudge.neural.subwords import SubwordEncoder
from gramjudge.syntax.tree import Tree
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.windows import Window

NETWORK_FILES = ("network.onnx", "embeddings.bin", "weights.bin", "tokenizer.json")
NETWORK_FILE, EMBEDDINGS_FILE, WEIGHTS_FILE, TOKENIZER_FILE = NETWORK_FILES
OUTPUTS = ("scores", "tags", "edits", "insertions", "span_ends", "phrase_ends", "phrase_head")
MIN_CANDIDATE_LOGIT = -2.2  # a token or gap with a lower error logit is not an error candidate
MAX_INTRA_OP_THREADS = 4  # one sentence's matrix multiplications are too small for more


class DetectorOutput(NamedTuple):
    """Error logits for all tokens of a window, context included. Gap i precedes token i."""

    sentence_logit: float
    ngram_sample_logit: float  # that the tokens were sampled from an n-gram model
    token_logits: Floats
    gap_logits: Floats
    link_logits: Floats  # by gap: that one edit covers the tokens on both sides
    # By token: the probabilities of the top-k edit tags, then their indices in `Labels.edits`.
    edit_top_k: Floats
    insertion_top_k: Floats  # the same by gap. Both are zero below MIN_CANDIDATE_LOGIT
    tags: list[str]


def create_session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(threads, MAX_INTRA_OP_THREADS)
    options.enable_mem_pattern = False  # input shapes differ between batches
    # An arena avoids page faults but retains memory, so only the session used under load has one.
    options.enable_cpu_mem_arena = threads == 1
    options.add_session_config_entry("session.force_spinning_stop", "1")  # between runs
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


def _concatenate(rows: Iterable[list[int]]) -> NDArray[np.int64]:
    return np.fromiter(chain.from_iterable(rows), np.int64)


class Detector:
    def __init__(self, directory: Path, labels: Labels, lexicon: Lexicon, threads: int = 1) -> None:
        self.labels = labels
        self._chains = [phrase.split(CHAIN) for phrase in labels.phrases]
        self._encode = SubwordEncoder(Tokenizer.from_file(str(directory / TOKENIZER_FILE)), lexicon)
        # One batch per thread maximises throughput; intra-op threads minimise one batch's latency.
        self._session = create_session(directory / NETWORK_FILE, 1)
        self._intra_op_session = (
            create_session(directory / NETWORK_FILE, threads) if threads > 1 else self._session
        )
        # The embedding table is outside the graph, so that the sessions share one mapping.
        width = next(i.shape[1] for i in self._session.get_inputs() if i.name == "embeddings")
        self._embeddings = np.memmap(directory / EMBEDDINGS_FILE, (np.int8, width), "r")
        self._embeddings[:, 0].max()  # pages the table in, which the first requests would do

    def __call__(
        self, windows: Sequence[Window], use_intra_op_threads: bool = False
    ) -> list[tuple[Tree, DetectorOutput]]:
        """`use_intra_op_threads` selects the multithreaded session. Results are bit-identical."""
        outputs, (span_ends, phrase_ends, phrase_head) = self._run(windows, use_intra_op_threads)
        results, row = [], 0
        for (words, start, end, _), output in zip(windows, outputs, strict=True):
            gap_rows = slice(row + start, row + end + 1)
            spans = decode_spans(span_ends[gap_rows], phrase_ends[gap_rows], phrase_head)
            brackets = [(label, a, b) for phrase, a, b in spans for label in self._chains[phrase]]
            results.append((Tree(words[start:end], output.tags[start:end], brackets), output))
            row += len(words) + 2
        return results

    def detect_errors(
        self, windows: Sequence[Window], use_intra_op_threads: bool = False
    ) -> list[DetectorOutput]:
        """Like a call, but decodes no tree."""
        return self._run(windows, use_intra_op_threads)[0]

    def _run(
        self, windows: Sequence[Window], use_intra_op_threads: bool
    ) -> tuple[list[DetectorOutput], list[Floats]]:
        """Also return the parser's arrays. A window has a row for <s>, each token and </s>."""
        session = self._intra_op_session if use_intra_op_threads else self._session
        logits, tag_ids, edits, insertions, *parser_arrays = session.run(
            OUTPUTS, self._build_inputs(windows)
        )
        tags = [self.labels.tags[tag] for tag in tag_ids.tolist()]
        outputs, row = [], 0
        for window in windows:
            end = row + 1 + len(window.words)
            token_rows, gap_rows = slice(row + 1, end), slice(row, end)
            outputs.append(
                DetectorOutput(
                    float(logits[row, 0]),
                    float(logits[row, 1]),
                    logits[token_rows, 2],
                    logits[gap_rows, 3],
                    logits[gap_rows, 4],
                    edits[token_rows],
                    insertions[gap_rows],
                    tags[token_rows],
                )
            )
            row = end + 1
        return outputs, parser_arrays

    def _build_inputs(self, windows: Sequence[Window]) -> dict[str, NDArray[np.integer]]:
        """Pack the windows without padding. The bundle format fixes the input names."""
        encoded = [self._encode(window.words) for window in windows]
        lengths = np.array([len(subwords.ids) for subwords in encoded])
        starts = lengths.cumsum() - lengths
        first_indices = _concatenate(subwords.first_indices for subwords in encoded)
        first_indices += starts.repeat([len(subwords.first_indices) for subwords in encoded])
        ids = _concatenate(subwords.ids for subwords in encoded)
        return {
            "ids": ids,
            "embeddings": self._embeddings[ids],
            "familiarities": _concatenate(subwords.lexicon_statuses for subwords in encoded),
            "positions": np.arange(lengths.sum()) - starts.repeat(lengths),
            "lengths": lengths,
            "firsts": first_indices,
            "lasts": np.append(first_indices[1:], lengths.sum()) - 1,
        }
