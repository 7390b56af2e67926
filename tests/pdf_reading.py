"""Ways to look at what the PDF reader makes of a built page."""

import pypdfium2
from pdf_builder import HEIGHT, WIDTH, Pdf, prose

from nestsum.reading import read_bytes
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.pdf import read_pdf


def text(count, start=0):
    return " ".join(prose(count, start))


def texts(pdf, kind=Kind.PARAGRAPH):
    return [block.text for block in read_pdf(pdf.save()).blocks if block.kind is kind]


def headings(pdf):
    return [(b.level, b.text) for b in read_pdf(pdf.save()).blocks if b.kind is Kind.HEADING]


def titled(**options):
    pdf = Pdf(**options)
    pdf.paragraph("Harbour pumps after the winter storms", "bold", 20, after=12)
    return pdf


def letters_under(data, boxes):
    """The letters whose middles lie in the boxes, by PDFium's own positions."""
    found = []
    with pypdfium2.PdfDocument(data) as document:
        for page, left, bottom, right, top in boxes:
            glyphs = document[page - 1].get_textpage()
            for index in range(glyphs.count_chars()):
                a, b, c, d = glyphs.get_charbox(index)
                if left < (a + c) / 2 < right and bottom < (b + d) / 2 < top:
                    found.append(glyphs.get_text_range(index, 1))
    return "".join(filter(str.isalnum, found))


def turned(pdf, turns, crop):
    """The file, with its content turned and moved on the sheet, and shown upright again."""
    matrix = ["1 0 0 1 0 0", f"0 1 -1 0 {HEIGHT} 0", f"-1 0 0 -1 {WIDTH} {HEIGHT}", f"0 -1 1 0 0 {WIDTH}"]
    for page in pdf.pages:
        page.insert(0, f"1 0 0 1 40 -25 cm {matrix[turns]} cm")
    width, height = (HEIGHT, WIDTH) if turns % 2 else (WIDTH, HEIGHT)
    boxes = f"/MediaBox [40 -25 {width + 40} {height - 25}] /Rotate {90 * turns}"
    boxes += f" /CropBox [70 10 {width} {height - 60}]" if crop else ""
    return pdf.save(boxes)


def sentences(pdf):
    return [sentence.text for sentence in read_bytes(pdf.save()).sentences]


def omitted(pdf):
    return [(piece.reason, piece.text) for piece in read_bytes(pdf.save()).omitted]
