"""Signs, ligatures and scripts: each character is read rightly or marked."""

import pytest
from pdf_builder import HEIGHT, MARGIN, Pdf, measure, prose
from pdf_reading import omitted, sentences, text

from nestsum.document import Reason
from nestsum.reading import read_bytes
from nestsum.reading.formats.pdf.content.glyph_names import text_of
from nestsum.reading.formats.pdf.spelling import Speller, spaced_ends

STROKES = {
    "≥": "70 600 m 530 400 l 70 200 l 70 50 m 530 50 l",
    "≤": "530 600 m 70 400 l 530 200 l 70 50 m 530 50 l",
    "±": "60 350 m 540 350 l 300 130 m 300 570 l 60 30 m 540 30 l",
    "×": "110 70 m 490 450 l 110 450 m 490 70 l",
    "−": "20 260 m 580 260 l",
    "\ufffd": "50 -200 m 550 800 l 550 -200 l 50 800 l 300 -200 l",
}


def drawn_font(pdf, paths, mapped=None):
    """A font that draws these paths for these codes, under names that say nothing."""
    glyphs = " ".join(
        f"/g{code} {pdf.extra(stream=f'600 0 d0 50 w {path} S')}" for code, path in paths.items()
    )
    names = " ".join(f"{code} /g{code}" for code in paths)
    return (
        f"/Subtype /Type3 /FontBBox [0 -250 600 850] /FontMatrix [.001 0 0 .001 0 0] "
        f"/Encoding << /Differences [{names}] >> /FirstChar 0 /LastChar 127 /Widths [{'600 ' * 128}] "
        f"/CharProcs << {glyphs} >> {pdf.unicode_map(mapped) if mapped else ''}"
    )


def with_glyphs(pdf, codes):
    for row, code in enumerate(codes):
        y = 100 + 30 * row
        x = pdf.put("The level in the tank was ", MARGIN, y)
        pdf.show(bytes([code]), x, y, "signs")
        pdf.put("50 at the end of the day.", x + 6, y)
    return [sentence.removeprefix("The level in the tank was ")[:3] for sentence in sentences(pdf)]


@pytest.mark.parametrize("stated", ["nothing", "U+FFFD", "letters"])
def test_a_sign_is_told_by_its_shape_or_marked(stated):
    pdf = Pdf()
    codes = list(b"lekbqm") if stated == "letters" else [3, 4, 5, 11, 12, 28]
    mapped = {"nothing": {}, "U+FFFD": dict.fromkeys(codes, "\ufffd"), "letters": {c: chr(c) for c in codes}}
    pdf.fonts["signs"] = drawn_font(pdf, dict(zip(codes, STROKES.values(), strict=True)), mapped[stated])
    assert with_glyphs(pdf, codes) == [f"{sign}50" for sign in STROKES]
    assert any("U+FFFD" in warning for warning in read_bytes(pdf.save()).warnings)


def test_the_private_codes_of_the_symbol_font_are_its_signs():
    pdf = Pdf()
    mapped = {code: chr(0xF000 + code) for code in b"m\xb1\xb3"}
    pdf.fonts["signs"] = f"/Subtype /Type1 /BaseFont /Symbol {pdf.unicode_map(mapped)}"
    assert with_glyphs(pdf, mapped) == ["μ50", "±50", "≥50"]


def test_ligatures_are_read_by_their_names_and_a_nameless_glyph_is_marked():
    pdf = Pdf()
    widths = f"/FirstChar 0 /LastChar 127 /Widths [{'500 ' * 128}]"
    names = "/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [2 /T_h 11 /f_f_i /t_i.alt 29 /g7] >>"
    pdf.fonts["book"] = f"/Subtype /Type1 /BaseFont /Book {widths} {names}"
    pdf.show(b"\x02e o\x0bce was open all the \x0cme for 5 \x1dg of mail.", MARGIN, 100, "book")
    assert sentences(pdf) == ["The office was open all the time for 5 \ufffdg of mail."]


def test_glyph_names_are_those_of_the_page_itself_however_the_pages_are_nested():
    def fonts(name):
        encoding = f"/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [11 /{name}] >>"
        widths = f"/FirstChar 0 /LastChar 127 /Widths [{'500 ' * 128}]"
        font = f"/Type /Font /Subtype /Type1 /BaseFont /{name} {widths} {encoding}"
        return f"/Resources << /Font << /book << {font} >> >> >>"

    def page(line, resources=""):
        content = pdf.extra(stream=f"BT /book 10 Tf {MARGIN} 500 Td <{line.hex()}> Tj ET")
        return pdf.extra(f"/Type /Page /MediaBox [0 0 612 792] /Contents {content} {resources}")

    pdf = Pdf()
    first = page(b"The o\x0bce by the harbour was open all day.", fonts("f_f_i"))
    second = page(b"A ferry came in with the \x0bde at noon.", fonts("t_i"))
    third = page(b"Nobody had seen the \x0boor of the dock before.", fonts("f_l"))
    branch = pdf.extra(f"/Type /Pages /Kids [{first} {second}] /Count 2")
    pdf.catalog = f"/Pages {pdf.extra(f'/Type /Pages /Kids [{branch} {third}] /Count 3')} "
    document = read_bytes(pdf.save().replace(b"/Pages 2 0 R", b" " * 12, 1))
    assert [(sentence.page, sentence.text) for sentence in document.sentences] == [
        (1, "The office by the harbour was open all day."),
        (2, "A ferry came in with the tide at noon."),
        (3, "Nobody had seen the floor of the dock before."),
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("f_l", "fl"),
        ("uni00660069", "fi"),
        ("a.sc", "a"),
        ("prime", "′"),
        ("g12", ""),
        ("uni0001", ""),
        ("", ""),
    ],
)
def test_glyph_names(name, expected):
    assert text_of(name) == expected


def test_a_type_3_font_in_units_of_its_own_has_the_size_that_it_shows():
    pdf = Pdf()
    heights = {code: 68 if chr(code) in "bdhklT0123456789" else 45 for code in range(33, 127)}
    glyphs = " ".join(
        f"/{'g' + str(code)} {pdf.extra(stream=f'50 0 5 0 45 {top} d1 5 0 40 {top} re f')}"
        for code, top in heights.items()
    )
    names = " ".join(f"/g{code}" for code in range(32, 127))
    pdf.fonts["pixels"] = (
        f"/Subtype /Type3 /FontBBox [0 0 50 70] /FontMatrix [1 0 0 1 0 0] /CharProcs << {glyphs} >> "
        f"/Encoding << /Differences [32 {names}] >> /FirstChar 32 /LastChar 126 /Widths [{'50 ' * 95}] "
        f"{pdf.unicode_map({code: chr(code) for code in range(32, 127)})}"
    )
    words = text(5).split()
    for row, start in enumerate(range(0, len(words), 15)):
        pdf.show(" ".join(words[start : start + 15]).encode(), MARGIN, 100 + 12 * row, "pixels", size=0.1)
    pdf.show(b"The old harbour", MARGIN, 60, "pixels", size=0.2)
    assert sentences(pdf) == prose(5)
    assert read_bytes(pdf.save()).title == "The old harbour"


@pytest.mark.parametrize("from_the_right", [False, True])
def test_hebrew_and_arabic_come_in_logical_order_however_they_are_drawn(from_the_right):
    # Each line as it is read, glyph by glyph. What is in Latin letters or digits keeps its order.
    lines = [
        [*"המשאבה של ", "Harbour Works", *" נבדקה בשנת ", "2024", *" (בחורף) והיא עובדת היטב מאז ועד"],
        [*"היום. ", "لا", *" تعمل المضخة منذ ", "12.5", *" ساعة."],
    ]
    glyphs = sorted({glyph for line in lines for glyph in line if not glyph.isascii()})
    codes = {glyph: bytes([code]) for code, glyph in enumerate(glyphs, 0xC0)} | {"(": b")", ")": b"("}
    pdf = Pdf()
    mapped = {code: chr(code) for code in range(32, 127)} | dict(enumerate(glyphs, 0xC0))
    pdf.fonts["two"] = (
        f"/Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding {pdf.unicode_map(mapped)}"
    )
    for row, line in enumerate(lines):
        x, placed = 540, []
        for glyph in (codes.get(glyph) or glyph.encode() for glyph in line):
            x -= 6 * len(glyph)
            placed.append((glyph, x))
        if from_the_right:
            for glyph, left in placed:
                pdf.show(glyph, left, 100 + 12 * row, "two")
        else:
            pdf.show(b"".join(glyph for glyph, _ in placed[::-1]), x, 100 + 12 * row, "two")
    first, second = read_bytes(pdf.save()).sentences
    assert f"{first.text} {second.text}" == " ".join(map("".join, lines))
    assert first.boxes[1][1:4:2] == pytest.approx((510, 540), abs=1)


def test_korean_words_that_a_line_breaks_are_whole():
    lines = ["항구의 펌프는 어젯", "밤에 고장이 났고", "새 부품은 다음", "주에 도착할", "예정이다."]
    page = "\r\n".join([lines[0], *(f"{line} " for line in lines[1:])])
    expected = "항구의 펌프는 어젯밤에 고장이 났고 새 부품은 다음 주에 도착할 예정이다."
    assert Speller(lines, spaced_ends(page)).join(lines)[0] == expected
    # In a file that writes no spaces at the ends of lines, its other lines decide.
    assert Speller([*lines, expected]).join(lines)[0] == expected


def test_struck_out_words_are_not_live_but_underlined_ones_are():
    pdf = Pdf()
    pdf.put("The fee is eight four per cent of the sum.", MARGIN, 100)
    for before, word, height in [("The fee is ", "eight", 2.7), ("The fee is eight ", "four", -1.5)]:
        pdf.pages[0].append(f"{MARGIN + measure(before)} {HEIGHT - 100 + height} {measure(word)} 0.5 re f")
    assert sentences(pdf) == ["The fee is four per cent of the sum."]
    assert omitted(pdf) == [(Reason.DELETED, "eight")]
