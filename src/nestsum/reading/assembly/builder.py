"""Numbers sentences and nests sections as a Document is put together."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from nestsum.document import Box, Document, Omission, Paragraph, Reason, Section, Sentence
from nestsum.language.identification import language_of, language_warnings


class Unit(NamedTuple):
    """A sentence before it has an index."""

    text: str
    start: int
    end: int
    page: int | None = None
    boxes: tuple[Box, ...] = ()
    speaker: str | None = None
    time: float | None = None


class Builder:
    def __init__(self) -> None:
        self.count = 0
        self._sections: list[tuple[str, int, tuple[str, ...], list[Paragraph]]] = []
        self._parents: list[tuple[int, str]] = []
        self._is_open = False
        self._omitted: list[Omission] = []

    def omit(self, text: str, reason: Reason, page: int | None) -> None:
        """The one way for text to be left out."""
        if text:
            self._omitted.append(Omission(text, reason, page))

    def open_section(self, title: str, level: int, *, as_given: bool = False) -> None:
        """Levels count from 1 and skip none, unless they are to stay `as_given`."""
        self.close_section(level)
        self._parents.append((level, title))
        self._begin(title, level if as_given else len(self._parents))

    def close_section(self, level: int) -> None:
        """End the sections at this level and below. A paragraph that follows has no heading."""
        while self._parents and self._parents[-1][0] >= level:
            self._parents.pop()
        self._is_open = False

    def _begin(self, title: str, level: int) -> None:
        self._sections.append((title, level, tuple(name for _, name in self._parents if name), []))
        self._is_open = True

    def add_paragraph(self, units: Iterable[Unit]) -> None:
        paragraph = tuple(Sentence(index, *unit) for index, unit in enumerate(units, self.count))
        if not paragraph:
            return
        if not self._is_open:
            self._begin("", len(self._parents) + 1)
        self._sections[-1][3].append(paragraph)
        self.count += len(paragraph)

    def document(
        self,
        *,
        text: str,
        id: str,
        title: str,
        abstract: Iterable[tuple[str, ...]],
        warnings: Iterable[str],
        language: str = "",
    ) -> Document:
        """The language is identified, unless it is given."""
        document = Document(
            text=text,
            sections=tuple(Section(*section[:3], tuple(section[3])) for section in self._sections),
            id=id,
            title=title,
            abstract=tuple(paragraph for paragraph in abstract if paragraph),
            language=language,
            omitted=tuple(self._omitted),
            warnings=tuple(dict.fromkeys(warnings)),
        )
        language = language_of(document)
        return replace(
            document, language=language, warnings=(*document.warnings, *language_warnings(language))
        )
