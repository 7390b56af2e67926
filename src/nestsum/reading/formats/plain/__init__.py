"""Plain text as people save it. Every block is a span of the text, which stays as it is."""

import re
from collections.abc import Container, Iterator
from itertools import groupby, pairwise

from nestsum.document import Reason
from nestsum.language.sentences import split_sentences
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.plain.laid_out import Placed, layout_blocks, omitted
from nestsum.reading.formats.plain.runs import Run, marker_length
from nestsum.reading.formats.plain.text_lines import read_lines
from nestsum.reading.formats.plain.titles import find_outline
from nestsum.reading.formats.plain.unmarked import Heading
from nestsum.reading.formats.plain.wrapping import group_runs
from nestsum.reading.limits import MAX_CELLS, check_count, check_text
from nestsum.reading.metadata import stated_in
from nestsum.reading.prose import is_label

_BOOK_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*")
_BOOK_END = re.compile(r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg")
_BOOK_TITLE = re.compile(r"^Title: +(\S[^\r\n]*)", re.MULTILINE)
_BOOK_NOTE = re.compile(r"Produced by |E-text prepared by |\[(?:Footnote|Transcriber)")
_FIELD = re.compile(r"^[ \t]*(authors?|date|year|published|doi)[ \t]*:[ \t]*(\S[^\r\n]{0,300})", re.I | re.M)
_DOI_LINE = re.compile(r"^[ \t]*https?://(?:dx\.)?doi\.org/(\S+)\s*$", re.MULTILINE)
_HEADER_CHARACTERS, _FEWEST_STRAYS = 1500, 3


def read_plain(text: str) -> Reading:
    check_text(text)
    check_count(text.count("|") + text.count("\t") - text.count("\n"), MAX_CELLS, "table cells")
    lines, left_out = read_lines(text)
    runs, placed = _without_licence(text, group_runs(lines))
    interrupted = {position for position, pair in enumerate(pairwise(runs), 1) if _is_interrupted(*pair)}
    placed += _blocks(text, runs, interrupted)
    placed += (omitted(text, *span) for span in left_out)
    placed = list(_with_gaps(text, sorted(placed, key=lambda pair: pair[0])))
    warnings = []
    if interrupted:
        warnings.append(
            f"page headers or footers interrupt {len(interrupted)} of the sentences, which cannot be chosen: "
            "remove the headers and footers to include them"
        )
    blocks, starts = [block for _, block in placed], [start for start, _ in placed]
    return Reading(blocks, warnings, text=text, starts=starts, **stated_in(_header_fields(text)))


def _header_fields(text: str) -> dict[str, str]:
    header = text[:_HEADER_CHARACTERS]
    fields = {name.lower(): value.strip("\"' ") for name, value in reversed(_FIELD.findall(header))}
    return {"doi": link[1]} | fields if (link := _DOI_LINE.search(header)) else fields


def _blocks(text: str, runs: list[Run], interrupted: Container[int]) -> Iterator[Placed]:
    title, headings = find_outline(runs)
    strays = set(_stray_lines(runs, headings))
    if 5 * sum(runs[position].first.width for position in strays) > len(text) > 2000:
        # So many are the text itself: notes, or subtitles.
        strays.clear()
    for is_layout, group in groupby(range(len(runs)), lambda at: at not in headings and runs[at].is_layout):
        if is_layout:
            yield from layout_blocks(text, [line for position in group for line in runs[position].lines])
            continue
        for position in group:
            run = runs[position]
            if heading := headings.get(position):
                yield from _heading(text, heading, Kind.TITLE if position == title else Kind.HEADING)
            elif position in strays:
                yield omitted(text, run.first.start, run.last.end, Reason.LABEL)
            else:
                yield from _paragraph(text, run, position in interrupted, position + 1 in interrupted)


def _heading(text: str, heading: Heading, kind: Kind) -> Iterator[Placed]:
    if heading.text:
        yield heading.start, Block(kind, text[heading.start : heading.end], heading.level)
    elif heading.reason:
        yield omitted(text, heading.start, heading.end, heading.reason)


def _paragraph(text: str, run: Run, starts_cut: bool, ends_cut: bool) -> Iterator[Placed]:
    """A run without its list marker. The halves of interrupted sentences are left out."""
    start, end = run.first.start + marker_length(run.first), run.last.end
    if starts_cut or ends_cut:
        spans = [(start + first, start + last) for first, last in split_sentences(text[start:end])]
        whole = spans[starts_cut : len(spans) - ends_cut]
        yield from (omitted(text, *span, Reason.FURNITURE) for span in {*spans[:1], *spans[-1:]} - {*whole})
        if not whole:
            return
        start, end = whole[0][0], whole[-1][1]
    yield start, Block(Kind.PARAGRAPH, text[start:end], is_item=run.is_item)


def _with_gaps(text: str, placed: list[Placed]) -> Iterator[Placed]:
    """With whatever words lie between the blocks, such as a list's numbers, so that none is lost."""
    end = 0
    for start, block in [*placed, (len(text), None)]:
        gap = text[end:start]
        if any(map(str.isalnum, gap)):
            first = end + len(gap) - len(gap.lstrip())
            yield omitted(text, first, end + len(gap.rstrip()), Reason.LABEL)
        if block:
            yield start, block
            end = max(end, start + len(block.text))


def _without_licence(text: str, runs: list[Run]) -> tuple[list[Run], list[Placed]]:
    """The runs of a Project Gutenberg book itself, and as blocks its title and the matter around it."""
    opening = _BOOK_START.search(text)
    if not opening:
        return runs, []
    closing = _BOOK_END.search(text, opening.end())
    inside = range(opening.end(), closing.start() if closing else len(text))
    title = _BOOK_TITLE.search(text, 0, opening.start())
    book, placed = [], [(title.start(1), Block(Kind.TITLE, title[1]))] if title else []
    for run in runs:
        start, end = run.first.start, run.last.end
        if start in inside and not _BOOK_NOTE.match(run.first.text):
            book.append(run)
        elif not (title and start <= title.start(1) < end):
            kind = Kind.MATTER if run.last.is_stopped else Kind.OMITTED
            reason = Reason.FOOTNOTE if run.first.text[0] == "[" else Reason.FRONT_MATTER
            placed.append((start, Block(kind, text[start:end], reason=reason)))
    return book, placed


def _is_interrupted(before: Run, after: Run) -> bool:
    """Whether page furniture stands inside a sentence, which then is no span of the text."""
    if not after.first.after_furniture or before.is_layout or after.is_layout or before.last.is_stopped:
        return False
    if after.is_item or before.last.text[-1] == ":":
        return False
    is_punctuated = any(line.is_stopped or ". " in line.text for line in after.lines)
    return is_punctuated and (
        after.first.text[0].islower() or (len(before.lines) > 1 and before.last.width > 50)
    )


def _stray_lines(runs: list[Run], headings: Container[int]) -> Iterator[int]:
    """Three or more short lines with no stop and no bullet, in a text of sentences: an address, a menu.

    Statements stay, as do lines that a colon introduces, which are a list.
    """
    if sum(run.last.is_stopped for run in runs) < 2:
        return

    def is_stray(position: int) -> bool:
        run = runs[position]
        is_short = sum(line.width for line in run.lines) < 90 and not re.search("[.?] ", run.text)
        is_open = not run.last.is_stopped and run.last.text[-1] not in ":;,"
        return is_short and is_open and not (run.is_item or run.is_layout or position in headings)

    for stray, group in groupby(range(len(runs)), is_stray):
        positions = list(group)
        if stray and len(positions) >= _FEWEST_STRAYS and runs[positions[0] - 1].last.text[-1] != ":":
            labels = [at for at in positions if not (runs[at].is_statement or runs[at].is_wordy)]
            names = sum(is_label(runs[at].text) for at in labels)
            yield from labels if 2 * names > len(positions) else ()
