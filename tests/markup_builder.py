"""Small JATS, Word and EPUB files for tests."""

import io
import zipfile

from nestsum.reading.blocks import Kind

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = (
    f'xmlns:w="{WORD}" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def texts(reading, kind=Kind.PARAGRAPH):
    return [block.text for block in reading.blocks if block.kind is kind]


def headings(reading):
    return [(block.text, block.level) for block in reading.blocks if block.kind is Kind.HEADING]


def left_out(reading):
    return [(block.reason, block.text) for block in reading.blocks if block.reason]


def rows(reading):
    """Each row's cells with their columns' names."""
    found = (block for block in reading.blocks if block.kind is Kind.ROW)
    return [list(zip(row.columns or [""] * len(row.cells), row.cells, strict=True)) for row in found]


def zipped(parts, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()


def jats(body, *, meta="", back="", prolog=""):
    return (
        f'{prolog}<article xmlns:mml="http://www.w3.org/1998/Math/MathML">'
        f"<front><article-meta>{meta}</article-meta></front><body>{body}</body><back>{back}</back></article>"
    ).encode()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, *, style="", properties=""):
    """`content` is runs, or else plain text."""
    style = f'<w:pStyle w:val="{style}"/>' if style else ""
    runs = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{style}{properties}</w:pPr>{runs}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def docx(*body, styles="", footnotes="", prolog="", creator="", linked=None):
    """`linked` maps a part's name to its kind and its bytes or paragraphs. The ids are r0, r1, ..."""
    parts, links = {}, ""
    for at, (name, (kind, content)) in enumerate((linked or {}).items()):
        links += f'<Relationship Id="r{at}" Type="types/{kind}" Target="{name}"/>'
        is_xml = isinstance(content, str)
        parts[f"word/{name}"] = f"<w:part {NAMESPACES}>{content}</w:part>" if is_xml else content
    return zipped(
        parts
        | {
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
            "docProps/core.xml": f"<core><creator>{creator}</creator></core>",
            "word/document.xml": f"{prolog}<w:document {NAMESPACES}>"
            f"<w:body>{''.join(body)}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {NAMESPACES}>{styles}</w:styles>",
            "word/footnotes.xml": f"<w:footnotes {NAMESPACES}>{footnotes}</w:footnotes>",
        }
    )


def epub(pages, *, title="The Weir", manifest="", guide="", metadata="", head="", extra=None):
    """`pages` maps a file name to the content of its body, in spine order."""
    items = "".join(
        f'<item id="p{at}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for at, name in enumerate(pages)
    )
    spine = "".join(f'<itemref idref="p{at}"/>' for at in range(len(pages)))
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<metadata><dc:title>{title}</dc:title>{metadata}</metadata><manifest>{items}{manifest}</manifest>"
        f"<spine>{spine}</spine><guide>{guide}</guide></package>"
    )
    container = '<container><rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>'
    chapters = {
        f"book/{name}": f'<?xml version="1.0" encoding="utf-8"?>'
        f"<html><head><title/>{head}</head><body>{body}</body></html>"
        for name, body in reversed(pages.items())
        if body is not None
    }
    parts = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": container,
        "book/content.opf": package,
    }
    return zipped(parts | chapters | (extra or {}))
