"""Trees in the .dis and .rsd formats, whose units are clauses, and their alignment with sentences."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from unicodedata import normalize

from nestsum.errors import InputError
from nestsum.support.heads import ROOT, depths_of, heads_among

# A leaf's text, a node's opening, or any other bracket.
_DIS_TOKEN = re.compile(r"\(\s*text\s+_!(.*?)(?:_!|$)|\(\s*(Root|Nucleus|Satellite)\b|[()]", re.DOTALL)
_TREEBANK_MARKS = re.compile(r"<P>|-[LR][RSC]B-")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_RSD_TEXT, _RSD_HEAD, _RSD_RELATION = 1, 6, 7


@dataclass(frozen=True)
class UnitTree:
    """Elementary discourse units, and their heads by Hirao's rule."""

    texts: list[str]
    heads: list[int]


@dataclass
class _Constituent:
    is_nucleus: bool
    unit: int | None = None
    """Its own number, if it is a leaf. Otherwise its first nuclear unit, once that is known."""
    children: list["_Constituent"] = field(default_factory=list)


def read_dis(source: str) -> UnitTree:
    """The bracketed format of the RST Discourse Treebank. A node may have more than two children."""
    texts: list[str] = []
    top = _Constituent(True)
    # One entry for each open bracket: the node that it opens, or that it stands in.
    open_nodes = [(top, False)]
    for match in _DIS_TOKEN.finditer(source):
        node = open_nodes[-1][0]
        if match[1] is not None:
            node.unit = len(texts)
            texts.append(match[1])
            open_nodes.append((node, False))
        elif match[2]:
            node.children.append(_Constituent(match[2] != "Satellite"))
            open_nodes.append((node.children[-1], True))
        elif match[0] == "(":
            open_nodes.append((node, False))
        elif len(open_nodes) == 1:
            raise InputError(f"line {_line(source, match)} closes a bracket that is not open: remove it")
        elif open_nodes.pop()[1] and node.unit is None:
            node.unit = next((child.unit for child in node.children if child.is_nucleus), None)
            if node.unit is None:
                raise InputError(
                    f"the node that ends on line {_line(source, match)} has no nucleus or text: give it one"
                )
    if len(open_nodes) > 1 or len(top.children) != 1:
        raise InputError("this is not one whole .dis tree: give a ( Root ...) whose brackets all close")

    heads = [ROOT] * len(texts)
    waiting = [(top.children[0], ROOT)]
    while waiting:
        node, head = waiting.pop()
        assert node.unit is not None
        heads[node.unit] = head
        waiting += [(child, head if child.is_nucleus else node.unit) for child in node.children]
    return UnitTree(texts, heads)


def _line(source: str, match: re.Match[str]) -> int:
    return source.count("\n", 0, match.start()) + 1


def read_rsd(source: str) -> UnitTree:
    """GUM's dependency format. A relation that ends in _m joins nuclei, which here share one head."""
    rows = []
    for number, line in enumerate(re.split(r"\r\n?|\n", source), 1):
        if line.strip() and not line.startswith("#"):
            rows.append([cell.strip() for cell in line.split("\t")])
            if len(rows[-1]) <= _RSD_RELATION:
                raise InputError(
                    f"line {number} has too few columns: give a unit's id, text, head and relation "
                    "in columns 1, 2, 7 and 8, with tabs between"
                )
    places = {"0": ROOT} | {row[0]: place for place, row in enumerate(rows)}
    if len(places) <= len(rows):
        raise InputError("a unit has the id 0, or that of another: number them from 1")
    if stray := next((row for row in rows if row[_RSD_HEAD] not in places), None):
        raise InputError(f"the head of unit {stray[0]!r} is {stray[_RSD_HEAD]!r}: give a unit's id, or 0")
    heads = [places[row[_RSD_HEAD]] for row in rows]
    try:
        depths = depths_of(heads)
    except ValueError as error:
        raise InputError(f"unit {rows[error.args[0]][0]!r} is its own ancestor: correct its head") from None
    for unit in sorted(range(len(rows)), key=depths.__getitem__):
        if rows[unit][_RSD_RELATION].endswith("_m") and heads[unit] != ROOT:
            heads[unit] = heads[heads[unit]]
    return UnitTree([row[_RSD_TEXT] for row in rows], heads)


def sentence_heads(tree: UnitTree, sentences: Sequence[str]) -> list[int]:
    """A sentence takes the head of its highest unit. Units in no sentence, as headings are, are skipped."""
    depths = depths_of(tree.heads)
    count = len(tree.texts)
    # Units first, then sentences. A unit of a sentence hangs from it, and it from its highest unit's head.
    heads = [*tree.heads, *(ROOT for _ in sentences)]
    for sentence, units in enumerate(_units_of_sentences(tree.texts, sentences), count):
        own = [unit for unit in units if heads[unit] < count]
        if own:
            heads[sentence] = tree.heads[min(own, key=depths.__getitem__)]
        elif sentence > count:
            heads[sentence] = units[0] if units else sentence - 1
        for unit in own:
            heads[unit] = sentence
    return heads_among(heads, range(count, len(heads)))


def _units_of_sentences(units: Sequence[str], sentences: Sequence[str]) -> list[range]:
    """Only letters and digits are compared, since treebanks space and spell punctuation their own way."""
    letters = [_letters(unit) for unit in units]
    whole, ends = "".join(letters), list(accumulate(map(len, letters)))
    ranges, position = [], 0
    for index, sentence in enumerate(sentences):
        wanted = _letters(sentence)
        start = whole.find(wanted, position)
        if start < 0:
            raise InputError(
                f'sentence {index} ("{sentence[:40]}") is not in the tree, or is out of order: '
                "give the tree of this document, as `nestsum outline` shows it"
            )
        position = start + len(wanted)
        ranges.append(
            range(bisect_right(ends, start), bisect_left(ends, position) + 1) if wanted else range(0)
        )
    return ranges


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", normalize("NFKD", html.unescape(_TREEBANK_MARKS.sub("", text))).casefold())
