"""Renews the app's pictures in docs/images. It needs Chromium, poppler, and the fonts Inter and Charis."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"
EXAMPLES = [ROOT / "examples" / "street-trees.md", *sorted((ROOT / "examples" / "trials").glob("*.md"))]
NESTSUM = [sys.executable, "-m", "nestsum"]
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
QUESTION = "What was the primary outcome?"
PAPER_STYLE = """
@page { size: A4; margin: 18mm 17mm; }
body { columns: 2; column-gap: 7mm; column-fill: auto; font: 9.6pt/1.3 "Charis SIL", serif; }
h1 { column-span: all; margin: 0 0 6mm; font-size: 17pt; line-height: 1.2; }
h2, h3 { margin: 3mm 0 1mm; font-size: 12.5pt; break-after: avoid; }
h3 { font-size: 11pt; }
p { margin: 0 0 2mm; }
table { margin: 2mm 0; font-size: 8.5pt; break-inside: avoid; }
"""


def print_papers(page, folder):
    for example in EXAMPLES:
        body = MarkdownIt().enable("table").render(example.read_text("utf-8"))
        page.set_content(f"<!doctype html><style>{PAPER_STYLE}</style>{body}")
        page.pdf(path=folder / f"{example.stem}.pdf", prefer_css_page_size=True)
    return [folder / f"{example.stem}.pdf" for example in EXAMPLES]


def draw_highlighted(paper):
    marked = paper.with_name("marked.pdf")
    subprocess.run([*NESTSUM, "highlight", paper, "--out", marked], check=True)
    subprocess.run(
        ["pdftoppm", "-png", "-singlefile", "-r", "110", marked, IMAGES / "highlighted"], check=True
    )


def draw_app(page, address, papers):
    page.goto(address)
    page.set_input_files("#file", papers)
    page.get_by_label("A question for every document").fill(QUESTION)
    page.get_by_role("button", name="Add column").click()
    page.get_by_text("Click a sentence").wait_for()
    page.mouse.click(0, 0)
    page.screenshot(path=IMAGES / "table.png")
    page.set_viewport_size({"width": 1440, "height": 900})
    page.locator("#rows .title").first.click()
    page.locator(".marks .chosen").first.wait_for()
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "app.png")


def main():
    serve = [*NESTSUM, "serve", "--port", "0", "--workers", "2"]
    with (
        TemporaryDirectory() as folder,
        sync_playwright() as driver,
        subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server,
    ):
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=[ONLY_LOOPBACK])
            page = browser.new_page(viewport={"width": 1630, "height": 700}, device_scale_factor=1.5)
            page.set_default_timeout(120_000)
            papers = print_papers(page, Path(folder))
            draw_highlighted(papers[0])
            draw_app(page, address, papers)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
