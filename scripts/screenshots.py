"""Renews the app's pictures in docs/images. It needs Chromium, poppler, and the fonts Inter and Charis."""

import re
import shutil
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

import nestsum
from nestsum.render.role_colours import ROLE_COLOURS

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"
EXAMPLES = [*sorted((ROOT / "examples" / "trials").glob("*.md")), ROOT / "examples" / "street-trees.md"]
NESTSUM = [sys.executable, "-m", "nestsum"]
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
QUESTION = "What was the primary outcome?"
PAPER_STYLE = """
@page { size: 230mm 250mm; margin: 15mm 16mm; }
body { margin: 0; columns: 2; column-gap: 7mm; font: 9.2pt/1.3 "Charis SIL", serif; }
h1 { column-span: all; margin: 0 0 5mm; font-size: 18pt; line-height: 1.2; }
address { column-span: all; margin: 0 0 5mm; font-size: 11pt; font-style: normal; }
h2, h3 { margin: 3mm 0 1mm; font-size: 12.5pt; break-after: avoid; }
h2:first-of-type { margin-top: 0; }
h3 { font-size: 11pt; }
p { margin: 0 0 2mm; }
footer { position: fixed; bottom: 0; font-size: 7pt; }
table { margin: 2mm 0; font-size: 8.5pt; break-inside: avoid; }
"""
FIGURE_STYLE = """
body { width: 860px; margin: 0; padding: 20px; background: #f3f1ea; font: 500 15px Inter, sans-serif; }
img { display: block; width: 100%; box-shadow: 0 1px 8px #0003; }
p { display: flex; justify-content: center; gap: 8px; margin: 18px 0 0; }
span { padding: 4px 14px; border-radius: 1rem; }
"""


def print_papers(page, folder):
    markdown = MarkdownIt().enable("table").use(front_matter_plugin)
    for example in EXAMPLES:
        document, body = nestsum.read(example), markdown.render(example.read_text("utf-8"))
        if document.authors:
            body = body.replace("</h1>", f"</h1><address>{', '.join(document.authors)}</address>")
            body += f"<footer>© {document.year} The Authors</footer>"
        page.set_content(f"<!doctype html><style>{PAPER_STYLE}</style>{body}")
        page.pdf(path=folder / f"{example.stem}.pdf", prefer_css_page_size=True)
    return [folder / f"{example.stem}.pdf" for example in EXAMPLES]


def draw_highlighted(page, paper):
    """The page as poppler draws it, over a key to the colours that its annotations have."""
    marked = paper.with_name("marked.pdf")
    subprocess.run([*NESTSUM, "highlight", paper, "--out", marked], check=True)
    picture = subprocess.check_output(["pdftoppm", "-png", "-singlefile", "-r", "143", marked])
    labels = {mark.get_object()["/Subj"] for mark in PdfReader(marked).pages[0].annotations}
    key = "".join(
        f"<span style='background: {colour}'>{(role or 'no role').capitalize()}</span>"
        for role, colour in ROLE_COLOURS.items()
        if (role or "summary").capitalize() in labels
    )
    image = f"<img src='data:image/png;base64,{b64encode(picture).decode()}'>"
    page.set_content(f"<!doctype html><style>{FIGURE_STYLE}</style>{image}<p>{key}</p>")
    page.locator("body").screenshot(path=IMAGES / "highlighted.png")


def draw_app(page, address, papers):
    page.goto(address)
    page.set_input_files("#file", papers)
    page.get_by_label("A question for every document").fill(QUESTION)
    page.get_by_role("button", name="Add column").click()
    page.get_by_text("Click a sentence").wait_for()
    page.mouse.click(0, 0)
    # The picture ends with a whole column and the last row.
    right = page.locator("#columns [data-role=finding]").evaluate(
        "(cell) => cell.getBoundingClientRect().right"
    )
    bottom = page.locator("#rows").evaluate("(rows) => rows.getBoundingClientRect().bottom")
    page.set_viewport_size({"width": round(right) + 24, "height": round(bottom) + 22})
    page.screenshot(path=IMAGES / "table.png")
    page.set_viewport_size({"width": 1440, "height": 900})
    page.locator("#rows .title").last.click()
    page.locator(".marks .chosen").first.wait_for()
    page.mouse.click(0, 0)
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
            page = browser.new_page(viewport={"width": 1630, "height": 1000}, device_scale_factor=1.5)
            page.set_default_timeout(120_000)
            papers = print_papers(page, Path(folder))
            draw_highlighted(page, papers[-1])
            draw_app(page, address, papers)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
