"""A corpus file given to training."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from nestsum.document import Document
from nestsum.errors import InputError
from nestsum.reading import read_corpus
from nestsum.reading.corpus import corpus_lines
from nestsum.scoring.folder import file_digest, folder_digest


@dataclass(frozen=True)
class Corpus:
    path: Path
    limit: int | None = None

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of the file, or of the files of a folder of stories."""
        try:
            return folder_digest(self.path) if self.path.is_dir() else file_digest(self.path)
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}: check the path") from None

    @cached_property
    def size(self) -> int:
        """How many documents are used."""
        return sum(1 for _ in islice(corpus_lines(self.path), self.limit))

    def documents(self) -> Iterator[Document]:
        for document in islice(read_corpus(self.path), self.limit):
            if not reference_of(document):
                raise InputError(f"{self.path}: record {document.id} has no summary to learn from: remove it")
            yield document


def reference_of(document: Document) -> list[str]:
    return [sentence for paragraph in document.abstract for sentence in paragraph]
