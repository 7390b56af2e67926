"""The parts of a Word file, and how they refer to one another."""

import re

from nestsum.reading.formats.docx.formatting import Styles
from nestsum.reading.limits import MAX_ELEMENTS, check_count
from nestsum.reading.markup.archive import Archive, resolve
from nestsum.reading.markup.elements import Element
from nestsum.reading.markup.stream import Stream
from nestsum.reading.markup.tally import check_paragraphs, count_elements

_PREFIX = re.compile(rb"<([\w.-]{1,30}:)?document[\s>]")
# Word writes about 10 elements around a run of text, and other programs up to 30 in a table.
_ELEMENTS_FOR_A_TEXT = 30
_PARAGRAPHS_IN_A_CELL = 2


class Package:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        stated = (target for kind, target in self._relations("").values() if kind == "officeDocument")
        self._main = next(stated, "word/document.xml")
        self._links = self._relations(self._main)
        self.styles = Styles(next(iter(self.parts("styles")), None))

    def parts(self, kind: str) -> list[Element]:
        """The parts of a kind, such as "header". Word finds them by their links, or by their usual names."""
        names = {target.lower() for linked, target in self._links.values() if linked == kind}
        names = names or {resolve(self._main, f"{kind}.xml")}
        return [self.archive.xml(name) for name in sorted(names) if name in self.archive]

    def linked(self, element: Element, attribute: str = "id") -> str | None:
        """The name of the part that an element refers to, if that is inside the file."""
        key = next((value for name, value in element.items() if str(name).endswith(f"}}{attribute}")), "")
        _, target = self._links.get(str(key), ("", ""))
        return target if target in self.archive else None

    def body(self) -> tuple[Stream, Element]:
        self._survey()
        chunks = self.archive.chunks(self._main, again=True)
        stream = Stream(chunks, self.archive.describe(self._main), "{*}body")
        body = stream.first()
        if body is None:
            raise self.archive.damaged("it has no body")
        return stream, body

    def _survey(self) -> None:
        """Count first, for a quick refusal. The body is streamed, so markup that holds text is free."""
        prefix, paragraphs, runs = None, 0, 0
        for chunk in self.archive.chunks(self._main):
            if prefix is None:
                root = _PREFIX.search(chunk)
                prefix = (root and root[1]) or b""
            texts, cells, rows, ends = (
                chunk.count(b"</%s%s>" % (prefix, name)) for name in (b"t", b"tc", b"tr", b"p")
            )
            self.archive.tally.count(count_elements(chunk) - _ELEMENTS_FOR_A_TEXT * texts, cells, rows)
            paragraphs += max(0, ends - _PARAGRAPHS_IN_A_CELL * cells)
            runs += max(0, texts - _PARAGRAPHS_IN_A_CELL * cells)
            check_paragraphs(paragraphs)
            check_count(runs, MAX_ELEMENTS, "runs of text")

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that this one refers to."""
        name = resolve(part, f"_rels/{part.rpartition('/')[2]}.rels")
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                resolve(part, link.get("Target", "")),
            )
            for link in (self.archive.xml(name) if name in self.archive else ())
            if link.get("TargetMode") != "External"
        }
