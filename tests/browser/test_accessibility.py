"""axe-core's rules, WCAG 2.2 AA among them, on each screen."""

import pytest
from browsing import drop, example_pdf, expect, opened

Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe

OPTIONS = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_no_screen_breaks_a_rule(visit, address, scheme, width):
    page, found = visit(address, width, color_scheme=scheme), []

    def check(context=None):
        for rule in Axe().run(page, context, options=OPTIONS).response["violations"]:
            found.extend((rule["id"], node["html"][:120]) for node in rule["nodes"][:2])

    expect(page.get_by_label("Model")).to_be_visible()
    check()
    opened(page, example_pdf())
    drop(page, ("empty.txt", ""))
    expect(page.get_by_role("alert")).to_be_visible()
    check()
    page.locator("#download").click()
    # An open menu may cover a part of a button, which WCAG allows. Which one depends on the fonts.
    check(":has(> #download-pdf)")
    page.get_by_role("button", name="Table").click()
    page.get_by_label("A question for every document").fill("How many trees did crews plant?")
    page.keyboard.press("Enter")
    expect(page.locator("#table-progress")).to_contain_text("Click a sentence")
    check()
    assert found == []
