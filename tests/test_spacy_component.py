import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

GRAMMATICAL, UNGRAMMATICAL = "We live in a small town near the sea.", "She go to school every day."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("gramjudge", config={"evidence": "summary", "threshold": 0.4})
    return nlp


def test_a_pickled_pipeline_keeps_its_options(nlp):
    restored = pickle.loads(pickle.dumps(nlp))
    assert restored(UNGRAMMATICAL)._.judgement == nlp(UNGRAMMATICAL)._.judgement
    assert restored(UNGRAMMATICAL)._.judgement.threshold == 0.4


@pytest.mark.parametrize("start_method", ["spawn", "fork"])
def test_two_processes(start_method):
    script = f"""
import multiprocessing, spacy
multiprocessing.set_start_method({start_method!r})
nlp = spacy.blank("en")
nlp.add_pipe("gramjudge")
texts = [{GRAMMATICAL!r}, {UNGRAMMATICAL + " "!r} * 60] * 2
expected = [doc._.grammatical for doc in nlp.pipe(texts)]  # starts the parent's threads
print(expected, [doc._.grammatical for doc in nlp.pipe(texts, n_process=2, batch_size=2)])
"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=180
    )
    assert result.stdout.split() == str([True, False] * 2).split() * 2, result.stderr


def test_as_doc_moves_the_offsets(nlp):
    sentences = nlp(f"{GRAMMATICAL} {UNGRAMMATICAL} {GRAMMATICAL}").sents
    docs = [sentence.as_doc(copy_user_data=True) for sentence in sentences]
    assert [doc._.grammatical for doc in docs] == [True, False, True]
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    for doc in (docs[1], [*DocBin().from_bytes(stored).get_docs(nlp.vocab)][1]):
        assert [doc.text[issue.start : issue.end] for issue in doc._.issues] == ["go"]
        (sentence,) = doc._.judgement.sentences
        assert (sentence.start, sentence.evidence.word_spans[0]) == (0, (0, 3))
        assert doc._.judgement.grammatical is False


def test_a_doc_with_part_of_a_sentence_has_no_label_until_it_is_judged(nlp):
    doc = nlp(f"{GRAMMATICAL} {UNGRAMMATICAL}")[:-2].as_doc(copy_user_data=True)
    assert (doc._.grammatical, doc._.judgement) == (None, None)
    assert nlp(doc)._.grammatical is False


def test_from_docs_moves_the_offsets(nlp):
    doc = Doc.from_docs([nlp(GRAMMATICAL), nlp(UNGRAMMATICAL)])
    assert [doc.text[issue.start : issue.end] for issue in doc._.issues] == ["go"]
    assert (
        Doc.from_docs([nlp(GRAMMATICAL), nlp.make_doc(UNGRAMMATICAL)], attrs=["ORTH"])._.grammatical
        is None
    )


def test_extensions_match_the_library_and_survive_serialisation(nlp, judge):
    texts = [f"{GRAMMATICAL} {UNGRAMMATICAL}", "", GRAMMATICAL]
    docs = list(nlp.pipe(texts))
    assert [doc._.grammatical for doc in docs] == [False, None, True]
    assert [sentence._.grammatical for sentence in docs[0].sents] == [True, False]
    restored = Doc(nlp.vocab).from_bytes(docs[0].to_bytes())
    assert restored._.judgement == judge.judge(texts[0], threshold=0.4)
    assert restored._.issues == restored._.judgement.sentences[1].issues
