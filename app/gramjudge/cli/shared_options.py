"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated, cast

import typer

from gramjudge.options import EvidenceLevel, OptionArguments
from gramjudge.readers.text_files import read_text, validate_encoding
from gramjudge.results import IgnorableType

Model = Annotated[
    Path | None,
    typer.Option(envvar="GRAMJUDGE_MODEL", help="A bundle directory. Default: the shipped bundle."),
]
Encoding = Annotated[
    str | None, typer.Option(help="Of input files without a byte-order mark. Default: UTF-8.")
]
Threshold = Annotated[
    float | None, typer.Option(help="From 0 to 1; higher finds more errors. Default: the model's.")
]
Ignore = Annotated[list[str] | None, typer.Option(help="Comma-separated issue types to ignore.")]
Words = Annotated[
    Path | None, typer.Option(help="A file of names and jargon, taken as correctly spelt.")
]


def build_option_arguments(
    threshold: float | None,
    ignore: list[str] | None,
    words: Path | None,
    encoding: str | None,
    evidence: EvidenceLevel = "none",
) -> OptionArguments:
    """Convert flag values to keyword arguments of `Judge`, which validates them."""
    validate_encoding(encoding)
    issue_types = [name.strip() for value in ignore or () for name in value.split(",")]
    return {
        "evidence": evidence,
        "threshold": threshold,
        "ignore": cast(list[IgnorableType], issue_types),
        "words": read_text(words, encoding).split() if words else [],
    }
