"""Word files."""

import re

from nestsum.document import Reason
from nestsum.errors import InputError, MissingExtraError
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.formats.docx.body import Body
from nestsum.reading.formats.docx.first_pages import (
    mark_contents,
    stated_title,
    with_byline,
    with_one_title,
    without_cover_headings,
)
from nestsum.reading.formats.docx.package import Package
from nestsum.reading.formats.docx.word_transcripts import with_spoken_items
from nestsum.reading.formats.docx.wordml import Item, Paragraph, write_runs
from nestsum.reading.formats.docx.writer import Writer, split_at_breaks
from nestsum.reading.markup.archive import Archive
from nestsum.reading.markup.chapter_titles import with_chapter_titles
from nestsum.reading.markup.cover import mark_cover, promote_title
from nestsum.reading.markup.elements import Element, parse_html, text_of
from nestsum.reading.markup.flow import Flow, omitted
from nestsum.reading.markup.soup import page_label
from nestsum.reading.markup.xhtml import Page

_SIDE_PARTS = {
    "footnotes": Reason.FOOTNOTE,
    "endnotes": Reason.FOOTNOTE,
    "comments": Reason.COMMENT,
    "header": Reason.FURNITURE,
    "footer": Reason.FURNITURE,
}
_MOST_EMBEDDED, _DEEPEST_EMBEDDED = 5000, 3


def read_docx(data: bytes) -> Reading:
    archive = Archive(data, "Word file")
    file = _File(archive, [], [])
    blocks = without_cover_headings(promote_title(with_one_title(with_chapter_titles(file.blocks))))
    core = archive.xml("docProps/core.xml") if "docProps/core.xml" in archive else None
    title, creator = (
        text_of(None if core is None else core.find(name)) for name in ("{*}title", "{*}creator")
    )
    blocks = mark_cover(stated_title(blocks, title))
    return with_byline(Reading(blocks, file.warnings), file.items, creator)


class _File:
    def __init__(self, archive: Archive, warnings: list[str], embedded: list[str], depth: int = 0) -> None:
        """`warnings` and the names of the `embedded` documents are shared with an outer file."""
        self.warnings, self._embedded, self._depth = warnings, embedded, depth
        self._package = Package(archive)
        body, flow = Body(self._package, self._read_embedded), Flow()
        stream, root = self._package.body()
        self.items = [part for item in body.items(root, stream) for part in split_at_breaks(item)]
        stream.close()
        self.items = with_spoken_items(self.items)
        mark_contents(self.items)
        Writer(flow, self.items).write()
        for kind, reason in _SIDE_PARTS.items():
            for part in self._package.parts(kind):
                for item in body.items(part):
                    _write_aside(flow, item, reason)
        self.blocks = flow.blocks
        if body.controls:
            warnings.append(
                f"{body.controls} of the form's fields are ActiveX controls, whose answers were not read: "
                "save the form as PDF"
            )
        if body.old_formulas:
            warnings.append(
                f"{body.old_formulas} of the formulas are pictures with no text, and stand as [formula]: "
                "convert them to Word's own equations"
            )

    def _read_embedded(self, chunk: Element) -> list[Block]:
        """Exporters often wrap a web page or another file, which Word merges in when it opens."""
        archive, name = self._package.archive, self._package.linked(chunk)
        self._embedded.append(name or "")
        if len(self._embedded) > _MOST_EMBEDDED or self._depth >= _DEEPEST_EMBEDDED:
            raise InputError(
                f"it embeds over {_MOST_EMBEDDED:,} documents, or nests them over {_DEEPEST_EMBEDDED} deep: "
                "open the file in Word and save it again"
            )
        if name is None:
            self.warnings.append("an embedded document is missing from the file: get a fresh copy")
            return []
        data = archive.read(name)
        if data.startswith(b"PK"):
            inner = Archive(data, "embedded Word file", archive)
            return _File(inner, self.warnings, self._embedded, self._depth + 1).blocks
        if re.search(r"\.x?html?$", name, re.I) or data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
            text, doubts = decode_with_warnings(data, label=page_label(data))
            self.warnings += doubts
            return Page(parse_html(text, archive.tally)).blocks
        return self._read_other(data, name)

    def _read_other(self, data: bytes, name: str) -> list[Block]:
        from nestsum.reading.detection import detect

        try:
            reading = detect(data, name).read(data, encoding=None, folder=None, name=name)
        except (InputError, MissingExtraError) as error:
            self.warnings.append(f"the embedded document {name!r} was not read: {error}")
            return []
        if not isinstance(reading, Reading):
            return [Block(Kind.PARAGRAPH, reading.text)]
        self.warnings += reading.warnings
        return reading.blocks


def _write_aside(flow: Flow, item: Item, reason: Reason) -> None:
    if isinstance(item, Paragraph):
        write_runs(flow, item.runs)
        flow.end(Kind.MATTER if reason is Reason.FOOTNOTE else Kind.OMITTED, listed=True, reason=reason)
    else:
        flow.insert(omitted(item, reason))
