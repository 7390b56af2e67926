"""Plain text as people save it. Every block is a span of the text, which stays as it is."""

import re
from collections.abc import Iterator
from itertools import groupby

from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.plain.lines import read_lines
from nestsum.reading.plain.outline import find_outline
from nestsum.reading.plain.runs import BULLET, NUMBER, Run, group_runs
from nestsum.reading.sentences import Span, split_sentences

_GUTENBERG_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*")
_GUTENBERG_END = re.compile(r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg")
_GUTENBERG_TITLE = re.compile(r"^Title: +(\S[^\r\n]*)", re.MULTILINE)
_CREDIT = re.compile(r"Produced by |E-text prepared by |\[(?:Footnote|Transcriber)")


def read_plain(text: str) -> tuple[Reading, list[int]]:
    """The blocks of a text, and the offset of each in it."""
    runs = group_runs(read_lines(text))
    title, headings = find_outline(runs)
    placed: list[tuple[int, Block]] = []
    book_start, book_end = 0, len(text)
    if start := _GUTENBERG_START.search(text):
        end = _GUTENBERG_END.search(text, start.end())
        book_start, book_end = start.end(), end.start() if end else len(text)
        if named := _GUTENBERG_TITLE.search(text, 0, book_start):
            placed.append((named.start(1), Block(Kind.TITLE, named[1])))
    labels = set(_stacked_labels(runs, set(headings)))
    interrupted = {
        position for position in range(1, len(runs)) if _is_interrupted(*runs[position - 1 : position + 1])
    }
    for position, run in enumerate(runs):
        is_inside = book_start <= run.first.start < book_end
        if heading := headings.get(position):
            if heading.text and is_inside:
                kind = Kind.TITLE if position == title else Kind.HEADING
                placed.append((heading.start, Block(kind, text[heading.start : heading.end], heading.level)))
        elif not run.is_layout and position not in labels:
            first, last = _span(text, run, position in interrupted, position + 1 in interrupted)
            is_body = is_inside and not (book_start and _CREDIT.match(run.first.text))
            if first < last:
                placed.append((first, Block(Kind.PARAGRAPH if is_body else Kind.MATTER, text[first:last])))
    warnings = []
    if interrupted:
        warnings.append(
            f"page headers or footers interrupt {len(interrupted)} of the sentences, which cannot be chosen: "
            "remove the headers and footers to include them"
        )
    return Reading([block for _, block in placed], warnings), [offset for offset, _ in placed]


def _is_interrupted(before: Run, after: Run) -> bool:
    """Whether page furniture stands inside a sentence, which then is no span of the text."""
    if not after.first.after_furniture or before.is_layout or after.is_layout or before.last.is_stopped:
        return False
    if BULLET.match(after.first.text) or NUMBER.match(after.first.text) or before.last.text[-1] == ":":
        return False
    is_punctuated = any(line.is_stopped or ". " in line.text for line in after.lines)
    return is_punctuated and (
        after.first.text[0].islower() or (len(before.lines) > 1 and before.last.width > 50)
    )


def _span(text: str, run: Run, starts_cut: bool, ends_cut: bool) -> Span:
    """A run without its list marker, and without the halves of interrupted sentences."""
    marker = BULLET.match(run.first.text) or NUMBER.match(run.first.text)
    start, end = run.first.start + (marker.end() if marker else 0), run.last.end
    if not (starts_cut or ends_cut):
        return start, end
    sentences = split_sentences(text[start:end])
    whole = sentences[starts_cut : len(sentences) - ends_cut]
    return (start + whole[0][0], start + whole[-1][1]) if whole else (start, start)


def _stacked_labels(runs: list[Run], headings: set[int]) -> Iterator[int]:
    """Three or more bare short lines together, in a text of sentences: an address, a menu, a table."""
    if sum(run.last.is_stopped for run in runs) < 2:
        return

    def is_bare(position: int) -> bool:
        line = runs[position].first
        is_item = BULLET.match(line.text) or NUMBER.match(line.text)
        is_short = len(runs[position].lines) == 1 and not line.is_stopped and line.width < 60
        return is_short and not is_item and position not in headings

    for bare, group in groupby(range(len(runs)), is_bare):
        positions = list(group)
        is_introduced = any(runs[index].last.text[-1] == ":" for index in (positions[0] - 1, positions[0]))
        if bare and len(positions) >= 3 and not is_introduced:
            yield from positions
