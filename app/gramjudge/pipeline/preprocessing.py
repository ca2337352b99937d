"""Stage 1, preprocessing: markup, segmentation, tokenisation, language detection and windowing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import regex

from gramjudge.correction.text_edits import TextEdit, render_edit
from gramjudge.markup.extraction import extract_prose
from gramjudge.markup.plain_parser import has_plain_markup
from gramjudge.markup.prose import PLACEHOLDER, Prose
from gramjudge.markup.source_edits import map_edit
from gramjudge.options import Markup, OffsetUnit, Options
from gramjudge.pipeline.offsets import count_units
from gramjudge.results import Status
from gramjudge.text.hyphenation import join_hyphenated_words
from gramjudge.text.language_detection import find_foreign_sentences
from gramjudge.text.lexicon import Lexicon, capitalise
from gramjudge.text.placeholders import choose_placeholder
from gramjudge.text.segmenter import split_sentences
from gramjudge.text.tokeniser import Tokens, is_address, is_path, tokenise
from gramjudge.text.truecasing import is_uppercase, truecase_tokens
from gramjudge.text.windows import Window, split_into_windows

MAX_LABEL_CHARACTERS = 60
_BLANK_LINE = regex.compile(r"(?:\r\n?+|\n)[^\S\r\n]*[\r\n]|\u2029")


class _Location(NamedTuple):
    """A sentence before tokenisation. Offsets are code point indices."""

    source: str
    prose: Prose | None  # None if `source` has no markup
    start: int  # in the prose
    end: int
    source_start: int
    source_end: int

    @property
    def text(self) -> str:
        """The prose of the sentence."""
        return (self.prose.text if self.prose else self.source)[self.start : self.end]


class SentenceProse(NamedTuple):
    """A sentence without its markup."""

    text: str
    tokens: Tokens  # with offsets into `text`
    document: Prose
    start: int  # in `document.text`
    source_start: int  # in `document.source`


class TokenisedSentence(NamedTuple):
    text: str  # as in the source, with any markup
    start: int  # in the caller's offset unit
    tokens: Tokens  # with offsets into `text`
    status: Status
    windows: list[Window]  # empty unless `status` is "judged"
    is_uppercase: bool = False  # `text` is in capitals, and `tokens` are in sentence case
    prose: SentenceProse | None = None  # None if the source has no markup
    labels: Mapping[int, str] = MappingProxyType({})  # a placeholder token's index → its own text

    def adapt_options(self, options: Options) -> Options:
        """Return the options for this sentence. Text in capitals has no capitalisation errors."""
        if not self.is_uppercase:
            return options
        return options.model_copy(update={"ignore": [*options.ignore, "capitalisation"]})

    def render_edit(self, start: int, end: int, new: Sequence[str]) -> TextEdit | None:
        """Return the edit of `text` that replaces the tokens [start, end) with `new`.

        Return None if it would change markup, inline code or a path.
        """
        prose = self.prose
        written = prose or self
        words, new_words = list(self.tokens.words[start:end]), list(new)
        for index in filter(self.labels.__contains__, range(start, end)):
            if words[index - start] not in new_words:
                return None
            own_text = written.text[written.tokens.starts[index] : written.tokens.ends[index]]
            new_words[new_words.index(words[index - start])] = own_text
        has_added_capital = (
            written.text[written.tokens.starts[0]].islower() and self.tokens.words[0][0].isupper()
        )
        if start == 0 and has_added_capital and new_words and new_words[0] != "I":
            new_words[0] = new_words[0][0].lower() + new_words[0][1:]
        first, last, text = render_edit(written.text, written.tokens, start, end, new_words)
        if self.is_uppercase:
            text = " ".join(word if is_address(word) else word.upper() for word in text.split(" "))
        if not prose:
            return TextEdit(first, last, text)
        edit = map_edit(prose.document, TextEdit(prose.start + first, prose.start + last, text))
        origin = prose.source_start
        return edit and TextEdit(edit.start - origin, edit.end - origin, edit.text)


def preprocess_text(
    source: str | Sequence[str],
    unit: OffsetUnit,
    lexicon: Lexicon,
    validate_count: Callable[[int], None] | None = None,
    markup: Markup = "plain",
) -> list[TokenisedSentence]:
    """Preprocess a text, or a sequence of sentences that each start at offset 0.

    `validate_count` receives the sentence count before tokenisation, and raises to reject it.
    """
    if not isinstance(source, str):
        if validate_count:
            validate_count(len(source))
        paragraphs = [[_locate_whole_text(text, markup)] for text in source]
        return [s for item in paragraphs for s in _tokenise_paragraph(item, [0], lexicon)]
    paragraphs = list(_iter_paragraphs(source, markup, lexicon))
    if validate_count:
        validate_count(sum(map(len, paragraphs)))
    sentences, previous_start, offset = [], 0, 0
    for paragraph in paragraphs:
        offsets = []
        for location in paragraph:
            offset += count_units(source[previous_start : location.source_start], unit)
            previous_start = location.source_start
            offsets.append(offset)
        sentences += _tokenise_paragraph(paragraph, offsets, lexicon)
    return sentences


def _extract_marked_up_prose(source: str, markup: Markup) -> Prose | None:
    if markup == "plain" and not has_plain_markup(source):
        return None
    return extract_prose(source, markup)


def _locate_whole_text(source: str, markup: Markup) -> _Location:
    prose = _extract_marked_up_prose(source, markup)
    return _Location(source, prose, 0, len(prose.text if prose else source), 0, len(source))


def _iter_paragraphs(source: str, markup: Markup, lexicon: Lexicon) -> Iterator[list[_Location]]:
    prose = _extract_marked_up_prose(source, markup)
    text = prose.text if prose else source
    paragraph: list[_Location] = []
    source_end = 0
    for start, end in split_sentences(text, lexicon):
        if paragraph and _BLANK_LINE.search(text, paragraph[-1].end, start):
            yield paragraph
            paragraph = []
        if prose:
            source_start = max(prose.locate_character(start).outer_start, source_end)
            source_end = prose.locate_character(end - 1).outer_end
        else:
            source_start, source_end = start, end
        paragraph.append(_Location(source, prose, start, end, source_start, source_end))
    yield paragraph


def _tokenise_paragraph(
    paragraph: Sequence[_Location], offsets: Sequence[int], lexicon: Lexicon
) -> list[TokenisedSentence]:
    """`offsets` are the start offsets of the sentences, in the caller's unit."""
    sentences = [
        _tokenise_sentence(location, offset, lexicon)
        for location, offset in zip(paragraph, offsets, strict=True)
    ]
    words_by_index = {}
    for index, sentence in enumerate(sentences):
        words = [
            word
            for token_index, word in enumerate(sentence.tokens.words)
            if token_index not in sentence.labels and not is_address(word)
        ]
        if any(word[0].isalpha() for word in words):
            words_by_index[index] = words
    labels = find_foreign_sentences(list(words_by_index.values()), lexicon)
    for index, is_foreign in zip(words_by_index, labels, strict=True):
        sentence = sentences[index]
        if is_foreign:
            sentences[index] = sentence._replace(status="not_english")
        else:
            windows = split_into_windows(sentence.tokens.words)
            sentences[index] = sentence._replace(status="judged", windows=windows)
    return sentences


def _tokenise_sentence(location: _Location, offset: int, lexicon: Lexicon) -> TokenisedSentence:
    """The result has the status "blank" and no windows."""
    source, document, start, _, source_start, source_end = location
    text = location.text
    tokens = join_hyphenated_words(text, tokenise(text), lexicon)
    if has_capitals := is_uppercase(tokens.words):
        tokens = join_hyphenated_words(text, truecase_tokens(text, tokens, lexicon), lexicon)
    words, labels = tokens.words, {}
    for index, word in enumerate(words):
        if not word.isalpha() and (word[0] == PLACEHOLDER or is_path(word)):
            first = start + tokens.starts[index]
            label = document.render_text(first, first + len(word)) if document else word
            labels[index] = label[:MAX_LABEL_CHARACTERS]
            words[index] = choose_placeholder(words, index, label)
    if not document:
        return TokenisedSentence(text, offset, tokens, "blank", [], has_capitals, None, labels)
    # A list item or a table cell without a final stop needs no capital.
    if start in document.item_starts and words and words[-1][-1] not in ".!?":
        words[0] = capitalise(words[0])
    source_tokens = Tokens(
        words,
        [document.locate_character(start + i).start - source_start for i in tokens.starts],
        [document.locate_character(start + i - 1).end - source_start for i in tokens.ends],
    )
    prose = SentenceProse(text, tokens, document, start, source_start)
    return TokenisedSentence(
        source[source_start:source_end], offset, source_tokens, "blank", [], has_capitals, prose,
        labels,
    )  # fmt: skip
