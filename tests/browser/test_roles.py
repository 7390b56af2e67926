"""The legend of roles, and its filter, in the app."""

import io
import json

import pypdf
import pytest
from browsing import chosen, download, example_pdf, expect, opened, shows, summary_of


@pytest.fixture
def paper():
    return example_pdf()


@pytest.fixture
def ranked(paper):
    sentences = sorted(summary_of(paper).all_sentences, key=lambda one: one.rank)
    if not any(one.role for one in sentences):
        pytest.skip("the shipped model has no roles")
    return sentences


def chip(page, role):
    return page.locator(f".ns-legend [data-role={role}]")


def in_order(sentences):
    return [one.text for one in sorted(sentences, key=lambda one: one.index)]


def test_a_role_shows_the_sentences_that_it_counts_and_has_a_length_of_its_own(page, paper, ranked):
    findings = [one for one in ranked if one.role == "finding"]
    length = findings[1].rank
    opened(page, paper).get_by_role("slider").fill(str(length))
    expect(chip(page, "finding")).to_have_text("Finding 2")
    chip(page, "finding").click()
    expect(chip(page, "finding")).to_have_attribute("aria-pressed", "true")
    shows(page, in_order(findings[:2]))
    expect(page.locator(".marks .chosen").first).to_be_attached()
    expect(page.locator(".marks .chosen:not([data-role=finding])")).to_have_count(0)

    page.get_by_role("slider").press("End")
    shows(page, in_order(findings))
    page.reload()
    shows(page, in_order(findings))
    chip(page, "finding").click()
    shows(page, chosen(paper, top=length))


def test_a_role_that_the_summary_lacks_gives_its_best_and_the_downloads_follow(page, paper, ranked):
    first = next(one for one in ranked if one.role)
    second = next(one for one in ranked[first.rank + 1 :] if one.role not in (None, first.role))
    roles = [first.role, second.role]
    bests = [next(one for one in ranked if one.role == role) for role in roles]
    opened(page, paper).get_by_role("slider").fill("1")
    for role in roles:
        chip(page, role).click()
    shows(page, in_order(bests))

    name, content = download(page, "Download", "JSON")
    assert name == f"trees-summary-{'-'.join(roles)}.json"
    assert [one["text"] for one in json.loads(content)["sentences"]] == in_order(bests)
    pages = pypdf.PdfReader(io.BytesIO(download(page, "Download", "Highlighted PDF")[1])).pages
    labels = {mark.get_object()["/Contents"] for sheet in pages for mark in sheet.get("/Annots", [])}
    assert labels == {f"{one.role.capitalize()}: {one.text}" for one in bests}

    # A filter that is out of sight hides nothing.
    page.get_by_label("Model").select_option("lead")
    shows(page, chosen(paper, model="lead", top=1))
