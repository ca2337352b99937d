"""Counts a document's words, sentences and issues."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import get_args

from gramjudge.markup.extraction import extract_prose
from gramjudge.options import Markup
from gramjudge.results import IssueType, Judgement

ISSUE_TYPES: tuple[IssueType, ...] = get_args(IssueType)
SUMMARY_COLUMNS = (
    "file", "id", "words", "sentences", "issues", "issues_per_100_words", *ISSUE_TYPES,
)  # fmt: skip
_WORD = re.compile(r"[^\W_]\S*")  # as a word processor counts, but without lone punctuation


@dataclass
class DocumentSummary:
    file: str = ""
    id: str | None = None
    word_count: int = 0
    sentence_count: int = 0
    not_english_count: int = 0
    type_counts: Counter[IssueType] = field(default_factory=Counter)

    @property
    def issue_count(self) -> int:
        return self.type_counts.total()

    @property
    def issues_per_100_words(self) -> float:
        return round(100 * self.issue_count / max(self.word_count, 1), 2)

    def add_judgement(self, text: str, markup: Markup, judgement: Judgement) -> None:
        prose = extract_prose(text, markup).text
        self.word_count += sum(1 for _ in _WORD.finditer(prose))
        for sentence in judgement.sentences:
            self.sentence_count += sentence.status != "blank"
            self.not_english_count += sentence.status == "not_english"
            self.type_counts.update(issue.type for issue in sentence.issues)

    def add_summary(self, other: DocumentSummary) -> None:
        self.word_count += other.word_count
        self.sentence_count += other.sentence_count
        self.not_english_count += other.not_english_count
        self.type_counts += other.type_counts

    def build_row(self) -> dict[str, str | float | None]:
        values = (
            self.file, self.id, self.word_count, self.sentence_count, self.issue_count,
            self.issues_per_100_words, *(self.type_counts[name] for name in ISSUE_TYPES),
        )  # fmt: skip
        return dict(zip(SUMMARY_COLUMNS, values, strict=True))
