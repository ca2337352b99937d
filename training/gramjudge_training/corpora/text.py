"""The text corpora, and their split into training and held-out (calibration) text."""

import gzip
import lzma
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gramjudge.errors import InputError
from gramjudge.readers.tables import read_json_rows
from gramjudge.readers.text_files import read_lines
from gramjudge.text.segmenter import split_sentences
from gramjudge_training.corpora import sources
from gramjudge_training.corpora.m2 import LabelledSentence, read_m2

BLOCK_SENTENCES = 200  # several essays long, so few essays span both splits
TRAINING_ESSAYS = slice(1000, -200)  # of ELLIPSE; the benchmarks time the others
GUG_MIN_GRAMMATICAL_RATING = 3.5  # Heilman et al. (2014)


@dataclass
class TextCorpora:
    learners: list[LabelledSentence]
    clean: dict[str, list[str]]  # edited sentences by source
    acceptability: list[LabelledSentence]  # CoLA
    rated: list[LabelledSentence]  # GUG; held-out split only


def _select_split[Item](items: Sequence[Item], held_out: bool) -> list[Item]:
    """Every tenth block of `BLOCK_SENTENCES` items is held out."""
    return [x for i, x in enumerate(items) if (i // BLOCK_SENTENCES % 10 == 5) == held_out]


def _read_tsv_rows(path: Path) -> list[list[str]]:
    return [line.rstrip("\r\n").split("\t") for line in read_lines(path) if line.strip()]


def _read_compressed_lines(path: Path) -> Iterator[str]:
    open_file = lzma.open if path.suffix == ".xz" else gzip.open
    try:
        with open_file(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except (OSError, EOFError, lzma.LZMAError, UnicodeError) as error:
        raise InputError(f"cannot read {path} as compressed UTF-8 text: {error}") from error


def read_sentences(path: Path) -> list[str]:
    """Read a .gz or .xz file with one sentence on each line."""
    sentences = [sentence for line in _read_compressed_lines(path) if (sentence := line.strip())]
    if not sentences:
        raise InputError(f"{path} holds no sentences")
    return sentences


def load_text(corpora: Path, *, held_out: bool, commercial: bool) -> TextCorpora:
    """Load one split. The edited text of more/ belongs wholly to the training split."""
    clean = {
        name: _select_split(read_sentences(corpora / file), held_out)
        for name, file in sources.CLEAN_FILES.items()
    }
    if not held_out:
        clean |= {name: read_sentences(corpora / f) for name, f in sources.EDITED_FILES.items()}
    if commercial:
        return TextCorpora([], clean, [], [])
    learners = [
        sentence
        for file in (sources.FCE_FILE, *sources.WI_FILES)
        for sentence in _select_split([*read_m2(corpora / file)], held_out)
    ]
    cola = [
        LabelledSentence(row[3], row[1] == "1")
        for row in _read_tsv_rows(corpora / sources.COLA_FILE)
    ]
    gug = [
        LabelledSentence(row[1], float(row[4]) >= GUG_MIN_GRAMMATICAL_RATING)
        for row in _read_tsv_rows(corpora / sources.GUG_FILE)
        if held_out and row[2] in ("1", "2", "3", "4")
    ]
    return TextCorpora(learners, clean, _select_split(cola, held_out), gug)


def load_essay_sentences(corpora: Path, commercial: bool) -> dict[str, list[str]]:
    """Load the unlabelled essays by source, each in document order."""
    permitted = sources.select_corpora(sources.TEXT_CORPORA, commercial)
    return {
        name: read_sentences(corpora / file)
        for name, file in sources.ESSAY_FILES.items()
        if any(file in corpus.files for corpus in permitted)
    }


def read_essays(path: Path) -> list[str]:
    """Read JSON Lines with a "text" field, gzipped or not."""
    lines = _read_compressed_lines(path) if path.suffix == ".gz" else read_lines(path)
    return [text or "" for _, (text,) in read_json_rows(path, lines, [["text"]], ())]


def split_essays(essays: Sequence[str]) -> list[str]:
    return [essay[start:end] for essay in essays for start, end in split_sentences(essay)]
