"""OpenDocument text. Its elements are nearly HTML's, so it is read as the page that it would be."""

from collections import defaultdict
from dataclasses import replace
from html import escape

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.odt.styles import Styles, attribute
from nestsum.reading.formats.word_processed import as_word_would
from nestsum.reading.markup.archive import Archive, resolve
from nestsum.reading.markup.cells import span
from nestsum.reading.markup.elements import Element, local_name, parse_html, text_of
from nestsum.reading.markup.flow import omitted
from nestsum.reading.markup.formulas import mathml_to_text
from nestsum.reading.markup.line import FORMULA, LONGEST_FORMULA
from nestsum.reading.markup.tally import check_paragraphs
from nestsum.reading.markup.xhtml import Page, blocks_of

_TAGS = {"list": "ul", "list-item": "li", "table": "table", "table-header-rows": "thead", "table-row": "tr"}
_SIGNS = {"s": " ", "tab": " ", "line-break": "<br>"}
_SIDES = {
    "note-body": Reason.FOOTNOTE,
    "annotation": Reason.COMMENT,
    "deletion": Reason.DELETED,
    "ruby-text": Reason.LABEL,
    "placeholder": Reason.LABEL,
    "bibliography": Reason.REFERENCE,
    **dict.fromkeys(
        ["table-of-content", "alphabetical-index", "illustration-index", "table-index"], Reason.CONTENTS
    ),
}
_MATTER = (Reason.FOOTNOTE, Reason.REFERENCE)
_MANIFEST = "META-INF/manifest.xml"


def read_odt(data: bytes) -> Reading:
    archive = Archive(data, "ODT file")
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise InputError("the ODT file is encrypted: save a copy without the password")
    content = archive.xml("content.xml")
    shared, meta = (archive.xml(name) if name in archive else content for name in ("styles.xml", "meta.xml"))
    body = content.find("{*}body/{*}text")
    if body is None:
        raise InputError("of OpenDocument files, only text (.odt) is read: save it as PDF, DOCX or PPTX")
    paragraphs, cells = (sum(1 for _ in body.iter(tag)) for tag in ("{*}p", "{*}table-cell"))
    check_paragraphs(paragraphs - cells)
    writer = _Writer(archive, Styles(shared, content))
    page = Page(parse_html(f"<body>{writer.content(body)}"))
    blocks = [
        replace(block, kind=Kind.TITLE) if holder.get("title") and block.kind is Kind.HEADING else block
        for block, holder in zip(page.blocks, page.holders, strict=True)
    ]
    writer.sides[Reason.FURNITURE] += map(writer.content, shared.iterfind("{*}master-styles/{*}master-page"))
    for reason, pieces in writer.sides.items():
        for block in blocks_of(parse_html("<body><div>" + "</div><div>".join(pieces))):
            is_matter = reason in _MATTER and block.kind is Kind.PARAGRAPH
            blocks.append(
                Block(Kind.MATTER, block.text, reason=reason) if is_matter else omitted(block, reason)
            )
    return as_word_would(blocks, text_of(meta.find("{*}meta/{*}initial-creator")), [])


class _Writer:
    """Gives HTML. An element that it does not know, such as a field, gives its text."""

    def __init__(self, archive: Archive, styles: Styles) -> None:
        self.sides: defaultdict[Reason, list[str]] = defaultdict(list)
        self._archive, self._styles = archive, styles
        self._anchored: list[str] = []

    def content(self, element: Element) -> str:
        parts = [escape(element.text or "")]
        for child in element:
            parts += [self._element(child), escape(child.tail or "")]
        return "".join(parts)

    def _element(self, element: Element) -> str:
        name = local_name(element)
        if name in ("p", "h"):
            return self._paragraph(element, name)
        if name == "span":
            return f'<span style="{self._styles.look(element).css}">{self.content(element)}</span>'
        if name in _SIGNS or _is_unprinted(element, name):
            return _SIGNS.get(name, "")
        if name == "object":
            return self._formula(element)
        inner = self.content(element)
        if name in _SIDES:
            self.sides[_SIDES[name]].append(inner)
            return ""
        if name == "text-box" or (":drawing:" in str(element.tag) and element.find("{*}p") is not None):
            # A box or a shape follows the paragraph that it is anchored in, if it has one.
            if any(local_name(outer) in ("p", "h") for outer in element.iterancestors()):
                self._anchored.append(inner)
                return ""
            return inner
        if name == "table-cell":
            columns = attribute(element, "number-columns-spanned") or attribute(
                element, "number-columns-repeated"
            )
            rows = attribute(element, "number-rows-spanned")
            return f'<td colspan="{span(columns)}" rowspan="{span(rows)}">{inner}</td>'
        if name == "covered-table-cell":
            self.sides[Reason.DELETED].append(inner)
            return ""
        return f"<{_TAGS[name]}>{inner}</{_TAGS[name]}>" if name in _TAGS else inner

    def _paragraph(self, element: Element, name: str) -> str:
        outer, self._anchored = self._anchored, []
        look, inner = self._styles.look(element), self.content(element)
        anchored, self._anchored = self._anchored, outer
        level = span(attribute(element, "outline-level")) if name == "h" else look.level
        tag = f"h{min(level, 6)}" if level else "h1" if look.is_title else look.tag
        marks = ' title="yes"' * look.is_title + f' style="{look.css}"' * bool(look.css)
        return f"<{tag}{marks}>{inner}</{tag}>{''.join(anchored)}"

    def _formula(self, element: Element) -> str:
        """A formula is an object with a folder of its own. So is a chart, whose words go on record."""
        part = resolve("", f"{attribute(element, 'href')}/content.xml")
        if part == "content.xml" or part not in self._archive:
            return ""
        root = self._archive.xml(part)
        if local_name(root) != "math":
            self.sides[Reason.FIGURE] += (escape(text_of(line)) for line in root.iter("{*}p"))
            return ""
        text = mathml_to_text(root)
        if len(text) <= LONGEST_FORMULA:
            return escape(text)
        self.sides[Reason.FORMULA].append(escape(text))
        return FORMULA


def _is_unprinted(element: Element, name: str) -> bool:
    """Fields share some of these names, such as "title" and "date", but are in the text's own namespace."""
    if ":text:" in str(element.tag):
        return name in ("note-citation", "number", "script") or name.endswith(("-source", "-decls"))
    return name in ("title", "desc", "creator", "creator-initials", "date", "date-string", "binary-data")
