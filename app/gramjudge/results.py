"""Public result types. Offsets index the caller's string, and `end` is exclusive."""

from dataclasses import dataclass
from typing import Literal

FeatureKind = Literal["rule", "fragment", "ngram", "parse_probability", "detector"]
Status = Literal["judged", "blank", "not_english"]
IgnorableType = Literal[
    "agreement", "verb_form", "tense", "article", "preposition", "noun_number", "pronoun",
    "word_form", "word_choice", "word_order", "missing_word", "extra_word", "spelling",
    "capitalisation", "punctuation",
]  # fmt: skip
IssueType = Literal[IgnorableType, "structure"]


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Issue:
    """`source[:start] + suggestions[0] + source[end:]` is the corrected text."""

    start: int
    end: int
    type: IssueType
    confidence: float
    message: str
    code: str
    arguments: dict[str, str]
    cause: Span | None
    suggestions: list[str]
    rule: str | None = None  # the id of the grammar note that explains the issue


@dataclass(frozen=True, slots=True)
class Feature:
    """A negative `contribution` lowers the probability that the sentence is grammatical."""

    kind: FeatureKind
    pattern: str
    start: int
    end: int
    contribution: float


@dataclass(frozen=True, slots=True)
class ParseLogProbs:
    pure: float
    noisy: float


@dataclass(frozen=True, slots=True)
class Evidence:
    """The features' contributions plus `remainder` are the log-odds of the probability."""

    parse: str
    parse_is_fallback: bool
    word_spans: list[tuple[int, int]]
    parse_log_probs: ParseLogProbs
    syntax_probability: float
    features: list[Feature]
    remainder: float


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    start: int
    end: int
    status: Status
    grammatical: bool | None
    probability: float | None
    corrected: str
    issues: list[Issue]
    evidence: Evidence | None


@dataclass(frozen=True, slots=True)
class Judgement:
    """`grammatical` is false if any sentence is ungrammatical, and null if none was judged."""

    model: str
    threshold: float
    grammatical: bool | None
    sentences: list[Sentence]
