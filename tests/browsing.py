"""What the browser tests do as a reader would, and their documents."""

from pathlib import Path

import pytest
from pdf_builder import Pdf

import nestsum

expect = pytest.importorskip("playwright.sync_api").expect

EXAMPLE = Path(__file__).parents[1] / "examples" / "street-trees.md"
TREES = (EXAMPLE.name, EXAMPLE.read_bytes())
_DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) {
    dataTransfer.items.add(new File([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], name));
  }
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def example_pdf(**layout):
    """The example, as a paper of several pages."""
    document, pdf = nestsum.read(EXAMPLE), Pdf(**layout)
    pdf.heading(document.title, size=17)
    for section in document.sections:
        pdf.heading(section.title, size=16 - section.level * 1.5)
        for paragraph in section.paragraphs:
            pdf.paragraph(" ".join(sentence.text for sentence in paragraph), size=12)
    return "trees.pdf", pdf.save()


def handbook():
    """Six chapters of eight sections."""
    things = ["pump", "valve", "boiler", "crane", "winch", "ferry"]
    lines = ["# Harbour handbook"]
    for thing in things:
        lines.append(f"## The {thing}")
        for part in range(8):
            lines.append(f"### Check {part} of the {thing}")
            lines.append(
                " ".join(f"The crew logs reading {part}{n} of the {thing} each day." for n in range(4))
            )
    return "handbook.md", "\n\n".join(lines)


def drop(page, *files):
    """Each is a name and its content."""
    as_bytes = [(name, data.encode() if isinstance(data, str) else data) for name, data in files]
    page.evaluate(_DROP, [[name, data.decode("latin-1")] for name, data in as_bytes])


def summary_of(file=TREES, **options):
    name, data = file
    return nestsum.summarize(
        nestsum.read_bytes(data.encode() if isinstance(data, str) else data, name=name), **options
    )


def chosen(file=TREES, *, top=None, **options):
    """With `top`, what the slider gives."""
    summary = summary_of(file, **options)
    return [one.text for one in summary.all_sentences if (one.rank <= top if top else one.selected)]


def shows(page, sentences):
    expect(page.locator(".ns-summary a:visible")).to_have_text(sentences)
    expect(page.locator(".ns-document mark")).to_have_text(sentences)


def opened(page, file=TREES):
    drop(page, file)
    shows(page, chosen(file))
    return page


def download(page, menu, label):
    page.locator(".menu summary", has_text=menu).click()
    with page.expect_download() as started:
        page.get_by_role("button", name=label, exact=True).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def tab_to(page, locator, key="Tab", most=25):
    for _ in range(most):
        page.keyboard.press(key)
        if locator.evaluate("(node) => node === document.activeElement"):
            return
    pytest.fail(f"the keyboard does not reach {locator}")


def is_in_sight(locator):
    """On the screen, and under nothing."""
    return locator.evaluate(
        """(node) => {
          const [{ x, y, width, height }] = node.getClientRects();
          return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def scroll_of(page):
    return page.evaluate("Math.round(scrollY)")
