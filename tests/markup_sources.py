"""A Hypothesis strategy for well-formed and malformed Markdown, HTML and terminal output."""

from hypothesis import strategies as st

_FRAGMENTS = [
    *" \n\t\r.,*_`[]<>\\|#$&😀é\ufeff\ud800\x00",
    "  ", "\n\n", "\r\n", "**", "~~", "```", "](u)", "![", "\n> ", "\n- ", "[^1]", "[^1]: ", "-\n",
    "\n|-|\n", "<b>", "</b>", "<p>", "</p>", "<div>", "<code>", "</code>", "<pre>", "<br>", "<!--",
    "-->", "&amp;", "&#39;", "&#10;", "&nvlt;", "\x1b[1m", "\x1b[0m", "a/b.md ",
    "The ", "dog ", "barks", " very ", "very", " engineer", "gardin", " does", "n't", "VERY BIG ",
]  # fmt: skip


def generate_sources():
    return st.lists(st.sampled_from(_FRAGMENTS), max_size=25).map("".join)
