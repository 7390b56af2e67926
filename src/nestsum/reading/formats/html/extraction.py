"""Which of a page's blocks trafilatura takes for its main text.

Its own output loses headings, breaks sentences at inline markup and keeps struck-out words. So the text comes
from our walk of the page, and is looked up in its output.
"""

import re
import warnings
from unicodedata import normalize

from lxml import etree

from nestsum.language.scripts import UNSPACED
from nestsum.reading.blocks import Block
from nestsum.reading.markup.elements import Element

_WORD = re.compile(rf"[{UNSPACED}]|[^\W\d_{UNSPACED}]+")
_RUN = 4
"""In words: so many in a row are seldom the same by chance."""


def extracted(root: Element, blocks: list[Block]) -> tuple[list[bool], list[str]]:
    """Whether each block is extracted, and the extracted lines that are in no block."""
    texts = _extract(etree.tostring(root, encoding="unicode", method="html")).split("\n")
    lines = list(map(_words, texts))
    known = _runs([word for line in lines for word in line])
    whole = {tuple(line) for line in lines if line}
    votes, seen = [], set()
    for block in blocks:
        words = _words(block.text)
        found = (runs := _runs(words)) & known
        votes.append(tuple(words) in whole or 2 * len(found) > len(runs))
        seen |= found
    return votes, [
        text for text, runs in zip(texts, map(_runs, lines), strict=True) if runs and not runs & seen
    ]


def _extract(page: str) -> str:
    with warnings.catch_warnings():
        # Its download code, which we never call, warns of proxies as it is imported.
        warnings.simplefilter("ignore")
        import trafilatura

    return trafilatura.extract(page, include_comments=False) or ""


def _words(text: str) -> list[str]:
    return _WORD.findall(normalize("NFC", text).replace("\u00ad", ""))


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return set(zip(*(words[at:] for at in range(_RUN)), strict=False))
