"""A treebank of sentence-level RST trees, one JSON record a line."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from nestsum.errors import InputError
from nestsum.parsing.discourse.tree import Node, Nuclearity
from nestsum.parsing.discourse.units import NO_BREAK, PARAGRAPH_BREAK, TITLE_BREAK, Units
from nestsum.reading.corpus import corpus_lines


class _Record(msgspec.Struct):
    split: str
    sentences: list[str]
    paragraph: list[int]
    is_heading: list[bool]
    tree: list[tuple[int, int, int, Nuclearity, str]]
    head: list[int]
    license: str = "unstated"
    noncommercial: bool | None = None


@dataclass(frozen=True)
class Annotated:
    units: Units
    tree: list[Node]
    relations: list[str]
    """The class of each node's relation."""
    heads: list[int]
    license: str


def read_split(path: Path, split: str) -> list[Annotated]:
    """The documents of a split. `train` leaves out those that are marked non-commercial."""
    documents = []
    for number, line in corpus_lines(path):
        try:
            record = msgspec.json.decode(line, type=_Record)
        except msgspec.DecodeError as error:
            raise InputError(f"{path}:{number}: {error}: docs/trees.md gives a treebank's fields") from None
        if record.split == split and not (split == "train" and record.noncommercial):
            documents.append(_annotated(record))
    if not documents:
        raise InputError(f"{path}: no record has the split {split!r}: give a treebank that has some")
    return documents


def _annotated(record: _Record) -> Annotated:
    breaks = np.where(np.diff(record.paragraph, prepend=-1) != 0, PARAGRAPH_BREAK, NO_BREAK)
    # The treebank's headings have no levels. One that opens the document is its title.
    breaks[record.is_heading] = 1
    breaks[0] = TITLE_BREAK if record.is_heading[0] else PARAGRAPH_BREAK
    return Annotated(
        Units(record.sentences, breaks),
        [Node(*node[:4]) for node in record.tree],
        [node[4].split("-")[0] for node in record.tree],
        record.head,
        record.license,
    )
