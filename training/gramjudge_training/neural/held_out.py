"""The data for fitting the syntax classifier, the spelling model and the thresholds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import SURFACE, detokenise, tokenise
from gramjudge_training.batch_inference import fits_one_window
from gramjudge_training.corpora.learners import AnnotatedSentence, TokenEdit, convert_sentence
from gramjudge_training.corpora.lexicon import read_word_list
from gramjudge_training.corpora.m2 import GoldEdit, LabelledSentence
from gramjudge_training.corpora.text import load_text
from gramjudge_training.neural.preparation import PreparedCorpora
from gramjudge_training.noise.writing_errors import misspell_word

INJECTION_STRIDE = 3  # with learner text, errors are injected into every third edited sentence


@dataclass
class HeldOutSets:
    syntax: list[tuple[Sequence[str], bool, int]]  # words, grammatical, cross-validation group
    spelling: list[AnnotatedSentence]
    calibration: dict[str, list[LabelledSentence]]  # by kind of text


def build_held_out_sets(corpora: PreparedCorpora) -> HeldOutSets:
    """In the open profile, errors injected by all generators replace the learners' errors."""
    is_open, random = corpora.data.commercial, Random(corpora.data.seed)
    text = load_text(corpora.directory, held_out=True, commercial=is_open)
    generators, sizes = corpora.generators, corpora.config.sample_sizes
    paired, edited = [], []
    for lines in text.clean.values():
        lines = lines[: sizes.syntax_pairs_per_source + sizes.calibration_per_source]
        sentences = [s for s in (LabelledSentence(line, True) for line in lines) if _is_usable(s)]
        pair_count = min(sizes.syntax_pairs_per_source, len(sentences) // 2)
        paired += [tokenise(sentence.text).words for sentence in sentences[:pair_count]]
        edited += sentences[pair_count:]

    def inject_errors(words: list[str]) -> AnnotatedSentence:
        if is_open:
            return generators.inject_any_error(words, random.choice(paired), random)
        return generators.inject_filtered_errors(generators.models.tagger(words), random)

    groups = [[AnnotatedSentence(words, []), inject_errors(words)] for words in paired]
    # Neither the network's parser nor the grammars had trees for the learner training sentences.
    learner_count = min(len(corpora.learners), sizes.syntax_learners)
    groups += [[sentence] for sentence in random.sample(corpora.learners, learner_count)]
    edited_words = [tokenise(sentence.text).words for sentence in edited]
    noisy = map(inject_errors, edited_words[:: 1 if is_open else INJECTION_STRIDE])
    injected = [sentence for sentence in noisy if sentence.edits]
    ngram_samples = [
        generators.models.sample_ngram_sentence(random)
        for _ in range(sizes.calibration_ngram_samples)
    ]
    calibration = {
        "learners": text.learners,
        "CoLA": text.acceptability,
        "GUG": text.rated,
        "edited": edited,
        # A single error in edited text is rare in the learner corpora, but users send it.
        "injected": [LabelledSentence(detokenise(s.words), False) for s in injected],
        "n-gram samples": [LabelledSentence(detokenise(words), False) for words in ngram_samples],
    }
    if is_open:
        calibration["edited"] = [_attach_edits(sentence.text, []) for sentence in edited]
        calibration["injected"] = _label_injected_errors(injected)
        lexicon = generators.models.lexicon
        spelling = injected + [_inject_misspelling(words, lexicon, random) for words in paired[::3]]
    else:
        known_words = frozenset(read_word_list())
        spelling = [convert_sentence(sentence, known_words) for sentence in text.learners]
    usable = {kind: [*filter(_is_usable, sentences)] for kind, sentences in calibration.items()}
    return HeldOutSets(
        [(s.words, not s.edits, index) for index, group in enumerate(groups) for s in group],
        spelling,
        {kind: sentences for kind, sentences in usable.items() if sentences},
    )


def _is_usable(sentence: LabelledSentence) -> bool:
    return fits_one_window(tokenise(sentence.text).words)


def _attach_edits(text: str, edits: Iterable[TokenEdit]) -> LabelledSentence:
    """Return `text` with the token spans and gold edits that the edit metrics need."""
    _, starts, ends = tokenise(text)
    gold_edits = [
        GoldEdit(start, end, () if words is None else (_render_tokens(words),), "EDIT")
        for start, end, words in edits
    ]
    return LabelledSentence(text, not gold_edits, [*zip(starts, ends, strict=True)], gold_edits)


def _render_tokens(words: Iterable[str]) -> str:
    return " ".join(SURFACE.get(word, word) for word in words)


def _label_injected_errors(sentences: Iterable[AnnotatedSentence]) -> list[LabelledSentence]:
    """Skip a sentence whose text tokenises differently, since its edits would be misaligned."""
    texts = ((detokenise(sentence.words), sentence) for sentence in sentences)
    return [_attach_edits(text, s.edits) for text, s in texts if tokenise(text).words == s.words]


def _inject_misspelling(words: list[str], lexicon: Lexicon, random: Random) -> AnnotatedSentence:
    indices = [i for i, word in enumerate(words) if len(word) > 3 and word in lexicon]
    if not indices:
        return AnnotatedSentence(words, [])
    index = random.choice(indices)
    misspelt = [*words[:index], misspell_word(words[index], random), *words[index + 1 :]]
    return AnnotatedSentence(misspelt, [TokenEdit(index, index + 1, (words[index],))])
