"""Word files, whether their authors used heading styles or only bold and large type."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.words import count_words
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.docx.wordml import Paragraph, Role, Run, Styles, paragraphs
from nestsum.reading.markup.archive import Archive
from nestsum.reading.markup.cover import mark_cover, promote_title
from nestsum.reading.markup.flow import BOLD_LEVEL, Flow, is_heading_like, is_prose

_HEADING_STYLE = re.compile(r"heading ?([1-9])")
_NOT_PROSE_STYLES = {
    Reason.CONTENTS: re.compile(r"^toc|^index|^contents \d|table of "),
    Reason.CAPTION: re.compile(r"caption|legend|^table ?(?:note|foot)"),
    Reason.CODE: re.compile(r"\bcode\b|sourcecode|preformatted|verbatim|macro"),
    Reason.FURNITURE: re.compile(r"^header$|^footer$"),
    Reason.LABEL: re.compile(r"^abstract ?title"),
}
_MATTER_STYLE = re.compile(
    r"biblio|^references?$|author|affiliation|^date$|subtitle|keyword|(?:foot|end)note"
)
_CODE_FONT = re.compile(r"courier|consolas|menlo|monaco|\bmono\b|lucida console", re.I)
_CONTENTS = re.compile(EVERY_LANGUAGE.pattern("matter.contents"), re.I)
_TYPED_MARKER = re.compile(
    r"\s*(?:(?:\(?\w{1,4}[.)]|\d[\d.]{0,8}|[o\W]) *\t|[•◦▪·●■➢]|\d{1,2}[.)] |[-–*] )\s*"
)
_PAGE_NUMBER = re.compile(r"(?:\t|\.{4}|…{2}) ?(?:\w{1,2}[-–] ?)?(?:\d{1,4}|[ivx]{1,5})$")
_PART = re.compile(r"\w+ \d+")
_NUMBERING = re.compile(r"\d+(?:\.\d+)+")


def read_docx(data: bytes) -> Reading:
    archive = Archive(data, "Word file")
    main = _main_part(archive)
    body = archive.xml(main).find("{*}body")
    if body is None:
        raise archive.damaged("it has no body")
    names = (
        posixpath.join(posixpath.dirname(main), f"{name}.xml") for name in ("styles", "footnotes", "endnotes")
    )
    style_sheet, *notes = (archive.xml(name) if name in archive else None for name in names)
    styles = Styles(style_sheet)
    # Word writes each text box twice, the second time for old versions.
    boxes = body.xpath(".//*[local-name()='txbxContent'][not(ancestor::*[local-name()='Fallback'])]")
    boxed = [paragraph for box in boxes for paragraph in paragraphs(box, styles)]  # type: ignore[union-attr, arg-type]
    text = list(paragraphs(body, styles))
    # Text boxes are mostly asides and labels, but a newsletter may be built of nothing else.
    if _length(boxed) > _length(text):
        text, boxed = text + boxed, []
    flow = Flow()
    text = [part for paragraph in text for part in _split_at_breaks(paragraph) if part.text.strip()]
    _write_body(flow, list(_without_contents(text)))
    in_boxes = set(map(id, boxed))
    for paragraph in [
        *boxed,
        *(note for part in notes if part is not None for note in paragraphs(part, styles)),
    ]:
        _write(flow, paragraph.runs)
        flow.end(Kind.MATTER, reason=Reason.FIGURE if id(paragraph) in in_boxes else Reason.FOOTNOTE)
    for name in archive.names():
        if part := re.fullmatch(r"word/(?:(comments)|(?:header|footer)\d*)\.xml", name):
            for paragraph in paragraphs(archive.xml(name), styles):
                flow.omit(paragraph.text, Reason.COMMENT if part[1] else Reason.FURNITURE)
    for deleted in body.iter("{*}delText"):
        flow.omit(deleted.text or "", Reason.DELETED)
    warnings = []
    if body.find(".//{*}altChunk") is not None:
        warnings.append("an embedded document was not read: open the file in Word and save it again")
    # What is left out of a cover must not part the lines of its title.
    blocks = flow.blocks
    end = next((at for at, block in enumerate(blocks) if block.kind is Kind.PARAGRAPH), 0)
    blocks[:end] = sorted(blocks[:end], key=lambda block: block.kind in (Kind.OMITTED, Kind.ROW))
    return Reading(mark_cover(promote_title(_one_title(blocks))), warnings)


def _main_part(archive: Archive) -> str:
    if "_rels/.rels" in archive:
        for relation in archive.xml("_rels/.rels"):
            if relation.get("Type", "").endswith("/officeDocument"):
                return relation.get("Target", "").lstrip("/")
    return "word/document.xml"


def _length(text: list[Paragraph]) -> int:
    return sum(len(paragraph.text) for paragraph in text if not paragraph.reason)


def _split_at_breaks(paragraph: Paragraph) -> Iterator[Paragraph]:
    """People also part paragraphs with two line breaks, and a bold heading from its text with one."""
    is_whole = paragraph.reason or paragraph.format.outline or paragraph.format.name == "title"
    if is_whole or "\n" not in paragraph.text:
        yield paragraph
        return
    lines: list[list[Run]] = [[]]
    for run in paragraph.runs:
        for at, text in enumerate(run.text.split("\n")):
            if at:
                lines.append([])
            lines[-1].append(replace(run, text=f" {text}" if at else text))
    for look, group in groupby(lines, key=_look):
        if look is not None:
            yield Paragraph([run for line in group for run in line], paragraph.format)


def _look(line: list[Run]) -> bool | None:
    """Whether a line is all bold, or None if it is blank."""
    printed = [run for run in line if run.text.strip()]
    return all(run.format.bold for run in printed) if printed else None


def _write_body(flow: Flow, text: list[Paragraph]) -> None:
    sizes: Counter[int] = Counter()
    typewritten = 0
    for run in (run for paragraph in text if not paragraph.reason for run in paragraph.runs):
        sizes[run.format.size] += len(run.text)
        typewritten += len(run.text) * bool(_CODE_FONT.search(run.format.font))
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    # In a manuscript typed wholly in Courier, the font does not tell code from prose.
    font_marks_code = 2 * typewritten < sizes.total()
    for paragraph in text:
        line, style = paragraph.text.strip(), paragraph.format.name
        worded = [run for run in paragraph.runs if any(map(str.isalpha, run.text))]
        level = _styled_level(paragraph)
        is_code = font_marks_code and worded and all(_CODE_FONT.search(run.format.font) for run in worded)
        named = (reason for reason, pattern in _NOT_PROSE_STYLES.items() if pattern.search(style))
        reason = paragraph.reason or next(named, None)
        if not reason and not level and style != "title":
            reason = Reason.CODE if is_code else Reason.CONTENTS if _PAGE_NUMBER.search(line[-20:]) else None
        if paragraph.cells:
            flow.row(paragraph.cells, paragraph.columns)
            continue
        if reason:
            flow.omit(line, reason)
            continue
        if style == "title":
            kind = Kind.TITLE
        elif style.startswith("abstract") or _MATTER_STYLE.search(style):
            kind = Kind.ABSTRACT if style.startswith("abstract") else Kind.MATTER
        elif level := level or _apparent_level(line, worded, body_size):
            kind = Kind.HEADING
        else:
            kind = Kind.PARAGRAPH
        _write_paragraph(flow, paragraph, kind, level or 1)


def _without_contents(text: list[Paragraph]) -> Iterator[Paragraph]:
    """Drop a typed contents page: from its heading to the last page number before the text resumes."""
    pending: list[Paragraph] | None = None
    for paragraph in text:
        line = paragraph.text.strip()
        if paragraph.reason:
            yield paragraph
        elif _CONTENTS.fullmatch(line):
            yield from _as_contents([*(pending or []), paragraph])
            pending = []
        elif pending is None:
            yield paragraph
        elif _styled_level(paragraph) or is_stopped(line) or len(line) > 200:
            # What comes just before the text is its heading.
            end = len(pending) if _styled_level(paragraph) else -1
            yield from _as_contents(pending[:end])
            yield from pending[end:]
            yield paragraph
            pending = None
        elif line[-1].isdigit() and not _PART.fullmatch(line):
            yield from _as_contents([*pending, paragraph])
            pending = []
        else:
            pending.append(paragraph)
    yield from pending or []


def _as_contents(text: list[Paragraph]) -> list[Paragraph]:
    return [replace(paragraph, reason=Reason.CONTENTS) for paragraph in text]


def _styled_level(paragraph: Paragraph) -> int:
    """A heading style's level. People also use those styles on whole paragraphs, for their numbering."""
    named = _HEADING_STYLE.fullmatch(paragraph.format.name)
    line = paragraph.text.strip()
    if count_words(line) > 20 and is_stopped(line) and not line.endswith("?"):
        return 0
    return int(named[1]) if named else paragraph.format.outline or 0


def _apparent_level(line: str, worded: list[Run], body_size: int) -> int:
    """The level of a line that only looks like a heading: larger type ranks higher, then its numbering."""
    if not is_prose(line) or not is_heading_like(line) or any(run.role is Role.FORMULA for run in worded):
        return 0
    size = min((run.format.size for run in worded), default=0)
    if size < 1.15 * body_size and not all(run.format.bold for run in worded):
        return 0
    number = _NUMBERING.match(line)
    depth = number[0].count(".") if number else 0
    return BOLD_LEVEL + 10 * max(0, 200 - size) + 2 * min(depth, 4)


def _write_paragraph(flow: Flow, paragraph: Paragraph, kind: Kind, level: int) -> None:
    runs, marker = paragraph.runs, None
    reason = Reason.REFERENCE if re.search("biblio|^ref", paragraph.format.name) else Reason.FRONT_MATTER
    if kind is Kind.PARAGRAPH:
        marker = _TYPED_MARKER.match(paragraph.text)
        runs = list(_without_start(runs, marker.end() if marker else 0))
        line = "".join(run.text for run in runs).strip()
        # Columns lined up with tabs are a table.
        if "\t" in line and not is_stopped(line) and len(line) < 200:
            flow.row(re.split(r"\t+", paragraph.text.strip()))
            return
    _write(flow, runs)
    flow.end(kind, level, listed=paragraph.format.listed or bool(marker), reason=reason)


def _without_start(runs: list[Run], count: int) -> Iterator[Run]:
    for run in runs:
        yield replace(run, text=run.text[count:]) if count > 0 else run
        count -= len(run.text)


def _write(flow: Flow, runs: Iterable[Run]) -> None:
    for (role, linked), group in groupby(runs, key=lambda run: (run.role, run.linked)):
        text = "".join(run.text for run in group)
        if role is Role.FORMULA:
            flow.resume()
            flow.formula(text)
        elif role is Role.INLINE_FORMULA:
            flow.inline_formula(text)
        elif role is Role.SUPERSCRIPT:
            flow.superscript(text)
        else:
            flow.add(text, linked=linked)


def _title_from_cover(blocks: list[Block]) -> list[Block]:
    """Where several large lines open the document, the largest are its title and the last is a heading."""
    cover = list(takewhile(lambda block: block.kind is Kind.HEADING and block.level >= BOLD_LEVEL, blocks))[
        :-1
    ]
    later = Counter(
        block.level
        for block in blocks[len(cover) :]
        if block.kind is Kind.HEADING and block.level >= BOLD_LEVEL
    )
    top = min((block.level for block in cover), default=0)
    if not cover or top >= later.most_common(1)[0][0]:
        return blocks
    end = max(at for at, block in enumerate(cover) if block.level == top) + 1
    title = " ".join(block.text for block in cover if block.level == top)
    rest = [
        block
        if at >= end and block.level in later
        else replace(block, kind=Kind.MATTER, reason=Reason.FRONT_MATTER)
        for at, block in enumerate(cover)
        if block.level != top
    ]
    return [Block(Kind.TITLE, title), *rest, *blocks[len(cover) :]]


def _one_title(blocks: list[Block]) -> list[Block]:
    """Join a title of several lines. Where the Title style recurs later on, it marks headings."""
    titles = [at for at, block in enumerate(blocks) if block.kind is Kind.TITLE]
    if not titles:
        return _title_from_cover(blocks)
    if titles[-1] - titles[0] == len(titles) - 1:
        title = Block(Kind.TITLE, " ".join(blocks[at].text for at in titles))
        return [*blocks[: titles[0]], title, *blocks[titles[-1] + 1 :]]
    return [replace(block, kind=Kind.HEADING) if block.kind is Kind.TITLE else block for block in blocks]
