"""Packs examples into rows of `ROW_LENGTH` subword tokens, with the labels of every head.

A slot is a word, <s> or </s>. A slot's gap is the one after it.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor

from gramjudge.neural.labels import Labels
from gramjudge.neural.subwords import SubwordEncoder, Subwords
from gramjudge.text.lexicon import Lexicon
from gramjudge_training.neural.dataset import Example
from gramjudge_training.neural.edit_tags import list_insertion_tags, list_word_tags, trim_edit
from gramjudge_training.neural.label_inventory import list_labelled_spans

ROW_LENGTH, MAX_BRACKETS, IGNORE_INDEX = 128, 112, -1
MAX_REJECTED_EXAMPLES = 4  # a batch is complete once this many examples fit in no row
# A segment is a sentence's number in its row, from 1; padding has 0.
TOKEN_FIELDS = ("ids", "familiarities", "positions", "segments")
SLOT_FIELDS = ("firsts", "lasts", "slot_segments", "slot_kinds")
LABEL_FIELDS = (
    "sentence", "ngram_sample", "word", "edit", "gap", "insertion", "linked", "tag", "has_tree",
)  # fmt: skip

# Each field is [rows, ROW_LENGTH], but "brackets" is [rows, MAX_BRACKETS, (start, end, phrase)].
type Batch = dict[str, Tensor]
type PackedSequence = list[tuple[Example, Subwords]]
type Arrays = dict[str, NDArray[np.int64]]


class SlotKind(IntEnum):
    PADDING = 0
    START = 1
    WORD = 2
    END = 3


class Collator:
    def __init__(self, tokenizer_path: Path, lexicon: Lexicon, labels: Labels) -> None:
        self._lexicon = lexicon
        self._encode = SubwordEncoder(Tokenizer.from_file(str(tokenizer_path)), lexicon)
        self._tags, self._phrases, self._edits, self._insertions = (
            {name: index for index, name in enumerate(names)} for names in labels
        )

    def pack_examples(self, examples: Iterable[Example], row_count: int) -> list[PackedSequence]:
        """Fill `row_count` rows by first fit. An example longer than a row is skipped."""
        rows: list[PackedSequence] = [[] for _ in range(row_count)]
        capacities, rejected_count = np.full(row_count, ROW_LENGTH), 0
        for example in examples:
            subwords = self._encode(example.words)
            length = len(subwords.ids)
            index = int((capacities >= length).argmax())
            if capacities[index] >= length:
                rows[index].append((example, subwords))
                capacities[index] -= length
            elif length <= ROW_LENGTH:
                rejected_count += 1
                if rejected_count == MAX_REJECTED_EXAMPLES:
                    break
        return rows

    def collate_inputs(self, rows: Sequence[PackedSequence]) -> Batch:
        fields = TOKEN_FIELDS + SLOT_FIELDS
        table = np.zeros((len(fields), len(rows), ROW_LENGTH), np.int64)
        for row_index, row in enumerate(rows):
            for field_index, values in enumerate(_list_input_columns(row)):
                table[field_index, row_index, : len(values)] = values
        return {name: torch.tensor(values) for name, values in zip(fields, table, strict=True)}

    def collate_labels(self, rows: Sequence[PackedSequence]) -> Batch:
        arrays = {name: np.full((len(rows), ROW_LENGTH), IGNORE_INDEX) for name in LABEL_FIELDS}
        brackets = np.full((len(rows), MAX_BRACKETS, 3), IGNORE_INDEX)
        for row_index, row in enumerate(rows):
            offset, spans = 0, []
            for example, subwords in row:
                slots = slice(offset, offset + len(subwords.first_indices))
                self._write_labels(example, {n: a[row_index, slots] for n, a in arrays.items()})
                for start, end, label in list_labelled_spans(example.tree) if example.tree else ():
                    phrase = self._phrases.get(label, IGNORE_INDEX)
                    spans.append((offset + start, offset + end, phrase))
                offset = slots.stop
            if spans:
                brackets[row_index, : len(spans)] = spans[:MAX_BRACKETS]
        return {n: torch.from_numpy(a) for n, a in (arrays | {"brackets": brackets}).items()}

    def _write_labels(self, example: Example, slots: Arrays) -> None:
        slots["ngram_sample"][0] = example.is_ngram_sample
        if example.is_ungrammatical is not None:
            slots["sentence"][0] = example.is_ungrammatical
        if example.tree:
            slots["tag"][1:-1] = [self._tags.get(tag, IGNORE_INDEX) for tag in example.tree.tags]
            slots["has_tree"][:-1] = 1
        if example.edits is None:
            return
        slots["word"][1:-1] = slots["gap"][:-1] = 0
        for edit in (trim_edit(example.words, edit) for edit in example.edits):
            start, end, correction = edit
            if start == end and correction != ():
                slots["gap"][start] = 1
                slots["insertion"][start] = _find_class(list_insertion_tags(edit), self._insertions)
            elif start < end:
                slots["linked"][start] = 0 if slots["word"][start] == 1 else IGNORE_INDEX
                slots["linked"][start + 1 : end] = slots["word"][start + 1 : end + 1] = 1
                tags = list_word_tags(example.words, edit, self._lexicon)
                slots["edit"][start + 1 : end + 1] = [_find_class(t, self._edits) for t in tags]


def _list_input_columns(row: PackedSequence) -> list[list[int]]:
    """Return the unpadded values of `TOKEN_FIELDS` and `SLOT_FIELDS`."""
    columns: list[list[int]] = [[] for _ in TOKEN_FIELDS + SLOT_FIELDS]
    ids, familiarities, positions, segments, firsts, lasts, slot_segments, slot_kinds = columns
    for segment, (_, subwords) in enumerate(row, 1):
        offset, length, slot_count = len(ids), len(subwords.ids), len(subwords.first_indices)
        ids += subwords.ids
        familiarities += subwords.lexicon_statuses
        positions += range(length)
        segments += [segment] * length
        firsts += [offset + index for index in subwords.first_indices]
        lasts += [offset + index - 1 for index in (*subwords.first_indices[1:], length)]
        slot_segments += [segment] * slot_count
        slot_kinds += [SlotKind.START, *[SlotKind.WORD] * (slot_count - 2), SlotKind.END]
    return columns


def _find_class(tags: list[str], classes: dict[str, int]) -> int:
    """Return the class of the first known tag, or 0, the unknown class."""
    return next((classes[tag] for tag in tags if tag in classes), 0)


def make_slot_mask(batch: Batch, *kinds: SlotKind) -> Tensor:
    return torch.stack([batch["slot_kinds"] == kind.value for kind in kinds]).any(0)


def make_span_mask(batch: Batch) -> Tensor:
    """Return [rows, start gap, end gap]: whether the span lies inside one sentence."""
    is_gap, segments = make_slot_mask(batch, SlotKind.START, SlotKind.WORD), batch["slot_segments"]
    is_same_sentence = segments[:, :, None] == segments[:, None, :]
    return (is_same_sentence & is_gap[:, :, None] & is_gap[:, None, :]).triu(1)
