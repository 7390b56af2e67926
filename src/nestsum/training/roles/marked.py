"""Files in which people marked sentences: their roles, the key ones, or the evidence for questions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nestsum.document import Document, Marks
from nestsum.errors import InputError
from nestsum.reading.corpus import corpus_lines
from nestsum.reading.paths import naming
from nestsum.reading.records import document_from_record, parse_record
from nestsum.training.data.corpus_file import Corpus


@dataclass(frozen=True)
class Marked:
    document: Document
    marks: Marks
    is_excerpt: bool
    """An abstract or a paragraph, given as `sentences` alone."""

    @property
    def has_every_role(self) -> bool:
        """Some sets only tell limitations from the rest."""
        return not set(self.marks.roles) <= {"other", "limitation"}


@dataclass(frozen=True)
class MarkedFile(Corpus):
    @cached_property
    def marked_documents(self) -> list[Marked]:
        return list(_read(self.path))

    def documents(self) -> Iterator[Document]:
        return (marked.document for marked in self.marked_documents)


def _read(path: Path) -> Iterator[Marked]:
    for number, line in corpus_lines(path):
        with naming(f"{path}, line {number}"):
            record = parse_record(line)
            if is_excerpt := "sentences" in record:
                record["sections"] = [{"paragraphs": [record["sentences"]]}]
            document = document_from_record(record, f"{path}:{number}")
            if document.marks is None:
                raise InputError(
                    'it has no marks: give it "roles", "key" or "questions" that fit its sentences'
                )
        yield Marked(document, document.marks, is_excerpt)
