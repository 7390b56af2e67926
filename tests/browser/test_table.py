"""Many documents in the app."""

import csv
import io

from browsing import TREES, chosen, download, drop, example_pdf, expect, is_in_sight, shows, summary_of
from command_line import run
from processes import wait_until
from samples import ORCHARD

QUESTION = "How many trees did crews plant?"


def ask(page, question):
    page.get_by_label("A question for every document").fill(question)
    page.keyboard.press("Enter")


def is_done(page):
    expect(page.locator("#table-progress")).to_contain_text("Click a sentence")


def test_a_folder_becomes_the_table_that_the_command_writes(page, tmp_path, monkeypatch):
    files = dict(
        [("bad.pdf", b"%PDF-1.7 and no more"), ("frost.txt", ORCHARD.encode()), TREES, example_pdf()]
    )
    folder = tmp_path / "papers"
    folder.mkdir()
    for name, content in (files | {"photo.jpg": b"\xff"}).items():
        (folder / name).write_bytes(content)
    page.locator("#folder").set_input_files(folder)
    expect(page.get_by_role("alert")).to_have_text("Passed over 1 file of other kinds.")
    is_done(page)
    ask(page, QUESTION)
    is_done(page)
    expect(page.locator("#rows .failure")).to_contain_text("bad.pdf: the PDF is damaged")

    monkeypatch.chdir(folder)
    run("table", *files, "--ask", QUESTION, "--out", tmp_path / "own.csv", "--workers", 1)
    assert download(page, "Export", "CSV") == ("table.csv", (tmp_path / "own.csv").read_bytes())
    assert download(page, "Export", "Excel")[1].startswith(b"PK")

    cell = page.locator("#rows tr").last.locator(".question .sentence").first
    expect(cell).to_contain_text("Crews planted 240 trees")
    cell.click()
    mark = page.locator(".marks .visited").first
    wait_until(lambda: is_in_sight(mark))
    expect(page.locator(f"#{mark.get_attribute('data-sentence')}")).to_contain_text("Crews planted 240 trees")
    page.go_back()
    expect(cell).to_be_focused()

    page.reload()
    page.context.set_offline(True)
    expect(cell).to_contain_text("Crews planted 240 trees")


def test_rows_fill_one_by_one_while_the_page_stays_usable(page, held_up):
    drop(page, ("slow.txt", f"HANG on. {ORCHARD}"), TREES, ("frost.txt", ORCHARD))
    expect(page.locator("#table-progress")).to_have_text("Reading: 2 of 3 done")
    rows = list(csv.DictReader(io.StringIO(download(page, "Export", "CSV")[1].decode("utf-8-sig"))))
    assert [row["error"] for row in rows] == ["exported before this row was complete", "", ""]

    page.get_by_role("button", name=summary_of().title).click()
    shows(page, chosen())
    page.get_by_role("button", name="Table").click()
    box = page.get_by_label("A question for every document")
    box.fill("Half a quest")
    held_up.release()
    is_done(page)
    expect(box).to_be_focused()
    expect(box).to_have_value("Half a quest")
