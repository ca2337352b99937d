"""Treebanks as documents, with fixed train, dev and test splits."""

import os
import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

from gramjudge.errors import InputError
from gramjudge.readers.text_files import read_text
from gramjudge.syntax.tree import Tree
from gramjudge_training.corpora.brackets import read_trees
from gramjudge_training.corpora.sources import CRAFT_FILE, GUM_FILE, MASC_FILE, QUESTIONBANK_FILE

MAX_TREE_TOKENS = 40
CRAFT_STRIDE = 12  # more would make the parser biomedical
MIN_DOCUMENTS = 30
TREE_SUFFIXES = (".mrg", ".ptb", ".tree", ".trees", ".penn", ".txt")
# MASC's spam, e-mail, tweets, speech and scripts: usable trees, but often ungrammatical.
_UNEDITED_MASC = re.compile(
    r"\d+\.mrg|ucb|lists-|tweets|sw\d|Bed0|Bmr0|Day3|enron|.*(Gore|Kerry)|Lessig-court|jokes"
    r"|Jurassic|pirates|Napier|Polk|Reid|Rindner|Dear_e|FBI_|Secret_|SEO|Re_Job|Mailbox|Apply"
    r"|Laptop|new_clients|Global_Prof|Cartoonist|Earnings_|record_vol|interview_",
    re.IGNORECASE,
)


@dataclass
class Document:
    name: str
    trees: list[Tree]
    edited: bool = True

    def list_grammatical_trees(self) -> list[Tree]:
        """Return the trees that can serve as grammatical examples."""
        return [tree for tree in self.trees if self.edited and is_full_sentence(tree)]


@dataclass
class Treebank:
    name: str
    train: list[Document] = field(default_factory=list)
    dev: list[Document] = field(default_factory=list)
    test: list[Document] = field(default_factory=list)


def is_full_sentence(tree: Tree) -> bool:
    return (
        3 <= len(tree.words) <= MAX_TREE_TOKENS
        and tree.brackets[0][0] in ("S", "SQ", "SBARQ", "SINV")
        and (tree.words[0][0].isupper() or tree.tags[0] == "``")
        and "." in tree.tags[-2:]
        and not {"ADD", "XX", "GW", "NFP", "LS"} & set(tree.tags)
    )


def split_by_name(name: str, documents: list[Document]) -> Treebank:
    """A tenth each for dev and test, chosen by the documents' names alone."""
    treebank = Treebank(name)
    for rank, document in enumerate(sorted(documents, key=lambda d: crc32(os.fsencode(d.name)))):
        {0: treebank.test, 1: treebank.dev}.get(rank % 10, treebank.train).append(document)
    return treebank


def _read_archive(path: Path) -> Iterator[Document]:
    with tarfile.open(path) as archive:
        for member in archive:
            if member.name.endswith(TREE_SUFFIXES) and (file := archive.extractfile(member)):
                # Four MASC files are in a legacy encoding; their corrupted sentences are left out.
                trees = read_trees(file.read().decode(errors="replace"), member.name)
                intact = [tree for tree in trees if "\ufffd" not in "".join(tree.words)]
                yield Document(Path(member.name).name, intact)


def load_public_treebank(corpora: Path, commercial: bool = False) -> Treebank:
    """Split MASC by document, and add the other treebanks to its training split.

    With `commercial`, CRAFT is the only other treebank.
    """
    masc = list(_read_archive(corpora / MASC_FILE))
    for document in masc:
        document.edited = not _UNEDITED_MASC.match(document.name)
    treebank = split_by_name("MASC", masc)
    extra = [Document(d.name, d.trees[::CRAFT_STRIDE]) for d in _read_archive(corpora / CRAFT_FILE)]
    if not commercial:
        questions = (corpora / QUESTIONBANK_FILE).read_text("utf-8", "replace")
        questions = questions.replace("('' <<)", "('' '')")
        extra = [
            *_read_archive(corpora / GUM_FILE),
            *extra,
            Document("questionbank", list(read_trees(questions, "QuestionBank"))),
        ]
    treebank.train += [Document(d.name, d.trees, edited=False) for d in extra]
    return treebank


def list_tree_files(path: Path) -> list[Path]:
    files = [f for f in sorted(path.rglob("*")) if f.suffix.lower() in TREE_SUFFIXES]
    return files if path.is_dir() else [path]


def load_treebank(path: Path) -> Treebank:
    """A user's file or directory. The Penn Treebank's WSJ files get the papers' own sections."""
    documents = [
        Document(file.name, list(read_trees(read_text(file), str(file))))
        for file in list_tree_files(path)
    ]
    sections = [(re.fullmatch(r"(?i)wsj_(\d\d)\d\d\.mrg", d.name), d) for d in documents]
    wsj = [(int(match[1]), document) for match, document in sections if match]
    if {0, 2, 22} <= {section for section, _ in wsj}:
        return Treebank(
            "WSJ",
            train=[document for section, document in wsj if 2 <= section <= 21],
            dev=[document for section, document in wsj if section == 22],
            test=[document for section, document in wsj if section == 0],
        )
    if len(documents) < MIN_DOCUMENTS:  # runs of neighbouring sentences serve as documents
        trees = [tree for document in documents for tree in document.trees]
        size = max(1, len(trees) // 100)
        documents = [Document(str(i), trees[i : i + size]) for i in range(0, len(trees), size)]
    treebank = split_by_name(path.name, documents)
    if not all(
        any(d.list_grammatical_trees() for d in s)
        for s in (treebank.train, treebank.dev, treebank.test)
    ):
        sentence_count = sum(len(document.list_grammatical_trees()) for document in documents)
        raise InputError(
            f"{path} holds {sentence_count} full sentences of 3 to {MAX_TREE_TOKENS} words, "
            "too few to split; give Penn-style trees such as "
            "(S (NP (PRP It)) (VP (VBZ works)) (. .))"
        )
    return treebank
