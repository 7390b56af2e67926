import json

import pytest

from nestsum import InputError, read_bytes, read_text
from nestsum.document import Box, Reason
from nestsum.reading.assembly.assemble import assemble
from nestsum.reading.blocks import Block, Kind, Reading

TABLE = "| Plan | Price |\n|---|---|\n| Basic | $5 |\n| Pro | $20 |\n"
ROWS = ["Plan: Basic; Price: $5", "Plan: Pro; Price: $20"]
MANUAL = f"""# Press manual

## Abstract

The press is small. It is cheap.

## Prices

We sell two plans.

{TABLE}
Table 1: Plans by the month.

## Setup

Start the server first.[^1]

**Host:** press.example.org
Port: 8080

```yaml
workers: 4
```

## Funding

This work was funded by a cider mill.

## References

Roe, A. 1999. Presses. Orchard Notes 12.

[^1]: It takes a minute.
"""


def span(document, aside):
    return " ".join(document.text[aside.sentence.start : aside.sentence.end].split())


def test_a_question_reaches_all_but_the_references():
    document = read_bytes(MANUAL.encode(), name="manual.md")
    assert [(one.reason.value, one.section, one.sentence.text) for one in document.asides][:-1] == [
        ("abstract", ("Abstract",), "The press is small."),
        ("abstract", ("Abstract",), "It is cheap."),
        *(("table", ("Prices",), row) for row in ROWS),
        ("caption", ("Prices",), "Table 1: Plans by the month."),
        ("label", ("Setup",), "Host: press.example.org"),
        ("label", ("Setup",), "Port: 8080"),
        ("code", ("Setup",), "workers: 4"),
        ("statement", ("Funding",), "This work was funded by a cider mill."),
    ]
    note = document.asides[-1]
    assert (note.reason, note.section, note.sentence.text) == (Reason.FOOTNOTE, (), "It takes a minute.")
    assert all(span(document, one) == one.sentence.text for one in document.asides)
    indices = [one.index for one in (*document.sentences, *(one.sentence for one in document.asides))]
    assert indices == list(range(len(indices)))


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        "Plan     Price\n-----    -----\nBasic    $5\nPro      $20\n",
        "Plan\tPrice\nBasic\t$5\nPro\t$20\n",
    ],
)
def test_rows_of_a_plain_text_point_at_their_lines(table):
    document = read_text(f"We sell two plans.\n\n{table}")
    assert [one.sentence.text for one in document.asides] == ROWS
    assert [span(document, one) for one in document.asides] == [
        " ".join(line.split()) for line in table.splitlines()[-2:]
    ]


def test_a_row_has_its_page_and_boxes():
    box = Box(3, 10, 20, 200, 30)
    cells, columns = ("Pro", "$20"), ("Plan", "Price")
    row = Block(
        Kind.ROW, "Pro | $20", pages=((0, 3),), cells=cells, columns=columns, locate=lambda *_: (box,)
    )
    [aside] = assemble(Reading([row]), id="", include_matter=False, allow_empty=True).asides
    assert (aside.sentence.text, aside.sentence.page, aside.sentence.boxes) == (ROWS[1], 3, (box,))


@pytest.mark.parametrize("chunk", ["", " \n", TABLE, "## Prices", "```\nport = 80\n```", "42"])
def test_a_chunk_with_no_prose(chunk):
    assert read_text(chunk, allow_empty=True).sentences == ()
    with pytest.raises(InputError):
        read_text(chunk)


def test_a_cut_chunk_keeps_its_ends():
    chunk = "within thirty days.\n\nShipping is free. Returns are accepted until the"
    assert [sentence.text for sentence in read_text(chunk, allow_empty=True).sentences] == [
        "within thirty days.",
        "Shipping is free.",
        "Returns are accepted until the",
    ]


def test_a_chunk_that_begins_inside_a_code_block():
    chunk = "start()\n```\n\nThe server listens on the first free port.\n\n```python\nstop()\n```"
    assert "The server listens on the first free port." in [one.text for one in read_text(chunk).sentences]


def test_a_records_abstract_is_reached_and_its_summary_is_not():
    record = {
        "abstract": "It is small.",
        "summary": "It is secret.",
        "sections": [{"paragraphs": ["It works."]}],
    }
    document = read_bytes(json.dumps(record).encode())
    assert [span(document, one) for one in document.asides] == ["It is small."]


def test_omitted_code_keeps_its_lines_and_its_place():
    text = "## Setup\n\nRun this.\n\n```\nif cold:\n    heat()\n```"
    [code] = [piece for piece in read_text(text).omitted if "heat" in piece.text]
    assert (code.text, code.section, code.start) == ("if cold:\n    heat()", ("Setup",), text.index("if"))
