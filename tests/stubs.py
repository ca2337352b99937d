"""A stub `Backend`, so that tests of logic do not depend on trained weights."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from gramjudge import Judge
from gramjudge.bundle.loader import load_bundle
from gramjudge.bundle.manifest import DETECTOR_FEATURES, Combination
from gramjudge.neural.detector import DetectorOutput
from gramjudge.neural.labels import Labels
from gramjudge.pipeline.inference import Backend
from gramjudge.pipeline.pipeline import Pipeline
from gramjudge.prediction import Prediction
from gramjudge.syntax.features import ParsedSentence
from gramjudge.syntax.tree import Tree
from gramjudge.text.lexicon import Lexicon

FORMAT_1_BUNDLE = Path(__file__).parent / "fixtures/format_1/bundle"
COMBINATION = Combination(
    intercept=0.25,
    syntax_weight=0.01,
    detector_weights=dict(zip(DETECTOR_FEATURES, (-1.0, -0.3, 0.1, -0.5), strict=True)),
)
_PARADIGMS = [
    "bark barks barked barked barking", "buy buys bought bought buying", "go goes went gone going",
    "like likes liked liked liking", "swim swims swam swum swimming", "do does did done doing",
    "boy boys", "dog dogs", "garden gardens", "letter letters", "sample samples",
]  # fmt: skip
_WORDS = "a an anything always nothing on paris people quiet quite the very we work system room"
LEXICON = Lexicon(
    dict.fromkeys(" ".join([_WORDS, *_PARADIGMS]).split(), 100), {"paris": "Paris"}, _PARADIGMS
)
_TAGS = {"barks": "VBZ", "does": "VBZ", "the": "DT", "very": "RB"}
NO_ERROR_LOGIT = -10.0
# Token → its error logit and its edit tag.
TOKEN_ERRORS = {
    "barks": (4.0, "{BASE}"),
    "gardin": (3.0, "{SPELL}"),
    "sampels": (3.0, "{SPELL}"),
    "zorblat": (3.0, "{UNKNOWN}"),
    "very": (2.0, ""),
    "does": (4.0, "do"),
    "swam": (-1.0, "{BASE}"),
}
# Token → the error logit of the gap before it, and the token to insert there.
GAP_ERRORS = {"engineer": (3.0, "an")}
# The stub's sentence head fires on this token, although no token or gap is erroneous.
FRAGMENT_MARKER = "whereas"
LABELS = Labels(
    ["NN"], ["S"], ["{UNKNOWN}", "{BASE}", "{SPELL}", "", "do"], ["{UNKNOWN}", "an", "the"]
)


def _predict_errors(tokens, errors, labels):
    logits = np.full(len(tokens), NO_ERROR_LOGIT, np.float32)
    top_k = np.zeros((len(tokens), 2), np.float32)
    for index, token in enumerate(tokens):
        if token in errors:
            logits[index], label = errors[token]
            top_k[index] = 0.95, labels.index(label)
    return logits, top_k


class StubBackend(Backend):
    """Predicts a flat tree and the errors in TOKEN_ERRORS and GAP_ERRORS. Records each batch."""

    def __init__(self):
        self.batches = []

    def predict_batch(self, windows, use_intra_op_threads=False):
        self.batches.append([" ".join(window.words) for window in windows])
        return [self._predict_window(window) for window in windows]

    def _predict_window(self, window):
        words, start, end, _ = window
        tokens = [word.lower() for word in words]
        token_logits, edit_top_k = _predict_errors(tokens, TOKEN_ERRORS, LABELS.edits)
        gap_errors = GAP_ERRORS if "an" not in tokens else {}
        gap_logits, insertion_top_k = _predict_errors([*tokens, ""], gap_errors, LABELS.insertions)
        tags = [_TAGS.get(token, "NN") for token in tokens]
        output = DetectorOutput(
            40.0 if FRAGMENT_MARKER in tokens else float(max(*token_logits, *gap_logits)),
            NO_ERROR_LOGIT,
            token_logits,
            gap_logits,
            np.full(len(words) + 1, NO_ERROR_LOGIT, np.float32),
            edit_top_k,
            insertion_top_k,
            tags,
        )
        tree = Tree(words[start:end], tags[start:end], [("S", 0, end - start)])
        return Prediction(
            window, ParsedSentence(tree, -6.0 * len(words), -6.0 * len(words)), output
        )


@cache
def create_stub_bundle():
    bundle = load_bundle(FORMAT_1_BUNDLE)
    return replace(
        bundle,
        manifest=bundle.manifest.model_copy(update={"name": "stub", "combination": COMBINATION}),
        lexicon=LEXICON,
        neural=replace(bundle.neural, labels=LABELS),
    )


def create_stub_judge(backend=None, threads=1):
    return Judge(Pipeline(create_stub_bundle(), backend or StubBackend()), threads=threads)
