"""Tokenisation into treebank tokens with character offsets, and detokenisation.

Tokens are normalised: quotes, dashes, white space and Unicode form do not change the token list.
Later stages use only that list, so these variations do not change a prediction.
"""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import regex

TITLES = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt|vs|cf|approx"
ABBREVIATIONS = (
    "etc|Jr|Sr|Inc|Ltd|Co|Corp|Bros|Ave|Rd|Blvd|Dept|Jan|Feb|Apr|Aug|Sept?|Oct|Nov|Dec|Ph\\.D|al"
    "|ft|lbs?|oz|hrs?|esp|dept|Univ|Assn"
)
BEFORE_NUMBER = "No|no|Nos|[Ff]igs?|[Vv]ol|pp?|[Cc]h|ca?"
CLITICS = frozenset({"n't", "'s", "'m", "'re", "'ve", "'ll", "'d"})
SURFACE = {"``": '"', "''": '"', "`": "'", "--": "-"}

_UPPERCASE_ABBREVIATIONS = "MRS?|DR|PROF|VS|ETC"
_NAME = r"[\w.-]{0,63}\w"  # of a file or directory
# A path needs a root, an extension or a final slash, since "he/she/it" is not one.
_PATH = (
    rf"(?<![\w/\\.~-])(?=[\w.:~-]{{0,64}}?(?:[/\\]|\.[a-z]))(?:(?:~|\.\.?|/{_NAME})(?:/{_NAME}){{1,16}}/?"
    rf"|(?:[A-Z]:|\.\.?|\\)(?:\\{_NAME}){{1,16}}\\?"
    rf"|(?:(?>{_NAME})[/\\]){{1,16}}+(?:[\w.-]{{0,62}}\w\w\.[a-z][a-z\d]{{0,4}}\b|(?<=/.{{1,64}}/)(?!\S))"
    rf"|{_NAME}\.(?:md|rst|ya?ml|toml|ini|cfg|xml|css|tsv|xlsx?|pptx?|od[tsp]|zip|exe|sh|svg|gif|jpeg|mp[34])\b)"
)
_ADDRESS = (
    r"(?:https?://|www\.)\S*[^\s.,;:!?)\"'\]>]"
    r"|\w[\w.+-]{0,63}@[\w-]{1,63}(?:\.[a-z\d-]{1,63}){1,5}"
    rf"|{_PATH}"
    r"|\w[\w.-]{0,63}\.(?:com|org|net|edu|gov|io|co\.uk|js|py|txt|pdf|docx?|html|csv|json|png|jpg)"
    r"\b(?:/\S*[\w/])?"
)
_LETTERS = r"[\p{L}\p{Nd}_](?:[\p{L}\p{Nd}_\p{Cf}\p{M}]*[\p{L}\p{Nd}_\p{M}])?"
_TOKEN = regex.compile(
    # Fast paths: a plain ASCII word, and a comma or full stop before white space.
    r"(?=\S)(?:[a-zA-Z]{1,30}+(?<![cC]annot)(?=[ ,]|$)|[,.](?!\S)"
    rf"|[#*\d]\ufe0f?\u20e3|{_ADDRESS}|[@#]\w+"
    rf"|(?:[A-Za-z]\.){{2,8}}(?![a-z])|(?:{TITLES}|{ABBREVIATIONS}|{_UPPERCASE_ABBREVIATIONS})\."
    rf"|(?:{BEFORE_NUMBER})\.(?=\s*\d)"
    r"|(?<=[\w.] )'(?i:s|m|re|ve|ll|d)(?![\w'-])|-[LR][RS]B-"  # tokenised text
    r"|(?<!['\w])[A-HJ-Z]\.(?=\s+\p{Lu})"
    r"|\d+(?:[.,:/]\d+)+[a-z]*|[cC]an(?=not\b)"
    rf"|{_LETTERS}(?:['&]{_LETTERS})*|\ufffce?s\b"  # U+FFFC is a placeholder for inline code
    r"|(?<!\S)[:;]-?[()DP](?!\w)|\.{2,}|-{2,}|[!?]+|''|``"
    r"|[^\s\p{C}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}])"
)
_CLITIC_END = regex.compile(r"(?<=\w)(?:n't|'(?:s|m|re|ve|ll|d))$", regex.IGNORECASE)
_DECORATION = regex.compile(r"[:;]-?[()DP]|.\ufe0f?\u20e3")
_IS_ADDRESS = regex.compile(rf"{_ADDRESS}|[@#]\w+")
_IS_PATH = regex.compile(_PATH)
LIST_MARKER = regex.compile(
    r"[\s\ufeff]*(?:[•◦▪‣·]|(?:[-*–—+>]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,2})*|[a-z]|[ivx]{2,4})[.)]"
    r"|\(?[A-Z]\))(?=\s))"
)
# Each replacement is one character long, which preserves offsets.
_CHARACTER_MAP = str.maketrans("‘’‚‛ʼ´′“”„«»″‐‑−，．！？", "'''''''\"\"\"\"\"\"---,.!?")
_TOKEN_MAP = {"—": "--", "–": "--", "―": "--", "…": "..."}
_TREEBANK_TOKENS = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
}
_JOINS_LEFT = CLITICS | {*".,;:!?%)]}'-/", "''", "..."}
_JOINS_RIGHT = {*"([{$£€`-/", "``"}


class Tokens(NamedTuple):
    words: list[str]
    starts: list[int]
    ends: list[int]


def tokenise(text: str) -> Tokens:
    """Emoji, invisible characters and a leading list marker produce no token."""
    normalised = text if text.isascii() else text.translate(_CHARACTER_MAP)
    marker = LIST_MARKER.match(normalised)
    tokens = Tokens([], [], [])
    words, starts, ends = tokens
    is_quoted = False
    # With concurrent=True each match releases the GIL and then waits for the inference threads.
    for match in _TOKEN.finditer(normalised, marker.end() if marker else 0, concurrent=False):
        word, (start, end) = match.group(), match.span()
        if not (word.isascii() and word.isalnum()):
            if _DECORATION.fullmatch(word):
                continue
            if "'" in word and (clitic := _CLITIC_END.search(word)):
                words.append(_normalise_token(normalised, start, start + clitic.start()))
                starts.append(start)
                start += clitic.start()
                ends.append(start)
            word = _normalise_token(normalised, start, end)
            if word in ("``", "''"):
                # Spacing does not show the direction of a mark with a space on both sides.
                is_spaced = normalised[max(start - 1, 0) : end + 1].strip() == '"'
                if is_spaced and not is_quoted and normalised.find('"', end) >= 0:
                    word = "``"
                is_quoted = word == "``"
            if not word:
                continue
        words.append(word)
        starts.append(start)
        ends.append(end)
    return tokens


def _normalise_token(text: str, start: int, end: int) -> str:
    word, before, after = text[start:end], text[start - 1 : start], text[end : end + 1]
    if word in ('"', "'", "''"):
        is_opening = not (before.isalnum() or before in tuple(".,!?)")) and after.strip() != ""
        return ("`" if is_opening else "'") if word == "'" else ("``" if is_opening else "''")
    if word in ("-", "–"):
        is_joined = after.strip() or after in ("\r", "\n")  # a line may wrap at a hyphen
        return "-" if before.strip() and is_joined else "--"
    if word in _TREEBANK_TOKENS:
        return _TREEBANK_TOKENS[word]
    if word.isascii():
        return "--" if word.startswith("--") else "..." if word.startswith("..") else word
    visible = regex.sub(r"[\p{Cf}\ufe00-\ufe0f]", "", word)
    return _TOKEN_MAP.get(word) or unicodedata.normalize(
        "NFKC" if visible.isalpha() else "NFC", visible
    ).replace(" ", "")


def is_address(word: str) -> bool:
    """Return whether `word` is a URL, e-mail address, file name, path, handle or hashtag."""
    return len(word) > 1 and not word.isalpha() and _IS_ADDRESS.fullmatch(word) is not None


def is_path(word: str) -> bool:
    return len(word) > 2 and not word.isalpha() and _IS_PATH.fullmatch(word) is not None


def needs_space(before: str, word: str) -> bool:
    """Return whether standard typography has a space between `before` and `word`."""
    return not (word.lower() in _JOINS_LEFT or before in _JOINS_RIGHT or word[0] in "!?")


def detokenise(words: Sequence[str]) -> str:
    return "".join(
        (" " if i and needs_space(words[i - 1], word) else "") + SURFACE.get(word, word)
        for i, word in enumerate(words)
    )
