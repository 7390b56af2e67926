"""The elements of a JATS article as blocks."""

import re
from typing import NamedTuple

from nestsum.document import Reason
from nestsum.language.lists import word_set
from nestsum.reading.blocks import Kind
from nestsum.reading.markup.elements import Element, text_of
from nestsum.reading.markup.evidence import is_heading_like
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.formulas import mathml_to_text
from nestsum.reading.markup.grids import write_table
from nestsum.reading.markup.line import FORMULA, is_citation_number
from nestsum.reading.markup.notation import displayed_tex, tex_to_text
from nestsum.reading.markup.symbols import UNREADABLE
from nestsum.reading.markup.widgets import write_preformatted

_OMITTED = {
    name: reason
    for reason, names in {
        Reason.CAPTION: "caption fig fig-group graphic media supplementary-material",
        Reason.FIGURE: "chem-struct-wrap alt-text long-desc",
        Reason.LABEL: "label title object-id attrib rt",
        Reason.FRONT_MATTER: "permissions sec-meta kwd-group",
        Reason.FOOTNOTE: "fn table-wrap-foot",
        Reason.DELETED: "strike",
    }.items()
    for name in names.split()
}
_MATTER = {
    **dict.fromkeys(["ack", "glossary", "notes", "bio", "sig-block"], Reason.STATEMENT),
    "fn-group": Reason.FOOTNOTE,
    "ref-list": Reason.REFERENCE,
}
_MATTER_SECTION = re.compile(
    r"supplementary|data-avail|coi-|conflict|funding|ethics-stat|author-contrib", re.I
)
_BODY_SECTION = re.compile(r"appendi|method|materials", re.I)
_BLOCKS = word_set(
    "p list list-item def-list def-item disp-quote boxed-text statement speech verse-group ref"
)
_INLINE = word_set(
    "bold italic sc sub sup underline monospace roman sans-serif overline named-content styled-content"
)
_SPACED = word_set("break verse-line surname given-names name string-name pub-id")
# Where a citation number is already set off: "[1, 2]", "(3)", "refs 4-6".
_BRACKETED = re.compile(r"(?:[\[(]|\brefs?\b\.?|\breferences?\b)(?:\d[a-z]?|[\s,;–‐−-]|and)*$", re.I)


class Place(NamedTuple):
    kind: Kind = Kind.PARAGRAPH
    reason: Reason | None = None
    level: int = 0
    bold: bool = False
    listed: bool = False
    boxed: bool = False


class Walker:
    def __init__(self) -> None:
        self.flow = Flow()
        self.warnings: list[str] = []

    def block(self, element: Element, place: Place) -> None:
        self._content(element, place)
        self._end(place)

    def _end(self, place: Place) -> None:
        # A box's bold line, taken for a heading, would claim the text that follows the box.
        line = self.flow.line
        is_label = place.boxed and line.all_bold and is_heading_like(line.tail().strip())
        kind = Kind.OMITTED if is_label and place.kind is Kind.PARAGRAPH else place.kind
        self.flow.end(kind, place.level, listed=place.listed or place.boxed, reason=place.reason)

    def _content(self, element: Element, place: Place) -> None:
        self.flow.add(element.text, bold=place.bold)
        for child in element:
            self._element(child, place)
            self.flow.add(child.tail, bold=place.bold)

    def _element(self, element: Element, place: Place) -> None:
        tag, flow = element.tag, self.flow
        if tag in _OMITTED:
            inner = Place(Kind.OMITTED, place.reason if place.kind is Kind.OMITTED else _OMITTED[tag])
            text = flow.cell(lambda: self._content(element, inner._replace(kind=Kind.PARAGRAPH)))
            flow.omit(text, inner.reason or Reason.LABEL)
        elif tag in ("sec", "app"):
            self._section(element, place)
        elif tag in _BLOCKS or tag in _MATTER:
            if len(element) and element[0].tag == "disp-formula" and not (element.text or "").strip():
                flow.resume()
            else:
                self._end(place)
            inner = place._replace(
                listed=place.listed or tag == "list", boxed=place.boxed or tag == "boxed-text"
            )
            if tag in _MATTER and place.kind is not Kind.OMITTED:
                inner = inner._replace(kind=Kind.MATTER, reason=_MATTER[tag])
            self.block(element, inner)
        elif tag == "table" or (tag == "array" and element.find("tbody") is not None):
            flow.aside(
                lambda: write_table(flow, element, lambda part: self._content(part, Place()), _is_bold)
            )
        elif tag in ("code", "preformat"):
            is_body = tag == "preformat" and place.kind is Kind.PARAGRAPH
            self.warnings += write_preformatted(flow, element, is_body=is_body)
        elif tag == "disp-formula":
            flow.omit(text_of(element.find("label")), Reason.LABEL)
            flow.formula(_formula(element, displayed=True))
        elif tag in ("term", "speaker"):
            self._content(element, place._replace(bold=False))
            flow.add(" " if flow.line.tail().rstrip().endswith((":", "?")) else ": ")
            for part in element.itersiblings("p") if tag == "speaker" else ():
                part.tag = "def"
        elif tag == "def":
            for paragraph in element.iterchildren("p"):
                paragraph.tag = "def"
            self._content(element, place)
            flow.add(" ")
        elif tag != "index-term":
            self._inline(element, place)

    def _section(self, element: Element, place: Place) -> None:
        self._end(place)
        stated = element.get("sec-type", "")
        if place.kind is Kind.PARAGRAPH and _MATTER_SECTION.match(stated):
            place = place._replace(kind=Kind.MATTER, reason=Reason.STATEMENT)
        elif place.kind is Kind.MATTER and (element.tag == "app" or _BODY_SECTION.match(stated)):
            place = Place()
        place = place._replace(level=place.level + 1)
        if place.kind is Kind.PARAGRAPH and not place.boxed:
            title = element.find("title")
            heading = element.find("label") if title is None and element.tag == "app" else title
            if heading is not None:
                self.block(heading, place._replace(kind=Kind.HEADING))
                heading.text, heading[:] = None, []
        self.block(element, place)

    def _inline(self, element: Element, place: Place) -> None:
        tag, flow = element.tag, self.flow
        is_formula = (
            tag == "alternatives" and next(element.iterchildren("math", "tex-math"), None) is not None
        )
        if is_formula or tag in ("math", "tex-math"):
            flow.inline_formula(_formula(element, displayed=False))
        elif tag in ("inline-graphic", "private-char"):
            # A sign that the publisher had only as a picture.
            alt, parent = text_of(element.find("alt-text")), next(element.iterancestors())
            in_formula = parent.tag in ("inline-formula", "alternatives")
            if not in_formula or not text_of(parent):
                flow.add(alt or (FORMULA if in_formula else UNREADABLE))
        elif tag in ("xref", "sup"):
            self._mark(element, place)
        else:
            # Fields have no spaces between them, as the publisher's stylesheet adds those.
            parent = next(element.iterancestors())
            is_field = (
                tag not in _INLINE and not (parent.text or "").strip() and parent.tag not in _BLOCKS | _INLINE
            )
            is_spaced = tag in _SPACED or (is_field and not (element.tail or "").strip())
            self._content(element, place._replace(bold=True) if tag == "bold" else place)
            flow.add(" " * is_spaced)

    def _mark(self, element: Element, place: Place) -> None:
        """A cross-reference or a superscript: publishers nest the two either way round, or use one alone."""
        text, line = text_of(element), self.flow.line
        targets = {xref.get("ref-type") for xref in element.iter("xref")}
        is_raised = element.tag == "sup" or element.find(".//sup") is not None
        if targets and targets <= {"fn", "author-notes", "table-fn", "aff", "corresp"} and len(text) < 5:
            self.flow.omit(text, Reason.FOOTNOTE)
        elif "bibr" in targets and is_citation_number(text) and not _BRACKETED.search(line.tail()):
            line.citation(text)
        elif is_raised and "bibr" in targets:
            self.flow.add(f" {text}" if line.tail()[-1:].isalpha() else text)
        elif element.tag == "sup":
            line.superscript(text)
        else:
            self._content(element, place)


def _is_bold(cell: Element) -> bool:
    return text_of(cell) == text_of(cell.find("bold"))


def _formula(element: Element, *, displayed: bool) -> str:
    if (math := next(element.iter("math"), None)) is not None:
        return mathml_to_text(math)
    if (tex := next(element.iter("tex-math"), None)) is None:
        return text_of(element).replace(text_of(element.find("label")), "", 1)
    # PubMed Central wraps each formula in a whole LaTeX document.
    source = text_of(tex).rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
    return displayed_tex(source) if displayed else tex_to_text(source)
