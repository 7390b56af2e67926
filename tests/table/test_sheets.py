import csv
import io
import re

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nestsum import OptionError
from nestsum.render.record import Sentence
from nestsum.table.rows import Row, checked_questions
from nestsum.table.sheets import csv_bytes, xlsx_bytes

HOSTILE = st.lists(
    st.sampled_from([*'=+-@＝;," \t\r\n\0a1µ', "<r>", "</r>", "_x0041_", "\ud800", "\uffff"]), min_size=1
).map("".join)


def quoted(text, **place):
    fields = {
        "index": 0,
        "start": 0,
        "end": 1,
        "section": [],
        "page": None,
        "score": 1,
        "rank": 1,
        "role": None,
    }
    return Sentence(text=text, **fields | place)


def everywhere(text):
    return Row(id=text, title=text, abstract=[[text], [text]], answers={text: [quoted(text)] * 2}, error=text)


def from_csv(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def from_xlsx(data):
    return list(openpyxl.load_workbook(io.BytesIO(data)).active.rows)


def test_both_files_hold_the_same_cells():
    row = Row(
        id="007",
        authors=["A. Ames", "B. Bø"],
        year=2019,
        abstract=[["One.", "Two."], ["Three."]],
        summary=[quoted("It took 5 µg.", page=4, section=["Dose"]), quoted("Bare.")],
        roles={"aim": [quoted("We ask [1].", section=["A", "B"], display="We ask.")]},
        answers={"Who?": [quoted("I did.", speaker="Ann", time=61)]},
        warnings=["odd"],
    )
    rows, questions = [row, Row(id="b.pdf", error="damaged")], ["Who?", "Why?"]
    data = csv_bytes(rows, questions)
    assert data.startswith(b"\xef\xbb\xbfid,title,authors,year,doi,abstract,summary,aim,method,finding,")
    names, first, second = from_csv(data)
    assert names[-6:] == ["conclusion", "limitation", "Who?", "Why?", "warnings", "error"]
    assert {name: text for name, text in zip(names, first, strict=True) if text} == {
        "id": "007",
        "authors": "A. Ames; B. Bø",
        "year": "2019",
        "abstract": "One. Two.\nThree.",
        "summary": "It took 5 µg. [p. 4]\nBare.",
        "aim": "We ask. [A › B]",
        "Who?": "I did. [Ann, 1:01]",
        "warnings": "odd",
    }
    assert second == ["b.pdf", *[""] * 14, "damaged"]
    sheet = from_xlsx(xlsx_bytes(rows, questions))
    assert [[str(cell.value or "") for cell in line] for line in sheet] == [names, first, second]


@given(HOSTILE)
def test_no_cell_of_a_csv_is_a_formula_at_either_separator(text):
    data = csv_bytes([everywhere(text)], [text])
    assert [len(line) for line in from_csv(data)] == [15, 15]
    for cell in (cell for delimiter in ",;" for line in from_csv(data, delimiter) for cell in line):
        assert not re.match(r"[\t\r\n]*[=+@＝-]", cell)


@given(HOSTILE)
@example("<r><t>=1</t></r>")
@example("=1+1")
def test_every_cell_of_a_workbook_is_a_string(text):
    _, line = from_xlsx(xlsx_bytes([everywhere(text)], [text]))
    assert {cell.data_type for cell in line if cell.value is not None} == {"s"}
    if text.isprintable() and "_x" not in text:
        assert line[1].value == text


def test_a_cell_too_long_for_excel_is_cut_and_the_row_says_so():
    _, line = from_xlsx(xlsx_bytes([Row(id="a", title="x" + "🌧" * 20_000)], []))
    assert len(line[1].value.encode("utf-16-le")) // 2 <= 32_767
    assert line[1].value.endswith("🌧 […]")
    assert "the cell title is cut" in line[-2].value


def test_a_question_names_a_column_of_its_own():
    assert checked_questions([" Why? ", "Why?"]) == ("Why?",)
    for question in (" ", "year"):
        with pytest.raises(OptionError):
            checked_questions([question])
