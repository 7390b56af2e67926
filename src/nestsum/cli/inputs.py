"""From the INPUT arguments to documents."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from nestsum.cli.console import Failures
from nestsum.document import Document
from nestsum.errors import InputError, MissingExtraError


def read_inputs(
    inputs: Iterable[str], failures: Failures, *, include_matter: bool = False
) -> Iterator[Document]:
    """Every document of the inputs, in order. A bad file or corpus line is reported and passed over."""
    from nestsum import reading

    for name in inputs:
        try:
            if name == "-":
                data = sys.stdin.buffer.read() if sys.stdin else b""
                document = reading.read_bytes(data, name="standard input", include_matter=include_matter)
                yield replace(document, id=name)
            elif reading.is_corpus(name):
                yield from _read_records(name, failures)
            else:
                yield reading.read(name, include_matter=include_matter)
        except (InputError, MissingExtraError) as error:
            failures.report(error)


def _read_records(path: str, failures: Failures) -> Iterator[Document]:
    from nestsum.reading.corpus import corpus_lines, document_from_line

    for number, line in corpus_lines(path):
        try:
            yield document_from_line(line, path, number)
        except InputError as error:
            failures.report(error)
