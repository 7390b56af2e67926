"""Small mails, slides, notebooks and OpenDocument files, for tests of their readers."""

import io
import json
import zipfile
from email.message import EmailMessage

import pytest

_NAMESPACES = {
    **{name: name for name in ("office", "text", "style", "table", "meta")},
    "draw": "drawing",
    "fo": "xsl-fo-compatible",
}


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def odt(body, styles="", parts=()):
    names = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in _NAMESPACES.items()
    )
    content = (
        f'<office:document-content {names} xmlns:xlink="http://www.w3.org/1999/xlink">'
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content, **dict(parts)}
    )


def message(text=None, html=None, *, sender="Ann Roe <ann@example.org>", subject="The pump", **options):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = sender, "bo@example.org", subject
    mail["Date"] = "Tue, 04 Mar 2025 09:00:00 +0000"
    mail.set_content(html if text is None else text, subtype="html" if text is None else "plain", **options)
    if text is not None and html is not None:
        mail.add_alternative(html, subtype="html")
    return mail


def mhtml(*pages, charset="utf-8"):
    saved = EmailMessage()
    saved["From"], saved["MIME-Version"] = "<Saved by Blink>", "1.0"
    for page in pages:
        saved.add_related(page, subtype="html", charset=charset, cte="quoted-printable")
    return saved.as_bytes()


def notebook(*cells, **metadata):
    """A cell is Markdown, or else a dict."""
    listed = [cell if isinstance(cell, dict) else {"cell_type": "markdown", "source": cell} for cell in cells]
    return json.dumps({"cells": listed, "metadata": metadata, "nbformat": 4}, ensure_ascii=False).encode()


def deck():
    return pytest.importorskip("pptx").Presentation()


def add_slide(slides, title, *bullets, notes=None, layout=1):
    slide = slides.slides.add_slide(slides.slide_layouts[layout])
    if title:
        slide.shapes.title.text = title
    if bullets:
        slide.placeholders[1].text = "\n".join(bullets)
    if notes:
        slide.notes_slide.notes_text_frame.text = notes
    return slide


def add_table(slide, *rows):
    table = slide.shapes.add_table(len(rows), len(rows[0]), 0, 3_000_000, 4_000_000, 1_000_000).table
    for at, row in enumerate(rows):
        for column, text in enumerate(row):
            table.cell(at, column).text = text


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()
