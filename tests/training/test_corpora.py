import gzip
import lzma
from collections import Counter

import pytest

from gramjudge import InputError
from gramjudge_training.corpora.brackets import read_trees
from gramjudge_training.corpora.labelled import read_labelled
from gramjudge_training.corpora.learners import convert_sentence
from gramjudge_training.corpora.text import read_essays, read_sentences
from gramjudge_training.corpora.treebank import load_treebank
from gramjudge_training.neural.edit_tags import list_word_tags
from gramjudge_training.noise.corpus_statistics import CorpusStatistics
from gramjudge_training.noise.foster import KINDS, make_minimal_pairs
from support import generate_toy_treebank, parse_tree


def test_trees_come_to_one_convention():
    raw = (
        "( (S (CODE <x>) (NP-SBJ-1 (NML (JJ well-known) (NN film)) (NNS stars)) (VP "
        "(VBP do) (RB nRSQUOt) (VP (-NONE- *))) (SU /)) )"
    )
    assert (
        str(parse_tree(raw))
        == "(S (NP (JJ well) (HYPH -) (JJ known) (NN film) (NNS stars)) (VP (VBP do) (RB n't)))"
    )


def test_essays_are_read_gzipped_and_a_bad_line_is_located(tmp_path):
    path = tmp_path / "essays.jsonl.gz"
    path.write_bytes(gzip.compress('\ufeff{"text": "One."}\r\n\r\n{"Text": "Two."}'.encode()))
    assert read_essays(path) == ["One.", "Two."]
    path.write_bytes(gzip.compress(b'{"text": "One."}\n{"essay": "Two."}'))
    with pytest.raises(InputError, match="line 2: no field 'text'"):
        read_essays(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"Plain text.", "cannot read"), (lzma.compress(b"\n"), "no sentences")],
)
def test_an_unusable_corpus_file_is_named(tmp_path, content, message):
    (tmp_path / "text.txt.xz").write_bytes(content)
    with pytest.raises(InputError, match=message) as error:
        read_sentences(tmp_path / "text.txt.xz")
    assert "text.txt.xz" in str(error.value)


def test_an_unclosed_tree_is_located():
    with pytest.raises(InputError, match="starts on line 2"):
        list(read_trees("(S (NN a))\n(S (NN b)\n(S (NN c))", "mine.mrg"))


def test_the_penn_treebank_gets_the_papers_sections(tmp_path):
    for section in ("00", "01", "02", "21", "22", "23"):
        (tmp_path / section).mkdir()
        (tmp_path / section / f"wsj_{section}01.mrg").write_text(
            "\n".join(generate_toy_treebank(3))
        )
    treebank = load_treebank(tmp_path)
    names = [
        [d.name[4:6] for d in split] for split in (treebank.train, treebank.dev, treebank.test)
    ]
    assert names == [["02", "21"], ["22"], ["00"]]


def test_noise_comes_in_equal_proportions_and_keeps_the_gold_tree(judge):
    trees = [*map(parse_tree, generate_toy_treebank(300))]
    statistics = CorpusStatistics(trees, judge.bundle.lexicon)
    pairs = make_minimal_pairs(trees, statistics, seed=1)
    counts = Counter(pair.kind for pair in pairs)
    assert counts.keys() == KINDS.keys() and min(counts.values()) > 0.8 * max(counts.values())
    for pure, noisy, kind in pairs:
        length_delta = {"missing word": -1, "extra word": 1}.get(kind, 0)
        assert noisy.words != pure.words and len(noisy.words) == len(pure.words) + length_delta
        assert noisy.brackets[0] == ("S", 0, len(noisy.words))
        assert length_delta or (noisy.tags, noisy.brackets) == (pure.tags, pure.brackets)
    assert make_minimal_pairs(trees, statistics, seed=1) == pairs


def convert_m2_sentence(tmp_path, words, *edits):
    lines = [
        f"S {words}",
        *(f"A {span}|||R|||{fix}|||REQUIRED|||-NONE-|||0" for span, fix in edits),
    ]
    (tmp_path / "a.m2").write_text("\n".join(lines))
    return convert_sentence(read_labelled(tmp_path / "a.m2")[0], frozenset({"color", "colour"}))


def test_stylistic_edits_are_dropped(tmp_path):
    sentence = convert_m2_sentence(
        tmp_path,
        "Today I do n't like the color and she hate it .",
        ("1 1", ","),
        ("3 4", "not"),
        ("6 7", "colour"),
        ("7 7", ","),
        ("9 10", "hates"),
    )
    assert sentence.edits == [(9, 10, ("hates",))]


@pytest.mark.parametrize(
    ("words", "span", "fix", "expected_tags"),
    [
        ("She go home", "1 2", "has gone", ["has {VBN}"]),
        ("I have saw it", "1 3", "see", ["", "{BASE}"]),
        ("A car red", "1 3", "red car", ["{LATER}", "{EARLIER}"]),
        ("It is beautifull", "2 3", "beautiful", ["{SPELL}"]),
        ("We didnt go", "1 2", "did n't", ["{nt>} n't"]),
        ("Run quick", "1 2", "quickly", ["{>ly}"]),
    ],
)
def test_corrections_become_edit_tags(judge, tmp_path, words, span, fix, expected_tags):
    sentence = convert_m2_sentence(tmp_path, words, (span, fix))
    assert [
        tags[0] for tags in list_word_tags(sentence.words, sentence.edits[0], judge.bundle.lexicon)
    ] == expected_tags


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'Sentence;Label\n"""Hi,"" he said.";TRUE\nBad one;0,00\n'),
        ("a.tsv", '1\t"Hi," he said.\n\n0\tBad one\n'),
        (
            "a.jsonl",
            '{"text": "\\"Hi,\\" he said.", "grammatical": true}\n'
            '{"text": "Bad one", "grammatical": 0}',
        ),
    ],
)
def test_labelled_formats(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert [(s.text, s.grammatical) for s in read_labelled(tmp_path / name)] == [
        ('"Hi," he said.', True),
        ("Bad one", False),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,label\nFine,1\nOdd,maybe\n", "line 3: the label is 'maybe'"),
        ("a.csv", "text,label\n,1\n", "line 2: the sentence is empty"),
        ("a.m2", "S One two\nA 1 5|||R|||x|||R|||-|||0\n", "line 2: the span 1 5"),
    ],
)
def test_a_bad_row_is_located(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_labelled(tmp_path / name)
