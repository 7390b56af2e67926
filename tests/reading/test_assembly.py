import pytest
from outlines import assert_offsets_match, headings, texts

from nestsum import InputError
from nestsum.reading.assembly.assemble import assemble
from nestsum.reading.blocks import Block, Kind, Reading

BODY = "Netting kept the birds off the cherries."
OTHER = "The nets went up in June."
ABSTRACT = "We tried nets on fruit trees."
REFERENCE = "Okafor, N. 2018. Nets and birds. Orchard Notes 7."


def build(*items, include_matter=False):
    """A string is a paragraph, or a heading if it starts with hashes."""
    blocks = [
        item
        if isinstance(item, Block)
        else Block(Kind.HEADING, item.lstrip("# "), item.count("#"))
        if item.startswith("#")
        else Block(Kind.PARAGRAPH, item)
        for item in items
    ]
    document = assemble(Reading(blocks), id="x", include_matter=include_matter)
    assert_offsets_match(document)
    return document


def test_levels_count_from_one_and_skip_none():
    document = build(BODY, "### Trial", "###### Nets", OTHER, "### Cost", BODY)
    assert [(section.level, section.path) for section in document.sections] == [
        (1, ()),
        (1, ("Trial",)),
        (2, ("Trial", "Nets")),
        (1, ("Cost",)),
    ]


def test_a_sentence_has_the_page_on_which_it_starts():
    block = Block(Kind.PARAGRAPH, f"{BODY} {OTHER} {BODY}", pages=((0, 3), (len(BODY) + 9, 4)))
    assert [sentence.page for sentence in build(block).sentences] == [3, 3, 4]


@pytest.mark.parametrize(
    "front",
    [
        ["# Abstract", ABSTRACT],
        ["Nia Okafor, Fruit Station, Kent.", "# ABSTRACT", ABSTRACT, "Keywords: nets, birds."],
        ["# Summary", ABSTRACT, "# Key words", "Nets; birds; fruit."],
        ["# Abstract", "## Aims", ABSTRACT],
        ["# Abstract", "# Methods", ABSTRACT],
        [f"Abstract—{ABSTRACT}"],
        [Block(Kind.ABSTRACT, ABSTRACT)],
    ],
)
def test_the_abstract_is_set_apart(front):
    document = build(*front, "# Introduction", OTHER, "# Results", BODY)
    assert document.abstract == ((ABSTRACT,),)
    assert texts(document) == [OTHER, BODY]
    assert headings(document) == [(1, "Introduction"), (1, "Results")]


def test_body_that_follows_the_abstract_with_no_heading():
    document = build("# Abstract", ABSTRACT, *[BODY] * 150)
    assert (document.abstract, len(document.sentences)) == (((ABSTRACT,),), 150)


@pytest.mark.parametrize(
    "items", [["# Abstract", ABSTRACT, "# References", REFERENCE], [Block(Kind.ABSTRACT, ABSTRACT)]]
)
def test_a_document_that_is_only_an_abstract(items):
    assert texts(build(*items)) == [ABSTRACT]


@pytest.mark.parametrize(
    "back",
    [
        ["# 7. References", REFERENCE],
        ["# Acknowledgments", "We thank the pickers.", "## Helpers", "Two students came."],
        ["# Funding", "A seed merchant paid."],
        ["# Authors’ Contributions", "NO hung the nets.", "# Conflicts of Interest", "NO sells nets."],
        ["Funding: a seed merchant paid.", "Competing interests: none."],
        ["© 2024 The Fruit Station. All rights reserved."],
        [
            REFERENCE,
            "Pryce H, Lund AB. Starlings. Birds. 2001;4:12.",
            "[3] A. Roy and B. Sen, Cherries, 1999.",
        ],
        [Block(Kind.MATTER, "A footnote says more.")],
    ],
)
def test_back_matter_is_left_out_unless_asked_for(back):
    assert texts(build("# Results", BODY, *back)) == [BODY]
    assert len(build("# Results", BODY, *back, include_matter=True).sentences) > 1


@pytest.mark.parametrize(
    "name", ["Funding", "Summary", "References", "Conflicts of interest", "Notes", "Keywords", "Contents"]
)
def test_a_topic_in_the_middle_of_a_report_is_body(name):
    document = build("# The trial", OTHER, f"# {name}", BODY, "# Next year", OTHER)
    assert texts(document) == [OTHER, BODY, OTHER]
    assert document.sections[1].title == name


def test_a_report_may_end_with_its_funding():
    assert texts(build("# The plan", OTHER, "# Funding", BODY)) == [OTHER, BODY]


def test_an_appendix_after_the_references_is_body():
    document = build("# Results", BODY, "# References", REFERENCE, "## Appendix A", OTHER)
    assert texts(document) == [BODY, OTHER]


def test_included_matter_has_its_own_sections():
    document = build(Block(Kind.ABSTRACT, ABSTRACT), BODY, "# References", REFERENCE, include_matter=True)
    assert [section.title for section in document.sections] == ["Abstract", "", "References"]


def test_numbered_paragraphs_of_a_judgment_are_body():
    assert len(build(f"[1] {BODY}", f"[2] {OTHER}").sentences) == 2


@pytest.mark.parametrize(
    "stray",
    ["Table 3: Losses by row.", "Share this", "y = 2x + b", "where y is the yield.", "www.example.org"],
)
def test_strays_are_not_sentences(stray):
    assert texts(build(BODY, stray, "Table 3 shows this.")) == [BODY, "Table 3 shows this."]


@pytest.mark.parametrize(
    ("items", "message"),
    [
        ([], "no sentences"),
        (["# Nets", "12 34"], "no sentences"),
        (["# References", REFERENCE], "include-matter"),
    ],
)
def test_nothing_to_choose_is_an_error(items, message):
    with pytest.raises(InputError, match=message):
        build(*items)
