"""A copy of a PDF with highlight annotations on a summary's sentences."""

import io
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import pypdfium2.raw as pdfium

from nestsum.document import Box
from nestsum.errors import InputError
from nestsum.reading.formats.pdf.content.opening import opened
from nestsum.render.role_colours import ROLE_COLOURS
from nestsum.summary import Summary, SummarySentence

_AUTHOR = "nestsum"


def highlight(pdf: bytes, summary: Summary) -> bytes:
    """`pdf` with a mark on each chosen sentence, coloured and labelled by its role.

    The summary must be of this file. The marks are appended to it as an update, so all that it held stays.
    """
    marks: dict[int, list[SummarySentence]] = {}
    for sentence in summary.sentences:
        for number in dict.fromkeys(box.page for box in sentence.boxes):
            marks.setdefault(number, []).append(sentence)
    if len(summary.documents) > 1 or not any(sentence.boxes for sentence in summary.all_sentences):
        raise InputError("only a PDF can be highlighted, with the summary of that one file: save it as PDF")
    if not marks:
        return pdf
    with opened(pdf) as document:
        for number, sentences in marks.items():
            with closing(document[number - 1]) as page:
                for sentence in sentences:
                    _annotate(page, sentence, [box for box in sentence.boxes if box.page == number])
        # An update needs a sound table of objects to build on. Without one the file is written anew.
        sound = pdfium.FPDF_DocumentHasValidCrossReferenceTable(document) and pdf.startswith(b"%PDF")
        marked = io.BytesIO()
        document.save(marked, flags=pdfium.FPDF_INCREMENTAL if sound else pdfium.FPDF_NO_INCREMENTAL)
    return pdf + _mended(marked.getvalue()[len(pdf) :]) if sound else marked.getvalue()


def _mended(update: bytes) -> bytes:
    """Where an update lists its objects in a stream, PDFium neither names that stream's type nor ends it."""
    head, end, tail = update.rpartition(b"endstream\r\nstartxref")
    if not end:
        return update
    start = head.index(b"<<", head.rindex(b" 0 obj <<")) + 2
    kind = b"" if b"/XRef" in head[start:] else b"/Type/XRef"
    return head[:start] + kind + head[start:] + b"endstream\r\nendobj\r\nstartxref" + tail


def _annotate(page: Any, sentence: SummarySentence, boxes: Sequence[Box]) -> None:
    mark = pdfium.FPDFPage_CreateAnnot(page, pdfium.FPDF_ANNOT_HIGHLIGHT)
    turns = _turns(page, sentence.boxes)
    for box in boxes:
        pdfium.FPDFAnnot_AppendAttachmentPoints(mark, pdfium.FS_QUADPOINTSF(*_corners(box, turns)))
    _, lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    pdfium.FPDFAnnot_SetRect(mark, pdfium.FS_RECTF(min(lefts), max(tops), max(rights), min(bottoms)))
    colour = bytes.fromhex(ROLE_COLOURS[sentence.role][1:])
    pdfium.FPDFAnnot_SetColor(mark, pdfium.FPDFANNOT_COLORTYPE_Color, *colour, 255)
    pdfium.FPDFAnnot_SetFlags(mark, pdfium.FPDF_ANNOT_FLAG_PRINT)
    label = (sentence.role or "summary").capitalize()
    for key, value in {b"T": _AUTHOR, b"Subj": label, b"Contents": f"{label}: {sentence.text}"}.items():
        wide = f"{value}\0".encode("utf-16-le", "replace")
        pdfium.FPDFAnnot_SetStringValue(
            mark, key, (pdfium.FPDF_WCHAR * (len(wide) // 2)).from_buffer_copy(wide)
        )
    pdfium.FPDFPage_CloseAnnot(mark)


def _turns(page: Any, boxes: Sequence[Box]) -> int:
    """The text's quarter turns: those of the page, unless its lines run the other way."""
    turns: int = page.get_rotation() // 90
    stands = sum(box.top - box.bottom for box in boxes) > sum(box.right - box.left for box in boxes)
    return turns if stands == turns % 2 else (turns + 1) % 4


def _corners(box: Box, turns: int) -> tuple[float, ...]:
    """Top left, top right, bottom left and bottom right as the text is read, as viewers expect."""
    _, left, bottom, right, top = box
    ring = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return tuple(number for corner in (0, 1, 3, 2) for number in ring[corner - turns])
