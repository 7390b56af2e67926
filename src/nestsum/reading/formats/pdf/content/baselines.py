"""From a page's words to its lines."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from nestsum.document import Reason
from nestsum.reading.formats.pdf.geometry import Frame, Line, Rect, Style, Word
from nestsum.reading.formats.pdf.spelling import clean

_MARK = re.compile(r"[\[(]?[\d*∗†‡§¶#,;\s–−‑-]+[\])]?[,.]?|\[\d[\da-z,–−-]*\]")
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_UNKNOWN_SIGN = re.compile(r"^[\x00-\x1f](?=\d$)")  # A glyph with no character before an exponent is a minus.
_EXPONENT = re.compile(r"[-−–+]?\d{0,3}[-−–+]?")
# What takes an exponent rather than a citation: a number, or a symbol or unit that is squared or cubed.
_POWER = re.compile(r"(?:(?<![\w.-])\d{1,2}\^\d+|(?<![^\W\d])(?:[^\W\d]|[cdkmnμµ]m|ft)\^[234])$")


@dataclass(slots=True)
class _Piece:
    """Words on one baseline with no wide gap between them."""

    words: list[Word]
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


def _join_drop_caps(words: list[Word]) -> list[Word]:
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


def _pieces(words: list[Word]) -> list[_Piece]:
    pieces: list[_Piece] = []
    piece = None
    for word in words:
        _, left, right, y, style, _, _ = word
        if piece:
            size = max(piece.size, style.size)
            if abs(y - piece.y) < 0.55 * size and left - piece.right < 0.9 * size > piece.left - right:
                piece.words.append(word)
                piece.left, piece.right = min(piece.left, left), max(piece.right, right)
                if style.size > 1.1 * piece.size and word.text[0].isalnum():
                    piece.y, piece.size = y, style.size
                continue
        piece = _Piece([word], left, right, y, style.size, len(pieces), len(pieces))
        pieces.append(piece)
    return pieces


def _line_numbers(pieces: list[_Piece]) -> set[int]:
    """A manuscript counts its lines in the margin. These are the `order` of the pieces that do."""
    margins: dict[int, list[_Piece]] = {}
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if len(piece.words) == 1 and re.fullmatch("[0-9]{1,5}", piece.words[0].text):
            margins.setdefault(round(piece.right / 20), []).append(piece)
    counters: set[int] = set()
    for numbers in margins.values():
        steps = sum(
            int(b.words[0].text) == int(a.words[0].text) + 1 and b.y - a.y < 30 for a, b in pairwise(numbers)
        )
        if steps >= max(4, 0.6 * len(numbers)):
            counters.update(piece.order for piece in numbers)
    return counters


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
    starts = Counter(round(piece.left / 3) for piece in pieces if len(piece.words) > 3)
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


def _settle_superscripts(words: list[Word], size: float, baseline: float, marks: list[Word]) -> list[Word]:
    """Move citation and footnote marks to `marks`, and write exponents as superscript characters."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        end = index
        while (
            end < len(words) and words[end].style.size < 0.9 * size and words[end].y < baseline - 0.2 * size
        ):
            end += 1
        if end == index:
            kept.append(words[index])
            index += 1
            continue
        first, text = words[index], "".join(word.text for word in words[index:end])
        text = _UNKNOWN_SIGN.sub("−", text)
        mark = first._replace(text=text, right=words[end - 1].right)
        before = kept[-1].text if kept and first.left - kept[-1].right < 0.15 * size else ""
        isotope = bool(kept) and not before and end < len(words) and words[end].text[0].isupper()
        power = _POWER.search(f"{before[-6:]}^{text}") or (isotope and not words[end].spaced)
        if _EXPONENT.fullmatch(text) and (power or not text.isdigit()):
            kept.append(mark._replace(text=text.translate(_RAISED)))
        elif text in ("o", "O", "◦") and before[-1:].isdigit():
            kept.append(mark._replace(text="°"))
        elif not _MARK.fullmatch(text):
            kept.append(mark)
        else:
            marks.append(mark)
            if kept and end < len(words):
                spaced = words[end].text[0] not in ".,;:)]”’"
                words[end] = words[end]._replace(
                    spaced=spaced, lead=words[end].left - kept[-1].right - 0.25 * size * spaced
                )
        index = end
    return kept


def _is_spaced(previous: Word, word: Word, gap: float) -> bool:
    """`gap` is in ems. PDFium adds spaces where the baseline shifts, and misses some between fonts."""
    if abs(word.y - previous.y) > 0.1 * previous.style.size:
        return gap > (0.1 if word.spaced else 0.2)
    return word.spaced or gap > (0.13 if word.text[0].isalpha() and len(previous.text) > 1 else 0.2)


def _is_small_capitals(words: list[Word]) -> bool:
    """Some programs draw them as shrunken capitals, but name them as lower-case letters."""
    lower = [word for word in words if word.text != word.text.upper()]
    return any(
        initial.text[-1].isupper()
        and (initial.style.font, initial.y) == (rest.style.font, rest.y)
        and rest.text.islower()
        and not rest.spaced
        and all(word.style.size < 0.87 * initial.style.size for word in lower)
        for initial, rest in pairwise(words)
    )


def _line(piece: _Piece, frame: Frame, marks: list[Word]) -> Line | None:
    words = piece.words
    counts: dict[Style, int] = {}
    for word in words:
        counts[word.style] = counts.get(word.style, 0) + len(word.text)
    style = max(counts, key=counts.__getitem__)
    y = next(word.y for word in words if word.style == style)
    marked = words[0].style.size < 0.9 * style.size and words[0].y < y - 0.2 * style.size
    if len(counts) > 1:
        words = _settle_superscripts(words, style.size, y, marks)
        if _is_small_capitals(words):
            words = [word._replace(text=word.text.upper()) for word in words]
        if all(word.text == word.text.upper() for word in words):  # Small capitals have the initial's size.
            initials = [word.style for word in words if word.text[0].isupper()]
            style = max(initials, key=lambda initial: initial.size, default=style)
            words = [w._replace(style=style) if w.style.font == style.font else w for w in words]

    if not words:
        return None
    spaces = [0.0, *(b.left - b.lead - a.right for a, b in pairwise(words))]
    tab = 0.9 * style.size
    if len(words) > 3 and max(spaces) > tab:  # The spaces of a justified line are wide, but all alike.
        usual = sorted(space for space, word in zip(spaces, words, strict=True) if word.spaced)
        if (
            usual
            and usual[len(usual) // 2] < 1.5 * style.size
            and sum(w.text[0].isdigit() for w in words) < len(words) / 2
        ):
            tab = max(tab, 1.8 * usual[len(usual) // 2])
    texts: list[list[str]] = []
    styles: list[Style] = []
    gaps, length, previous = [], 0, words[0]
    starts, edges = array("I"), array("f")
    for word, space in zip(words, spaces, strict=True):
        if not (
            text := clean(word.text, leads=not length and len(words) > 1 and spaces[1] > 0.35 * style.size)
        ):
            continue
        spaced, previous = _is_spaced(previous, word, space / style.size), word
        starts.append(length + bool(length and spaced))
        edges.extend((word.left, word.right))
        if length and spaced:
            if space > tab:
                gaps.append(length)
            text = " " + text
        length += len(text)
        if not styles or (word.style != styles[-1] and any(map(str.isalnum, text))):
            styles.append(word.style)
            texts.append([])
        texts[-1].append(text)
    if not length:
        return None
    runs = [("".join(parts), run_style) for parts, run_style in zip(texts, styles, strict=True)]
    text = "".join(text for text, _ in runs)
    return Line(
        text,
        piece.left,
        piece.right,
        y,
        style,
        runs,
        gaps,
        frame.page,
        piece.order,
        frame,
        starts,
        edges,
        marked,
    )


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
                piece.words.insert(0, Word("•", piece.left, right, first.y, first.style, spaced=True))
                break


def find_lines(
    words: list[Word], shapes: list[Rect], frame: Frame
) -> tuple[list[Line], list[tuple[Reason, list[Line]]]]:
    """A page's lines from the top down, and the line numbers and raised marks that were taken from them."""
    marks: list[Word] = []

    def lines(pieces: Iterable[_Piece]) -> list[Line]:
        return [line for piece in pieces if (line := _line(piece, frame, marks))]

    pieces = _pieces(_join_drop_caps(words))
    counters = _line_numbers(pieces)
    whole = _whole_lines([piece for piece in pieces if piece.order not in counters])
    _add_bullets(whole, shapes)
    return lines(whole), [
        (Reason.FURNITURE, lines(piece for piece in pieces if piece.order in counters)),
        (Reason.REFERENCE, lines([_Piece([m], m.left, m.right, m.y, m.style.size, 0, 0) for m in marks])),
    ]
