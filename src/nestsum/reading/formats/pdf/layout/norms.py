"""What is usual in a document: the style, line spacing and columns of its running text."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from nestsum.language.words import count_words
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.geometry import Style
from nestsum.reading.formats.pdf.page_parts import Line, Page, Stack
from nestsum.reading.formats.pdf.patterns import key
from nestsum.reading.heading_names import Name
from nestsum.reading.metadata import DOI

_LONGEST_PAPER = 80


class Column(NamedTuple):
    left: float
    right: float

    @property
    def width(self) -> float:
        return self.right - self.left


@dataclass(frozen=True, slots=True)
class Norms:
    style: Style
    leading: float
    """From one baseline to the next."""
    columns: tuple[Column, ...]
    scholarly: bool
    """Whether the file is a paper, whose customs give more evidence of what is not body."""

    def is_body(self, style: Style) -> bool:
        return style.like(self.style)

    def scale(self, style: Style) -> float:
        return style.size / self.style.size

    def stands_out(self, style: Style) -> bool:
        body = self.style
        return style.font != body.font or style.colour != body.colour or style.size > 1.08 * body.size

    def column_of(self, item: Line | Stack) -> Column | None:
        """The narrowest column that holds it."""
        slack = 1.5 * self.style.size
        holders = [c for c in self.columns if c.left - slack <= item.left and item.right <= c.right + slack]
        return min(holders, key=lambda c: (round(c.width / 20), abs(c.left - item.left)), default=None)

    def spans_column(self, line: Line) -> bool:
        column = self.column_of(line)
        return column is not None and line.width > 0.8 * column.width

    def fills_column(self, line: Line) -> bool:
        """Whether it is a full line of running text."""
        return line.style.sized_like(self.style) and self.spans_column(line)


def _body_style(pages: list[Page]) -> Style:
    counts: Counter[Style] = Counter()
    weight = 1.0
    for page in pages:
        for line in sorted(page.lines, key=lambda line: line.order):
            # A short paper may have more words in its references than in its text.
            if (
                len(line.text) < 30
                and 2 * page.number > len(pages)
                and keywords.name(line.text) is Name.REFERENCES
            ):
                weight = 0.2
            words = line.running + 0.01 * len(line.text)
            counts[line.style] += round(100 * weight * words * (0.2 if line.gaps or line.style.mono else 1))
    style = max(counts, key=counts.__getitem__)
    # The same goes for a long section of methods in small type.
    larger = [s for s in counts if 1.05 < s.size / style.size < 1.3 and counts[s] > 0.6 * counts[style]]
    return max(larger, key=counts.__getitem__, default=style)


def _columns(lines: list[Line], size: float) -> tuple[Column, ...]:
    """Each left edge that many lines share, with the right edges that their full lines reach."""
    edges: dict[int, list[float]] = {}
    for line in lines:
        edges.setdefault(round(line.left / 3), []).append(line.right)
    columns: list[Column] = []
    for edge, rights in sorted(edges.items(), key=lambda item: -len(item[1]))[:12]:
        if columns and len(rights) < max(4, 0.03 * len(lines)):
            break
        flush = Counter(round(right / 3) for right in rights).most_common(2)
        found = [3.0 * right for right, count in flush if count >= max(6, 0.25 * len(rights))]
        widest = sorted(rights)[int(0.95 * len(rights))]
        if not found or widest > max(found) + 2 * size:
            found.append(widest)
        columns += [Column(3.0 * edge, right) for right in found]
    # An indented line is no column of its own.
    return tuple(
        column
        for column in columns
        if not any(
            0 < column.left - other.left < 5 * size and -2 * size < other.right - column.right < 4 * size
            for other in columns
        )
    )


def _is_scholarly(pages: list[Page]) -> bool:
    """Two of these make a paper: references, an abstract, a DOI, an introduction or methods, affiliations."""
    if len(pages) > _LONGEST_PAPER:
        return False
    opening = [line.text for page in pages[:2] for line in page.lines]
    short = [
        line.text
        for page in pages
        for line in page.lines
        if len(line.text) < 40 and not line.gaps and line.running < 3
    ]
    names = {keywords.name(text) for text in set(short) if text[-1].isalpha() or text[-1] in ".:"}
    signs = [
        Name.REFERENCES in names,
        Name.ABSTRACT in names
        or any(keywords.ABSTRACT_LABEL.match(text) or keywords.KEYWORDS.match(text) for text in opening),
        any(DOI.search(text) for text in opening),
        Name.STANDARD in names and any(keywords.METHODS.fullmatch(key(text)) for text in short),
        any(
            line.marked and keywords.AFFILIATION.search(line.text)
            for page in pages[:2]
            for line in page.lines
        ),
    ]
    return sum(signs) > 1


def _own_style(page: Page, body: Style) -> Style | None:
    """The type of a page of prose that is set unlike the rest, as in a file that joins several documents."""
    words: Counter[Style] = Counter()
    for line in page.lines:
        words[line.style] += 0 if line.gaps or line.style.mono else line.running
    style = max(words, key=words.__getitem__, default=body)
    if (
        words[style] < 25
        or sum(count for other, count in words.items() if other.like(body)) > 0.1 * words[style]
    ):
        return None
    total = sum(count_words(line.text) for line in page.lines if line.style == style)
    apart = any(
        keywords.CAPTION.match(line.text) or keywords.name(line.text) is Name.REFERENCES
        for line in page.lines
    )
    return style if words[style] > 0.55 * total and not apart else None


def find_norms(pages: list[Page]) -> tuple[Norms, dict[int, Norms]]:
    """Those of the whole file, and those of each page by its number."""
    whole = _norms(pages, _body_style(pages), _is_scholarly(pages))
    groups: dict[Style, list[Page]] = {}
    # A paper has one body. Pages in another type hold its legends, statements and references.
    for page in [] if whole.scholarly else pages:
        if style := _own_style(page, whole.style):
            groups.setdefault(style, []).append(page)
    by_page = {page.number: whole for page in pages}
    for style, group in groups.items():
        by_page |= dict.fromkeys((page.number for page in group), _norms(group, style, False))
    return whole, by_page


def _norms(pages: list[Page], style: Style, scholarly: bool) -> Norms:
    body = [line for page in pages for line in page.lines if line.style.like(style)]
    running = [line for line in body if line.running > 2 and not line.gaps] or body
    pitches: Counter[float] = Counter()
    for a, b in pairwise(sorted(running, key=lambda line: (line.page, line.left // 100, line.y))):
        if a.page == b.page and 0.9 < (b.y - a.y) / style.size < 2.9:
            pitches[round(2 * (b.y - a.y)) / 2] += 1 if b.text[0].isupper() else 5
    leading = max(pitches, key=pitches.__getitem__, default=1.2 * style.size)
    return Norms(style, leading, _columns(running, style.size), scholarly)
