"""What each paragraph of a Word file is, whether its author used styles or only bold and large type."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.words import count_words
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.docx.wordml import Item, Paragraph, Role, Run, write_runs
from nestsum.reading.markup import evidence
from nestsum.reading.markup.flow import BOLD_LEVEL, Flow, has_words
from nestsum.reading.markup.line import LETTER, finished

_HEADING_STYLE = re.compile(r"heading ?([1-9])")
_STYLES = {
    Reason.CONTENTS: re.compile(r"^toc|^index|^contents \d|table of "),
    Reason.CAPTION: re.compile(r"caption|legend|^table ?(?:note|foot)"),
    Reason.CODE: re.compile(r"\bcode\b|sourcecode|preformatted|verbatim|macro"),
    Reason.FURNITURE: re.compile(r"^header$|^footer$"),
    Reason.LABEL: re.compile(r"^abstract ?title"),
    Reason.REFERENCE: re.compile(r"biblio|^references?$"),
    Reason.FOOTNOTE: re.compile(r"(?:foot|end)note"),
    Reason.FRONT_MATTER: re.compile(r"author|affiliation|^date$|subtitle|keyword"),
}
_MATTER = (Reason.REFERENCE, Reason.FOOTNOTE, Reason.FRONT_MATTER)
_CODE_FONT = re.compile(r"courier|consolas|menlo|monaco|\bmono\b|lucida console", re.I)
_TYPED_MARKER = re.compile(
    r"\s*(?:(?:\(?\w{1,4}[.)]|\d[\d.]{0,8}|[o•◦▪·●■➢❖*–—-]) *\t|[•◦▪·●■➢❖]|\d{1,2}[.)] |[-–*] (?!\d))\s*"
)
_NUMBERING = re.compile(r"\d+(?:\.\d+)+")
_LONGEST_DATUM = 6
"""In words."""


def styled_level(paragraph: Paragraph) -> int:
    named = _HEADING_STYLE.fullmatch(paragraph.format.name)
    level = int(named[1]) if named else paragraph.format.outline or 0
    return 0 if level and evidence.is_too_long_for_heading(paragraph.text.strip()) else level


def split_at_breaks(item: Item) -> Iterator[Item]:
    """People also part paragraphs with two line breaks, and items or a bold heading from text with one."""
    if isinstance(item, Block) or "\n" not in item.text or item.format.outline or item.format.name == "title":
        yield item
        return
    lines: list[list[Run]] = [[]]
    for run in item.runs:
        for at, text in enumerate(run.text.split("\n") if isinstance(run.role, Role) else [run.text]):
            if at:
                lines.append([])
            lines[-1].append(run._replace(text=f"\n{text}" if at else text))
    for look, group in groupby(lines, key=_look):
        runs: list[Run] = []
        for line in group if look is not None else ():
            if runs and evidence.opens_item("".join(run.text for run in line)):
                yield replace(item, runs=runs)
                runs = []
            runs += line
        if runs:
            yield replace(item, runs=runs)


def _look(line: list[Run]) -> bool | None:
    """Whether a line is all bold, or None if it is blank."""
    printed = [run for run in line if run.text.strip()]
    return all(run.format.bold for run in printed) if printed else None


class Writer:
    def __init__(self, flow: Flow, items: list[Item]) -> None:
        self._flow, self._items = flow, items
        sizes: Counter[int] = Counter()
        fonts: Counter[str] = Counter()
        boxed = 0
        for paragraph in (item for item in items if isinstance(item, Paragraph)):
            for run in paragraph.runs:
                sizes[run.format.size] += len(run.text)
                fonts[run.format.font] += len(run.text)
                boxed += len(run.text) * paragraph.boxed
        self._body_size = max(sizes, key=sizes.__getitem__, default=0)
        # In a manuscript typed wholly in Courier, the font does not tell code from prose.
        self._font_marks_code = (
            2 * sum(fonts[font] for font in fonts if _CODE_FONT.search(font)) < fonts.total()
        )
        # A box's heading would claim the text after the box. But a newsletter may be built of nothing else.
        self._boxes_have_headings = 2 * boxed > fonts.total()
        self._has_prose = False

    def write(self) -> None:
        for at, item in enumerate(self._items):
            if isinstance(item, Block):
                self._flow.insert(item)
                continue
            if item.runs:
                self._paragraph(item, self._items[max(0, at - 1) : at + 2])
            if item.has_picture:
                self._flow.picture()

    def _paragraph(self, paragraph: Paragraph, around: list[Item]) -> None:
        line, style = paragraph.text.strip(), paragraph.format.name
        worded = [run for run in paragraph.runs if isinstance(run.role, Role) and LETTER.search(run.text)]
        kind, level = Kind.PARAGRAPH, styled_level(paragraph)
        reason = paragraph.reason or _reason_of_style(paragraph, line, around)
        if not reason and not level and style != "title" and self._is_code(line, worded):
            reason = Reason.CODE
        if reason is Reason.CODE:
            self._flow.omit(line, reason)
            write_runs(self._flow, (run for run in paragraph.runs if isinstance(run.role, Reason)))
            return
        if reason:
            kind = Kind.MATTER if reason in _MATTER else Kind.OMITTED
        elif style == "title":
            kind = Kind.PARAGRAPH if evidence.is_too_long_for_heading(line) else Kind.TITLE
        elif style.startswith("abstract") and not (level or self._has_prose):
            kind = Kind.ABSTRACT
        elif level := level or self._apparent_level(line, worded):
            is_aside = paragraph.boxed and self._has_prose and not self._boxes_have_headings
            kind = Kind.OMITTED if is_aside else Kind.HEADING
        if kind is Kind.PARAGRAPH:
            self._has_prose |= len(line) > 200 and is_stopped(line)
            self._body_paragraph(paragraph)
        else:
            write_runs(self._flow, paragraph.runs)
            self._flow.end(kind, level or 1, reason=reason)

    def _body_paragraph(self, paragraph: Paragraph) -> None:
        flow, runs = self._flow, paragraph.runs
        if marker := _TYPED_MARKER.match(paragraph.text):
            runs = list(_without_start(runs, marker.end()))
            if any(map(str.isalnum, marker[0])):
                flow.omit(marker[0], Reason.LABEL)
        line = replace(paragraph, runs=runs).text.strip()
        cells = tuple(filter(None, map(finished, line.split("\t")))) if "\t" in line else ()
        # Columns lined up with tabs are a table.
        is_row = len(cells) > 1 and not is_stopped(line) and max(map(count_words, cells)) < _LONGEST_DATUM
        if is_row and all(run.role is Role.TEXT for run in runs):
            flow.insert(Block(Kind.ROW, " | ".join(cells), cells=cells))
        else:
            write_runs(flow, runs)
            flow.end(listed=paragraph.format.listed or paragraph.boxed or bool(marker))

    def _is_code(self, line: str, worded: list[Run]) -> bool:
        is_typewritten = bool(worded) and all(_CODE_FONT.search(run.format.font) for run in worded)
        return self._font_marks_code and is_typewritten and not evidence.is_running_text(line)

    def _apparent_level(self, line: str, worded: list[Run]) -> int:
        """Of a line that only looks like a heading: larger type ranks higher, then its numbering."""
        size = min((run.format.size for run in worded), default=0)
        if not worded or (size < 1.15 * self._body_size and not all(run.format.bold for run in worded)):
            return 0
        if not has_words(line) or not evidence.is_heading_like(line) or evidence.is_numbered_caption(line):
            return 0
        if line.count("\t") > 2 or any(run.role is Role.FORMULA for run in worded):
            return 0
        number = _NUMBERING.match(line)
        depth = number[0].count(".") if number else 0
        return BOLD_LEVEL + 10 * max(0, 200 - size) + 2 * min(depth, 4)


def _reason_of_style(paragraph: Paragraph, line: str, around: list[Item]) -> Reason | None:
    """A style's name is no evidence against ordinary prose, unless the text or its place agrees."""
    reason = next((reason for reason, names in _STYLES.items() if names.search(paragraph.format.name)), None)
    if not reason or not evidence.is_running_text(line):
        return reason
    is_beside_picture = any(isinstance(item, Paragraph) and item.has_picture for item in around)
    agrees = {
        Reason.CONTENTS: line[-1].isdigit(),
        Reason.CAPTION: is_beside_picture or evidence.is_numbered_caption(line),
        Reason.REFERENCE: evidence.cites_a_source(line),
        Reason.FOOTNOTE: not line[0].isalpha(),
        Reason.FRONT_MATTER: not is_stopped(line) or "@" in line,
    }
    return reason if agrees.get(reason) else None


def _without_start(runs: list[Run], count: int) -> Iterator[Run]:
    for run in runs:
        if count > 0 and isinstance(run.role, Role):
            yield run._replace(text=run.text[count:])
            count -= len(run.text)
        else:
            yield run
