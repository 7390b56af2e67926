"""PowerPoint slides with their notes. A slide's title is a heading, and its number is the page."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.pptx.shapes import Slide, shapes_in
from nestsum.reading.formats.word_processed import with_cover_byline
from nestsum.reading.limits import MAX_PAGES, check_count
from nestsum.reading.markup.archive import Archive
from nestsum.reading.markup.cover import as_front_matter, is_cover_line
from nestsum.reading.markup.elements import parse_xml, text_of
from nestsum.reading.markup.flow import omitted
from nestsum.reading.prose import is_unstopped_statement
from nestsum.support.extras import require_extra


def read_pptx(data: bytes) -> Reading:
    require_extra("slides", "reading PPTX")
    from pptx.exc import PythonPptxError
    from pptx.package import Package

    archive = Archive(data, "PowerPoint file")
    checked = _without_media(data, archive)
    try:
        package: Any = Package.open(checked)
        slides = package.main_document_part.presentation.slides
        check_count(len(slides), MAX_PAGES, "slides")
        blocks = list(_blocks(list({id(slide.part): slide for slide in slides}.values())))
    except (PythonPptxError, AttributeError, KeyError, ValueError, TypeError, SyntaxError):
        raise archive.damaged("its slides cannot be found, or are in Strict Open XML") from None
    core = archive.xml("docProps/core.xml") if "docProps/core.xml" in archive else None
    cover = [block for block in blocks if block.pages == ((0, 1),)]
    return with_cover_byline(
        Reading(blocks, has_bullets=True), cover, text_of(None if core is None else core.find("{*}creator"))
    )


def _without_media(data: bytes, archive: Archive) -> BytesIO:
    """The library unpacks every part at once, and has no limits. It gets only XML that is within ours."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as copy:
        for name in dict.fromkeys(ZipFile(BytesIO(data)).namelist()):
            part = archive.read(name) if name.lower().endswith((".xml", ".rels")) else b""
            if part:
                parse_xml(part, archive.describe(name), archive.tally)
            copy.writestr(name, part)
    return buffer


def _blocks(slides: list[Any]) -> Iterator[Block]:
    seen: set[int] = set()
    depth = 1
    for number, slide in enumerate(slides, 1):
        own, layout = Slide(slide, seen), slide.slide_layout
        opens_part = layout.element.get("type") == "secHead"
        depth = 2 if opens_part else depth
        blocks = _with_heading(own, number, 1 if opens_part else depth, is_cover=number == 1 and own.is_cover)
        if slide.element.get("show") in ("0", "false"):
            blocks = [omitted(block, Reason.DELETED) for block in (*own.title, *own.blocks)]
        for master in (layout, layout.slide_master):
            if id(master.part) not in seen:
                seen.add(id(master.part))
                fixed = (
                    text_of(shape.element.find("{*}txBody"))
                    for shape in shapes_in(master)
                    if not shape.is_placeholder
                )
                blocks += (Block(Kind.OMITTED, text, reason=Reason.FURNITURE) for text in fixed if text)
        yield from (replace(block, pages=((0, number),)) for block in blocks)


def _with_heading(slide: Slide, number: int, level: int, *, is_cover: bool) -> list[Block]:
    title = " ".join(block.text for block in slide.title if block.kind is Kind.PARAGRAPH)
    blocks = [*(block for block in slide.title if block.kind is not Kind.PARAGRAPH), *slide.blocks]
    if title and is_cover:
        return [
            Block(Kind.TITLE, title),
            *(as_front_matter(b) if is_cover_line(b.text) else b for b in blocks),
        ]
    has_prose = any(block.kind is Kind.PARAGRAPH for block in blocks)
    if title and not has_prose and (is_stopped(title) or is_unstopped_statement(title)) and title[-1] != "?":
        # Over a chart or a picture, the title is all that the slide says.
        return [Block(Kind.HEADING, f"Slide {number}", level), Block(Kind.PARAGRAPH, title), *blocks]
    if title or (has_prose and number > 1):
        return [Block(Kind.HEADING, title or f"Slide {number}", level), *blocks]
    return blocks
