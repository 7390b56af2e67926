import pytest
from outlines import assert_offsets_match, headings, texts

from nestsum import InputError
from nestsum.document import Reason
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


def omitted(document):
    return [(piece.reason.value, piece.text) for piece in document.omitted]


NAMES = ["Notes", "Acknowledgements", "Informed consent", "References", "Funding", "Declarations of interest"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "text",
    [
        "The chair thanked the pickers, who have worked here since 2019.",
        "Mr A. Roe declared an interest in the sale of the press.",
        "The receiver acknowledges every second packet.",
        "The gate must stay shut at night",
        "THE GROWER IS NOT LIABLE FOR HAIL.",
    ],
)
def test_a_papers_heading_over_ordinary_prose_is_body(name, text):
    document = build("# Discussion", OTHER, f"# {name}", text, "## Delays", BODY)
    assert texts(document) == [OTHER, text, BODY]
    assert headings(document) == [(1, "Discussion"), (1, name), (2, "Delays")]
    assert texts(build(OTHER, f"{name}: {text}"))[-1] == f"{name}: {text}"


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("Acknowledgements", "We would like to thank the pickers.", "statement"),
        ("Funding", "This work was funded by a seed merchant.", "statement"),
        ("Conflicts of interest", "The authors declare none.", "statement"),
        ("Licence", "It is released under the MIT licence.", "statement"),
        ("Notes", REFERENCE, "footnote"),
        ("References", "Nets and Birds, at https://example.org/nets.", "reference"),
    ],
)
def test_wording_shows_matter_in_any_document(name, text, reason):
    document = build("# The plan", OTHER, f"# {name}", text, "# Next year", BODY)
    assert omitted(document) == [(reason, name), (reason, text)]


def test_a_paper_closes_with_statements_in_any_words():
    back = ["# Informed consent", "Each grower signed a form.", "# Funding", "A seed merchant."]
    document = build("# Abstract", ABSTRACT, "# Methods", OTHER, "# Results", BODY, *back)
    assert texts(document) == [OTHER, BODY]


def test_prose_after_a_list_of_references_is_body():
    assert texts(build(OTHER, "# References", REFERENCE, REFERENCE, BODY)) == [OTHER, BODY]


def test_numbered_paragraphs_are_notes_only_if_the_text_points_to_them():
    assert len(build(f"[1] {BODY}", *[OTHER] * 5, f"[2] {BODY}", "See [1] above.").sentences) == 8
    assert omitted(build("The nets held.[1]", OTHER, f"[1] {BODY}")) == [("footnote", f"[1] {BODY}")]


@pytest.mark.parametrize(
    "text",
    [
        "Table 2 - the long one - gives the losses.",
        "Exhibit 4 Tenants must keep the hedge low.",
        "Scheme 1: Growers may join at any time. They pay each year.",
    ],
)
def test_prose_that_opens_like_a_caption(text):
    assert " ".join(texts(build(OTHER, text))) == f"{OTHER} {text}"


def row(*cells, columns=()):
    return Block(Kind.ROW, " | ".join(cells), cells=cells, columns=columns, pages=((0, 2),))


def test_cells_that_hold_prose_are_body():
    document = build(row("Cox", f"Done\n{BODY}", "Roe et al. [4]", columns=("Sort", "Finding", "Source")))
    assert [(sentence.text, sentence.page) for sentence in document.sentences] == [(BODY, 2)]
    assert omitted(document) == [("table", "Cox | Done | Roe et al. [4]")]


def test_a_long_phrase_in_a_cell_is_prose_but_for_a_papers_variable():
    phrase = "Trees with at least one broken branch"
    assert phrase in texts(build(BODY, row(phrase, "12")))
    assert phrase not in texts(
        build("# Abstract", ABSTRACT, "# Methods", OTHER, "# Results", BODY, row(phrase, "12"))
    )


CHAPTER = [
    f"Row {number} of the orchard was netted by hand in the first week of June." for number in range(20)
]


def test_a_long_passage_that_repeats_counts_once():
    document = build("# Nets", *CHAPTER, "# Nets", *CHAPTER, "# Cost", BODY, "# Next year", BODY)
    assert texts(document) == [*CHAPTER, BODY, BODY]
    assert [title for _, title in headings(document)] == ["Nets", "Cost", "Next year"]
    assert {reason for reason, _ in omitted(document)} == {"repeat"}
    assert document.warnings == ()


def test_chapters_carry_their_titles():
    cover = ["# 3 May 2021", "# CHAPTER 1", "# NETS AND", "# BIRDS", "# Chapter 1: Nets and birds"]
    document = build(*cover, BODY, "# 12", "## The cost", OTHER, "# Chapter 3", "# Hail", OTHER)
    assert headings(document) == [(1, "Chapter 1: Nets and birds"), (1, "The cost"), (1, "Chapter 3 Hail")]


def test_a_labels_only_subheading_is_its_title():
    document = build(
        "# 7", OTHER, "## Nets", BODY, "# Chapter 8", "## Hail", BODY, "# 9", "## A", BODY, "## B", BODY
    )
    assert headings(document) == [(1, "Nets"), (1, "Chapter 8 Hail"), (1, "9"), (2, "A"), (2, "B")]
    assert len(document.sections[0].paragraphs) == 2


@pytest.mark.parametrize("label", ["Note:", "WARNING:", "N.B. :"])
def test_a_remarks_label_opens_no_section(label):
    document = build("## Nets", BODY, f"# {label}", OTHER, "## Cost", ABSTRACT)
    assert [section.path for section in document.sections] == [("Nets",), ("Cost",)]
    assert [(one.text, one.reason) for one in document.omitted] == [(label, Reason.LABEL)]
    assert texts(document) == [BODY, OTHER, ABSTRACT]


def test_a_chapter_of_only_code_keeps_its_label():
    code = Block(Kind.OMITTED, "count(nets)", reason=Reason.CODE)
    assert headings(build(BODY, "# Appendix A", code, "# Terms", OTHER)) == [(1, "Appendix A"), (1, "Terms")]


def test_an_unusual_share_left_out_gets_a_warning():
    notes = [Block(Kind.MATTER, text, reason=Reason.FOOTNOTE) for text in CHAPTER]
    assert 'of its prose was left out, chiefly as "footnote"' in build(BODY, *notes).warnings[0]
    assert build(BODY, "# References", *[REFERENCE] * 50).warnings == ()
