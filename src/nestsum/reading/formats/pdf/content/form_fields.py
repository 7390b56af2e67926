"""What was typed into a page's form fields, or onto the page. It is not part of the page's own text."""

import ctypes
import math
import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from nestsum.reading.formats.pdf.geometry import Frame, Rect, Style, Words

_CHOICES = (pdfium.FPDF_FORMFIELD_TEXTFIELD, pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
_TICKS = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_UNSEEN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_LETTER_WIDTH = 0.48  # In ems.
_MAX_MATCHED = 1_000_000
"""Fields times words on a page, past which fields are no longer matched with their labels."""


def _string(function: Any, *arguments: Any) -> str:
    size = function(*arguments, None, 0)
    buffer = (pdfium.FPDF_WCHAR * (size // 2))()
    function(*arguments, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")


def _value(form: Any, annotation: Any) -> str:
    kind = pdfium.FPDFAnnot_GetSubtype(annotation)
    if kind not in (pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_WIDGET):
        return ""
    if pdfium.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        return ""
    if kind == pdfium.FPDF_ANNOT_FREETEXT:
        return _string(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if not form:  # Joining files often loses the list of their fields.
        flags = ctypes.c_float()
        pdfium.FPDFAnnot_GetNumberValue(annotation, b"Ff", flags)
        typed = _string(pdfium.FPDFAnnot_GetStringValue, annotation, b"FT") in ("Tx", "Ch")
        shown = typed and not int(flags.value) & pdfium.FPDF_FORMFLAG_TEXT_PASSWORD
        return _string(pdfium.FPDFAnnot_GetStringValue, annotation, b"V") if shown else ""
    field = pdfium.FPDFAnnot_GetFormFieldType(form, annotation)
    if field in _TICKS:
        return "☒" if pdfium.FPDFAnnot_IsChecked(form, annotation) else "☐"
    secret = pdfium.FPDFAnnot_GetFormFieldFlags(form, annotation) & pdfium.FPDF_FORMFLAG_TEXT_PASSWORD
    if field not in _CHOICES or secret:
        return ""
    return _string(pdfium.FPDFAnnot_GetFormFieldValue, form, annotation)


def entries(page: Any, form: Any, frame: Frame) -> Iterator[tuple[str, Rect]]:
    """Each value, and its place in the frame."""
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page.raw, index)
        value = _value(form, annotation).strip()
        if value and pdfium.FPDFAnnot_GetRect(annotation, bounds := pdfium.FS_RECTF()):
            (left, right), (bottom, top) = (
                sorted([bounds.left, bounds.right]),
                sorted([bounds.bottom, bounds.top]),
            )
            if 0 < right - left < math.inf and 0 < top - bottom < math.inf:
                yield value, frame.rect((left, bottom, right, top))
        pdfium.FPDFPage_CloseAnnot(annotation)


def add_entries(words: list[Words], typed: list[tuple[str, Rect]]) -> None:
    """Set each value in its place, in the page's usual type. One that is beside its label joins that line."""
    counts: Counter[Style] = Counter()
    for one in words:
        counts[one.style] += len(one.text)
    style = max(counts, key=counts.__getitem__, default=Style("", 10))
    matched = len(typed) * (len(words) + len(typed)) < _MAX_MATCHED
    for value, (left, top, right, bottom) in typed:
        size = style.size
        # A value that is too long for its field is set narrower, so that it does not run into what follows.
        room = max((bottom - top) // (1.2 * size), 1)
        length = max((right - left) / (_LETTER_WIDTH * size), 1.2 * len(value) / room)
        lines = [
            line
            for part in value.splitlines()
            for line in textwrap.wrap(part, int(length) + 1, break_long_words=False, break_on_hyphens=False)
        ]
        lines = lines if len(lines) <= room else [" ".join(lines)]
        y, place = top + min(size, 0.8 * (bottom - top)), len(words)
        beside = [
            n
            for n, one in enumerate(words if matched else [])
            if top < one.y < bottom + 0.3 * size and abs(one.y - y) < size
        ]
        if len(lines) == 1 and beside:
            place = min(beside, key=lambda n: max(left - words[n].right, words[n].left - right))
            y, place = words[place].y, place + (words[place].left < left)
        words[place:place] = [
            Words.at(
                line,
                left,
                min(left + (right - left) * len(line) / min(length, 999), right),
                y + 1.2 * size * row,
                style,
            )
            for row, line in enumerate(" ".join(line.split()) for line in lines)
        ]
