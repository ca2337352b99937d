"""Finds two main clauses that are joined by a comma or by nothing, from part-of-speech tags."""

import re
from collections.abc import Iterator, Sequence

from gramjudge.correction.edits import Edit
from gramjudge.text import word_classes as classes
from gramjudge.text.lexicon import capitalise
from gramjudge.text.word_classes import FINITE_TAGS

SUBORDINATORS = classes.CONJUNCTIONS | {"who", "whom", "whose", "which", "what", "how", "why"}
COORDINATORS = frozenset({"and", "but", "or"})
_CLAUSE_OPENERS = (SUBORDINATORS - COORDINATORS - {"than"}) | frozenset(
    "as since after before until once whenever whereas".split()
)
_SENTENCE_OPENERS = frozenset({"``", ";", ":", "."})
_PHRASE_BREAKS = COORDINATORS | SUBORDINATORS | {","}
_CONNECTIVES = frozenset("however therefore moreover furthermore nevertheless consequently".split())
_SUBJECT_AND_VERB = re.compile(
    r"(?:PRP|EX|(?:(?:DT|PRP\$|CD) )?(?:JJ[RS]? )*(?:NNP?S? ){0,2}NNP?S?) (?:RB )?(?:VB[ZPD]|MD) "
)
# A clause with one of these may take another as its complement, or be a comment on it.
_REPORTING_WORDS = re.compile(
    r"sa(y|ys|id)|tell|told|th(ink|inks|ought)|kn[oe]w\w*|s(ee|aw)|seem\w*|appear\w*|believe\w*"
    r"|suppose\w*|guess\w*|hope\w*|mean\w*|wish\w*|f(eel|elt)|find|found|hear\w*|admit\w*|add\w*"
    r"|ask\w*|answer\w*|argue\w*|claim\w*|explain\w*|repl\w+|note[sd]?|wr[io]te\w*|warn\w*|bet"
    r"|fear\w*|afraid|sure|sorry|true|realis\w+|realiz\w+|remember\w*|promise\w*|turns|imagine\w*"
    r"|expect\w*|understand|suggest\w*|conclude\w*|report\w*|insist\w*|declare\w*|observe\w*|glad"
    r"|thing|fact|truth|problem|point|question|trouble|chances"
)
# A negated first clause often contrasts with the second: "It is not a bug, it is a feature."
_SPLICE_BLOCKERS = frozenset("not n't never no more less -- ; : `` '' ` ( ... ? ! so such".split())
_NON_FINAL_WORDS = classes.FUNCTION_WORDS - classes.OBJECT_PRONOUNS - {"there"}
MIN_CLAUSE_TOKENS, MAX_SPLICE_TOKENS = 3, 30


def find_sentence_break(words: Sequence[str], tags: Sequence[str], index: int) -> Edit | None:
    """Return the edit that ends a sentence before token `index`, if a main clause starts there."""
    has_comma = words[index - 1] == ","
    is_connective = has_comma and words[index] in _CONNECTIVES
    subject = index + is_connective + (is_connective and "," in words[index + 1 : index + 2])
    end = index - has_comma
    may_be_relative = not has_comma and len(words) - subject <= MIN_CLAUSE_TOKENS  # "... he did."
    if may_be_relative or not _starts_clause(tags[subject:]):
        return None
    first = max((i + 1 for i in range(end) if words[i] in _SENTENCE_OPENERS), default=0)
    if end - first < 2 or not _ends_clause(words[first:end], tags[first:end]):
        return None
    if is_connective:
        return Edit(end, index, (";",))
    splits_noun_phrase = tags[index].startswith(("NN", "JJ")) and tags[index - 1].startswith(
        ("NN", "JJ", "DT", "PRP$", "CD")
    )
    may_be_complement = not has_comma and (
        words[index] == "that" or _REPORTING_WORDS.fullmatch(words[index - 1])
    )
    if splits_noun_phrase or may_be_complement:
        return None
    return Edit(end, index + 1, (".", capitalise(words[index])))


def _starts_clause(tags: Sequence[str]) -> bool:
    return _SUBJECT_AND_VERB.match(" ".join([*tags[:8], ""])) is not None


def _ends_clause(words: Sequence[str], tags: Sequence[str]) -> bool:
    """Return whether `words` hold a main clause, and do not end in the start of another."""
    lower = [word.lower() for word in words]
    verbs = [index for index, tag in enumerate(tags) if tag in FINITE_TAGS]
    return (
        len(verbs) > sum(word in _CLAUSE_OPENERS for word in lower)
        and lower[-1][-1].isalnum()
        and lower[-1] not in _NON_FINAL_WORDS
        and _PHRASE_BREAKS.isdisjoint(lower[max(verbs[-1], len(words) - 3) :])
    )


def iter_comma_splices(words: Sequence[str], tags: Sequence[str]) -> Iterator[Edit]:
    """Yield only the plainest kind: a sentence of exactly two simple statements."""
    if "," not in words or len(words) > MAX_SPLICE_TOKENS or words[-1] != ".":
        return
    index = words.index(",") + 1
    is_connective = words[index] in _CONNECTIVES and words[index + 1] == ","
    verbs = [i for i, tag in enumerate(tags) if tag in FINITE_TAGS]
    if words.count(",") != 1 + is_connective or len(verbs) != 2 or index < MIN_CLAUSE_TOKENS:
        return
    lower = [word.lower() for word in words]
    ends_at_verb = verbs[1] == len(words) - 2 and tags[verbs[1] - 1] in (
        "PRP",
        "NNP",
    )  # ", he sighed."
    if (
        _starts_clause(tags)
        and not ends_at_verb
        and COORDINATORS.isdisjoint(lower[verbs[0] : index])  # they may open the second clause
        and (is_connective or _SPLICE_BLOCKERS.isdisjoint(lower[:index]))
        and _SPLICE_BLOCKERS.isdisjoint(
            set(lower[index:]) - {"not", "n't", "never", "no", "more", "less", "so"}
        )
        and not any(_REPORTING_WORDS.fullmatch(word) for word in lower)
        and (edit := find_sentence_break(words, tags, index))
    ):
        yield edit
