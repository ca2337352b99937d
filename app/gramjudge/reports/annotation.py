"""Converts a text and its judgement to paragraphs of prose with the issues in place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from gramjudge.markup.extraction import extract_prose
from gramjudge.options import Markup
from gramjudge.results import Issue, Judgement

_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n\s*")
_LINE_BREAK = re.compile(r"\r\n?|\n")
_MAX_ALIGNED_CHARACTERS = 1000  # SequenceMatcher is quadratic


class TextRun(NamedTuple):
    text: str
    issue: Issue | None = None
    suggestion: str | None = None  # the first one, without markup
    number: int = 0  # of the issue in its document, 1-based
    is_not_english: bool = False


@dataclass
class Paragraph:
    runs: list[TextRun] = field(default_factory=list)

    @property
    def issue_runs(self) -> list[TextRun]:
        return [run for run in self.runs if run.issue]


def annotate_text(
    text: str, markup: Markup, judgement: Judgement, first_number: int = 1
) -> list[Paragraph]:
    """The offsets of `judgement` must index `text` in code points."""
    paragraphs = [Paragraph()]
    for run in _iter_runs(text, markup, judgement, first_number):
        if run.issue or run.is_not_english:
            paragraphs[-1].runs.append(run)
            continue
        first, *others = _PARAGRAPH_BREAK.split(run.text)
        paragraphs[-1].runs.append(TextRun(first))
        paragraphs.extend(Paragraph([TextRun(part)]) for part in others)
    return [p for p in paragraphs if any(run.issue or run.text.strip() for run in p.runs)]


def _iter_runs(text: str, markup: Markup, judgement: Judgement, number: int) -> Iterator[TextRun]:
    prose, offset = extract_prose(text, markup), 0

    def read_until(end: int, in_sentence: bool = True) -> str:
        """A line break inside a sentence is hard wrapping, which would not fit the page."""
        nonlocal offset
        start, offset = offset, max(offset, end)
        return _LINE_BREAK.sub(" " if in_sentence else "\n", prose.render_text(start, offset))

    for sentence in judgement.sentences:
        sentence_start, sentence_end = prose.to_prose_span(sentence.start, sentence.end)
        yield TextRun(read_until(sentence_start, in_sentence=False))
        for issue in sentence.issues:
            start, end = prose.to_prose_span(issue.start, issue.end)
            yield TextRun(read_until(start))
            flagged, source = read_until(end), text[issue.start : issue.end]
            suggestions = (_remove_markup(s, source, flagged) for s in issue.suggestions)
            word = flagged.lstrip() or flagged  # a deletion includes the preceding space
            yield TextRun(flagged.removesuffix(word))
            yield TextRun(word, issue, next(suggestions, None), number)
            number += 1
        yield TextRun(read_until(sentence_end), is_not_english=sentence.status == "not_english")
    yield TextRun(read_until(len(prose.text), in_sentence=False))


def _remove_markup(suggestion: str, source: str, prose: str) -> str:
    """Apply to `suggestion` the changes that convert the text it replaces, `source`, to `prose`."""
    if source == prose or len(source) > _MAX_ALIGNED_CHARACTERS:
        return suggestion
    for tag, start, end, *prose_span in SequenceMatcher(None, source, prose, False).get_opcodes():
        if tag in ("delete", "replace"):
            suggestion = suggestion.replace(source[start:end], prose[slice(*prose_span)], 1)
    return suggestion
