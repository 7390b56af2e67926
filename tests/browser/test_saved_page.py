"""The page that `--format html` writes, and a notebook's output."""

from dataclasses import replace

import pytest
from browsing import expect, is_in_sight, shows, summary_of
from samples import ORCHARD

import nestsum
from nestsum.language.words import count_words


@pytest.fixture
def saved(visit, tmp_path):
    def saved(summary, **options):
        file = tmp_path / "page.html"
        file.write_text(nestsum.format_summary(summary, "html"), "utf-8")
        return visit(file.as_uri(), offline=True, **options)

    return saved


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_saved_page_works_offline(saved, has_scripts):
    page = saved(summary_of(sentences=3, keep=[30]), java_script_enabled=has_scripts)
    place = page.locator("#s30")
    expect(place).not_to_be_in_viewport()
    page.locator(".ns-summary a[href='#s30']").click()
    expect(place).to_be_in_viewport(ratio=1)
    assert page.get_by_role("slider").is_visible() == has_scripts


def test_the_first_click_after_typing_a_length_jumps_and_back_returns(saved):
    summary = summary_of(sentences=3, keep=[30])
    page = saved(summary)
    page.get_by_label("Number of sentences").fill("1")
    shows(page, [summary.all_sentences[30].text])
    page.locator(".ns-summary a").click()
    expect(page.locator("#s30")).to_be_focused()
    assert is_in_sight(page.locator("#s30"))
    page.go_back()
    expect(page.locator(".ns-summary a")).to_be_focused()


def test_each_role_has_its_colour_and_filters_the_summary(saved):
    summary, roles = (
        summary_of(model="lead", sentences=3),
        {0: "aim", 1: "finding", 20: "finding", 40: "limitation"},
    )
    sentences = tuple(replace(one, role=roles.get(one.index)) for one in summary.all_sentences)
    page = saved(replace(summary, all_sentences=sentences))
    expect(page.locator(".ns-legend button")).to_have_text(["Aim 1", "Finding 1", "Limitation"])
    expect(page.locator(".ns-summary .ns-role")).to_have_text(["Aim", "Finding"])
    colours = "(all) => all.map((node) => getComputedStyle(node).backgroundImage)"
    assert len(set(page.locator("mark").evaluate_all(colours))) == 3
    expect(page.get_by_text("No role")).to_be_visible()
    for role, indices in [
        ("Finding", [1]),
        ("Limitation", [1, 40]),
        ("Finding", [40]),
        ("Limitation", [0, 1, 2]),
    ]:
        page.get_by_role("button", name=role).click()
        shows(page, [sentences[index].text for index in indices])


@pytest.mark.parametrize("text", [ORCHARD, ORCHARD.replace("the", "แม่น้ำเจ้าพระยา")])
def test_a_budget_of_words_is_shown_as_it_was_chosen_and_counted(saved, text):
    summary = nestsum.summarize(text, words=34)
    page, sentences = saved(summary), [sentence.text for sentence in summary.sentences]
    for length in (len(sentences) + 1, len(sentences)):
        page.get_by_role("slider").fill(str(length))
    shows(page, sentences)
    expect(page.locator(".ns-count span")).to_contain_text(f", {count_words(summary.text)} words")


def test_a_notebook_output_styles_only_itself(visit, tmp_path):
    file, own = (
        tmp_path / "notebook.html",
        "<h1>Notes</h1><ul><li><a href='#a'><mark>One</mark></a></ul><button>",
    )
    styles = (
        "(nodes) => nodes.map((node) => getComputedStyle(node)).map((s) => [s.font, s.background, s.color])"
    )
    seen = []
    for output in ("", nestsum.summarize(ORCHARD)._repr_html_()):
        file.write_text(f"<meta charset=utf-8><div id=own>{own}</button></div>{output}")
        page = visit(file.as_uri())
        seen.append(page.locator("html, body, #own *").evaluate_all(styles))
    assert seen[0] == seen[1]
    expect(page.locator(".nestsum mark").first).to_be_visible()
