"""A corpus file given to training."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import ceil
from pathlib import Path

from nestsum.document import Document, reference_of
from nestsum.errors import InputError
from nestsum.model.folder import file_digest, folder_digest
from nestsum.reading import read_corpus
from nestsum.training.cache.creation import written_once
from nestsum.training.cache.store import cache_key


@dataclass(frozen=True)
class Corpus:
    path: Path
    limit: int | None = None
    weight: float = 1
    """How often an epoch has each document or, below 1, the share of them that it has."""

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of the file, or of the files of a folder of stories."""
        try:
            return folder_digest(self.path) if self.path.is_dir() else file_digest(self.path)
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}: check the path") from None

    @cached_property
    def size(self) -> int:
        """How many documents are read. Counting reads them, so a bad one stops a run before its work."""

        def count(path: Path) -> None:
            path.write_text(str(sum(1 for _ in self.documents())), "ascii")

        return int(written_once("sizes", cache_key(self.digest, self.limit), count).read_text("ascii"))

    @property
    def used(self) -> int:
        """How many documents give examples."""
        return ceil(self.size * min(self.weight, 1))

    def documents(self) -> Iterator[Document]:
        for document in islice(read_corpus(self.path), self.limit):
            if not reference_of(document) and not self.marked(document):
                raise InputError(
                    f"{self.path}: record {document.id} has no summary to learn from, "
                    'nor a "key" of its sentences\' indices: correct or remove it'
                )
            yield document

    def marked(self, document: Document) -> list[int]:
        """The sentences that a record with no summary lists under `key`."""
        return sorted(document.marks.key) if document.marks and not reference_of(document) else []
