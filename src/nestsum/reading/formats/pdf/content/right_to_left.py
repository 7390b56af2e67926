"""Puts Hebrew and Arabic into logical order, from where the letters stand.

PDFium's own order is right for some programs' files and backwards for others', so it is not used.
"""

import re
import unicodedata
from array import array
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from nestsum.reading.formats.pdf.content.typography import Setting
from nestsum.reading.formats.pdf.geometry import Frame, Words

RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f2\u0620-\u064a\u066e-\u06d5\u06fa-\u07b1\ufb1d-\ufdfc\ufe70-\ufefc]")
_LEFT_TO_RIGHT = re.compile("[A-Za-z\u00c0-\u052f]")
_SHAPED = re.compile("[\ufb1d-\ufdfc\ufe70-\ufefc]+")
# What keeps its order within right-to-left text, by the classes of `_direction`, as seen from the left.
_EMBEDDED = re.compile(r"d*L(?:[^R]*[Ld])?|d+(?:sd+)*%?")
_REVERSED = re.compile(r"R(?:[^L]*R)?")
_OPENS = re.compile(r"(?<![^\s\"“«])[)\]](?=\w)")
_CLOSES = re.compile(r"(?<=[\w.%\"”])[(\[](?![\w\"“])")
_LAM_ALEF = re.compile("\u0644[\u0622\u0623\u0625\u0627]|[\u0622\u0623\u0625\u0627]\u0644")
_MIRRORED = str.maketrans("()[]", ")(][")


class _Glyph(NamedTuple):
    """A letter with its vowel signs, or a ligature."""

    left: float
    right: float
    text: str
    setting: Setting
    at_space: bool = True
    """Whether PDFium has a space beside it. A narrow gap without one is within a word."""


Letter = tuple[int, str, float, float, Setting]


def runs_leftward(text: str) -> bool:
    return len(RIGHT_TO_LEFT.findall(text)) > len(_LEFT_TO_RIGHT.findall(text))


def _direction(text: str) -> str:
    kind = unicodedata.bidirectional(text[0])
    return {"L": "L", "R": "R", "AL": "R", "EN": "d", "AN": "d", "CS": "s", "ES": "s", "ET": "%"}.get(
        kind, " "
    )


def _glyphs(letters: list[Letter]) -> Iterator[_Glyph]:
    """The letters of a ligature share one box. Where PDFium turned a line round, it turned them too."""
    steps = [b[2] - a[2] for a, b in pairwise(letters) if RIGHT_TO_LEFT.match(a[1]) and b[0] == a[0] + 1]
    turned = sum(step < 0 for step in steps) > sum(step > 0 for step in steps)
    indices = {letter[0] for letter in letters}
    for (left, right, setting), found in groupby(letters, key=lambda letter: letter[2:]):
        group = list(found)
        text = "".join(letter[1] for letter in group)
        if _LAM_ALEF.fullmatch(text):
            text = "ل" + text.replace("ل", "")
        elif turned and RIGHT_TO_LEFT.search(text):
            text = text[::-1]
        text = _SHAPED.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        yield _Glyph(left, right, text, setting, not indices >= {group[0][0] - 1, group[-1][0] + 1})


def _rows(glyphs: list[_Glyph]) -> list[list[_Glyph]]:
    """Each from the left. A vowel sign joins the letter that it stands nearest to."""
    rows: list[list[_Glyph]] = []
    marks = [glyph for glyph in glyphs if unicodedata.category(glyph.text[0]) == "Mn"]
    for glyph in sorted(set(glyphs).difference(marks), key=lambda glyph: (glyph.setting.baseline, glyph)):
        if not rows or glyph.setting.baseline - rows[-1][0].setting.baseline > 0.2 * glyph.setting.style.size:
            rows.append([])
        rows[-1].append(glyph)
    for mark in marks if rows else []:
        row = min(rows, key=lambda row: abs(row[0].setting.baseline - mark.setting.baseline))
        place = min(range(len(row)), key=lambda n: abs(row[n].left + row[n].right - mark.left - mark.right))
        row[place] = row[place]._replace(text=row[place].text + mark.text)
    return [sorted(row) for row in rows]


def _stretches(row: list[_Glyph]) -> Iterator[list[_Glyph]]:
    """Cut at wide gaps and where the weight or size changes, with a glyph for each space."""
    stretch = row[:1]
    for before, glyph in pairwise(row):
        old, new = before.setting.style, glyph.setting.style
        gap = (glyph.left - before.right) / new.size
        differs = old.bold != new.bold or not 0.8 < new.size / old.size < 1.25
        if gap > 0.9 or (differs and gap > 0.14):
            yield stretch
            stretch = []
        elif (
            gap > (0.14 if before.at_space or glyph.at_space else 0.35)
            or _direction(before.text) + _direction(glyph.text) == "RL"
        ):
            stretch.append(_Glyph(before.right, glyph.left, " ", glyph.setting))
        stretch.append(glyph)
    yield stretch


def _in_logical_order(glyphs: list[_Glyph], leftward: bool) -> list[_Glyph]:
    ordered = list(glyphs)
    directions = "".join(_direction(glyph.text) for glyph in glyphs)
    for match in (_EMBEDDED if leftward else _REVERSED).finditer(directions):
        inner = glyphs[match.start() : match.end()]
        ordered[match.start() : match.end()] = inner[::-1] if leftward else _in_logical_order(inner, True)
    return ordered[::-1] if leftward else ordered


def _words(stretch: list[_Glyph], frame: Frame) -> Words:
    text = "".join(glyph.text for glyph in stretch)
    # On a Hebrew page a line is Hebrew, unless it is nearly all Latin.
    weight = 3 if frame.mirrored else 1
    leftward = weight * len(RIGHT_TO_LEFT.findall(text)) + frame.mirrored > len(_LEFT_TO_RIGHT.findall(text))
    ordered = _in_logical_order(stretch, leftward)
    words = [list(word) for blank, word in groupby(ordered, key=lambda glyph: glyph.text == " ") if not blank]
    edges = array("f")
    for word in words:
        edges.extend(sorted([frame.x(min(g.left for g in word)), frame.x(max(g.right for g in word))]))
    text = " ".join("".join(glyph.text for glyph in word) for word in words)
    if leftward:  # Programs differ on whether a bracket is named for its use or its shape.
        for bracket in (_OPENS, _CLOSES):
            text = bracket.sub(lambda match: match[0].translate(_MIRRORED), text)
    style, _, baseline = stretch[len(stretch) // 2].setting
    return Words(text, min(edges), max(edges), baseline - frame.area.top, style, True, edges)


def logical_words(letters: list[Letter], frame: Frame, plain: list[Words]) -> list[Words]:
    """The page's words. On a page that runs left to right, `plain` serves for the rows that do so wholly."""
    width, height = frame.area.right - frame.area.left, frame.area.bottom - frame.area.top
    found: list[Words] = []
    for row in _rows([glyph for glyph in _glyphs(letters) if glyph.text.strip()]):
        if frame.mirrored or any(RIGHT_TO_LEFT.match(glyph.text) for glyph in row):
            heights = {glyph.setting.baseline - frame.area.top for glyph in row}
            plain = [words for words in plain if words.y not in heights]
            found += sorted((_words(part, frame) for part in _stretches(row)), key=lambda words: words.left)
    return plain + [one for one in found if 0 <= one.y <= height and one.right > 0 and one.left < width]
