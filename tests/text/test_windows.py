import pytest

from gramjudge.text.windows import MAX_WINDOW_TOKENS, split_into_windows


@pytest.mark.parametrize("length", [1, MAX_WINDOW_TOKENS, MAX_WINDOW_TOKENS + 1, 97, 400])
def test_each_token_is_scored_in_exactly_one_window(length):
    words = [f"w{i}" for i in range(length)]
    windows = split_into_windows(words)
    assert [word for window in windows for word in window.words[window.start : window.end]] == words
    assert all(
        len(window.words) <= MAX_WINDOW_TOKENS and window.words[0].lower() == words[window.offset]
        for window in windows
    )


def test_run_on_sentence_is_split_before_a_clause():
    words = ("we walked to the old market near the river , and " * 12).split()
    assert {window.words[window.start] for window in split_into_windows(words)[1:]} == {"and"}
