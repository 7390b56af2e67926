"""The content of a Word file in reading order: paragraphs, text boxes, tables and embedded documents."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from nestsum.document import Reason
from nestsum.reading.blocks import Block
from nestsum.reading.formats.docx.formatting import Format, attribute
from nestsum.reading.formats.docx.package import Package
from nestsum.reading.formats.docx.word_tables import Tables
from nestsum.reading.formats.docx.wordml import (
    Inline,
    Item,
    Paragraph,
    Run,
    is_old_formula,
    is_placeholder,
)
from nestsum.reading.limits import MAX_NESTING, check_length
from nestsum.reading.markup.elements import Element, local_name, too_deep
from nestsum.reading.markup.evidence import is_running_text
from nestsum.reading.markup.stream import Stream


class Body:
    def __init__(self, package: Package, embedded: Callable[[Element], list[Block]]) -> None:
        self.old_formulas = self.controls = 0
        self._package, self._embedded = package, embedded
        self._characters = 0
        self._tables = Tables(self.items)

    def items(self, container: Element, stream: Stream | None = None, depth: int = 0) -> Iterator[Item]:
        """What a body, a cell, a note or a text box holds. A container with no `stream` is whole."""
        if depth > MAX_NESTING:
            raise too_deep()
        carried: Paragraph | None = None
        reason = None
        for child in stream.children(container) if stream else container:
            name = local_name(child)
            if name == "p":
                if not len(child := stream.whole(child) if stream else child):
                    continue
                paragraph, anchored, runs_on = self._paragraph(child)
                if carried:
                    carried.runs += paragraph.runs
                    paragraph.runs = carried.runs
                carried = paragraph if runs_on else None
                if not runs_on and (paragraph.runs or paragraph.has_picture):
                    yield paragraph
                yield from anchored
            elif name == "tbl":
                yield from self._tables.read(child, stream)
            elif name == "altChunk":
                yield from self._embedded(child)
            elif name == "sdtPr":
                gallery = (stream.whole(child) if stream else child).find(".//{*}docPartGallery")
                reason = Reason.LABEL if is_placeholder(container) else None
                reason = Reason.CONTENTS if "Contents" in attribute(gallery) else reason
            elif name not in ("tcPr", "moveFrom", "Fallback") and isinstance(child.tag, str):
                for item in self.items(child, stream, depth + 1):
                    yield replace(item, reason=reason) if reason and _is_entry(item, reason) else item
        if carried:
            yield carried

    def _paragraph(self, element: Element) -> tuple[Paragraph, list[Item], bool]:
        """With what is anchored in it, and whether it runs on into the next."""
        properties = element[0] if local_name(element[0]) == "pPr" else None
        form = self._package.styles.paragraph(properties)
        inline = Inline(self._package.styles, form)
        inline.read(element)
        self._characters += sum([len(run.text) for run in inline.runs])
        check_length(self._characters)
        runs_on = form.drop_cap or (
            properties is not None and next(properties.iter("{*}del"), None) is not None
        )
        anchored = [item for drawing in inline.drawings for item in self._drawing(drawing)]
        return Paragraph(inline.runs, form, has_picture=bool(inline.drawings)), anchored, runs_on

    def _drawing(self, element: Element) -> Iterator[Item]:
        name = local_name(element)
        self.old_formulas += name == "object" and is_old_formula(element)
        self.controls += name == "control"
        if name == "txbxContent":
            for item in self.items(element):
                yield replace(item, boxed=True) if isinstance(item, Paragraph) else item
        elif name in ("relIds", "chart") and (
            part := self._package.linked(element, "id" if name == "chart" else "dm")
        ):
            for line in self._package.archive.xml(part).iter("{*}p"):
                yield _drawn("".join(run.text or "" for run in line.iter("{*}t")))
        elif name in ("textpath", "p"):
            yield _drawn(element.get("string") or "".join(run.text or "" for run in element.iter("{*}t")))
        elif name != "Fallback":
            # Word writes each text box twice, the second time as a fallback for old versions.
            for child in element:
                yield from self._drawing(child)


def _drawn(text: str) -> Paragraph:
    """The words of a diagram, a chart or WordArt."""
    return Paragraph([Run(text, Format())], Format(), None if is_running_text(text) else Reason.FIGURE, True)


def _is_entry(item: Item, reason: Reason) -> bool:
    """People type on inside the control that holds the contents."""
    if isinstance(item, Block):
        return False
    return (
        reason is not Reason.CONTENTS or item.text.rstrip()[-1:].isdigit() or not is_running_text(item.text)
    )
