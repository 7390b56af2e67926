"""The app and the saved page in Chromium. A script error or a load from elsewhere fails any test."""

import json
import re
import shutil
from pathlib import Path

import pytest
from processes import Faults, wait_until
from samples import ORCHARD, ORCHARD_SENTENCES

import nestsum

pytest.importorskip("fastapi")
playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")

expect = playwright.expect
expect.set_options(timeout=60_000)

EXAMPLE = Path(__file__).parents[2] / "examples" / "street-trees.md"
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
COLOURS = """(node) => {
  const colours = (node) => getComputedStyle(node).background.match(/rgb\\(.*?\\)/);
  let behind = node;
  while (!colours(behind)) behind = behind.parentElement;
  return [getComputedStyle(node).color, colours(behind)[0]];
}"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=[ONLY_LOOPBACK])


@pytest.fixture(scope="module")
def address(faults):
    with faults.serving("--model", "fast", "--model", "lead", "--workers", 2, "--max-upload", 1) as (
        _,
        address,
    ):
        yield address


@pytest.fixture
def visit(browser):
    faults = []

    def visit(address, width=1280, height=800, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
        page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or faults.append(sent.url))
        page.goto(address)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert faults == []


def chosen(**options):
    return [sentence.text for sentence in nestsum.summarize(nestsum.read(EXAMPLE), **options).sentences]


def shows(page, sentences):
    expect(page.locator(".ns-document mark")).to_have_text(sentences)
    expect(page.locator(".ns-summary a")).to_have_text(sentences)


def opened(page):
    page.evaluate(DROP, [EXAMPLE.name, EXAMPLE.read_text()])
    shows(page, chosen())
    return page


def tab_to(page, locator, key="Tab"):
    for _ in range(12):
        page.keyboard.press(key)
        if locator.evaluate("(node) => node === document.activeElement"):
            return
    pytest.fail(f"the keyboard does not reach {locator}")


def is_in_sight(locator):
    """On the screen, and under nothing."""
    return locator.evaluate(
        """(node) => {
          const [{ x, y, height }] = node.getClientRects();
          return node.contains(document.elementFromPoint(x + 2, y + height / 2));
        }"""
    )


def luminance(colour):
    shares = [int(value) / 255 for value in re.findall(r"\d+", colour)]
    red, green, blue = (one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_the_slider_gives_the_summary_of_that_length_without_asking_the_server(visit, address):
    page = opened(visit(address))
    page.context.set_offline(True)
    for length in (1, 12, 2):
        page.get_by_role("slider").fill(str(length))
        shows(page, chosen(sentences=length))
        assert page.locator(".ns-bars .ns-chosen").count() == length
        assert sum(int(count or 0) for count in page.locator("nav b").all_text_contents()) == length
    page.get_by_label("Query").fill("salt")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    shows(page, chosen(sentences=2))


def test_a_query_and_another_model_keep_the_length_and_reach_the_downloads(visit, address):
    page = opened(visit(address))
    page.get_by_role("slider").fill("2")
    page.get_by_label("Query").fill("road salt")
    shows(page, chosen(sentences=2, query="road salt"))
    page.get_by_label("Model").select_option("lead")
    expect(page.locator(".ns-facts")).to_contain_text("model lead")
    document = nestsum.read_bytes(EXAMPLE.read_bytes(), name=EXAMPLE.name)
    summary = nestsum.summarize(document, model="lead", sentences=2, query="road salt")
    shows(page, [sentence.text for sentence in summary.sentences])
    for label, format, suffix in [("Web page", "html", "html"), ("Markdown", "markdown", "md")]:
        page.get_by_text("Download").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        assert download.value.suggested_filename == f"street-trees-summary.{suffix}"
        assert download.value.path().read_text() == nestsum.format_summary(summary, format) + "\n"


def test_everything_works_by_keyboard(visit, address):
    page = visit(address, permissions=["clipboard-read", "clipboard-write"])
    # Playwright takes a moment to start catching the dialog, and a key press would not wait for that.
    page.on("filechooser", lambda _: None)
    keys, text = page.keyboard, "\n\n".join(ORCHARD_SENTENCES)
    tab_to(page, page.get_by_label("Or paste some text"))
    keys.insert_text(text)
    keys.press("Control+Enter")
    expect(page.get_by_role("heading", name="Summary", level=1)).to_be_focused()

    tab_to(page, page.get_by_role("slider"))
    keys.press("End")
    shows(page, ORCHARD_SENTENCES)
    keys.press("ArrowLeft")
    four = [sentence.text for sentence in nestsum.summarize(text, sentences=4).sentences]
    shows(page, four)

    tab_to(page, page.locator(".ns-copy"))
    keys.press("Enter")
    wait_until(lambda: page.evaluate("navigator.clipboard.readText()") == "\n".join(four))

    tab_to(page, page.get_by_text("Download"))
    keys.press("Enter")
    tab_to(page, page.get_by_role("button", name="JSON"))
    with page.expect_download() as download:
        keys.press("Enter")
    sentences = json.loads(download.value.path().read_text())["sentences"]
    assert [text[one["start"] : one["end"]] for one in sentences] == four

    tab_to(page, page.locator(".ns-summary a").last)
    keys.press("Enter")
    expect(page.locator(".ns-document :focus")).to_have_text(four[-1])

    tab_to(page, page.get_by_label("New document"), "Shift+Tab")
    keys.press("Enter")
    with page.expect_file_chooser() as chooser:
        keys.press("Enter")
    chooser.value.set_files(EXAMPLE)
    shows(page, chosen())


def test_a_phone_needs_no_sideways_scrolling(visit, address):
    page = visit(address, 320, 640, is_mobile=True, has_touch=True)

    def fits():
        return page.evaluate("document.documentElement.scrollWidth") <= 320

    assert fits()
    opened(page)
    assert fits()
    expect(page.locator("nav a").first).to_be_hidden()
    page.locator(".ns-summary a").last.tap()
    assert is_in_sight(page.locator(".ns-document mark").last)
    assert is_in_sight(page.get_by_role("slider"))
    page.evaluate(DROP, ["n" * 200, f"See {'w' * 300} for the rest. {ORCHARD}"])
    expect(page.locator(".nestsum h1")).to_have_text("n" * 200)
    assert fits()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_the_contrast_of_wcag_aa(visit, address, scheme):
    page = opened(visit(address, color_scheme=scheme))
    page.evaluate(DROP, ["empty.txt", ""])
    expect(page.get_by_role("alert")).to_be_visible()
    for selector in [".ns-facts", ".ns-summary h3", ".ns-summary a", ".ns-document mark", "nav a", "#error"]:
        ink, paper = map(luminance, page.locator(selector).first.evaluate(COLOURS))
        assert (ink > paper) == (scheme == "dark")
        assert (max(ink, paper) + 0.05) / (min(ink, paper) + 0.05) >= 4.5, selector


def test_errors_are_plain_and_leave_the_summary_in_place(visit, address):
    page = visit(address)
    alert = page.get_by_role("alert")
    page.get_by_role("button", name="Summarize").click()
    expect(alert).to_have_text("The text is empty: give it at least one sentence")
    opened(page)
    expect(alert).to_be_hidden()
    page.evaluate(DROP, ["cut.pdf", "%PDF-1.7 and no more"])
    expect(alert).to_contain_text("cut.pdf: the PDF is damaged")
    page.evaluate(DROP, ["big.txt", "a" * 1_000_001])
    expect(alert).to_have_text("big.txt is over the limit of 1 MB.")
    shows(page, chosen())


def test_markup_stays_text(visit, address):
    page, markup = visit(address), "<img src=x onerror=alert(1)>"
    sentences = [f"The tag {markup} runs code.", f"So does a second {markup} in the same file."]
    page.evaluate(DROP, [f"{markup}.txt", " ".join(sentences)])
    for length in ("1", "2"):
        page.get_by_role("slider").fill(length)
    shows(page, sentences)
    assert page.title() == f"{markup}.txt · nestsum"
    page.evaluate(DROP, [f"{markup}.pdf", ""])
    expect(page.get_by_role("alert")).to_contain_text(f"{markup}.pdf: ")
    assert page.locator("img").count() == 0


def test_a_late_answer_does_not_replace_a_newer_one(visit, address, faults):
    page = visit(address)
    page.evaluate(DROP, ["slow.txt", "HANG on."])
    wait_until(lambda: faults.readers_of("HANG"))
    with page.expect_event("requestfailed"):
        opened(page)
    faults.release()
    expect(page.locator("#progress")).to_be_hidden()


def test_the_app_asks_for_the_token(visit, tmp_path):
    with Faults(tmp_path).serving("--model", "lead", "--workers", 1, "--token", "s3cret") as (_, address):
        page = visit(address)
        token = page.get_by_label("token")
        token.fill("wrong")
        token.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("That token is wrong")
        token.fill("s3cret ")
        token.press("Enter")
        expect(token).to_be_hidden()
        page.evaluate(DROP, ["a.txt", ORCHARD])
        shows(page, ORCHARD_SENTENCES[:3])


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_saved_page_works_offline(visit, tmp_path, has_scripts):
    summary, file = nestsum.summarize(nestsum.read(EXAMPLE), sentences=3, keep=[30]), tmp_path / "page.html"
    file.write_text(nestsum.format_summary(summary, "html"))
    page = visit(file.as_uri(), offline=True, java_script_enabled=has_scripts)
    place = page.locator("#s30")
    expect(place).not_to_be_in_viewport()
    page.locator(".ns-summary a[href='#s30']").click()
    expect(place).to_be_in_viewport(ratio=1)
    assert page.get_by_role("slider").is_visible() == has_scripts
    if has_scripts:
        assert is_in_sight(place)
        page.get_by_label("Number of sentences").fill("1")
        shows(page, [summary.all_sentences[30].text])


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
