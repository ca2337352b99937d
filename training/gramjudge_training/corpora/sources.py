"""The files, attribution and licence of every corpus and pretrained model of the recipe."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gramjudge.bundle.manifest import Source
from gramjudge.errors import InputError

NON_COMMERCIAL = "Non-commercial research and education only"
COMMERCIAL = "CC BY-SA 4.0"

MASC_FILE = "masc/masc-ptb.tar.gz"
CRAFT_FILE = "craft/craft-penn.tar.gz"
GUM_FILE = "gum/gum-const.tar.gz"
QUESTIONBANK_FILE = "questionbank/4000qs.txt"
FCE_FILE = "fce/fce.train.m2"
WI_FILES = tuple(f"wi/{level}.train.gold.bea19.m2" for level in "ABC")
COLA_FILE = "cola/in_domain_train.tsv"
GUG_FILE = "gug/gug_train.tsv"
CLEAN_FILES = {name: f"clean/{name}.txt.gz" for name in ("tatoeba", "enwiki", "oanc", "openstax")}
EDITED_FILES = {
    name: f"more/edited-{name}.txt.xz"
    for name in ("textbooks", "fiction", "magazine", "technical", "short", "stories")
}
ESSAY_FILES = {name: f"more/essays-{name}.txt.xz" for name in ("adult", "learner", "school")}


class Corpus(NamedTuple):
    name: str
    licence: str
    files: tuple[str, ...] = ()  # relative to --corpora
    allows_commercial_use: bool = True


LEXICON_CORPORA = (
    Corpus("SymSpell's English word list", "MIT; from Google Books Ngrams (CC BY 3.0) and SCOWL"),
    Corpus("LemmInflect's inflection tables", "MIT"),
)
TREEBANK_CORPORA = (
    Corpus("MASC (Ide et al. 2010)", 'open, "without restriction"', (MASC_FILE,)),
    Corpus("CRAFT (Verspoor et al. 2012)", "CC BY 3.0", (CRAFT_FILE,)),
    Corpus("GUM (Zeldes 2017)", "CC BY annotations; some texts non-commercial", (GUM_FILE,), False),
    Corpus("QuestionBank (Judge et al. 2006)", "none stated", (QUESTIONBANK_FILE,), False),
)
TEXT_CORPORA = (
    Corpus("Tatoeba", "CC BY 2.0", (CLEAN_FILES["tatoeba"],)),
    Corpus("Wikipedia", "CC BY-SA", (CLEAN_FILES["enwiki"],)),
    Corpus("Open American National Corpus", "open", (CLEAN_FILES["oanc"],)),
    Corpus("OpenStax", "CC BY", (CLEAN_FILES["openstax"],)),
    Corpus("OpenStax textbooks, CC BY editions", "CC BY 4.0", (EDITED_FILES["textbooks"],)),
    Corpus("Standard Ebooks, 1900 to 1965", "US public domain; CC0", (EDITED_FILES["fiction"],)),
    Corpus(
        "eLife magazine articles; US presidents' addresses",
        "CC BY or CC0; public domain",
        (EDITED_FILES["magazine"],),
    ),
    Corpus(
        "Technical writing: 18F's blog and handbook, PEPs, the Swift and Rust books, Django's "
        "documentation, AOSA, Programming Historian, GitHub Docs, Open Source Guides, Google's "
        "eng-practices, the GDS Way, MDN",
        "public domain or CC0; Apache 2.0; BSD; CC BY; OGL 3.0; MDN CC BY-SA 2.5",
        (EDITED_FILES["technical"],),
    ),
    Corpus("Common Voice sentences", "CC0", (EDITED_FILES["short"],)),
    Corpus(
        "African Storybook, Pratham Books, Storybooks Canada", "CC BY", (EDITED_FILES["stories"],)
    ),
    Corpus("ELLIPSE (Crossley et al. 2023)", "CC BY 4.0", (ESSAY_FILES["learner"],)),
    Corpus("ASAP 2.0", "CC BY 4.0", (ESSAY_FILES["learner"], ESSAY_FILES["school"])),
    Corpus("LEAF (Educational Testing Service)", "CC BY-NC 4.0", (ESSAY_FILES["adult"],), False),
    Corpus(
        "FCE v2.1 (Yannakoudakis et al. 2011)",
        "non-commercial research and education",
        (FCE_FILE,),
        False,
    ),
    Corpus(
        "Write & Improve (Bryant et al. 2019)",
        "non-commercial research and education",
        WI_FILES,
        False,
    ),
    Corpus(
        "CoLA (Warstadt et al. 2019)",
        "excerpts of published works, under their copyright",
        (COLA_FILE,),
        False,
    ),
    Corpus("GUG (Heilman et al. 2014)", "CC BY-NC-SA 4.0", (GUG_FILE,), False),
)
ROBERTA_LARGE, GPT2 = "FacebookAI/roberta-large", "openai-community/gpt2"
_PRETRAINED_MODELS = {
    ROBERTA_LARGE: Source(name="RoBERTa large (Liu et al. 2019)", licence="MIT"),
    GPT2: Source(name="GPT-2 (Radford et al. 2019)", licence="MIT"),
}


def select_corpora(corpora: Iterable[Corpus], commercial: bool) -> list[Corpus]:
    return [corpus for corpus in corpora if corpus.allows_commercial_use or not commercial]


def list_corpus_files(directory: Path, corpora: Iterable[Corpus]) -> list[Path]:
    """Return the paths of the files of `corpora`, or raise an error naming every missing one."""
    names = dict.fromkeys(name for corpus in corpora for name in corpus.files)
    if missing := [name for name in names if not (directory / name).is_file()]:
        raise InputError(
            f"--corpora {directory} lacks {', '.join(missing)}; docs/recipe.md lists the "
            "required files and their publishers"
        )
    return [directory / name for name in names]


def credit_corpora(corpora: Iterable[Corpus]) -> list[Source]:
    return [Source(name=corpus.name, licence=corpus.licence) for corpus in corpora]


def credit_pretrained_model(name: str) -> Source:
    return _PRETRAINED_MODELS.get(name, Source(name=name, licence="that of the model"))
