"""A user's own discourse tree, in place of the parser's."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from nestsum.document import Document
from nestsum.errors import InputError
from nestsum.parsing.discourse.tree_files import read_dis, read_rsd, sentence_heads
from nestsum.reading.decoding import decode
from nestsum.reading.paths import file_bytes, naming
from nestsum.support.heads import checked_heads

_READERS = {".dis": read_dis, ".rsd": read_rsd}


def with_discourse(document: Document, tree: str | PathLike[str] | Iterable[int]) -> Document:
    """The document with your own discourse tree, which a model then reads in place of parsing.

    `tree` is the path of a .dis or .rsd file or, from any parser, the head of each sentence: the
    index of the sentence that it depends on, or -1 for a root.
    """
    if not isinstance(tree, str | PathLike):
        with naming(document.id):
            return replace(document, discourse=checked_heads(tree, len(document.sentences)))
    path = Path(tree)
    with naming(str(path)):
        if path.suffix.lower() not in _READERS:
            raise InputError("the format of this discourse tree is unknown: give a .dis or .rsd file")
        units = _READERS[path.suffix.lower()](decode(file_bytes(path)).removeprefix("\ufeff"))
        heads = sentence_heads(units, [sentence.text for sentence in document.sentences])
    return replace(document, discourse=tuple(heads))
