"""One document in the app."""

import json

from browsing import (
    TREES,
    chosen,
    download,
    drop,
    example_pdf,
    expect,
    handbook,
    is_in_sight,
    opened,
    shows,
    summary_of,
    tab_to,
)
from processes import Faults, wait_until
from samples import ORCHARD, ORCHARD_SENTENCES

import nestsum
from nestsum.render.highlight import highlight

# The share of the pixels under a mark that are ink.
INK = """(mark) => {
  const image = mark.closest(".sheet").querySelector("img");
  const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
  context.drawImage(image, 0, 0);
  const [page, box] = [image.getBoundingClientRect(), mark.getBoundingClientRect()];
  const place = [box.x - page.x, box.y - page.y, box.width, box.height];
  const { data } = context.getImageData(...place.map((n) => n * image.naturalWidth / page.width));
  return data.filter((value, at) => at % 4 === 0 && value < 128).length / (data.length / 4);
}"""


def test_the_slider_gives_the_summary_of_that_length_without_asking_the_server(page):
    opened(page).context.set_offline(True)
    for length in (1, 12, 2):
        page.get_by_role("slider").fill(str(length))
        shows(page, chosen(sentences=length))
        assert page.locator(".ns-bars .ns-chosen").count() == length
        assert sum(int(count or 0) for count in page.locator("nav b").all_text_contents()) == length
    page.get_by_label("Query").fill("salt")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    shows(page, chosen(sentences=2))
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    shows(page, chosen(top=2, query="salt"))


def test_a_query_and_another_model_keep_the_length_and_reach_the_downloads(page):
    opened(page).get_by_role("slider").fill("2")
    page.get_by_label("Query").fill("Road salt?")
    expect(page.get_by_label("Model").locator("option").last).to_contain_text("lead: the first sentences")
    page.get_by_label("Model").select_option("lead")
    expect(page.locator(".ns-facts")).to_contain_text("model lead")
    summary = summary_of(model="lead", sentences=2, query="Road salt?")
    shows(page, [sentence.text for sentence in summary.sentences])
    page.get_by_role("slider").fill("9")
    answers = chosen(model="lead", query="Road salt?")
    expect(page.locator(".near-miss")).to_have_count(9 - len(answers))
    expect(page.locator(".ns-list li:not(.near-miss) a")).to_have_text(answers)
    page.get_by_role("slider").fill("2")
    name, content = download(page, "Download", "Markdown")
    assert name == "street-trees-summary-road-salt.md"
    assert content.decode() == nestsum.format_summary(summary, "markdown") + "\n"
    assert b"Road salt?" in content


def test_everything_works_by_keyboard(page):
    # Playwright takes a moment to start catching the dialog, and a key press would not wait for that.
    page.on("filechooser", lambda _: None)
    keys, text = page.keyboard, "\n\n".join(ORCHARD_SENTENCES)
    expect(page.get_by_label("Or paste some text")).to_be_visible()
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

    tab_to(page, page.locator("#download"))
    keys.press("Enter")
    tab_to(page, page.get_by_role("button", name="JSON"))
    with page.expect_download() as started:
        keys.press("Enter")
    sentences = json.loads(started.value.path().read_text())["sentences"]
    assert [text[one["start"] : one["end"]] for one in sentences] == four

    link = page.locator(".ns-summary a").nth(2)
    tab_to(page, link)
    for way_back in (["Escape"], ["Tab", "Enter"]):
        keys.press("Enter")
        expect(page.locator(".ns-document :focus")).to_have_text(four[2])
        for key in way_back:
            keys.press(key)
        expect(link).to_be_focused()

    tab_to(page, page.get_by_label("New document"), "Shift+Tab")
    keys.press("Enter")
    tab_to(page, page.get_by_role("button", name="Choose files"), "Shift+Tab")
    with page.expect_file_chooser() as chooser:
        keys.press("Enter")
    chooser.value.set_files({"name": TREES[0], "mimeType": "text/markdown", "buffer": TREES[1]})
    shows(page, chosen())


def test_a_pdf_shows_its_pages_with_marks_that_follow_the_slider(page):
    paper = example_pdf()
    opened(page, paper).get_by_role("slider").fill("3")
    summary = summary_of(paper, sentences=3)
    last = summary.sentences[-1]
    page.locator(".ns-summary a").last.click()
    marks = page.locator(f".marks .chosen[data-sentence=s{last.index}]")
    expect(marks).to_have_count(len(last.boxes))
    wait_until(lambda: is_in_sight(marks.first))
    assert marks.first.evaluate("(mark) => mark.closest('.sheet').dataset.number") == str(last.page)
    assert all(0.05 < mark.evaluate(INK) < 0.4 for mark in marks.all())

    page.get_by_role("button", name="Text", exact=True).click()
    expect(page.locator(".pages")).to_be_hidden()
    assert is_in_sight(page.locator(f"#s{last.index}"))
    name, content = download(page, "Download", "Highlighted PDF")
    assert name == "trees-highlighted.pdf"
    assert content.count(b"/Highlight") == highlight(paper[1], summary).count(b"/Highlight") >= 3

    page.get_by_role("button", name="Copy").click()
    copied = wait_until(lambda: page.evaluate("navigator.clipboard.readText()"))
    assert copied.startswith(f"{summary.title}\n\n")
    assert copied.endswith(f"{last.text} (p. {last.page})")
    assert f"\n{' › '.join(last.section)}\n- " in copied


def test_the_abstract_and_what_was_left_out_are_shown(page):
    text = f"# Frost\n\n## Abstract\n\nA frost ruined the crop.\n\n## Results\n\n{ORCHARD}"
    opened(page, ("frost.md", f"{text}\n\n```\nrm -r buds\n```"))
    expect(page.locator(".ns-abstract p")).to_have_text("A frost ruined the crop.")
    page.get_by_text("Left out").click()
    page.locator("#omitted summary", has_text="Code").click()
    expect(page.get_by_text("rm -r buds")).to_be_visible()


def test_an_answer_may_stand_in_a_table_or_nowhere(page):
    table = "| Variety | Yield in tonnes |\n| --- | --- |\n| Bramley | 14 |\n| Russet | 9 |"
    opened(page, ("yields.md", f"# Frost\n\n{ORCHARD}\n\n{table}"))
    page.get_by_label("Query").fill("What was the yield of Russet?")
    page.locator(".ns-summary a", has_text="Russet").click()
    expect(page.locator(".ns-asides :focus")).to_contain_text("Russet")
    expect(page.locator(".ns-asides :focus")).to_be_in_viewport()
    page.get_by_label("Query").fill("Who won the chess tournament?")
    expect(page.get_by_text("No sentence of this document fits")).to_be_visible()
    shows(page, [])

    page.get_by_label("Query").fill("")
    page.get_by_role("button", name="Table").click()
    page.get_by_label("A question for every document").fill("What was the yield of Bramley?")
    page.keyboard.press("Enter")
    page.locator(".question .sentence", has_text="Bramley").first.click()
    expect(page.locator(".ns-asides :focus")).to_contain_text("Bramley")


def test_a_long_document_has_a_digest_and_a_folded_outline_that_follows_the_reader(page):
    book = handbook()
    entries = opened(page, book).locator("nav a:visible")
    expect(entries).to_have_count(6 + 8)
    page.get_by_label("By chapter").check()
    digest = chosen(book, per_section=True)
    shows(page, digest)
    assert all(
        int(count) for count in page.locator("nav > ul > li:not(:first-child) > a b").all_text_contents()
    )

    page.get_by_role("heading", name="Check 5 of the crane").evaluate(
        "(node) => node.parentNode.scrollIntoView()"
    )
    expect(page.locator("nav [aria-current]")).to_contain_text("of the crane")
    expect(entries).to_have_count(6 + 8)
    page.get_by_label("Sections of The pump").click()
    page.get_by_role("link", name="Check 2 of the pump").click()
    expect(page.locator("nav [aria-current]")).to_contain_text("Check 2 of the pump")
    expect(entries).to_have_count(6 + 8)

    page.get_by_role("slider").fill("4")
    name, content = download(page, "Download", "JSON")
    assert name == "handbook-digest.json"
    shows(page, [sentence["text"] for sentence in json.loads(content)["sentences"]])


def test_a_phone_keeps_the_query_and_the_way_back_in_reach(phone):
    def fits():
        return phone.evaluate("document.documentElement.scrollWidth") <= 320

    assert fits()
    opened(phone, handbook())
    controls = phone.locator(
        "button:visible, select:visible, summary:visible, input:visible:not([type=checkbox])"
    )
    assert min(controls.evaluate_all("(all) => all.map((node) => node.offsetHeight)")) >= 44
    link = phone.locator(".ns-summary a").last
    link.tap()
    back = phone.get_by_role("button", name="Back to summary")
    for wanted in (
        phone.locator(".ns-document mark").last,
        phone.get_by_role("slider"),
        phone.get_by_label("Query"),
        back,
    ):
        assert is_in_sight(wanted), wanted
    phone.get_by_role("button", name="Outline").tap()
    phone.locator("nav").get_by_role("link", name="The boiler").first.tap()
    expect(phone.locator("nav")).to_be_hidden()
    assert is_in_sight(phone.get_by_role("heading", name="The boiler", exact=True))
    back.tap()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()

    drop(phone, ("n" * 200, f"See {'w' * 300} for the rest. {ORCHARD}"))
    expect(phone.locator(".nestsum h1")).to_have_text("n" * 200)
    assert fits()
    phone.get_by_role("button", name="Table").tap()
    expect(phone.locator("#rows .more")).to_have_count(2)
    assert fits()


def test_markup_stays_text(page):
    markup = "<img src=x onerror=alert(1)>"
    sentences = [f"The tag {markup} runs code.", f"So does a second {markup} in the same file."]
    drop(page, (f"{markup}.txt", " ".join(sentences)))
    for length in ("1", "2"):
        page.get_by_role("slider").fill(length)
    shows(page, sentences)
    assert page.title() == f"{markup}.txt · nestsum"
    drop(page, (f"{markup}.pdf", ""))
    expect(page.get_by_role("alert")).to_contain_text(f"{markup}.pdf: ")
    page.get_by_role("button", name="Table").click()
    for question in (markup, "__proto__"):
        page.get_by_label("A question for every document").fill(question)
        page.keyboard.press("Enter")
    expect(page.locator("#table-progress")).to_contain_text("Click a sentence")
    expect(page.locator("#columns .question").first).to_contain_text(markup)
    assert page.locator("img").count() == 0


def test_the_app_asks_for_the_token(visit, tmp_path):
    with Faults(tmp_path).serving("--model", "lead", "--workers", 1, "--token", "s3cret") as (_, address):
        page = visit(address)
        token = page.get_by_label("token")
        token.fill("wrong")
        token.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("That token is wrong")
        drop(page, ("a.txt", ORCHARD))
        token.fill("s3cret ")
        token.press("Enter")
        expect(token).to_be_hidden()
        shows(page, ORCHARD_SENTENCES[:3])
