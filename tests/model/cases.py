"""Sentences written for this suite, and model-labelled.

A line of ungrammatical.txt is `text [error|correction] text|issue type`.
"""

import re
from pathlib import Path

import sentences


def _read_lines(name):
    return Path(__file__).with_name(name).read_text("utf-8").splitlines()


def _parse_case(line):
    before, error, correction, after, issue_type = re.split(r"[\[|\]]", line)
    return before + error + after, before + correction + after, issue_type


# (ungrammatical sentence, its correction, issue type)
ERROR_CASES = [*sentences.UNGRAMMATICAL, *map(_parse_case, _read_lines("ungrammatical.txt"))]
UNGRAMMATICAL = [text for text, _, _ in ERROR_CASES]
GRAMMATICAL = [
    *sentences.GRAMMATICAL,
    *_read_lines("grammatical.txt"),
    *(correction for _, correction, _ in ERROR_CASES),
]
