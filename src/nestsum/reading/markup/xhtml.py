"""An HTML tree as blocks, for web pages, EPUB chapters and rendered Markdown."""

from typing import NamedTuple

from nestsum.document import Reason
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.markup import grids, meanings, widgets
from nestsum.reading.markup.css import Look, Sheet
from nestsum.reading.markup.elements import Element, local_name, text_of
from nestsum.reading.markup.evidence import is_heading_like, is_running_text, opens_item
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.meanings import BLOCKS, HEADINGS, shown_text
from nestsum.reading.markup.symbols import as_drawn, is_symbol_font
from nestsum.reading.prose import is_field

_WIDGETS = {"input": widgets.write_input, "select": widgets.write_select, "img": widgets.write_image}
_BOLD_TAGS = frozenset(["b", "strong", "dt", "summary", "legend"])
_LONGEST_FRONT = 2000


class _Context(NamedTuple):
    holder: Element
    kind: Kind = Kind.PARAGRAPH
    reason: Reason | None = None
    level: int = 1
    bold: bool = False
    linked: bool = False
    in_list: bool = False
    symbol_font: str = ""


def blocks_of(root: Element) -> list[Block]:
    return Page(root).blocks


class Page:
    """Every block of a tree. `holders` has the element around each, and `anchors` the block at each id."""

    def __init__(self, root: Element, linked: Sheet | None = None) -> None:
        self._flow = Flow()
        self.blocks = self._flow.blocks
        self.holders: list[Element] = []
        self.anchors: dict[str, int] = {}
        self.warnings: list[str] = []
        styles = (style.text or "" for style in root.iter("style") if style.get("media") != "print")
        self._sheet = Sheet("\n".join(styles), linked)
        targets = root.xpath("//@aria-controls | //@data-target | //@data-bs-target")
        self._controlled = set(" ".join(targets).replace("#", "").split())  # type: ignore[arg-type]
        self._body_length = 0
        context = _Context(root)
        self._content(root, context)
        self._end(context)

    def _end(self, context: _Context) -> None:
        self._flow.end(context.kind, context.level, listed=context.in_list, reason=context.reason)
        if len(self.holders) != len(self.blocks):
            del self.holders[len(self.blocks) :]
            new = self.blocks[len(self.holders) :]
            self.holders += [context.holder] * len(new)
            self._body_length += sum(len(block.text) for block in new if block.kind is Kind.PARAGRAPH)

    def _add(self, text: str | None, context: _Context) -> None:
        if text:
            text = as_drawn(text, context.symbol_font) if context.symbol_font else text
            self._flow.line.add(text, context.bold, context.linked)

    def _content(self, element: Element, context: _Context) -> None:
        self._add(element.text, context)
        for child in element:
            self._element(child, context)
            self._add(child.tail, context)

    def _element(self, element: Element, context: _Context) -> None:
        flow, tag = self._flow, local_name(element)
        classes: set[str] = set()
        look: Look = {}
        if element.keys():
            classes, look = set(element.get("class", "").lower().split()), self._sheet.look(element)
            if name := element.get("id") or element.get("name"):
                self.anchors.setdefault(name, len(self.blocks))
        elif not element.text and not len(element) and tag != "br":
            return self._end(context) if tag in BLOCKS and context.kind is not Kind.HEADING else None
        if tag in meanings.UNSEEN or classes & meanings.UNSEEN_NAMES:
            return None
        if tag in _WIDGETS:
            return _WIDGETS[tag](flow, element)
        if widgets.is_formula(element, tag, classes):
            return widgets.write_formula(flow, element, classes)
        reason = Reason.DELETED if look.get("struck") else meanings.purpose(element, tag, classes)
        if (look.get("hidden") or element.get("hidden") in ("", "hidden")) and tag != "body":
            is_block = tag in BLOCKS
            reason = reason if is_block and meanings.is_folded(element, self._controlled) else Reason.CLUTTER
        if tag in _BOLD_TAGS or "bridgehead" in element.get("epub:type", "") or "bridgehead" in classes:
            look.setdefault("bold", True)
        if look.get("bold", context.bold) != context.bold:
            context = context._replace(bold=look["bold"])
        if "font" in look:
            context = context._replace(symbol_font=look["font"] if is_symbol_font(look["font"]) else "")
        if tag in BLOCKS or tag in HEADINGS or tag in ("pre", "xmp"):
            self._block(element, tag, reason, context)
        elif reason and reason is not Reason.ABSTRACT:
            flow.omit(shown_text(element), reason)
        elif tag in ("a", "sup") and meanings.is_note_mark(element, classes):
            flow.omit(text_of(element), Reason.FOOTNOTE)
        else:
            self._inline(element, "sup" if look.get("raised") else tag, context)
        return None

    def _inline(self, element: Element, tag: str, context: _Context) -> None:
        flow = self._flow
        if tag == "br":
            self._line_break(element, context)
        elif tag == "sup":
            flow.line.superscript(flow.cell(lambda: self._content(element, context)))
        elif tag == "a" and element.get("href") is not None:
            self._content(element, context._replace(linked=True))
        elif (
            tag in ("code", "samp")
            and meanings.stands_alone(element)
            and not is_running_text(text_of(element))
        ):
            flow.omit(text_of(element), Reason.CODE)
        elif tag == "button" and context.kind is not Kind.HEADING and not context.bold:
            text = text_of(element)
            if text.endswith("?") or (flow.line.parts and (element.tail or "").strip()):
                flow.add(text, bold=True)
            else:
                flow.omit(text, Reason.LABEL)
        else:
            opening, closing = {"q": ("“", "”"), "label": (" ", " ")}.get(tag, ("", ""))
            flow.add(opening)
            self._content(element, context)
            flow.add(closing)

    def _block(self, element: Element, tag: str, reason: Reason | None, context: _Context) -> None:
        if context.kind is Kind.HEADING and not reason and tag not in ("pre", "xmp", "table"):
            self._flow.add(" ")
            self._content(element, context)
            self._flow.add(" ")
            return
        self._end(context)
        inner = self._inner(element, tag, reason, context)
        if tag in ("pre", "xmp"):
            self.warnings += widgets.write_preformatted(
                self._flow, element, is_body=inner.kind is Kind.PARAGRAPH
            )
        elif tag != "table" or inner.kind is not Kind.PARAGRAPH or grids.is_layout(element):
            self._content(element, inner)
        elif len(element.findall(".//tr")[:2]) == 1 and self._is_bold_heading(element):
            self._flow.add(shown_text(element), bold=True)
        else:
            grids.write_table(self._flow, element, lambda part: self._element(part, inner), self._is_bold)
        self._end(inner)

    def _inner(self, element: Element, tag: str, reason: Reason | None, context: _Context) -> _Context:
        inner = context._replace(holder=element, in_list=context.in_list or tag == "li")
        if context.kind is Kind.OMITTED:
            return inner
        if reason is Reason.ABSTRACT:
            # Further down, it is a chapter's abstract or a teaser.
            is_near_start = self._body_length < _LONGEST_FRONT or element.get("role") == "doc-abstract"
            inner = inner._replace(kind=Kind.ABSTRACT) if is_near_start else inner
        elif reason:
            inner = inner._replace(
                kind=Kind.MATTER if reason in meanings.MATTER else Kind.OMITTED, reason=reason
            )
        if tag in HEADINGS:
            kind = Kind.HEADING if inner.kind is Kind.PARAGRAPH else Kind.OMITTED
            return inner._replace(kind=kind, level=HEADINGS[tag])
        return inner

    def _is_bold(self, element: Element, inherited: bool = False) -> bool:
        bold = self._sheet.look(element).get("bold", inherited or element.tag in ("b", "strong", "th"))
        own = "".join([element.text or "", *(child.tail or "" for child in element)])
        return (bold or not own.strip()) and all(self._is_bold(child, bold) for child in element)

    def _is_bold_heading(self, table: Element) -> bool:
        """Filings set a heading's number and its words in two cells."""
        return is_heading_like(text_of(table)) and self._is_bold(table)

    def _line_break(self, element: Element, context: _Context) -> None:
        """One break is a space, as in verse. Two part paragraphs, as does one after a bold line."""
        following, line, tail = element.getnext(), self._flow.line, element.tail or ""
        doubled = following is not None and following.tag == "br" and not tail.strip()
        ends_heading = line.all_bold and not context.bold and tail.lstrip()[:1].isupper()
        if not tail.strip() and following is not None and following.tag in _BOLD_TAGS:
            tail = f"{following.text or ''}{following.tail or ''}"
        parts_fields = is_field(tail.strip()) and is_field(line.tail().strip())
        if (doubled or ends_heading or parts_fields or opens_item(tail)) and context.kind is not Kind.HEADING:
            self._end(context)
        self._flow.add(" ")
