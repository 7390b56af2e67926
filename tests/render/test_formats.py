import json
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from nestsum import Document, OptionError, Section, Summary, SummarySentence, format_summary, summarize
from nestsum.document import Box
from nestsum.render.escape import json_line, markdown_text, printable

TEXTS = ["Frost came early [3].", "We counted buds.", "Half the buds died."]
DOCUMENT = Document.from_sentences(TEXTS, id="frost.pdf")
PLACES = [(("Introduction",), 1, 2), (("Methods",), 2, 3), (("Results", "Buds"), 4, 1)]
SUMMARY = Summary(
    id="frost.pdf",
    title="Frost and buds",
    model="fast",
    documents=(DOCUMENT,),
    all_sentences=tuple(
        SummarySentence(
            index=one.index,
            text=one.text,
            start=one.start,
            end=one.end,
            section=section,
            page=page,
            score=1 / (rank + 1),
            rank=rank,
            selected=rank < 3,
        )
        for one, (section, page, rank) in zip(DOCUMENT.sentences, PLACES, strict=True)
    ),
)
MARKUP = st.text("ab1 \\`*_[]()<>&#;!|~$+-=.:/\n\x1bé", min_size=1, max_size=14)


def with_sentences(**changes):
    return replace(SUMMARY, all_sentences=tuple(replace(one, **changes) for one in SUMMARY.all_sentences))


def test_text_is_one_sentence_a_line():
    assert format_summary(SUMMARY).splitlines() == [
        "Frost came early [3].\t[Introduction, p. 1]",
        "Half the buds died.\t[Results › Buds, p. 4]",
    ]


def test_text_of_all_sentences_has_tab_separated_fields():
    lines = format_summary(SUMMARY, all_sentences=True, hide_citations=True).splitlines()
    assert [line.partition("\t[")[0] for line in lines] == [
        "*\t0\t2\t0.3333\tFrost came early.",
        "-\t1\t3\t0.2500\tWe counted buds.",
        "*\t2\t1\t0.5000\tHalf the buds died.",
    ]


def test_markdown_gives_title_sections_and_pages():
    assert format_summary(SUMMARY, "markdown").split("\n\n") == [
        "# Frost and buds",
        "## Introduction",
        r"- Frost came early \[3\]. (p. 1)",
        "## Results › Buds",
        "- Half the buds died. (p. 4)",
    ]


def test_markdown_of_all_sentences_makes_the_chosen_ones_bold():
    lines = format_summary(SUMMARY, "markdown", all_sentences=True).splitlines()
    assert "- We counted buds. (p. 2)" in lines
    assert "- **Half the buds died.** (p. 4)" in lines


def test_json_has_the_documented_shape():
    record = json.loads(format_summary(SUMMARY, "json"))
    assert record.pop("sentences")[1] == {
        "index": 2,
        "text": "Half the buds died.",
        "start": 39,
        "end": 58,
        "section": ["Results", "Buds"],
        "page": 4,
        "score": 0.5,
        "rank": 1,
        "role": None,
    }
    assert record == {
        "version": 1,
        "id": "frost.pdf",
        "title": "Frost and buds",
        "model": "fast",
        "warnings": [],
        "query": None,
        "language": "",
        "authors": [],
        "year": None,
        "doi": "",
        "abstract": [],
    }


def test_json_of_all_sentences_holds_the_text_that_offsets_point_into():
    record = json.loads(format_summary(replace(SUMMARY, tokens=9), "json", all_sentences=True))
    assert [record["text"][one["start"] : one["end"]] for one in record["sentences"]] == TEXTS
    assert [one["selected"] for one in record["sentences"]] == [True, False, True]
    assert record["tokens"] == 9


def test_hidden_citations_leave_the_json_text_alone():
    first = json.loads(format_summary(SUMMARY, "json", hide_citations=True))["sentences"][0]
    assert (first["text"], first["display"]) == ("Frost came early [3].", "Frost came early.")


def test_a_merged_summary_names_the_source_in_every_format():
    merged = replace(with_sentences(source="a.txt"), documents=(DOCUMENT, DOCUMENT))
    assert format_summary(merged).startswith("a.txt\tFrost")
    assert "## a.txt › Introduction" in format_summary(merged, "markdown")
    record = json.loads(format_summary(merged, "json", all_sentences=True))
    assert record["sentences"][0]["source"] == "a.txt"
    assert record["sources"][1] == {"id": "frost.pdf", "text": DOCUMENT.text}


def test_an_unknown_format_is_refused():
    with pytest.raises(OptionError, match="markdown"):
        format_summary(SUMMARY, "yaml")


@pytest.mark.parametrize("format", ["text", "markdown", "json"])
def test_no_format_passes_on_terminal_controls(format):
    hostile = "Red \x1b[31m \x9b2J \x07 \u202e \ud800 text"
    output = format_summary(replace(with_sentences(text=hostile, section=(hostile,)), title=hostile), format)
    assert "Red" in output
    assert output.replace("\n", "").replace("\t", "").isprintable()


@given(MARKUP, st.sampled_from(["- ", "## "]))
def test_markdown_renders_as_the_text_itself(text, opening):
    assume(text.strip())
    tokens = MarkdownIt("commonmark").enable(["strikethrough", "table"]).parse(opening + markdown_text(text))
    [inline] = [token for token in tokens if token.type == "inline"]
    assert len(tokens) == (7 if opening == "- " else 3)
    assert [(child.type, child.content) for child in inline.children] == [("text", printable(text).strip())]


def test_markdown_leaves_ordinary_prose_unescaped():
    prose = "3.5% of R&D (p > 0.05) went to max_size, #2 - twice!"
    assert markdown_text(prose) == prose


@given(st.text('a\n\r\x85\u2028\x1b\x7f\\"雨🌧'))
def test_json_is_one_line_that_reads_back(text):
    [line] = json_line([text]).splitlines()
    assert json.loads(line) == [text]


def test_role_speaker_and_time_are_shown_and_move_no_field():
    spoken = with_sentences(page=None, speaker="Ann *B*", time=3725.5, role="finding")
    assert format_summary(spoken).splitlines()[0].split("\t") == [
        "Frost came early [3].",
        "[Introduction, Ann *B*, 1:02:05]",
        "finding",
    ]
    assert "- *Finding:* Half the buds died. (Ann \\*B\\*, 1:02:05)" in format_summary(spoken, "markdown")
    unplaced = with_sentences(page=None, section=(), role="aim")
    assert format_summary(unplaced).splitlines()[1] == "Half the buds died.\t\taim"


def test_what_the_document_states_reaches_the_json():
    sentence = replace(DOCUMENT.sentences[0], boxes=(Box(2, 1, 2.004, 3, 4),), speaker="Ann", time=0.0)
    stated = {
        "authors": ["A. Ames"],
        "year": 2019,
        "doi": "10.1/x",
        "language": "en",
        "abstract": [["Buds."]],
    }
    document = replace(DOCUMENT, sections=(Section("", 1, (), ((sentence,),)),), **stated)
    record = json.loads(format_summary(summarize(document, model="lead", sentences=1, query="frost"), "json"))
    assert record.items() >= (stated | {"query": "frost"}).items()
    assert record["sentences"][0].items() >= {"boxes": [[2, 1, 2, 3, 4]], "speaker": "Ann", "time": 0}.items()
