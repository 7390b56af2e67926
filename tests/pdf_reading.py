"""Ways to look at what the PDF reader makes of a built page."""

from pdf_builder import Pdf, prose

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
