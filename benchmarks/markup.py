"""Prints the CPU time of preprocessing for each markup format, at two input sizes."""

import time

from gramjudge.bundle.loader import get_default_bundle_directory, load_bundle
from gramjudge.options import Markup
from gramjudge.pipeline.preprocessing import preprocess_text

CHARACTER_COUNTS = (100_000, 1_000_000)
REPEATED_SOURCES: list[tuple[Markup, str, str]] = [
    ("plain", "document", "The new library opens in May. Anyone can borrow a book.\n\n"),
    ("markdown", "document", "The **new** library opens in May. See [the list](a.md) or `b`.\n\n"),
    ("markdown", "nested", "> "),
    ("html", "document", "<p>The <b>new</b> library opens in May. It&#39;s free.</p>\n"),
    ("html", "nested", "<div><b>"),
]


def main() -> None:
    lexicon = load_bundle(get_default_bundle_directory()).lexicon
    print("markup", "input", *(f"seconds at {count:,}" for count in CHARACTER_COUNTS), sep="\t")
    for markup, name, unit in REPEATED_SOURCES:
        preprocess_text(unit, "codepoints", lexicon, markup=markup)  # imports the parser
        durations = []
        for count in CHARACTER_COUNTS:
            source, start = unit * (count // len(unit)) + "End.", time.process_time()
            preprocess_text(source, "codepoints", lexicon, markup=markup)
            durations.append(f"{time.process_time() - start:.3f}")
        print(markup, name, *durations, sep="\t")


if __name__ == "__main__":
    main()
