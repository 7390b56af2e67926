"""Authors, year and DOI: as the file states them, or not at all."""

import pytest
from pdf_builder import MARGIN, Pdf
from pdf_reading import text, titled

from nestsum.reading import read_bytes

OWN, OTHER = "10.5555/pumps(21)007-3", "10.5555/seals.12"


def paper(byline="Ada Okoye^1^ and Bo Lind^2^", imprint=(), foot=""):
    pdf = titled()
    pdf.paragraph(byline, "bold", 12)
    pdf.paragraph("^1^Department of Works, Harbour University, Portside.")
    for line in imprint:
        pdf.paragraph(line, size=8)
    pdf.paragraph(f"*Abstract* {text(3, 90)}", size=9)
    pdf.heading("Methods")
    pdf.paragraph(f"{text(9)} The first survey, of March 1998, is at doi:{OTHER} and is not repeated here.")
    pdf.heading("References")
    pdf.paragraph(f"1. Marsh, C. (2020). The life of a pump. Coastal Works 7, 1-9. doi:{OTHER}")
    if foot:
        pdf.put(foot, MARGIN, 775, size=7)
    return read_bytes(pdf.save())


@pytest.mark.parametrize(
    "byline",
    [
        "Ada Okoye^1,2^, Bo van Lind^2^ and C. J. Marsh-Vega^1^",
        "Ada Okoye^a,b^, Bo van Lind^b^ & C. J. Marsh-Vega^c^",
        "Ada Okoye, MD, PhD; Bo van Lind, MSc; C. J. Marsh-Vega",
        "Ada Okoye^†^ · Bo van Lind · C. J. Marsh-Vega",
    ],
)
def test_authors_lose_their_marks_and_degrees(byline):
    assert paper(byline).authors == ("Ada Okoye", "Bo van Lind", "C. J. Marsh-Vega")


@pytest.mark.parametrize(
    ("imprint", "foot", "year", "doi"),
    [
        ([f"DOI: {OWN}", "Received 3 May 2019; Accepted 2 June 2020; Published 4 March 2021"], "", 2021, OWN),
        (["© 2020 The Authors"], f"Drainage Letters (2021) 12:7 (https://doi.org/{OWN})", 2021, OWN),
        (["Received 3 May 2019"], "Downloaded from the harbour library on 4 July 2024", None, ""),
        ([f"Original article: doi:{OTHER}"], "", None, ""),
        ([f"DOI: {OWN}"], f"doi:{OTHER}", None, ""),
    ],
)
def test_the_year_and_doi_are_the_papers_own(imprint, foot, year, doi):
    document = paper(imprint=imprint, foot=foot)
    assert (document.year, document.doi) == (year, doi)


def test_a_letters_addressee_is_not_its_author():
    pdf = Pdf()
    pdf.paragraph("Portside Clinic", "bold", 18)
    pdf.paragraph("Joss Ferry")
    pdf.paragraph(text(5))
    assert read_bytes(pdf.save()).authors == ()
