"""Front matter in a string: all of it is left out, and nothing else."""

import pytest

from nestsum.document import Reason
from nestsum.reading import read_bytes, read_text

BODY = ["The ferry sails at noon on weekdays.", "It stays in the harbour during a storm."]
NOTES = [f"The crew repainted deck {n} before the season began." for n in range(90)]
ITEMS = ["notes:", *(f"  - {note}" for note in NOTES)]
HEADS = {
    "a long list": ["---", "title: Ferries", *ITEMS, "---"],
    "many fields": ["---", *(f"note{n}: {note}" for n, note in enumerate(NOTES)), "---"],
    "closed by dots": ["---", *ITEMS, "..."],
    "opened by a comment": ["---", "# The office keeps this list up to date.", *ITEMS, "---"],
    "a rule within a value": ["---", "about: |", "  ---", "", *(f"  {note}" for note in NOTES), "---"],
    "HTML within a value": ["---", "about: |", *(f"  <p>{note}</p>" for note in NOTES), "---"],
    "a slip": ["---", "about: Ferries: a guide", *ITEMS, "---"],
    "TOML": ["+++", *(f'[[notes]]\ntext = "{note}"' for note in NOTES), "+++"],
}


def texts(document):
    return [sentence.text for sentence in document.sentences]


@pytest.mark.parametrize(("opening", "line_end"), [("", "\n"), ("\ufeff", "\r\n"), ("\r", "\r")])
@pytest.mark.parametrize("kind", HEADS)
def test_front_matter_of_any_length_is_left_out_line_by_line(kind, opening, line_end):
    head = "\n".join(HEADS[kind])
    text = opening + f"{head}\n\n{' '.join(BODY)}\n".replace("\n", line_end)
    document = read_text(text)
    assert document.text == text
    assert texts(document) == [text[one.start : one.end] for one in document.sentences] == BODY
    assert {piece.reason for piece in document.omitted} == {Reason.FRONT_MATTER}
    left_out = " ".join(piece.text for piece in document.omitted)
    assert all(note in left_out for note in NOTES)
    assert all(text.startswith(piece.text[:2], piece.start) for piece in document.omitted)


def test_the_byline_may_stand_at_the_end_of_it():
    lines = ["---", *ITEMS, "author:", "  - Ines de Sousa", "  - Tom Weir", "date: 2021-03-04", "---", *BODY]
    document = read_text("\n".join(lines))
    assert (document.authors, document.year) == (("Ines de Sousa", "Tom Weir"), 2021)


def test_subtitles_may_follow_it():
    cues = "1\n00:00:01,000 --> 00:00:03,000\nThe ferry sails\n\n2\n00:00:03,000 --> 00:00:05,000\nat noon.\n"
    document = read_bytes("\n".join([*HEADS["a long list"], "", cues]).encode(), name="talk.txt")
    assert texts(document) == ["The ferry sails at noon."]


@pytest.mark.parametrize(
    "lines",
    [
        ["Note: the office is closed.", *NOTES],
        ["title: Ferries", "", *NOTES],
        [f"{('Ines', 'Tom')[n % 2]}: {note}" for n, note in enumerate(NOTES)],
    ],
    ids=["prose", "never closed", "dialogue"],
)
def test_other_text_between_two_rules_is_body(lines):
    read = " ".join(texts(read_text("\n".join(["---", *lines, "", "---", "", *BODY]))))
    assert all(note in read for note in NOTES)


def test_a_few_lines_of_prose_between_two_rules_are_kept():
    kept = "The ferry leaves an hour earlier on Sundays, and takes no cars."
    text = f"---\nNote: the pier is closed until the spring.\n\n{kept}\n---\n\nTickets are sold on board."
    assert kept in [sentence.text for sentence in read_text(text).sentences]
