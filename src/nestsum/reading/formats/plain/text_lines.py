"""The lines of a text, with page furniture, front matter and fenced code set apart."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.scripts import is_unspaced
from nestsum.reading.prose import CONTENTS_LINE, field_value, is_field, reads_as_prose

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(\r{0,2}\n|[\r\v\f\x85\u2028\u2029]|\Z)")
# Several times as fast, for a text with only the usual line ends.
_USUAL_LINE = re.compile(r"(.*)(\n|\Z)")
_PAGE_NUMBER = re.compile(r"(?i)(?:.{0,90}  )?\[page \d+\]|-? ?page \d+(?: of \d+)? ?-?|[-–] ?\d{1,4} ?[-–]")
_FENCE = re.compile(r"```[^`]*|~~~[\w ]*")
_RULE = re.compile(r"([-=~*_#+^.─━═])(?: ?\1){2,}")
_COLUMN_RULE = re.compile(r"[-=]{3,}+(?: +[-=]{3,}+)+")
_COLUMNS = re.compile(r"\S(?: {4,}|\t+| ?[|│] ?)\S|\S {3}\S.* {3}\S|^[|+│┌└├]")
CODE = re.compile(
    r"""[{}]$ | (?:\w\([^()]*|[\s)\x22'])\);$ | %x[\dA-F]{2} | ^(?:\$\ |>>>|//|/\*|\#include|\#!)
      | ^"[^"]+"\ ?: | ^[\w.\[\]-]+\ +[-+:]?=/?\  | ^</?\w+[ >].*>$ | ^[\w.]+\(.*\)$
      | ^(?:def|class|if|elif|for|while|with)\ .*(?:\)|\ in\ \w+|=.*):$
      | ^import\ [\w.]+$ | ^from\ [\w.]+\ import\  | ^return\ """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"\W{0,2}\d[\d\W]*")
_CLAUSE = re.compile(r"(?<!\S)[^\W\d_]{1,30}(?:[,.]? {1,2}[^\W\d_]{1,30}){6}")
_LOWER_WORD = re.compile(r"(?!\([a-z]{1,3}\))[(_'\"‘“]?[a-zß-žα-яё]{1,40}(?![A-Z\d])\b")
# As Markdown and HTML write them. One may be a link, as a badge is.
_TARGET = r"(?:\((?:[^()]++|\([^()]*+\))*+\)|\[[^\[\]]*+\])"
_PICTURE = rf"!\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]{_TARGET}?+"
_PICTURES = re.compile(
    rf"(?:[-*+>] )?(?:(?:{_PICTURE}|\[{_PICTURE}\]{_TARGET}|<img\s[^<>]*+>)(?:\{{[^{{}}]*+\}})?\s*+)++"
)
_LINK_DEFINITION = re.compile(r"""\[[^\[\]^]+\]: +(?=\S*[/#])\S++(?: +["'(].*["')])?""")
_LONGEST_LAYOUT = 200


@dataclass(slots=True)
class Line:
    text: str
    """Without the white space around it."""
    start: int
    indent: int
    is_stopped: bool
    is_layout: bool
    """A table row, a contents line, code or a drawing."""
    after_blank: bool
    page: int
    after_furniture: bool = False
    is_field: bool = False
    """Whether it is one of several lines such as "Port: 8080"."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def width(self) -> int:
        return len(self.text) * (2 if is_unspaced(self.text) else 1)

    @property
    def starts_lower(self) -> bool:
        """Whether it starts with a word that could not open a sentence, as "mRNA" and "p53" can."""
        return _LOWER_WORD.match(self.text) is not None

    @property
    def unseen(self) -> Reason | None:
        """Why the line is markup that shows no words: a picture, or the address of a link."""
        return _unseen(self.text) if self.is_layout else None

    @property
    def is_rule(self) -> bool:
        is_short = len(self.text) < _LONGEST_LAYOUT
        return is_short and _RULE.fullmatch(self.text) is not None and not _COLUMN_RULE.fullmatch(self.text)


LeftOut = tuple[int, int, Reason]
"""A start and an end in the text, and why."""


def read_lines(text: str) -> tuple[list[Line], list[LeftOut]]:
    lines = []
    after_blank, page = True, 0
    has_lone_return = "\r" in text and text.count("\r") > text.count("\r\n")
    is_usual = not has_lone_return and not any(end in text for end in "\v\f\x85\u2028\u2029")
    for match in (_USUAL_LINE if is_usual else _LINE).finditer(text):
        unindented = match[1].lstrip("\ufeff").lstrip()
        content = unindented.rstrip().rstrip("\x1a").rstrip()
        if content:
            margin = match[1][: len(match[1]) - len(unindented)]
            indent = len(margin.lstrip("\ufeff").expandtabs(4))
            start = match.start() + len(margin)
            lines.append(
                Line(content, start, indent, is_stopped(content), _is_layout(content), after_blank, page)
            )
        after_blank = not content or match[2] == "\u2029"
        page += match[2] == "\f"
    least_indent = min((line.indent for line in lines[1:]), default=0)
    for line in lines:
        if line.text[0] == "#" and re.match(r"#{1,6}\s", line.text):
            # At the margin it is a heading, and further in a comment or a shell prompt.
            line.is_layout = line.indent > least_indent + 1 and line is not lines[0]
    _mark_ruled_tables(lines)
    _mark_fields(lines)
    left_out: list[LeftOut] = []
    return _without_furniture(_without_fenced(lines, left_out), left_out), left_out


def _mark_ruled_tables(lines: list[Line]) -> None:
    """A rule in pieces, one for each column, makes rows of the line over it and of those under it."""
    is_inside = False
    for previous, line in pairwise(lines):
        if not line.after_blank and _COLUMN_RULE.fullmatch(line.text):
            previous.is_layout = is_inside = True
        is_inside = is_inside and not line.after_blank
        line.is_layout |= is_inside


def _mark_fields(lines: list[Line]) -> None:
    """Two wrapped lines of prose may each have an early colon, but hardly end soon after it."""
    for pair in pairwise(lines):
        if all(not line.is_layout and field_value(line.text) for line in pair) and any(
            is_field(line.text, most_words=3) for line in pair
        ):
            pair[0].is_field = pair[1].is_field = True


def _unseen(line: str) -> Reason | None:
    if _PICTURES.fullmatch(line):
        return Reason.FIGURE
    return Reason.REFERENCE if _LINK_DEFINITION.fullmatch(line) else None


def _is_layout(line: str) -> bool:
    if _unseen(line) or (line[-1] != "." and CONTENTS_LINE.search(line[-60:])):
        return True
    if len(line) > _LONGEST_LAYOUT or _CLAUSE.search(line):
        return line.count("|") >= 3 or line.count("\t") >= 3
    # A list's marker or a heading's number may be set off by a tab.
    words = re.sub(r"^(?:\W|[\dA-Z][\d.]*[.)]?|[a-z][.)])\s+(?=\w)", "", line) if line[0] != "|" else line
    cells = words.split()
    numbers = sum(_NUMBER.fullmatch(cell) is not None for cell in cells)
    is_numeric = numbers >= 2 and 2 * numbers >= len(cells)
    is_row = " " * 8 in words or ((is_numeric or _COLUMNS.search(words)) and not is_stopped(line))
    return (
        bool(is_row) or (CODE.search(line) is not None and line[-1] != ".") or not any(map(str.isalnum, line))
    )


def _without_fenced(lines: list[Line], left_out: list[LeftOut]) -> list[Line]:
    """Without fenced code. A fence that never closes hides nothing."""
    # Text cut from a longer one may begin inside a fence, and tildes may only part its scenes.
    is_balanced = sum(line.text.startswith("```") for line in lines) % 2 == 0
    kept: list[Line] = []
    opened: int | None = None
    for line in lines:
        if opened is not None and line.text.startswith(mark := kept[opened].text[:3]):
            inside = kept[opened + 1 :]
            is_sure = len(kept[opened].text) > 3 or (mark == "```" and is_balanced)
            if not line.text.strip(mark) and (is_sure or not _is_mostly_prose(inside)):
                left_out += [(inside[0].start, inside[-1].end, Reason.CODE)] if inside else []
                del kept[opened + 1 :]
                kept[opened].is_layout, opened = True, None
                continue
            opened = None
        is_underline = line.text == "~~~" and not line.after_blank
        if opened is None and _FENCE.fullmatch(line.text) and not is_underline:
            opened = len(kept)
        kept.append(line)
    return kept


def _is_mostly_prose(lines: list[Line]) -> bool:
    prose = sum(len(line.text) for line in lines if not line.is_layout and reads_as_prose(line.text))
    return any(line.is_stopped for line in lines) and 2 * prose > sum(len(line.text) for line in lines)


def _without_furniture(lines: list[Line], left_out: list[LeftOut]) -> list[Line]:
    """Without page numbers, and the lines that repeat at the top or foot of pages."""
    numbers = {index for index, line in enumerate(lines) if _PAGE_NUMBER.fullmatch(line.text[:120])}
    numbers |= {
        index
        for index, (line, following) in enumerate(pairwise(lines))
        if line.text.isdigit() and len(line.text) <= 3 and line.after_blank and following.after_blank
    }
    breaks = [index for index in range(1, len(lines)) if lines[index].page != lines[index - 1].page]
    edges = (
        {index + step for index in [*breaks, 0, len(lines)] for step in (-2, -1, 0, 1)} if breaks else set()
    )
    edges |= {index + step for index in numbers for step in (-1, 1)}
    patterns = {
        index: re.sub(r"\d+|\s+", "", lines[index].text)
        for index in edges
        if 0 <= index < len(lines) and len(lines[index].text) < 120 and not lines[index].is_stopped
    }
    repeats = Counter(patterns.values())
    least = max(2, max(len(breaks), len(numbers)) // 3)
    furniture = numbers | {
        index
        for index, pattern in patterns.items()
        if (repeats[pattern] >= least and not re.match(r"(?i)chapter|part|section|slide|#", pattern))
        or (index - 1 in numbers and lines[index].is_layout)
    }
    for index in furniture:
        left_out.append((lines[index].start, lines[index].end, Reason.FURNITURE))
        if index + 1 < len(lines):
            lines[index + 1].after_furniture = lines[index + 1].after_blank = True
    return [line for index, line in enumerate(lines) if index not in furniture]
