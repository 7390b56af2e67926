"""From a page's words to its lines."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from nestsum.document import Reason
from nestsum.reading.formats.pdf.content.line_numbers import line_numbers
from nestsum.reading.formats.pdf.content.line_text import write_line
from nestsum.reading.formats.pdf.geometry import Frame, Rect, Words
from nestsum.reading.formats.pdf.page_parts import Line, Omitted


@dataclass(slots=True)
class _Piece:
    """Words on one baseline with no wide gap between them."""

    words: list[Words]
    left: float
    right: float
    y: float
    size: float
    order: int
    last_order: int

    def add(self, other: "_Piece") -> None:
        self.words += other.words
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.last_order = other.last_order


def _join_drop_caps(words: list[Words]) -> list[Words]:
    """Put a large initial on the line that it starts."""
    for index, (initial, rest) in enumerate(pairwise(words)):
        size = rest.style.size
        if (
            initial.style.size > 1.9 * size
            and len(initial.text) == 1
            and initial.text.isupper()
            and rest.text[0].isalpha()
            and -size < rest.left - initial.right < size
            and size < initial.y - rest.y < initial.style.size
        ):
            words[index] = initial._replace(y=rest.y, style=rest.style, right=rest.left)
            words[index + 1] = rest._replace(spaced=False)
    return words


def _pieces(words: list[Words]) -> list[_Piece]:
    pieces: list[_Piece] = []
    piece = None
    for word in words:
        left, right, y, style = word[1:5]
        if piece:
            size = max(piece.size, style.size)
            if (
                abs(y - piece.y) < 0.55 * size
                and left - word.lead - piece.right < 0.9 * size > piece.left - right
            ):
                piece.words.append(word)
                piece.left, piece.right = min(piece.left, left), max(piece.right, right)
                if style.size > 1.1 * piece.size and any(map(str.isalnum, word.text[:3])):
                    piece.y, piece.size = y, style.size
                continue
        piece = _Piece([word], left, right, y, style.size, len(pieces), len(pieces))
        pieces.append(piece)
    return pieces


def _rows(pieces: list[_Piece]) -> list[list[_Piece]]:
    rows: list[list[_Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if rows and piece.y - rows[-1][0].y < 0.3 * piece.size:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def _whole_lines(pieces: list[_Piece]) -> list[_Piece]:
    """Join the pieces of a row that touch, or that were drawn in turn and have no gutter between them."""
    starts = Counter(
        round(piece.left / 3) for piece in pieces if sum(len(word.edges) for word in piece.words) > 6
    )
    lines: list[_Piece] = []
    for row in _rows(pieces):
        lines.append(row[0])
        for piece in row[1:]:
            line = lines[-1]
            gap = (piece.left - line.right) / piece.size
            gutter = starts[round(piece.left / 3)] >= 4 and line.right - line.left > 6 * piece.size
            alike = abs(piece.size - line.size) < 0.15 * piece.size or gap < 3
            if -0.5 < gap < 0.6 or (gap > -2 and piece.order == line.last_order + 1 and alike and not gutter):
                line.add(piece)
            elif gap > 0 or [word.text for word in piece.words] != [word.text for word in line.words]:
                lines.append(piece)  # Otherwise it is drawn twice, for a shadow or for weight.
    return lines


def _add_bullets(pieces: list[_Piece], shapes: list[Rect]) -> None:
    """Browsers draw a bullet as a small shape, not as a character."""
    dots = sorted(
        ((box.top + box.bottom) / 2, box.right, box.right - box.left)
        for box in shapes
        if 1 < box.right - box.left < 15 and 0.8 < (box.bottom - box.top) / (box.right - box.left) < 1.25
    )
    for piece in pieces if dots else []:
        size, start = piece.size, bisect_left(dots, (piece.y - 0.6 * piece.size,))
        for y, right, width in dots[start : start + 4]:
            if y < piece.y and 0.2 * size < piece.left - right < 1.5 * size and width < 0.6 * size:
                first = piece.words[0]
                piece.left = right - width
                piece.words.insert(0, Words.at("•", piece.left, right, first.y, first.style))
                break


def find_lines(words: list[Words], shapes: list[Rect], frame: Frame) -> tuple[list[Line], list[Omitted]]:
    """A page's lines from the top down, and the line numbers and raised marks that were taken from them."""
    numbers = line_numbers(words)
    taken = set(map(id, numbers))
    pieces = _whole_lines(_pieces(_join_drop_caps([word for word in words if id(word) not in taken])))
    _add_bullets(pieces, shapes)
    marks: list[Words] = []
    lines = [line for p in pieces if (line := write_line(p.words, p.left, p.right, p.order, frame, marks))]
    return lines, [
        (Reason.FURNITURE, loose_lines(numbers, frame)),
        (Reason.REFERENCE, loose_lines(marks, frame)),
    ]


def loose_lines(words: list[Words], frame: Frame) -> list[Line]:
    """A line for each."""
    return [line for one in words if (line := write_line([one], one.left, one.right, 0, frame, []))]
