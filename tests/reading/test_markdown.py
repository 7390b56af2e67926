import re

import pytest
from markup_builder import headings, texts

from nestsum import InputError
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.markdown import read_markdown


def read(text):
    return read_markdown(text.encode())


def test_headings_of_every_style():
    reading = read(
        "The Weir\n===\n\nNets {#nets}\n---\nWe set nets.\n### Mesh\nIt is fine.\n\n**Bait**\n\nWorms work."
    )
    assert texts(reading, Kind.TITLE) == ["The Weir"]
    assert [title for title, _ in headings(reading)] == ["Nets", "Mesh", "Bait"]
    assert texts(reading) == ["We set nets.", "It is fine.", "Worms work."]


def test_no_break_spaces_after_markers_are_spaces():
    source = "# Weir\n\n## Nets\n\n- We set nets.\n- They held.\n\n1. Eels came.\n2. Pike left."
    assert read(re.sub(r"(?m)^(\S+) ", "\\1\xa0", source)) == read(source)


def test_one_of_several_top_headings_is_not_the_title():
    assert headings(read("# Nets\nWe set nets.\n# Bait\nWorms work.")) == [("Nets", 1), ("Bait", 1)]


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: 'The *Weir*: a study'\ntags: [a]\n---\n",
        "---\r\ntitle: The Weir: a study\r\n...\r\n",
        '\ufeff+++\ntitle = "The Weir: a study"\n+++\n',
    ],
)
def test_front_matter_gives_the_title(front):
    reading = read(f"{front}Eels climb.")
    assert (texts(reading, Kind.TITLE), texts(reading)) == (["The Weir: a study"], ["Eels climb."])


def test_front_matter_gives_the_abstract():
    assert texts(read("---\nabstract: |\n  We counted\n  eels.\n---\nThey climb."), Kind.ABSTRACT) == [
        "We counted eels."
    ]


def test_prose_between_rules_is_not_front_matter():
    assert texts(read("---\nEels climb.\n\n---\nSalmon leap.")) == ["Eels climb.", "Salmon leap."]


@pytest.mark.parametrize(
    "noise",
    [
        "```{r plot, echo = FALSE}\nplot(eels) # Draw them.\n```",
        "    print('Eels climb.')",
        "| Fish | Note |\n|---|---|\n| Eel | It climbs walls. |",
        "[![Build status](b.svg)](ci) [![Coverage](c.svg)](cov)",
        "- [Nets](#nets)\n- [Bait](#bait)",
        "![An eel on a wall.](eel.png)",
        "![](eel.png)\n\nFigure 2: An eel on a wall.",
        "$$\nq = av\n$$",
        "<!-- Rewrite this. -->",
        '<p align="center"><img src="logo.png"><a href="docs">Docs</a> | <a href="chat">Chat</a></p>',
        "<script>alert('Eels climb.')</script>",
        "::: {.callout-note}\n:::",
        "[TOC]",
        "`count --all the eels`",
        "$a_n = 2n + 1$ for all $n > 0$",
        "https://example.org/eels",
    ],
)
def test_what_is_not_prose_is_left_out(noise):
    blocks = read(f"We set nets.\n\n{noise}\n\nEels came.").blocks
    kept = [block.text for block in blocks if block.kind not in (Kind.OMITTED, Kind.ROW)]
    assert kept == ["We set nets.", "Eels came."]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Call `net.cast()` on the\n[river](r.md) *now*.", "Call net.cast() on the river now."),
        ("It costs $5 or $6 a day.", "It costs $5 or $6 a day."),
        (r"We set $\alpha \leq 10^{-3}$ here.", "We set α ≤ 10⁻³ here."),
        ("Flow is\n\n$$q = av$$\n\nwhere a is area.", "Flow is [formula] where a is area."),
        (
            "@roe1999eels saw it [see @Ames:2004, p. 3; @wye].",
            "Roe (1999) saw it [see Ames 2004, p. 3; wye].",
        ),
        ("Ask [@miller](u) or @roe at roe@example.org.", "Ask @miller or @roe at roe@example.org."),
        ("A <script> tag or List<T> is <b>text</b>.", "A <script> tag or List<T> is text."),
        ("- [x] Mend the [[nets|eel nets]].", "Mend the eel nets."),
        ("We caught ~~ten~~ nine.", "We caught nine."),
        ("> [!NOTE]\n> Eels bite.", "Eels bite."),
        ('!!! note "Take care"\n    Eels bite.', "Eels bite."),
        ("<div><p>Eels &amp; pike bite.</p></div>", "Eels & pike bite."),
    ],
)
def test_inline_markup_leaves_whole_sentences(source, expected):
    assert texts(read(source)) == [expected]


def test_list_items_stand_alone():
    lead = "Before you go down to the river in the cool of the evening, remember to"
    reading = read(f"{lead}\n\n- mend nets\n  - **dry them**\n1. dig bait")
    assert texts(reading)[1:] == ["mend nets", "dry them", "dig bait"]


def test_headings_as_people_type_them():
    reading = read("##Nets\nWe set nets.\n\n**Bait**\nWorms work.\n\n**Eels**\nlike them.")
    assert [title for title, _ in headings(reading)] == ["Nets", "Bait"]
    assert texts(reading) == ["We set nets.", "Worms work.", "Eels like them."]


def test_a_code_block_that_is_never_closed_is_reported():
    assert "never closed" in read("We set nets.\n\n```\ncount()\n\nEels came.").warnings[0]
    assert read("We set nets.\n\n```\ncount()\n```\n\n```\n```").warnings == []


def test_terminal_colours_are_dropped():
    rest = " They climb the weir at night." * 20
    assert texts(read(f"\x1b[32mEels\x1b[0m bite.{rest}")) == [f"Eels bite.{rest}"]


def test_footnotes_are_matter():
    reading = read("Eels climb.[^night] Salmon leap.\n\n[^night]: Only at night.")
    assert (texts(reading), texts(reading, Kind.MATTER)) == (["Eels climb. Salmon leap."], ["Only at night."])


@pytest.mark.parametrize(
    "sentence",
    [
        "We tried the meshes {.5, .8} with {n=4} nets and the set {-}.",
        "The tank holds 2*3*4 litres.",
        "The grid is [[1, 2]] wide.",
        "1999. That was the year of the flood.",
    ],
)
def test_what_only_looks_like_markup_stays(sentence):
    assert texts(read(f"# Nets\n\n{sentence}")) == [sentence]


def test_attributes_are_not_text():
    reading = read("## Nets {#nets .wide}\n\nSee [the map](m.png){width=40%} and [this]{.mark} first.")
    assert (headings(reading)[0][0], texts(reading)) == ("Nets", ["See the map and this first."])


@pytest.mark.parametrize("opener", ["<!-- mend this", "<script>", "<textarea>", "<pre>", "```\ncount()"])
def test_prose_after_what_is_never_closed(opener):
    assert texts(read(f"We set nets.\n\n{opener}\n\nEels came at dusk."))[-1] == "Eels came at dusk."


@pytest.mark.parametrize(
    "source",
    [
        "    The eels came up the river at dusk.",
        "{{< note >}}The eels came up the river at dusk.{{< /note >}}",
        ":::tip The eels came up the river at dusk.\n:::",
    ],
)
def test_prose_in_an_indented_block_or_a_template_tag(source):
    assert texts(read(f"We set nets.\n\n{source}")) == ["We set nets.", "The eels came up the river at dusk."]


def test_a_footnote_that_nothing_refers_to_is_kept():
    assert texts(read("Eels climb.\n\n[^x]: Only at night."), Kind.MATTER) == ["Only at night."]


def test_rows_keep_every_cell_as_written():
    source = (
        "| Fish | Note |\n|---|---|\n| **Eel** | a \\| b | spare |\n| [Pike][p] ~~Perch~~ |\n\n[p]: pike.md"
    )
    rows = [block for block in read(source).blocks if block.kind is Kind.ROW]
    assert [row.cells for row in rows] == [("Eel", "a | b", "spare"), ("Pike",)]
    assert {row.columns for row in rows} == {("Fish", "Note")}


def test_short_rows_of_a_wide_table_are_not_filled():
    source = "|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "|b\n" * 500
    assert sum(len(block.cells) for block in read(source).blocks) == 500


@pytest.mark.parametrize(
    ("limit", "source"),
    [
        ("marks", "*a* " * 200_001),
        ("cells", "|a|\n|-|\n" + ("|" * 1002 + "\n") * 5000),
        ("items", "- a\n" * 100_002),
    ],
    ids=["marks", "cells", "items"],
)
def test_limits(limit, source):
    with pytest.raises(InputError, match=f"over the limit of .* {limit}"):
        read(source)


@pytest.mark.parametrize(
    "authors",
    [
        "author: Ann Roe and Bo Lund",
        "author: Ann Roe, Bo Lund",
        "authors:\n- name: Ann Roe\n  affiliation: 1\n- name: {given: Bo, family: Lund}",
        "author:\n- Ann Roe^[The Mill]\n- given-names: Bo\n  surname: Lund",
    ],
)
def test_front_matter_gives_authors_year_and_doi(authors):
    reading = read(f"---\n{authors}\ndate: 3 May 2021\ndoi: https://doi.org/10.1234/eels.7\n---\nEels climb.")
    assert (reading.authors, reading.year, reading.doi) == (("Ann Roe", "Bo Lund"), 2021, "10.1234/eels.7")


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("**Eel**", "Eel"),
        ("`a_b`", "a_b"),
        ("[Weir map](maps/weir.png)", "Weir map"),
        ("**Eel** and **pike**", "Eel and pike"),
        ("Eel<br>pike", "Eel pike"),
        ("<5 R&D ~3", "<5 R&D ~3"),
        ("Eel &amp; pike", "Eel & pike"),
        ("a\\|b", "a|b"),
    ],
)
def test_a_cell_s_marks(source, shown):
    assert read(f"|Fish|N|\n|-|-|\n| {source} |2|").blocks[-1].cells == (shown, "2")


@pytest.mark.parametrize(
    ("row", "count", "what"),
    [("|x|", 400_001, "table rows"), ("|" + "*a" * 100 + "{}|", 2001, "marks")],
    ids=["rows", "marks"],
)
def test_a_table_past_a_limit(row, count, what):
    with pytest.raises(InputError, match=what):
        read("|a|b|\n|-|-|\n" + "\n".join(map(row.format, range(count))))
