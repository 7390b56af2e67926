"""Plain text as people save it. Every block is a span of the text, which stays as it is."""

import re
from collections.abc import Container, Iterator
from itertools import groupby, pairwise

from nestsum.errors import InputError
from nestsum.language.sentences import Span, split_sentences
from nestsum.reading.assembly.assemble import check_length
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode
from nestsum.reading.formats.plain.runs import Run, marker_length
from nestsum.reading.formats.plain.text_lines import read_lines
from nestsum.reading.formats.plain.titles import find_outline
from nestsum.reading.formats.plain.wrapping import group_runs

_BOOK_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*")
_BOOK_END = re.compile(r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg")
_BOOK_TITLE = re.compile(r"^Title: +(\S[^\r\n]*)", re.MULTILINE)
_BOOK_NOTE = re.compile(r"Produced by |E-text prepared by |\[(?:Footnote|Transcriber)")
_LONG_TEXT_PARAGRAPHS = 15

Placed = tuple[int, Block]


def read_plain_file(data: bytes, encoding: str | None = None) -> Reading:
    return read_plain(decode(data, encoding))


def read_plain(text: str) -> Reading:
    check_length(len(text))
    if not text.replace("\ufeff", "").strip():
        raise InputError("the text is empty: give it at least one sentence")
    runs, placed = _without_licence(text, group_runs(read_lines(text)))
    title, headings = find_outline(runs)
    strays = set(_stray_lines(runs, headings))
    if 5 * sum(runs[position].first.width for position in strays) > len(text) > 2000:
        # So many are the text itself: notes, or subtitles.
        strays.clear()
    interrupted = {position for position, pair in enumerate(pairwise(runs), 1) if _is_interrupted(*pair)}
    for position, run in enumerate(runs):
        if heading := headings.get(position):
            kind = Kind.TITLE if position == title else Kind.HEADING
            if heading.text:
                placed.append((heading.start, Block(kind, text[heading.start : heading.end], heading.level)))
        elif not run.is_layout and position not in strays:
            start, end = _span(text, run, position in interrupted, position + 1 in interrupted)
            placed.append((start, Block(Kind.PARAGRAPH, text[start:end])))
    placed.sort(key=lambda pair: pair[0])
    warnings = []
    if interrupted:
        warnings.append(
            f"page headers or footers interrupt {len(interrupted)} of the sentences, which cannot be chosen: "
            "remove the headers and footers to include them"
        )
    return Reading(
        [block for _, block in placed], warnings, text=text, starts=[offset for offset, _ in placed]
    )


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
        if run.first.start in inside and not _BOOK_NOTE.match(run.first.text):
            book.append(run)
        elif run.last.is_stopped:
            placed.append((run.first.start, Block(Kind.MATTER, text[run.first.start : run.last.end])))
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


def _span(text: str, run: Run, starts_cut: bool, ends_cut: bool) -> Span:
    """A run without its list marker, and without the halves of interrupted sentences."""
    start, end = run.first.start + marker_length(run.first), run.last.end
    if not (starts_cut or ends_cut):
        return start, end
    sentences = split_sentences(text[start:end])
    whole = sentences[starts_cut : len(sentences) - ends_cut]
    return (start + whole[0][0], start + whole[-1][1]) if whole else (start, start)


def _stray_lines(runs: list[Run], headings: Container[int]) -> Iterator[int]:
    """Short lines with no stop and no bullet, in a text of sentences: an address, a menu, a caption.

    In a short text it takes three together. Lines that a colon introduces are a list, and stay.
    """
    stopped = sum(run.last.is_stopped for run in runs)
    if stopped < 2:
        return
    fewest = 1 if stopped >= _LONG_TEXT_PARAGRAPHS else 3

    def is_stray(position: int) -> bool:
        run = runs[position]
        is_short = sum(line.width for line in run.lines) < 90 and not any(". " in x.text for x in run.lines)
        is_open = not run.last.is_stopped and run.last.text[-1] not in ":;,"
        return is_short and is_open and not (run.is_item or run.is_layout or position in headings)

    for stray, group in groupby(range(len(runs)), is_stray):
        positions = list(group)
        is_list = len(positions) > 1 and runs[positions[0] - 1].last.text[-1] == ":"
        if stray and len(positions) >= fewest and not is_list:
            yield from positions
