"""Cuts a page's text into parts: words, or parts of a word where its setting changes."""

from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nestsum.reading.formats.pdf.content.native import TextPage
from nestsum.reading.formats.pdf.content.typography import Styles


class Parts(NamedTuple):
    starts: NDArray[Any]
    ends: NDArray[Any]
    numbers: NDArray[Any]
    """The place of each one's setting in `Styles.settings`."""
    texts: list[str]


def _owners(page: TextPage, starts: NDArray[Any], lasts: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The objects that draw the first and the last letter of each word."""
    first = page.objects(starts.tolist())
    # An object that goes on to the next word has drawn all of this one.
    last, ending = first.copy(), first != np.append(first[1:], -1)
    last[ending] = page.objects(lasts[ending].tolist())
    return first, last


def cut(text: str, page: TextPage, styles: Styles) -> Parts:
    """`text` has a character for each of the page's."""
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), "<u4")
    inked = ~np.strings.isspace(codes.view("<U1"))
    # PDFium writes a hyphen at the end of a line as U+FFFE or U+0002, and no line break after it.
    breaks = ~(inked[:-1] & inked[1:]) | (codes[:-1] == 0xFFFE) | (codes[:-1] == 2)

    def spans() -> tuple[NDArray[Any], NDArray[Any]]:
        return (breaks & inked[1:]).nonzero()[0], (breaks & inked[:-1]).nonzero()[0]

    starts, ends = spans()
    first, last = _owners(page, starts, ends - 1)
    outer, numbers = np.append(starts, ends - 1), np.zeros(len(text), int)
    numbers[outer] = styles.numbers(outer, np.append(first, last))
    shared = first != last
    mixed = (
        range(start, end)
        for start, end in zip(starts[shared].tolist(), ends[shared].tolist(), strict=True)
        if numbers[start] != numbers[end - 1] or not text[start:end].rstrip(".,;:)").isalpha()
    )
    if letters := list(chain.from_iterable(mixed)):
        inner = np.array(letters)
        numbers[inner] = styles.numbers(inner, page.objects(letters))
        breaks[inner] |= numbers[inner] != numbers[inner - 1]
        starts, ends = spans()
    cuts = starts[inked[starts]].tolist()  # Those with no space before them.
    spaced = " ".join([text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)])
    return Parts(starts, ends, numbers[starts], spaced.split())
