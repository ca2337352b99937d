"""Derives `gramjudge/conventions/spelling_pairs.tsv` from SCOWL's word lists.

python -m gramjudge_training.corpora.spelling_pairs /usr/share/dict/scowl > spelling_pairs.tsv
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# SCOWL sizes. A word of a larger size is rarer.
MAX_PAIRED_SIZE, MAX_ACCEPTED_SIZE = 60, 70
# (American, British) substrings. A pair counts only if SCOWL confirms both of its words.
ALTERNATIONS = [
    alternation.split("/")
    for alternation in """
    or/our iz/is yz/ys er/re ered/red ering/ring ense/ence ens/enc og/ogue og/ogu l/ll ll/l e/ae
    e/oe eu/oeu am/amme gray/grey sk/sc plow/plough mol/moul pajam/pyjam must/moust coz/cos
    ium/inium num/nium airp/aerop check/chequ check/cheque tire/tyre curb/kerb
    practic/practis ory/orey ories/oreys elry/ellery gm/gem ned/nt led/t lled/lt med/mt
    draft/draught iled/ilt ulf/ulph ip/ipp ging/geing euvera/oeuvra able/eable licor/liquor
    """.split()
]
# Words that SCOWL assigns to one variety, but that the other uses too, often in another meaning.
SHARED_WORDS = frozenset(
    "spelt smelt dreamt draughts prise prised prises prising checker checkers checkered micrometer"
    " micrometers manila molder molders chili chilies rigor artifact artifacts"
    " specialty specialties sulfur sulfuric sulfate sulfates sulfide sulfides".split()
)
# Rare words that an alternation pairs with an unrelated word.
UNPAIRED_WORDS = frozenset(
    "cancelous cardie costumier ecus fayer hem mantes maters novene patine performative snowshed"
    " trabecule prized prizing apprize apprized apprizes apprizing".split()
)


def read_words(directory: Path, categories: str, max_size: int) -> set[str]:
    """Return the lower-case words of the space-separated SCOWL `categories`."""
    return {
        word
        for category in categories.split()
        for path in directory.glob(f"{category}-words.*")
        if int(path.suffix[1:]) <= max_size
        for word in path.read_text(encoding="utf-8").split()
        if word.isascii() and word.isalpha()
    }


def iter_british_candidates(word: str) -> Iterator[str]:
    for american, british in ALTERNATIONS:
        for match in re.finditer(american, word):
            yield word[: match.start()] + british + word[match.end() :]


def iter_pairs(directory: Path) -> Iterator[tuple[str, str, str]]:
    """Yield an American spelling, its British one, and the varieties that reject the other's."""
    shared = read_words(directory, "english", MAX_PAIRED_SIZE)
    american = read_words(directory, "american", MAX_PAIRED_SIZE)
    british = read_words(directory, "british", MAX_PAIRED_SIZE)
    # "british_z" is Oxford spelling (-ize). A first-level variant is in the standard dictionaries.
    accepted_gb = SHARED_WORDS | read_words(
        directory, "english british british_z british_variant_1", MAX_ACCEPTED_SIZE
    )
    accepted_us = SHARED_WORDS | read_words(
        directory, "english american variant_1", MAX_ACCEPTED_SIZE
    )
    american_only, british_only = american - british - shared, british - american - shared
    for word in sorted((american | shared) - UNPAIRED_WORDS):
        candidates = list(iter_british_candidates(word))
        if word in american_only:
            candidates += [new for old in candidates for new in iter_british_candidates(old)]
        matches = [candidate for candidate in candidates if candidate in british_only]
        if not matches and word in american_only:
            matches = [candidate for candidate in candidates if candidate in shared]
        if matches:
            rejecting = ["en-GB"] * (word not in accepted_gb)
            rejecting += ["en-US"] * (matches[0] not in accepted_us)
            if rejecting or ("iz" in word and "is" in matches[0] and word in american_only):
                yield word, matches[0], " ".join(rejecting) or "-"


if __name__ == "__main__":
    print("# American spelling, British spelling, the varieties that reject the other's spelling.")
    print("# Derived from SCOWL 2020.12.07, and so a modified version: see SCOWL-LICENSE.txt.")
    for pair in iter_pairs(Path(sys.argv[1])):
        print(*pair, sep="\t")
