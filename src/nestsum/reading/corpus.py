"""Corpus records."""

import gzip
import json
import lzma
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from nestsum.document import Document, Section, Sentence
from nestsum.reading.sentences import split_sentences


def _sentences(paragraph: str | list[str]) -> list[str]:
    if isinstance(paragraph, str):
        paragraph = [paragraph[start:end] for start, end in split_sentences(paragraph)]
    return [" ".join(sentence.split()) for sentence in paragraph if sentence.strip()]


def document_from_record(record: dict[str, Any], default_id: str) -> Document:
    texts: list[str] = []
    sections = []
    offset = 0
    parents: list[tuple[int, str]] = []
    for section in record["sections"]:
        title, level = section.get("title", ""), section.get("level", 1)
        parents = [*(parent for parent in parents if parent[0] < level), (level, title)]
        paragraphs = []
        for paragraph in section["paragraphs"]:
            sentences = []
            for text in _sentences(paragraph):
                sentences.append(Sentence(len(texts), text, offset, offset + len(text)))
                texts.append(text)
                offset += len(text) + 1
            if sentences:
                paragraphs.append(tuple(sentences))
        sections.append(Section(title, level, tuple(name for _, name in parents if name), tuple(paragraphs)))
    return Document(
        text=" ".join(texts),
        sections=tuple(sections),
        id=record.get("id", default_id),
        title=record.get("title", ""),
        abstract=tuple(tuple(_sentences(paragraph)) for paragraph in record.get("summary", [])),
    )


def read_corpus(path: str | PathLike[str]) -> Iterator[Document]:
    """Each record of a corpus file, in order, read as it is needed."""
    opener: Any = {".gz": gzip.open, ".xz": lzma.open}.get(Path(path).suffix, open)
    with opener(path, "rb") as lines:
        for number, line in enumerate(lines, 1):
            yield document_from_record(json.loads(line), f"{path}:{number}")
