"""The reading view as it is without its script. tests/browser tries the live one."""

from dataclasses import replace
from pathlib import Path

import pytest
from command_line import run
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from samples import ORCHARD, ORCHARD_SENTENCES, document_of

import nestsum
from nestsum import Document, Summarizer, format_summary

EXAMPLE = Path(__file__).parents[2] / "examples" / "street-trees.md"
LEAD = Summarizer("lead")
MARKUP = ["<script>", "</title>", "</style>", "<b>", "<!--", "&lt;", '"', "'", " onclick=", "{icon}", "a"]


@pytest.fixture(scope="module")
def summary():
    return LEAD.summarize(nestsum.read(EXAMPLE), sentences=4, keep=[23, 41])


def page_of(summary, **options):
    return html.fromstring(format_summary(summary, "html", **options))


def texts(root, path):
    return [node.text_content().strip() for node in root.xpath(path)]


def linked(root, path):
    return [root.get_element_by_id(link.get("href")[1:]) for link in root.xpath(path)]


def ids_are_unique(root):
    ids = root.xpath("//@id")
    return len(ids) == len(set(ids)) > 0


def test_the_summary_comes_first_and_leads_to_its_highlights(summary):
    page, chosen = page_of(summary), [sentence.text for sentence in summary.sentences]
    panes = page.find_class("ns-panes")[0]
    assert [pane.get("aria-label") for pane in panes] == ["Summary", "Outline", "Document"]
    assert texts(page, "//*[@class='ns-summary']//a") == texts(page, "//mark") == chosen
    assert [span.findtext("mark") for span in linked(page, "//*[@class='ns-summary']//a")] == chosen
    assert texts(page, "//article//p/span") == [sentence.text for sentence in summary.all_sentences]


def test_the_outline_leads_to_each_heading_and_counts_its_picks(summary):
    page = page_of(summary)
    titles = [section.title for section in summary.documents[0].sections]
    assert texts(page, "//nav//a/span") == [section[0].text for section in linked(page, "//nav//a")] == titles
    counts = {title: count for title, count in zip(titles, texts(page, "//nav//b"), strict=True) if count}
    assert counts == {"Introduction": "2", "Survival and growth": "1", "Conclusion": "1"}


def test_the_strip_follows_the_scores(summary):
    bars = page_of(summary).xpath("//*[@class='ns-bars']/a")
    heights = [int(bar.get("style").strip("-heigt:%")) for bar in bars]
    scores = [sentence.score for sentence in summary.all_sentences]
    by_score = [height for _, height in sorted(zip(scores, heights, strict=True))]
    assert by_score == sorted(heights)
    assert by_score[0] < 20 < by_score[-1] == 100
    assert ["ns-chosen" in bar.classes for bar in bars] == [one.selected for one in summary.all_sentences]


def test_a_long_document_gets_few_bars_and_a_notebook_only_its_summary():
    document = Document.from_sentences(f"Hive {number} was weighed." for number in range(2500))
    summary = LEAD.summarize(document, sentences=2, keep=[2222])
    page = page_of(summary)
    assert len(page.xpath("//*[@class='ns-bars']/a")) == 150
    assert [span.text_content() for span in linked(page, "//a[@class='ns-chosen']")] == texts(page, "//mark")
    shown = summary._repr_html_()
    assert "Hive 2222 " in shown
    assert "Hive 2221 " not in shown
    assert "href" not in shown.partition("</style>")[2]


def test_the_page_refers_to_nothing_outside_it(summary):
    source = format_summary(summary, "html")
    assert {link[0] if link[0] == "#" else link[:5] for _, _, link, _ in html.iterlinks(source)} == {
        "#",
        "data:",
    }
    assert "default-src 'none'" in source


def test_warnings_and_hidden_citations_reach_the_page():
    summary = LEAD.summarize("Frost came early [3]. The buds died.", sentences=1, query="invoice")
    page = page_of(summary, hide_citations=True)
    assert texts(page, "//mark") == ["Frost came early."]
    assert texts(page, "//*[@class='ns-warning']") == list(summary.warnings) != []


def test_a_summary_by_role_grows_no_further_than_that_role():
    summary = LEAD.summarize(ORCHARD, sentences=1)
    roles = ["finding", "finding", None, "aim", None]
    sentences = (replace(one, role=role) for one, role in zip(summary.all_sentences, roles, strict=True))
    page = page_of(replace(summary, all_sentences=tuple(sentences), roles=("finding",)))
    assert page.xpath("//@data-longest") == ["2"]
    assert texts(page, "//*[@class='ns-legend']/button") == ["Finding"]


def test_a_transcript_shows_who_spoke_and_when():
    summary = LEAD.summarize("We meet at noon. Bring the keys. I will.", sentences=2)
    turns = [("Chair", 5.0), ("Chair", 9.0), ("Clerk", 3723.0)]
    spoken = (
        replace(one, speaker=who, time=when)
        for one, (who, when) in zip(summary.all_sentences, turns, strict=True)
    )
    page = page_of(replace(summary, all_sentences=tuple(spoken)))
    assert texts(page, "//*[@class='ns-turn']") == ["Chair · 0:05", "Clerk · 1:02:03"]
    assert texts(page, "//*[@class='ns-list']//small") == ["Chair, 0:05", "Chair, 0:09"]


def test_a_saved_page_has_the_abstract_but_nothing_that_was_left_out():
    text = f"# Frost\n\n## Abstract\n\nA frost came.\n\n## Results\n\n{ORCHARD}\n\n```\npomegranate\n```"
    source = format_summary(LEAD.summarize(nestsum.read_bytes(text.encode(), name="a.md")), "html")
    assert texts(html.fromstring(source), "//*[@class='ns-abstract']/p") == ["A frost came."]
    assert "pomegranate" not in source


def test_a_merged_summary_leads_into_each_source():
    first, second = (
        nestsum.read_text(text, id=id) for id, text in [("a", ORCHARD), ("b", "Bees stayed home.")]
    )
    page = page_of(LEAD.merge([first, second], sentences=6))
    assert texts(page, "//*[@class='ns-summary']//h3") == texts(page, "//nav//a/span") == ["a", "b"]
    places = linked(page, "//*[@class='ns-summary']//a")
    assert [span.text_content() for span in places] == [*ORCHARD_SENTENCES, "Bees stayed home."]


def test_the_command_puts_several_documents_on_one_page(tmp_path):
    (tmp_path / "a.txt").write_text(ORCHARD)
    outcome = run("summarize", tmp_path / "a.txt", "gone.txt", EXAMPLE, "--model", "lead", "--format", "html")
    page = html.fromstring(outcome.out)
    assert (outcome.code, outcome.out.count("<!doctype"), len(page.xpath("//h1"))) == (1, 1, 2)
    assert ids_are_unique(page)
    assert [span.text_content() for span in linked(page, "//*[@class='ns-summary']//a")] == texts(
        page, "//mark"
    )


def test_a_notebook_gets_no_script_and_ids_of_its_own(summary):
    notebook = html.fromstring(f"<main>{summary._repr_html_()}{summary._repr_html_()}</main>")
    assert texts(notebook, "//mark") == 2 * [sentence.text for sentence in summary.sentences]
    assert ids_are_unique(notebook)
    assert not notebook.xpath("//script")


@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=6).map(lambda parts: "x" + "".join(parts)))
def test_markup_in_any_field_stays_text(text):
    def rendered(text):
        document = replace(document_of((text, 1, [[text]]), title=text), id=f"{text}.txt", warnings=(text,))
        summary = LEAD.summarize(document)
        return page_of(summary), html.fromstring(summary._repr_html_())

    def shape(root):
        return [(node.tag, node.keys()) for node in root.iter()]

    for root, plain in zip(rendered(text), rendered("x"), strict=True):
        assert shape(root) == shape(plain)
        assert set(texts(root, "//h1 | //h3 | //mark | //title | //*[@class='ns-warning']")) == {text}
        assert root.xpath("//@data-place") == [text]
