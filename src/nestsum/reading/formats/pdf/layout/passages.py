"""Cuts stacks into passages: a heading, a caption, or as much of a paragraph as stands in one column."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from nestsum.document import Reason
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.geometry import Style
from nestsum.reading.formats.pdf.layout.norms import Column, Norms
from nestsum.reading.formats.pdf.locating import Anchor, shifted
from nestsum.reading.formats.pdf.page_parts import Line, Stack, main_style
from nestsum.reading.formats.pdf.patterns import (
    BULLET,
    ENUMERATOR,
    NUMBERING,
    ends_sentence,
    is_capitals,
    is_prose,
)
from nestsum.reading.formats.pdf.spelling import Speller
from nestsum.reading.heading_names import Name

_TWO_LETTERS = re.compile(r"[^\W\d_][\W\d_]{0,20}[^\W\d_]")
_SAMPLE = 400
"""The characters by which a long passage is judged."""
_NUMBER = re.compile(r"\d{1,2} (?=[^\W\d])")


class Role(Enum):
    TEXT = auto()
    TITLE = auto()
    ABSTRACT = auto()
    HEADING = auto()
    MATTER = auto()
    """Prose outside the body: a footnote, a sidebar, an imprint or a reference."""
    DISPLAY = auto()
    """A formula or code, which a sentence may run into."""
    FLOAT = auto()
    """A caption or a table."""
    SCRAP = auto()
    """A label, a byline or another fragment."""


@dataclass(eq=False)
class Passage:
    lines: list[Line]
    stack: Stack
    column: Column
    norms: Norms
    """Those of its page."""
    text: str
    style: Style
    lead: str
    """The words at its start that are set differently from the rest, such as a run-in heading."""
    emphatic: bool
    """Whether all of it is set differently from running text."""
    anchors: list[Anchor]
    role: Role = Role.TEXT
    reason: Reason | None = None
    """Why it is not body, for the roles from MATTER on."""
    level: int = 0
    run_in: bool = False
    beside: bool = False
    """Whether it is body beside the running text, as a box is, and so does not break into it."""
    label: "Passage | None" = None
    """A word such as "Abstract" that was cut from its start."""

    @cached_property
    def prose(self) -> bool:
        return is_prose(self.text[:_SAMPLE])

    @cached_property
    def name(self) -> Name:
        return keywords.name(self.text)

    @property
    def scale(self) -> float:
        return self.norms.scale(self.style)

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def centred(self) -> bool:
        line, column = self.lines[-1], self.column
        before, after = line.left - column.left, column.right - line.right
        return before > 1.5 * self.style.size and abs(before - after) < 1.5 * self.style.size

    @property
    def alone(self) -> bool:
        """Whether there is space above and below it."""
        return len(self.lines) == len(self.stack.lines)

    def mark(self, role: Role, reason: Reason | None = None) -> None:
        self.role, self.reason = role, reason

    def set_aside(self, reason: Reason) -> None:
        self.mark(Role.MATTER if self.role is Role.TEXT and self.prose else Role.SCRAP, reason)

    def cut(self, length: int) -> "Passage":
        """Take this many characters from its start, and give them as a passage."""
        head = replace(self, text=self.text[:length].rstrip())
        head.anchors = [anchor for anchor in self.anchors if anchor.start < len(head.text)]
        rest = self.text[length:].lstrip()
        self.anchors = shifted(self.anchors, len(rest) - len(self.text))
        self.text = rest
        self._forget()
        return head

    def prepend(self, other: "Passage") -> None:
        self.anchors = other.anchors + shifted(self.anchors, len(other.text) + 1)
        self.text = f"{other.text} {self.text}"
        self._forget()

    def _forget(self) -> None:
        for cached in ("name", "prose"):
            self.__dict__.pop(cached, None)

    def stands_over(self, other: "Passage", reach: float) -> bool:
        """Whether the other begins in the same column, at most `reach` below."""
        upper, lower = self.lines[-1], other.lines[0]
        overlap = self.column.left < lower.right and other.column.left < upper.right
        return self.page == other.page and overlap and 0 <= lower.y - upper.y <= reach


def leaves_room(line: Line, following: str, column: Column) -> bool:
    """Whether the first word of what follows would have fitted, so that the line was ended on purpose."""
    word = following.split(maxsplit=1)[0][:20]
    return column.right - line.right > (0.55 * len(word) + 1) * line.style.size


def hangs_number(line: Line) -> bool:
    """Whether it opens with a bare number that is set off by a tab or, in a list, by a wide space."""
    number = _NUMBER.match(line.text)
    return (
        number is not None
        and line.extent(len(number[0]), len(number[0]) + 1)[0] - line.extent(0, len(number[0]) - 1)[1]
        > 0.6 * line.style.size
    )


def _differs(style: Style, norms: Norms) -> bool:
    if style.size < 0.96 * norms.style.size:
        return style.bold or style.italic
    return norms.stands_out(style) and (not style.mono or style.bold or style.size > 1.08 * norms.style.size)


def _emphasis(line: Line, norms: Norms) -> int:
    """2 for a line that is all bold, 1 for one that is otherwise unlike running text, or 0."""
    if len(line.runs) == 1 and line.style == norms.style:
        return int(is_capitals(line.text))
    styles = [style for text, style in line.runs if _TWO_LETTERS.search(text)] or [line.style]
    if all(style.bold for style in styles) and not norms.style.bold:
        return 2
    return int(all(_differs(style, norms) for style in styles) or is_capitals(line.text))


def _column(stack: Stack, norms: Norms) -> Column:
    """The margins that its lines were set between."""
    flush = sum(stack.right - line.right < 2 for line in stack.lines)
    running = sum(line.text[0].islower() for line in stack.lines)
    column = norms.column_of(stack)
    if column is None:
        return Column(stack.left, stack.right)
    if flush > max(2, len(stack.lines) / 2) or running > max(2, len(stack.lines) / 2):
        return Column(column.left if stack.left - column.left < 6 else stack.left, stack.right)
    return column


def _breaks(lines: list[Line], line: Line, column: Column, pitch: float, norms: Norms) -> bool:
    """Whether `line` starts a new passage after `lines`."""
    last, size = lines[-1], line.style.size
    if (bullet := BULLET.match(line.text)) and (bullet[0][0] not in "-–—*∗o" or line.gaps):
        return True
    if last.text.endswith("-") and (line.text[0].islower() or not leaves_room(last, line.text, column)):
        return False
    listed = bullet or ENUMERATOR.match(line.text) or hangs_number(line)
    if line.text[0].islower() and not listed:
        return False
    ended = ends_sentence(last.text) or last.text.endswith(":")
    short = leaves_room(last, line.text, column)
    shift = (line.left - last.left) / size
    if listed:
        return ended or short or last.text.endswith(";") or (shift < -0.6 and len(lines) > 1)
    before, after = _emphasis(last, norms), _emphasis(line, norms)
    spaced = line.y - last.y > pitch + 0.2 * size
    if before and before == after and last.style.size == size and not ends_sentence(last.text):
        alike = (is_capitals(last.text) == is_capitals(line.text) and last.style == line.style) or not short
        wraps = size > 1.15 * norms.style.size or last.width > 0.55 * column.width or shift > 0.6
        return bool(NUMBERING.match(line.text)) or not alike or not wraps
    if before != after and (ended or (before == 2 and not line.runs[0][1].bold and len(lines) < 4)):
        return True
    if not ended:
        heads = before and len(lines) < 4 and (_emphasis(lines[0], norms) and (spaced or shift > 0.6))
        return bool(heads) or (short and (bool(before or after) or last.width < 0.7 * column.width))
    hangs = len(lines) == 1 and bool(BULLET.match(last.text) or ENUMERATOR.match(last.text))
    return short or spaced or line.marked or (shift > 0.6 and not hangs) or (shift < -0.6 and len(lines) > 2)


def _lead(lines: list[Line], norms: Norms, speller: Speller) -> str:
    first = next((style for text, style in lines[0].runs if any(map(str.isalpha, text))), lines[0].style)
    if not _differs(first, norms):
        return ""
    parts: list[str] = []
    for line in lines[:3]:
        part = ""
        for text, style in line.runs:
            if any(map(str.isalpha, text)) and (style.bold != first.bold or not _differs(style, norms)):
                return speller.join([*parts, part] if part else parts)[0]
            part += text
        parts.append(part)
    return ""


def passage_of(lines: list[Line], stack: Stack, column: Column, norms: Norms, speller: Speller) -> Passage:
    text, starts = speller.join([line.text for line in lines])
    emphatic = all(_emphasis(line, norms) for line in lines)
    anchors = list(map(Anchor, starts, lines))
    return Passage(
        lines, stack, column, norms, text, main_style(lines), _lead(lines, norms, speller), emphatic, anchors
    )


def find_passages(stack: Stack, norms: Norms, speller: Speller) -> list[Passage]:
    column, lines = _column(stack, norms), stack.lines
    pitches = sorted(lines[index].y - lines[index - 1].y for index in range(1, len(lines)))
    groups = [[lines[0]]]
    for line in lines[1:]:
        if _breaks(groups[-1], line, column, pitches[(len(pitches) - 1) // 2], norms):
            groups.append([])
        groups[-1].append(line)
    return [passage_of(group, stack, column, norms, speller) for group in groups]
