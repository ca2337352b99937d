"""The label vocabularies of the network's outputs."""

from typing import NamedTuple

CHAIN = "::"  # joins the labels of a unary chain, as in benepar


class Labels(NamedTuple):
    tags: list[str]
    phrases: list[str]
    edits: list[str]  # edit tags for an erroneous token; index 0 is "unknown"
    insertions: list[str]  # tokens to insert at a gap; index 0 is "unknown"
