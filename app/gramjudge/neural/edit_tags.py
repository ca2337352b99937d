"""The edit tags that the network predicts. An edit tag specifies the replacement of one token.

Its parts are separated by spaces, and each is a word or a placeholder for a form of the token:
"" deletes, "on" replaces, "have {VBN}" inflects and inserts, "{e>ion}" changes the suffix.
"""

from gramjudge.text.lexicon import Lexicon, capitalise

KEEP = "{}"
CASE = "{CASE}"
SPELL = "{SPELL}"
JOIN = "{JOIN}"
LATER, EARLIER = "{LATER}", "{EARLIER}"  # two adjacent token ranges are swapped
UNKNOWN = "{UNKNOWN}"
# Part-of-speech tags with the same spelling share one placeholder.
INFLECTIONS = {
    "{BASE}": ("VB", "NN", "JJ"),
    "{S}": ("VBZ", "NNS"),
    **{f"{{{tag}}}": (tag,) for tag in ("VBD", "VBN", "VBG", "JJR", "JJS")},
}


def toggle_case(word: str, lexicon: Lexicon) -> str:
    return lexicon.capitalised.get(word, capitalise(word)) if word[0].islower() else word.lower()


def apply_tag_part(part: str, word: str, tag: str, lexicon: Lexicon) -> str | None:
    """Apply one `part` of an edit tag to `word`, tagged `tag`; None if it has no such form."""
    if not (part.startswith("{") and part.endswith("}")):
        return part
    if part == KEEP:
        return word
    if part == CASE:
        return toggle_case(word, lexicon)
    if part in INFLECTIONS:
        forms = lexicon.get_forms(word)
        preferred_tags = sorted(INFLECTIONS[part], key=lambda option: option[0] != tag[0])
        return next(
            (lexicon.inflect(word, option) for option in preferred_tags if option in forms), None
        )
    old, arrow, new = part[1:-1].partition(">")
    derived = word.removesuffix(old) + new
    return derived if arrow and word.endswith(old) and derived in lexicon else None
