"""A spaCy component: `nlp.add_pipe("gramjudge")` sets `doc._.grammatical` and `doc._.judgement`."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import tee
from typing import Any

from pydantic import TypeAdapter
from spacy.language import Language
from spacy.tokens import Doc, Span

import gramjudge
from gramjudge.options import EvidenceLevel, Markup, OptionArguments, Variety
from gramjudge.result_offsets import shift_offsets
from gramjudge.results import IgnorableType, Issue, Judgement, Sentence

# A judgement is stored as plain data, so that a Doc still serialises. Its key has the form of a
# token extension's, (*_KEY_PREFIX, offset, None): `Span.as_doc` and `Doc.from_docs` update that
# offset, which is therefore where the judged text starts in the Doc, and can be negative.
_KEY_PREFIX = ("._.", "gramjudge")
_SENTENCE_ADAPTER = TypeAdapter(Sentence)


def _find_keys(doc: Doc) -> list[Any]:
    keys: Iterable[Any] = doc.user_data  # spaCy's type stub allows only str keys
    return sorted(key for key in keys if isinstance(key, tuple) and key[:2] == _KEY_PREFIX)


def _get_text(doc: Doc, start: int, end: int) -> str:
    """Return `doc.text[start:end]` without joining every token."""
    span = doc.char_span(start, end, alignment_mode="expand") if start >= 0 else None
    return span.text_with_ws[start - span.start_char : end - span.start_char] if span else ""


def _find_sentences(span: Span) -> list[Sentence]:
    """Return the stored sentences that overlap `span` and are still whole in its Doc."""
    doc, start, end, sentences = span.doc, span.start_char, span.end_char, {}
    for key in _find_keys(doc):
        offset = key[2]
        for stored in doc.user_data[key]["sentences"]:
            first, last = stored["start"] + offset, stored["end"] + offset
            if first < end and start < last and _get_text(doc, first, last) == stored["text"]:
                sentences[first] = _SENTENCE_ADAPTER.validate_python(shift_offsets(stored, offset))
    return [sentences[first] for first in sorted(sentences)]


def _is_covered(span: Span, sentences: list[Sentence]) -> bool:
    """Whether every letter of `span` is in one of `sentences`."""
    start, end = span.start_char, span.end_char
    covered = "".join(s.text[max(start - s.start, 0) : end - s.start] for s in sentences)
    return sum(map(str.isalpha, covered)) == sum(map(str.isalpha, span.text))


def _select_issues(span: Span, sentences: list[Sentence]) -> list[Issue]:
    start, end = span.start_char, span.end_char
    return [
        i
        for sentence in sentences
        for i in sentence.issues
        if (start <= i.start <= end if i.start == i.end else i.start < end and start < i.end)
    ]


def _get_issues(item: Doc | Span) -> list[Issue]:
    return _select_issues(item[:], _find_sentences(item[:]))


def _get_grammatical(item: Doc | Span) -> bool | None:
    span = item[:]
    sentences = _find_sentences(span)
    if _select_issues(span, sentences):
        return False
    is_judged = any(sentence.status == "judged" for sentence in sentences)
    return True if is_judged and _is_covered(span, sentences) else None


def _get_judgement(doc: Doc) -> Judgement | None:
    keys, sentences = _find_keys(doc), _find_sentences(doc[:])
    if not keys or not _is_covered(doc[:], sentences):
        return None
    stored: dict[str, Any] = doc.user_data[keys[0]]
    labels = [sentence.grammatical for sentence in sentences if sentence.status == "judged"]
    return Judgement(
        stored["model"], stored["threshold"], all(labels) if labels else None, sentences
    )


class GrammarComponent:
    def __init__(self, model: str | None, options: OptionArguments) -> None:
        self._model, self._options = model and os.path.abspath(model), options
        # By process ID: a forked child inherits a Judge without its threads, so it loads its own.
        self._judges = {os.getpid(): gramjudge.Judge(self._model)}
        Doc.set_extension("judgement", getter=_get_judgement, force=True)
        for container in (Doc, Span):
            container.set_extension("grammatical", getter=_get_grammatical, force=True)
            container.set_extension("issues", getter=_get_issues, force=True)

    def __reduce__(self) -> tuple[type[GrammarComponent], tuple[str | None, OptionArguments]]:
        """Pickle the configuration only. Unpickling loads the bundle and sets the extensions."""
        return type(self), (self._model, self._options)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """`Judge.stream` batches by character count, so `batch_size` has no effect."""
        if (process_id := os.getpid()) not in self._judges:
            self._judges[process_id] = gramjudge.Judge(self._model)
        input_docs, output_docs = tee(docs)
        texts = (doc.text for doc in input_docs)
        judgements = self._judges[process_id].stream(texts, **self._options)
        for judgement, doc in zip(judgements, output_docs, strict=True):
            for key in _find_keys(doc):
                del doc.user_data[key]
            doc.user_data[*_KEY_PREFIX, 0, None] = asdict(judgement)  # type: ignore[index]
            yield doc


@Language.factory(
    "gramjudge",
    default_config={
        "model": None,
        "evidence": "none",
        "threshold": None,
        "ignore": [],
        "words": [],
        "suggestions": True,
        "markup": "plain",
        "strict": False,
        "variety": "any",
        "locale": "en",
    },
    assigns=["doc._.judgement", "doc._.grammatical", "doc._.issues"],
)
def create_component(
    nlp: Language,
    name: str,
    model: str | None,
    evidence: EvidenceLevel,
    threshold: float | None,
    ignore: list[IgnorableType],
    words: list[str],
    suggestions: bool,
    markup: Markup,
    strict: bool,
    variety: Variety,
    locale: str,
) -> GrammarComponent:
    options = OptionArguments(
        evidence=evidence,
        threshold=threshold,
        ignore=ignore,
        words=words,
        suggestions=suggestions,
        markup=markup,
        strict=strict,
        variety=variety,
        locale=locale,
    )
    return GrammarComponent(model, options)
