"""Makes the table of glyph shapes by which the PDF reader tells signs that a font does not name.

    python scripts/glyph_shapes.py FONT.ttf...

docs/pdf.md lists the fonts of the shipped table.
"""

import argparse
import ctypes
import string
import unicodedata
from pathlib import Path

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from fontTools.agl import toUnicode
from fontTools.ttLib import TTFont

from nestsum.reading.formats.pdf.content.characters import SIGNS
from nestsum.reading.formats.pdf.content.glyph_names import text_of
from nestsum.reading.formats.pdf.content.glyph_shapes import GRID, SHAPES, shape_of
from nestsum.reading.formats.pdf.geometry import upright

# What a glyph may be besides a sign. Without these, a letter would pass for the sign most like it.
OTHERS = string.ascii_letters + string.digits + string.punctuation + "ﬀﬁﬂﬃﬄ‘’“”´¨ˆ˜¯äéöüñçøßþðÞ¼½¾£€¥"
SIZE = 10


def shapes(path):
    data, covered = path.read_bytes(), TTFont(path).getBestCmap()
    document = pypdfium2.PdfDocument.new()
    buffer = (ctypes.c_uint8 * len(data)).from_buffer_copy(data)
    font = pdfium.FPDFText_LoadFont(document, buffer, len(data), pdfium.FPDF_FONT_TRUETYPE, True)
    # TeX's fonts keep their signs under other codes, but name them rightly.
    named = path.name.startswith("cm")
    for code, name in covered.items():
        character = unicodedata.normalize("NFKC", text_of(name) or toUnicode(name)) if named else chr(code)
        if len(character) != 1 or character not in SIGNS + OTHERS:
            continue
        page = document.new_page(40, 40)
        glyph = pdfium.FPDFPageObj_CreateTextObj(document, font, SIZE)
        pdfium.FPDFText_SetText(glyph, (pdfium.FPDF_WCHAR * 2)(code, 0))
        pdfium.FPDFPageObj_Transform(glyph, 1, 0, 0, 1, 10, 15)
        pdfium.FPDFPage_InsertObject(page, glyph)
        bounds = [ctypes.c_float() for _ in range(4)]
        pdfium.FPDFPageObj_GetBounds(glyph, *bounds)
        shape = shape_of(page, upright(*(bound.value for bound in bounds), 0), 0, -15, SIZE)
        if shape is not None:
            yield ord(character), shape
    pdfium.FPDFFont_Close(font)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("fonts", nargs="+", type=Path)
    found = sorted(
        (one for path in parser.parse_args().fonts for one in shapes(path)), key=lambda one: one[0]
    )
    rows = np.array([shape for _, shape in found])
    np.savez_compressed(
        SHAPES,
        codes=np.array([code for code, _ in found], np.uint16),
        grids=(15 * rows[:, : GRID**2]).round().astype(np.uint8),
        places=rows[:, GRID**2 :].astype(np.float16),
    )
    print(f"{len(found)} shapes in {SHAPES}")


if __name__ == "__main__":
    main()
