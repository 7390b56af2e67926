"""The app never loses or mixes what the reader typed."""

from browsing import chosen, drop, expect, opened, scroll_of, shows
from processes import has_ended, wait_until
from samples import ORCHARD, ORCHARD_SENTENCES

FROST = ("frost.txt", ORCHARD)
BEES = "The bees stayed in their hives."
SLOW = ("slow.txt", f"HANG on. {ORCHARD}")
STORED = """async () => {
  const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await settled(indexedDB.open(JSON.parse(sessionStorage.vault).name));
  const values = await settled(database.transaction("sealed").objectStore("sealed").getAll());
  return values.map(({ sealed }) => new TextDecoder().decode(sealed));
}"""


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.locator("#start h1").click()
    page.keyboard.press("Control+V")


def test_a_new_document_starts_empty_and_a_paste_replaces_nothing(page):
    box = page.get_by_label("Or paste some text")
    box.fill(ORCHARD_SENTENCES[0])
    paste(page, ORCHARD_SENTENCES[1])
    expect(box).to_have_value("\n\n".join(ORCHARD_SENTENCES[:2]))
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator(".ns-text span")).to_have_text(ORCHARD_SENTENCES[:2])
    page.get_by_label("New document").click()
    expect(box).to_have_value("")
    paste(page, BEES)
    shows(page, [BEES])


def test_each_document_keeps_its_query_length_and_place_through_back_and_a_reload(page):
    query = page.get_by_label("Query")
    opened(page).get_by_role("slider").fill("2")
    query.fill("road salt")
    steered = chosen(top=2, query="road salt")
    shows(page, steered)
    page.locator(".ns-summary a").last.click()
    place = scroll_of(page)
    assert place > 0

    opened(page, FROST)
    expect(query).to_have_value("")
    # Until both are stored, a reload rightly asks first.
    wait_until(lambda: len(page.evaluate(STORED)) == 2)
    page.get_by_label("New document").click()
    page.get_by_label("Or paste some text").fill("Half a thought")
    for _ in range(2):
        page.go_back()
    for _ in range(2):
        shows(page, steered)
        expect(query).to_have_value("road salt")
        assert scroll_of(page) == place
        page.reload()
    page.go_forward()
    shows(page, chosen(FROST))
    page.go_forward()
    expect(page.get_by_label("Or paste some text")).to_have_value("Half a thought")


def test_the_browser_stores_no_readable_document_and_forgets_a_removed_one(page):
    opened(page, FROST)
    [stored] = wait_until(lambda: page.evaluate(STORED))
    assert "orchard" in ORCHARD and "orchard" not in stored
    page.get_by_role("button", name="Table").click()
    page.get_by_role("button", name="Remove all").click()
    wait_until(lambda: page.evaluate(STORED) == [])
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="frost.txt", exact=True).click()
    shows(page, chosen(FROST))


def test_a_browser_that_cannot_store_warns_before_a_reload(visit, address):
    dialogs = []
    page = visit(address, dialogs=dialogs)
    page.add_init_script("delete Crypto.prototype.subtle")
    page.reload()
    opened(page, FROST).get_by_role("slider").click()
    page.reload()
    assert dialogs == ["beforeunload"]
    expect(page.get_by_role("alert")).to_contain_text("did not keep frost.txt")


def test_a_query_typed_while_a_file_loads_is_applied_to_it(page, held_up):
    drop(opened(page), SLOW)
    wait_until(lambda: held_up.readers_of("HANG"))
    page.get_by_label("Query").press_sequentially("cider")
    held_up.release()
    expect(page.locator(".ns-query")).to_have_text("cider")
    expect(page.get_by_label("Query")).to_be_focused()
    shows(page, chosen(SLOW, query="cider"))
    page.go_back()
    shows(page, chosen())


def test_an_abandoned_request_is_ended_on_the_server(page, held_up):
    drop(page, SLOW)
    [reader] = wait_until(lambda: held_up.readers_of("HANG"))
    opened(page)
    wait_until(lambda: has_ended(reader), 30)


def test_an_error_moves_nothing_and_can_be_dismissed(page):
    alert = page.get_by_role("alert")
    page.get_by_role("button", name="Summarize").click()
    expect(alert).to_have_text("The text is empty: give it at least one sentence")
    opened(page).locator(".ns-summary a").last.click()
    expect(alert).to_be_hidden()
    page.evaluate("scrollBy(0, -200)")
    place = scroll_of(page)
    for file, message in [
        (("cut.pdf", "%PDF-1.7 and no more"), "cut.pdf: the PDF is damaged"),
        (("big.txt", "a" * 1_000_001), "big.txt is over the limit of 1 MB."),
    ]:
        drop(page, file)
        expect(alert).to_contain_text(message)
        expect(alert).to_be_in_viewport()
        page.get_by_role("button", name="Dismiss").click()
        expect(alert).to_be_hidden()
        shows(page, chosen())
        assert scroll_of(page) == place > 0
    expect(page.locator("#document-count")).to_have_text("1")
