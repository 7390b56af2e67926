"""From the INPUT arguments to documents."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from nestsum.cli.console import STANDARD_INPUT, Failures
from nestsum.document import Document
from nestsum.errors import InputError, MissingExtraError, OptionError


def read_inputs(inputs: Iterable[str], failures: Failures, **reading: Any) -> Iterator[Document]:
    """Every document of the inputs, in order. A bad file or corpus line is reported and passed over.

    `reading` are the keywords of `read`.
    """
    from nestsum.reading import is_corpus, read
    from nestsum.reading.corpus import corpus_lines

    for name in inputs:
        try:
            if name == "-":
                yield from _read_standard_input(failures, reading)
            elif is_corpus(name):
                yield from _read_records(corpus_lines(name), name, failures)
            else:
                yield read(name, **reading)
        except (InputError, MissingExtraError) as error:
            failures.report(error, name)


def with_given_tree(documents: Iterable[Document], path: str | None) -> Iterable[Document]:
    """The documents or, with --discourse, the only one with that tree."""
    if path is None:
        return documents
    from nestsum.parsing.discourse.supplied import with_discourse

    first_two = list(islice(documents, 2))
    if len(first_two) > 1:
        raise OptionError(
            "--discourse is the tree of one document, and there are more: "
            'give only one, or put each tree in its corpus record as "discourse"'
        )
    return [with_discourse(document, path) for document in first_two]


def _read_standard_input(failures: Failures, reading: dict[str, Any]) -> Iterator[Document]:
    """One document or, if the first line is a whole JSON object, a corpus."""
    from nestsum.reading import read_bytes
    from nestsum.reading.formats.sniffing import ascii_head, is_json
    from nestsum.reading.limits import MAX_BYTES

    if sys.stdin is None:
        raise InputError("it is closed: pipe a document in, or give a file")
    stream = sys.stdin.buffer
    first = stream.readline(MAX_BYTES + 1)
    if is_json(ascii_head(first)) and first.rstrip().endswith(b"}"):
        lines = enumerate(chain([first], iter(lambda: stream.readline(MAX_BYTES + 1), b"")), 1)
        yield from _read_records(((number, line) for number, line in lines if line.strip()), "-", failures)
    else:
        data = first + stream.read(MAX_BYTES + 1 - len(first))
        document = read_bytes(data, name=STANDARD_INPUT, **reading)
        yield replace(document, id="-") if document.id == STANDARD_INPUT else document


def _read_records(lines: Iterable[tuple[int, bytes]], path: str, failures: Failures) -> Iterator[Document]:
    from nestsum.reading.corpus import document_from_line
    from nestsum.reading.records import EmptyArticleError

    for number, line in lines:
        try:
            yield document_from_line(line, path, number)
        except EmptyArticleError as error:
            failures.excuse(str(error))
        except InputError as error:
            failures.report(error)
