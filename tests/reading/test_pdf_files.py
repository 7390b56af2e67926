"""Bad files, limits, and real files."""

import contextlib
import json
import re
import runpy
import zlib
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pdf_builder import FONTS, Pdf, simple_pdf
from pdf_reading import text

import nestsum
from nestsum.errors import InputError
from nestsum.reading.formats.pdf import read_pdf
from nestsum.reading.formats.pdf.content import file
from nestsum.reading.formats.pdf.content import page_content as one_page

GOOD = simple_pdf("Harbour pumps", [("Drainage", [text(6)]), ("Costs", [text(6, 6)])])


def pages(*kinds):
    pdf = Pdf()
    for number, kind in enumerate(kinds):
        if number:
            pdf.new_page()
        if kind == "text":
            pdf.paragraph(text(6, 6 * number))
        elif kind == "scan":
            pdf.image()
            pdf.put("Copy 7", 500, 770)
    return pdf.save()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (GOOD[: len(GOOD) // 2], "damaged or cut short: download"),
        (b"%PDF-1.7\n", "damaged or cut short"),
        (pages("scan", "scan"), "scanned.*OCR"),
        (pages("blank"), "no sentences"),
    ],
    ids=["half", "header", "scanned", "blank"],
)
def test_an_unreadable_file_names_the_cause_and_the_remedy(data, message):
    with pytest.raises(InputError, match=message):
        read_pdf(data)


@pytest.mark.parametrize(
    ("name", "message"),
    [("password_libreoffice", "encrypted.*password"), ("scanned_ocr_test", "scanned.*OCR")],
)
def test_real_unreadable_files(shared, name, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        nestsum.read(shared / "files" / "pdf" / f"{name}.pdf")


def test_scanned_pages_are_named_and_blank_ones_are_not():
    (warning,) = read_pdf(pages("text", "scan", "blank", "scan", "scan", "text")).warnings
    assert "pages 2, 4-5;" in warning
    assert read_pdf(GOOD).warnings == []


def test_a_font_that_hides_its_letters_is_an_error_not_gibberish():
    def renumber(match):
        glyphs = bytes(code if code == 32 else 33 + code % 64 for code in bytes.fromhex(match[1].decode()))
        return f"<{glyphs.hex()}> Tj".encode()

    names = " ".join(f"/glyph{code}" for code in range(32, 127))
    data = GOOD.replace(b"/Encoding /WinAnsiEncoding", f"/Encoding << /Differences [32 {names}] >>".encode())
    scrambled = re.sub(rb"<(\w+)> Tj", renumber, data)
    with pytest.raises(InputError, match="fonts"):
        read_pdf(scrambled)


def test_a_page_that_cannot_be_loaded_is_named():
    data = pages("text", "text").replace(b"[3 0 R 5 0 R]", b"[3 0 R 0 0 R]")
    (warning,) = read_pdf(data).warnings
    assert "page 2;" in warning and "damaged" in warning


@pytest.mark.parametrize("limit", ["MAX_PAGES", "MAX_CHARACTERS", "MAX_PAGE_CHARACTERS"])
def test_limits_are_refused(monkeypatch, limit):
    monkeypatch.setattr(one_page if "PAGE_" in limit else file, limit, 1)
    with pytest.raises(InputError, match=r"(limit is|more than) 1\b"):
        read_pdf(pages("text", "text"))


@pytest.mark.parametrize(("operation", "times"), [(b"0 0 m 9 9 l S\n", 3_000_000), (b"(a)Tj ", 600_000)])
def test_a_small_file_that_unpacks_to_a_huge_drawing_is_refused(operation, times):
    packed = zlib.compress(operation * times, 1)
    head = b"4 0 obj\n<< /Filter /FlateDecode /Length %d >>\nstream\n" % len(packed)
    with pytest.raises(InputError, match="more than 40 MB of instructions"):
        read_pdf(GOOD + head + packed + b"\nendstream\nendobj\n")
    picture = head.replace(b"4 0 obj\n<<", b"99 0 obj\n<< /Subtype /Image")
    assert read_pdf(GOOD.replace(b"xref\n", picture + packed + b"\nendstream\nendobj\nxref\n", 1)).blocks


def test_threads_may_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read_pdf, [GOOD] * 12)) == [read_pdf(GOOD)] * 12


@given(st.lists(st.tuples(st.integers(0, len(GOOD) - 1), st.binary(max_size=3)), max_size=12))
def test_damage_raises_only_our_own_error(edits):
    data = bytearray(GOOD)
    for at, replacement in edits:
        data[at : at + 1] = replacement
    with contextlib.suppress(InputError):
        assert read_pdf(bytes(data)).blocks


PIECES = [
    "Abstract",
    "References",
    "Contents",
    "Methods",
    "1",
    "2.1",
    "A.",
    "II.",
    "•",
    "-",
    "x = 2",
    "Figure 1.",
]


@given(
    st.lists(
        st.tuples(
            st.lists(st.sampled_from([*PIECES, "´", "pump-", text(1)]), min_size=1, max_size=3).map(" ".join),
            st.sampled_from([-50, 72, 90, 320]),
            st.integers(0, 66).map(lambda row: 12 * row),
            st.sampled_from(sorted(FONTS)),
            st.sampled_from([0.01, 6, 10, 10, 14, 300]),
            st.integers(0, 1),
        ),
        max_size=40,
    )
)
def test_any_arrangement_gives_sound_blocks_or_our_own_error(placements):
    pdf = Pdf()
    pdf.new_page()
    for *arguments, page in placements:
        pdf.put(*arguments, page=page)
    with contextlib.suppress(InputError):
        for block in read_pdf(pdf.save()).blocks:
            assert block.text.strip() and (block.text == block.text.strip() or "|" in block.text)
            assert all(0 <= offset < len(block.text) and page in (1, 2) for offset, page in block.pages)
            assert all(box.left <= box.right for box in block.locate(0, len(block.text)))


@given(
    st.lists(
        st.tuples(
            st.sampled_from(
                ["{}", "The {} ran all night.", "• {}", "2. {} Works", "Figure 1. {}", "{} = 2", "{}: 40"]
            ),
            st.sampled_from([72, 90, 320]),
            st.sampled_from(sorted(FONTS)),
            st.sampled_from([6, 8, 10, 10, 14, 24]),
            st.integers(0, 1),
        ),
        max_size=28,
    )
)
def test_no_word_is_lost_in_any_arrangement(placements):
    pdf = Pdf()
    pdf.new_page()
    words = [f"pump{chr(97 + row // 6)}{chr(97 + row % 6)}" for row in range(len(placements))]
    for row, (word, (pattern, x, font, size, page)) in enumerate(zip(words, placements, strict=True)):
        pdf.put(pattern.format(word), x, 30 + 24 * row, font, size, page=page)
    pdf.put(text(1), 72, 730)
    with contextlib.suppress(InputError):
        document = nestsum.reading.read_bytes(pdf.save())
        found = [document.title, *(one.title for one in document.sections), *sum(document.abstract, ())]
        found += (one.text for one in (*document.sentences, *document.omitted))
        assert [word for word in words if word not in " ".join(found)] == []


def test_real_papers_agree_with_their_publishers_text(shared):
    score = runpy.run_path(str(shared / "tools" / "score_reader.py"))["score"]
    rows = []
    for truth in sorted((shared / "files" / "pdf").glob("*.json")):
        document = nestsum.read(truth.with_suffix(".pdf"))
        record = {
            "summary": document.abstract,
            "sections": [
                {
                    "title": s.title,
                    "level": s.level,
                    "paragraphs": [[x.text for x in p] for p in s.paragraphs],
                }
                for s in document.sections
            ],
        }
        rows.append(score(json.loads(truth.read_text("utf-8")), record))
    means = {name: mean(row[name] for row in rows) for name in ("top_p", "top_r", "sent_para", "noise")}
    assert min(means["top_p"], means["top_r"]) >= 0.95
    assert means["sent_para"] >= 0.96
    assert means["noise"] < 0.01
