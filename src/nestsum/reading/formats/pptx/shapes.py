"""The text of one slide: its shapes, tables, diagrams, notes and comments."""

import re
from collections.abc import Iterator
from typing import Any

from nestsum.document import Reason
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.markup.cells import Cell, Table, could_name_columns, span
from nestsum.reading.markup.elements import Element, local_name, parse_xml, text_of
from nestsum.reading.markup.evidence import is_heading_like
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.formulas import omml_to_text
from nestsum.reading.markup.symbols import as_drawn

_TITLES = ("TITLE", "CENTER_TITLE", "VERTICAL_TITLE")
_FURNITURE = ("DATE", "FOOTER", "HEADER", "SLIDE_NUMBER")
_RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"


def shapes_in(holder: Any) -> Iterator[Any]:
    """In PowerPoint's reading order, with the shapes of each group in its place."""
    for shape in holder.shapes:
        yield from shapes_in(shape) if local_name(shape.element) == "grpSp" else [shape]


def _role(shape: Any) -> str:
    return str(shape.placeholder_format.type.name) if shape.is_placeholder else ""


class Slide:
    def __init__(self, slide: Any, seen: set[int]) -> None:
        """`seen` has the parts that the file's slides have read, as each counts once."""
        self._flow, self._part, self._seen = Flow(), slide.part, seen
        # The library passes over a shape that has a fallback, as each with a formula does.
        for choice in list(slide.element.iterfind(".//{*}spTree//{*}AlternateContent/{*}Choice[1]")):
            for shape in list(choice):
                choice.getparent().addprevious(shape)
        shapes = list(shapes_in(slide))
        title = next((shape for shape in shapes if _role(shape) in _TITLES and _has_text(shape)), None)
        title = title or _typed_title(shapes)
        self.is_cover = title is not None and (
            _role(title) == "CENTER_TITLE" or "SUBTITLE" in map(_role, shapes)
        )
        if title is not None:
            self._paragraphs(title.element)
        self.title = self._flow.take()
        notes = shapes_in(slide.notes_slide) if slide.has_notes_slide else ()
        for shape in (*shapes, *notes):
            if shape is not title:
                self._shape(shape)
        for link in self._part.rels.values():
            if link.reltype.endswith("/comments") and self._is_new(link):
                for text in parse_xml(link.target_part.blob).iter("{*}text", "{*}p"):
                    self._flow.omit(text_of(text), Reason.COMMENT)
        self.blocks: list[Block] = self._flow.take()

    def _is_new(self, link: Any) -> bool:
        if link.is_external or id(link.target_part) in self._seen:
            return False
        self._seen.add(id(link.target_part))
        return True

    def _shape(self, shape: Any) -> None:
        if getattr(shape, "has_table", False):
            return self._table(shape.table)
        is_hidden = any(look.get("hidden") in ("1", "true") for look in shape.element.iter("{*}cNvPr"))
        self._paragraphs(
            shape.element,
            Reason.DELETED if is_hidden else Reason.FURNITURE if _role(shape) in _FURNITURE else None,
        )
        for frame in shape.element.iter("{*}relIds", "{*}chart"):
            link = self._part.rels.get(frame.get(f"{_RELATIONSHIP}dm") or frame.get(f"{_RELATIONSHIP}id"))
            if link is not None and self._is_new(link):
                drawn = parse_xml(link.target_part.blob)
                self._paragraphs(drawn, Reason.FIGURE if local_name(frame) == "chart" else None)
                self._flow.omit(" ".join(map(text_of, drawn.iter("{*}v"))), Reason.FIGURE)
        return None

    def _table(self, table: Any) -> None:
        writer = Table(self._flow)
        for at, row in enumerate(table.rows):
            cells = [self._cell(cell) for cell in row.cells if not cell.is_spanned]
            texts = [cell.text for cell in cells]
            writer.row(
                cells,
                is_header=not at and len(table.rows) > 1 and (table.first_row or could_name_columns(texts)),
            )

    def _cell(self, cell: Any) -> Cell:
        text = self._flow.cell(lambda: self._paragraphs(cell._tc))
        return Cell(text, span(str(cell.span_width)), span(str(cell.span_height)))

    def _paragraphs(self, element: Element, reason: Reason | None = None) -> None:
        for paragraph in element.iter("{*}p"):
            for run in paragraph:
                self._run(run)
            self._flow.end(Kind.OMITTED if reason else Kind.PARAGRAPH, listed=True, reason=reason)

    def _run(self, run: Element) -> None:
        name, look = local_name(run), run.find("{*}rPr")
        if name in ("m", "AlternateContent"):
            return self._flow.inline_formula(omml_to_text(run if name == "m" else run[0]))
        text = " " if name == "br" else run.findtext("{*}t") or ""
        if look is None:
            return self._flow.add(as_drawn(text, ""))
        latin, symbol = (
            next((font.get("typeface", "") for font in look.iter(tag)), "") for tag in ("{*}latin", "{*}sym")
        )
        # The symbol font is only for private characters.
        text = as_drawn(
            re.sub("[\uf020-\uf0ff]+", lambda signs: as_drawn(signs[0], symbol or latin), text), latin
        )
        if look.get("strike", "noStrike") != "noStrike":
            return self._flow.omit(text, Reason.DELETED)
        is_raised = look.get("baseline", "0")[:1] not in "-0"
        return self._flow.line.superscript(text) if is_raised else self._flow.add(text)


def _has_text(shape: Any) -> bool:
    return bool(shape.has_text_frame and shape.text_frame.text.strip())


def _typed_title(shapes: list[Any]) -> Any:
    """With no placeholder for it, a title is the short line above all other text."""
    texts = [shape for shape in shapes if _has_text(shape) and _role(shape) not in _FURNITURE]
    top = min(texts, key=lambda shape: shape.top or 0, default=None)
    if top is None or len(texts) < 2:
        return None
    line = top.text_frame.text.strip()
    return top if "\n" not in line and is_heading_like(line) else None
