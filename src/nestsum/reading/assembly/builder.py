"""Numbers sentences and nests sections as a Document is put together."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from nestsum.document import Aside, Box, Document, Omission, Paragraph, Reason, Section, Sentence
from nestsum.language.identification import language_of, language_warnings

ABSTRACT_TITLE = "Abstract"


class Unit(NamedTuple):
    """A sentence before it has an index."""

    text: str
    start: int
    end: int
    page: int | None = None
    boxes: tuple[Box, ...] = ()
    speaker: str | None = None
    time: float | None = None


class Outline:
    """The headings that are open, from the top down."""

    def __init__(self) -> None:
        self._parents: list[tuple[int, str]] = []
        self.path: tuple[str, ...] = ()

    @property
    def depth(self) -> int:
        return len(self._parents)

    def open(self, title: str, level: int) -> None:
        self.close(level)
        self._parents.append((level, title))
        self.path += (title,) if title else ()

    def close(self, level: int) -> None:
        while self._parents and self._parents[-1][0] >= level:
            if self._parents.pop()[1]:
                self.path = self.path[:-1]


class Builder:
    def __init__(self) -> None:
        self.count = 0
        self._sections: list[tuple[str, int, tuple[str, ...], list[Paragraph]]] = []
        self._outline = Outline()
        self._is_open = False
        self._asides: list[tuple[Unit, tuple[str, ...], Reason]] = []
        self._omitted: list[Omission] = []

    def omit(self, omission: Omission) -> None:
        if omission.text:
            self._omitted.append(omission)

    def set_aside(self, unit: Unit, section: tuple[str, ...], reason: Reason) -> None:
        self._asides.append((unit, section, reason))

    def open_section(self, title: str, level: int, *, as_given: bool = False) -> None:
        """Levels count from 1 and skip none, unless they are to stay `as_given`."""
        self._outline.open(title, level)
        self._begin(title, level if as_given else self._outline.depth)

    def close_section(self, level: int) -> None:
        """End the sections at this level and below. A paragraph that follows has no heading."""
        self._outline.close(level)
        self._is_open = False

    def _begin(self, title: str, level: int) -> None:
        self._sections.append((title, level, self._outline.path, []))
        self._is_open = True

    def add_paragraph(self, units: Iterable[Unit]) -> None:
        paragraph = tuple(Sentence(index, *unit) for index, unit in enumerate(units, self.count))
        if not paragraph:
            return
        if not self._is_open:
            self._begin("", self._outline.depth + 1)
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
            asides=tuple(
                Aside(Sentence(index, *unit), section, reason)
                for index, (unit, section, reason) in enumerate(self._asides, self.count)
            ),
            warnings=tuple(dict.fromkeys(warnings)),
        )
        language = language_of(document)
        return replace(
            document, language=language, warnings=(*document.warnings, *language_warnings(language))
        )
