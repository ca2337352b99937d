"""Reads M2 files as the raw text that a user would send, with the first annotator's edits."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gramjudge.errors import InputError
from gramjudge.readers.text_files import read_lines
from gramjudge.text.tokeniser import needs_space
from gramjudge_training.corpora.quotes import pair_quotes

# M2 does not say whether "-" was a hyphen or a dash. These words open a clause or a phrase.
_AFTER_DASH = re.compile(
    r"(?i)i|you|s?he|it|we|they|my|the|an?|this|that|there|which"
    r"|and|but|or|so|because|for|as|if|is|was|not"
)
_UNCORRECTED_TYPES = ("UNK", "Um")  # ERRANT's "unknown" and NUCLE's "unclear meaning"


class GoldEdit(NamedTuple):
    start: int  # indices into the M2 tokens
    end: int
    corrections: tuple[str, ...]  # alternatives; empty if the error was marked but not corrected
    error_type: str

    @property
    def correction(self) -> str | None:
        """The first alternative."""
        return self.corrections[0] if self.corrections else None


@dataclass
class LabelledSentence:
    text: str
    grammatical: bool
    tokens: list[tuple[int, int]] = field(default_factory=list)  # character spans; M2 only
    edits: list[GoldEdit] = field(default_factory=list)
    line: int = 0


def restore_text(tokens: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """Detokenise `tokens`, and return the text with each token's character span."""
    words = pair_quotes(tokens)
    text, spans = "", []
    for i, token in enumerate(tokens):
        before, after = words[i - 1] if i else "", "".join(tokens[i + 1 : i + 2])
        if token == "-" and (
            not (before.isalnum() and after.isalnum()) or _AFTER_DASH.fullmatch(after)
        ):
            words[i] = "--"
        if i and needs_space(before, words[i]) and (before, token) != ("can", "not"):
            text += " "
        spans.append((len(text), len(text) + len(token)))
        text += token
    return text, spans


def read_m2(path: Path, encoding: str | None = None) -> Iterator[LabelledSentence]:
    """Use the edits of the annotator with the lowest ID in the whole file.

    Some files have no "noop" lines, so a sentence's first "A" line may be another annotator's.
    """
    sentences: list[LabelledSentence] = []
    annotations: dict[str, list[tuple[LabelledSentence, GoldEdit | None]]] = defaultdict(list)
    for line_number, line in enumerate(read_lines(path, encoding), 1):
        prefix, content = [*line.split(maxsplit=1), "", ""][:2]
        location = f"{path}, line {line_number}"
        if prefix == "S":
            text, tokens = restore_text(content.split())
            sentences.append(LabelledSentence(text, True, tokens, line=line_number))
        elif prefix == "A" and sentences:
            edit, annotator = _parse_edit(content, len(sentences[-1].tokens), location)
            annotations[annotator].append((sentences[-1], edit))
        elif prefix:
            raise InputError(
                f'{location}: an M2 file has "S" lines, each followed by its "A" lines'
            )
    first_annotator = min(annotations, key=lambda name: (len(name), name), default="")
    for sentence, edit in annotations[first_annotator]:
        if edit:
            sentence.edits.append(edit)
            sentence.grammatical = False
    yield from (sentence for sentence in sentences if sentence.text)


def _parse_edit(content: str, token_count: int, location: str) -> tuple[GoldEdit | None, str]:
    """Return the edit, or None for "noop", and the annotator's ID."""
    try:
        span, error_type, remainder = content.strip().split("|||", 2)
        # From the right, because the correction can end in "||" or "|".
        correction, *_, annotator = remainder.rsplit("|||", 3)
        start, end = map(int, span.split())
    except ValueError as error:
        raise InputError(
            f'{location}: expected "A start end|||type|||correction|||...|||0"'
        ) from error
    if error_type == "noop":
        return None, annotator.strip()
    if not 0 <= start <= end <= token_count:
        raise InputError(f"{location}: the span {start} {end} is outside the {token_count} tokens")
    alternatives = [] if error_type in _UNCORRECTED_TYPES else correction.split("||")
    corrections = tuple(alternative.replace("-NONE-", "").strip() for alternative in alternatives)
    return GoldEdit(start, end, corrections, error_type), annotator.strip()
