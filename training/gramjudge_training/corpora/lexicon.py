"""Builds the lexicon from SymSpell's word list, edited text and LemmInflect's tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files

from gramjudge.text.lexicon import PARADIGM_TAGS, Lexicon

MIN_COUNT = 3  # rarer words of the corpora include typos
LIST_COUNT_SCALE = 50_000  # brings the list's web counts to the scale of our corpora
# The word list and edited text both contain these misspellings.
NON_WORDS = (
    "dont doesnt didnt isnt arent wasnt werent hasnt havent hadnt couldnt shouldnt wouldnt im ive"
    " youre youve youll theyre theyve theyll weve hes shes thats theres whats whos heres alot"
).split()


def read_word_list() -> dict[str, int]:
    listing = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    rows = (line.split() for line in listing.read_text("utf-8-sig").splitlines())
    return {word: 1 + int(count) // LIST_COUNT_SCALE for word, count in rows if word.isalpha()}


def build_lexicon(sentences: Iterable[Sequence[str]]) -> Lexicon:
    corpus_counts: Counter[str] = Counter()
    non_initial_counts: Counter[str] = Counter()
    for words in sentences:
        corpus_counts.update(word.lower() for word in words)
        non_initial_counts.update(words[1:])
    counts = Counter(read_word_list())
    counts.update(
        {w: n for w, n in corpus_counts.items() if w.isalpha() and (n >= MIN_COUNT or w in counts)}
    )
    capitalised: dict[str, str] = {}
    for word, count in non_initial_counts.most_common():
        if count >= 8 and word.isalpha() and non_initial_counts[word.lower()] < 0.02 * count:
            capitalised.setdefault(word.lower(), word)
    return Lexicon(dict(counts.most_common()), capitalised, _list_paradigms(counts))


def build_detector_lexicon(sentences: Iterable[Sequence[str]]) -> Lexicon:
    """Return the lexicon without `NON_WORDS`. It is an input of the network trained with it."""
    lexicon = build_lexicon(sentences)
    for word in NON_WORDS:
        lexicon.counts.pop(word, None)
        lexicon.capitalised.pop(word, None)
    return lexicon


def _list_paradigms(counts: Counter[str]) -> list[str]:
    import lemminflect  # slow, and loads spaCy where that is installed

    paradigms = []
    for lemma, _ in counts.most_common():
        forms = {} if lemma == "be" else dict(lemminflect.getAllInflections(lemma))
        forms.setdefault("VBN", forms.get("VBD", ()))
        for tags in PARADIGM_TAGS.values():
            cells = [[form for form in forms.get(tag, ()) if form in counts] for tag in tags]
            if tags[0] == "NN":  # the tables list most nouns as their own plural too
                cells[1] = [form for form in cells[1] if form != lemma]
            if all(cells):
                paradigms.append(" ".join("/".join(cell) for cell in cells))
    return paradigms
