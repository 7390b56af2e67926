"""Writes out the words of one line: its text, its changes of style and its wide gaps."""

from itertools import pairwise

from nestsum.reading.formats.pdf.content.superscripts import settle_superscripts
from nestsum.reading.formats.pdf.geometry import Frame, Style, Words
from nestsum.reading.formats.pdf.page_parts import Line
from nestsum.reading.formats.pdf.patterns import running_words
from nestsum.reading.formats.pdf.spelling import LOOSE_MARKS, clean
from nestsum.reading.markup.symbols import UNREADABLE


def _is_spaced(previous: Words, word: Words, gap: float) -> bool:
    """`gap` is in ems. PDFium adds spaces where the baseline shifts, and misses some between fonts."""
    if abs(word.y - previous.y) > 0.1 * previous.style.size:
        return gap > (0.1 if word.spaced else 0.2)
    return word.spaced or gap > (0.13 if word.text[0].isalpha() and previous.text[-2:-1].strip() else 0.2)


def _is_small_capitals(words: list[Words]) -> bool:
    """Some programs draw them as shrunken capitals, but name them as lower-case letters."""
    return any(
        not rest.spaced
        and initial.text[-1].isupper()
        and (initial.style.font, initial.y) == (rest.style.font, rest.y)
        and rest.text.islower()
        and all(w.style.size < 0.87 * initial.style.size for w in words if w.text != w.text.upper())
        for initial, rest in pairwise(words)
    )


def _with_loose_marks(words: list[Words]) -> list[Words]:
    """An accent over a capital, or the stroke of ≠, is set apart from the character that it is drawn on."""
    joined: list[Words] = []
    for word in words:
        last = joined[-1] if joined else None
        if last and last.text[-1] in LOOSE_MARKS and word.left < last.right + 0.1 * word.style.size:
            word = word._replace(
                text=last.text + word.text,
                left=last.left,
                spaced=last.spaced,
                edges=last.edges[:-1] + word.edges[1:],
            )
            joined.pop()
        joined.append(word)
    return joined


def _tab_width(words: list[Words], spaces: list[float], size: float) -> float:
    """The spaces of a justified line are wide, but all alike."""
    if max(spaces) <= 0.9 * size:
        return 0.9 * size
    tokens = [token for word in words for token in word.text.split()]
    if len(tokens) < 4 or sum(token[0].isdigit() for token in tokens) >= len(tokens) / 2:
        return 0.9 * size
    usual = [space for space, word in zip(spaces, words, strict=True) if word.spaced]
    usual += (b - a for word in words for a, b in zip(word.edges[1::2], word.edges[2::2], strict=False))
    middle = sorted(usual)[len(usual) // 2] if usual else 0
    return max(0.9 * size, 1.8 * middle) if middle < 1.5 * size else 0.9 * size


def _in_one_size(words: list[Words], style: Style) -> tuple[list[Words], Style]:
    """Small capitals have their initial's size."""
    if _is_small_capitals(words):
        words = [word._replace(text=word.text.upper()) for word in words]
    if all(word.text == word.text.upper() for word in words):
        initials = [word.style for word in words if word.text != word.text.lower()]
        style = max(initials, key=lambda initial: initial.size, default=style)
        words = [word._replace(style=style) if word.style.font == style.font else word for word in words]
    return words, style


def write_line(
    words: list[Words], left: float, right: float, order: int, frame: Frame, marks: list[Words]
) -> Line | None:
    """Raised marks are moved to `marks`."""
    style, y = words[0].style, words[0].y
    marked = False
    if len(words) == 1 and (text := clean(words[0].text)):  # As most lines are.
        places, running = [(0, words[0].edges)], running_words(text)
        return Line(
            text, left, right, y, style, [(text, style)], [], frame.page, order, frame, places, running
        )
    if len(words) > 1:
        counts: dict[Style, int] = {}
        for word in words:
            counts[word.style] = counts.get(word.style, 0) + len(word.text) - word.text.count(" ")
        style = max(counts, key=counts.__getitem__)
        y = next(word.y for word in words if word.style == style)
        marked = words[0].style.size < 0.9 * style.size and words[0].y < y - 0.2 * style.size
        words = _with_loose_marks(words)
        if len(counts) > 1:
            words, style = _in_one_size(settle_superscripts(words, style.size, y, marks), style)
        # An unknown sign that leads its line, set well apart, is a bullet.
        if (
            len(words) > 1
            and words[0].text == UNREADABLE
            and words[1].left - words[0].right > 0.35 * style.size
            and not words[1].text[0].isdigit()
        ):
            words[0] = words[0]._replace(text="•")
    if not words:
        return None
    spaces = [0.0, *(b.left - b.lead - a.right for a, b in pairwise(words))]
    tab = _tab_width(words, spaces, style.size)
    line = Line("", left, right, y, style, [], [], frame.page, order, frame, [], marked=marked)
    previous = words[0]
    for word, space in zip(words, spaces, strict=True):
        if not (text := clean(word.text)):
            continue
        length = len(line.text)
        spaced, previous = bool(length) and _is_spaced(previous, word, space / style.size), word
        line.places.append((length + spaced, word.edges))
        if spaced:
            text = " " + text
            if space > tab:
                line.gaps.append(length)
        line.text += text
        if line.runs and (word.style == line.runs[-1][1] or not any(map(str.isalnum, text))):
            line.runs[-1] = line.runs[-1][0] + text, line.runs[-1][1]
        else:
            line.runs.append((text, word.style))
    line.running = running_words(line.text)
    return line if line.text else None
