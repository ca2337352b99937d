"""Converts tokens to the encoder's subword IDs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

from gramjudge.text.lexicon import Lexicon, LexiconStatus
from gramjudge.text.tokeniser import SURFACE, is_address, needs_space

BEGIN, END = 0, 2  # RoBERTa's <s> and </s>
MAX_SUBWORDS_PER_TOKEN = 8
_MAX_CHARACTERS_PER_TOKEN = 48


class Subwords(NamedTuple):
    ids: list[int]
    lexicon_statuses: list[int]
    first_indices: list[int]  # of each token's first subword; <s> and </s> count as tokens


class SubwordEncoder:
    def __init__(self, tokenizer: Tokenizer, lexicon: Lexicon) -> None:
        self._tokenizer, self._lexicon = tokenizer, lexicon
        tokenizer.encode_special_tokens = True  # a user's "<s>" is text
        self._encode_word_cached = lru_cache(20_000)(self._encode_word)

    def __call__(self, words: Sequence[str]) -> Subwords:
        subwords = Subwords([BEGIN], [LexiconStatus.NOT_A_WORD.value], [0])
        ids, lexicon_statuses, first_indices = subwords
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            word_ids, status = self._encode_word_cached(
                word[:_MAX_CHARACTERS_PER_TOKEN],
                bool(before) and needs_space(before, word),
                after[0] if after in ("n't", "N'T") else "",
            )
            first_indices.append(len(ids))
            ids += word_ids
            lexicon_statuses += status
        first_indices.append(len(ids))
        ids.append(END)
        lexicon_statuses.append(LexiconStatus.NOT_A_WORD.value)
        return subwords

    def _encode_word(
        self, word: str, has_leading_space: bool, suffix: str
    ) -> tuple[list[int], list[int]]:
        # RoBERTa learnt "don" + "'t", where the treebank has "do" + "n't".
        text = word[1:] if word in ("n't", "N'T") else SURFACE.get(word, word) + suffix
        text = "example.com" if is_address(word) else text
        ids = self._tokenizer.encode(" " * has_leading_space + text, add_special_tokens=False).ids
        if len(ids) > MAX_SUBWORDS_PER_TOKEN:
            ids = [*ids[: MAX_SUBWORDS_PER_TOKEN - 1], ids[-1]]
        status = LexiconStatus.KNOWN if suffix else self._lexicon.get_status(word)
        return ids, [status.value] * len(ids)
