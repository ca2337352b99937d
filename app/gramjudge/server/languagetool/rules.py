"""Rule and category IDs, and the parameters that enable and disable them."""

import re
from collections.abc import Mapping
from typing import NamedTuple, get_args

from gramjudge.correction.messages import TYPES
from gramjudge.results import IgnorableType, IssueType
from gramjudge.server.errors import ApiError


class Category(NamedTuple):
    id: str
    name: str
    issue_type: str  # LanguageTool's `issueType`


_GRAMMAR = Category("GRAMMAR", "Grammar", "grammar")
_CATEGORIES = {
    "spelling": Category("TYPOS", "Possible Typo", "misspelling"),
    "capitalisation": Category("CASING", "Capitalization", "typographical"),
    "punctuation": Category("PUNCTUATION", "Punctuation", "typographical"),
}
_ENGLISH_SPELLER_RULE = re.compile("MORFOLOGIK_RULE_EN(_[A-Z]{2})?")
# LanguageTool's own rule IDs that have an equivalent here, with their message codes.
_RULE_ALIASES = {
    "UPPERCASE_SENTENCE_START": {"sentence_capital"},
    "EN_A_VS_AN": {"an_before_vowel", "a_before_consonant"},
    "I_LOWERCASE": {"capital_i"},
    "EN_CONTRACTION_SPELLING": {"contraction_apostrophe"},
    "EN_UNPAIRED_BRACKETS": {"unclosed_bracket"},
    "EN_UNPAIRED_QUOTES": {"unclosed_quotation"},
    "PUNCTUATION_PARAGRAPH_END": {"missing_final_stop"},
    "ENGLISH_WORD_REPEAT_RULE": {"repeated_word"},
}


def get_rule_id(issue_type: IssueType) -> str:
    # Browser add-ons apply the user's dictionary only to an ID that contains SPELLER_RULE.
    return f"GRAMJUDGE_{'SPELLER_RULE' if issue_type == 'spelling' else issue_type.upper()}"


def get_category(issue_type: IssueType) -> Category:
    return _CATEGORIES.get(issue_type, _GRAMMAR)


def parse_disabled_codes(form: Mapping[str, str]) -> set[str]:
    """The message codes not to report. An enabled rule overrides its disabled category."""
    enabled_ids, disabled_ids = _parse_ids(form, "enabled"), _parse_ids(form, "disabled")
    if form.get("enabledOnly") in ("true", "yes"):
        if disabled_ids or not enabled_ids:
            raise ApiError(
                "bad_parameter",
                "'enabledOnly' needs enabled rules or categories, and no disabled ones",
            )
        return set(TYPES) - _select_by_rule(enabled_ids) - _select_by_category(enabled_ids)
    disabled_by_category = _select_by_category(disabled_ids) - _select_by_rule(enabled_ids)
    return disabled_by_category | _select_by_rule(disabled_ids)


def find_ignored_types(disabled_codes: set[str]) -> list[IgnorableType]:
    """The value of the option `ignore`: the issue types with no enabled message code."""
    enabled_types = {TYPES[code] for code in TYPES.keys() - disabled_codes}
    return [issue_type for issue_type in get_args(IgnorableType) if issue_type not in enabled_types]


def _parse_ids(form: Mapping[str, str], prefix: str) -> set[str]:
    values = f"{form.get(f'{prefix}Rules', '')},{form.get(f'{prefix}Categories', '')}"
    return set(map(str.strip, values.split(","))) - {""}


def _select_by_rule(ids: set[str]) -> set[str]:
    has_speller = any(map(_ENGLISH_SPELLER_RULE.fullmatch, ids))
    return {
        code
        for code, issue_type in TYPES.items()
        if get_rule_id(issue_type) in ids or (has_speller and issue_type == "spelling")
    }.union(*(codes for rule_id, codes in _RULE_ALIASES.items() if rule_id in ids))


def _select_by_category(ids: set[str]) -> set[str]:
    return {code for code, issue_type in TYPES.items() if get_category(issue_type).id in ids}
