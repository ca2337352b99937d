import re
from typing import get_args

import pytest

from gramjudge.correction.messages import MESSAGES
from gramjudge.notes.default_rules import DEFAULT_RULES
from gramjudge.notes.loader import CefrLevel, load_notes

NOTES = load_notes()


@pytest.mark.parametrize("rule", NOTES)
def test_note_is_complete(rule):
    note = NOTES[rule]
    assert note.title and note.level in get_args(CefrLevel)
    assert len(re.findall(r"\.(?: |$)", note.explanation)) in (2, 3)
    assert note.examples and all(example.wrong != example.right for example in note.examples)


def test_default_rules_refer_to_existing_codes_and_notes():
    assert DEFAULT_RULES.keys() <= MESSAGES.keys()
    assert set(DEFAULT_RULES.values()) <= NOTES.keys()


def test_right_examples_are_judged_grammatical(judge):
    examples = [example.right for note in NOTES.values() for example in note.examples]
    assert [text for text in examples if not judge.judge(text, strict=True).grammatical] == []
