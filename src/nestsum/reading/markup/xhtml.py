"""An HTML tree as blocks, for web pages, EPUB chapters and rendered Markdown."""

import re
from dataclasses import dataclass, replace

from nestsum.document import Reason
from nestsum.language.lists import word_set
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.markup.elements import Element, local_name, mathml_to_text, text_of
from nestsum.reading.markup.flow import Flow, holds_prose
from nestsum.reading.markup.notation import displayed_tex, tex_to_text

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = word_set("""
    address article aside blockquote body center dd details div dl dt fieldset footer form header hgroup hr
    li main ol p section summary table tbody td tfoot th thead tr ul
""")
_NOT_PROSE_BLOCKS = {
    **dict.fromkeys(["caption", "figcaption"], Reason.CAPTION),
    **dict.fromkeys(["dialog", "menu", "nav"], Reason.CLUTTER),
    **dict.fromkeys(["pre", "xmp"], Reason.CODE),
    "figure": Reason.FIGURE,
}
_NOT_PROSE_INLINE = {
    **dict.fromkeys(["button", "label", "select", "textarea", "rt"], Reason.LABEL),
    "del": Reason.DELETED,
    "svg": Reason.FIGURE,
}
_UNSEEN = word_set(
    "audio canvas head iframe img map noframes noscript object rp script style template title video"
)
# Names from epub:type, ARIA roles, and the classes that publishing tools write.
_UNSEEN_NAMES = word_set("sr-only visually-hidden visuallyhidden screen-reader-text katex-html")
_NOT_PROSE_NAMES = {
    name: reason
    for reason, names in {
        Reason.CONTENTS: "toc landmarks page-list loi lot",
        Reason.FURNITURE: "pagebreak pagenum pageno x-ebookmaker-pageno linenum",
        Reason.FOOTNOTE: "noteref backlink footnote-ref footnote-reference footnote-backref",
        Reason.CAPTION: "caption figcaption wp-caption wp-caption-text thumbcaption "
        "figcenter figleft figright",
        Reason.CLUTTER: "navigation headerlink mw-editsection noprint hatnote "
        "navbox infobox ambox sistersitebox",
        Reason.LABEL: "admonition-title",
    }.items()
    for name in names.split()
}
_MATTER_NAMES = {
    name: reason
    for reason, names in {
        Reason.FOOTNOTE: "footnote footnotes endnote endnotes rearnote rearnotes annotation transnote",
        Reason.REFERENCE: "bibliography references reflist ref-list csl-bib-body",
        Reason.STATEMENT: "acknowledgments acknowledgements credits",
        Reason.FRONT_MATTER: "colophon imprint copyright-page titlepage halftitlepage cover dedication "
        "pg-boilerplate byline z3998:author",
    }.items()
    for name in names.split()
}
_HIDDEN = re.compile(r"display\s*:\s*none")
_NOTE_MARK = re.compile(r"\[?(?:\d{1,3}|[a-z*†‡]|(?:note|nb) \d{1,3})\]?")
_TEX = re.compile(r"\\\[(.*)\\\]|\$\$(.*)\$\$|\\\((.*)\\\)|\$(.*)\$")


@dataclass(frozen=True, slots=True)
class _Context:
    holder: Element
    kind: Kind = Kind.PARAGRAPH
    level: int = 1
    bold: bool = False
    linked: bool = False
    in_list: bool = False
    reason: Reason | None = None


def walk(root: Element) -> list[tuple[Block, Element]]:
    """Every block of the tree, with the element that holds its text."""
    walker = _Walker()
    context = _Context(root)
    walker.content(root, context)
    walker.end(context)
    return list(zip(walker.flow.blocks, walker.holders, strict=True))


def blocks_of(root: Element) -> list[Block]:
    return [block for block, _ in walk(root)]


def _names(element: Element) -> set[str]:
    if not element.attrib:
        return set()
    meanings = f"{element.get('epub:type', '')} {element.get('role', '').replace('doc-', '')}"
    names = set(f"{meanings} {element.get('class', '')}".lower().split())
    if "index" in meanings.split():
        names.add("toc")
    # A class on the whole page tells its state, such as "has a cover", and not what it is.
    return set(meanings.split()) if element.tag in ("body", "html", "article", "main") else names


def _reason(names: set[str], reasons: dict[str, Reason]) -> Reason | None:
    return next((reasons[name] for name in sorted(names) if name in reasons), None)


def _shown_text(element: Element) -> str:
    """All that a browser shows of an element, with a space between its blocks."""
    if local_name(element) in _UNSEEN:
        return ""
    text = (element.text or "") + "".join(_shown_text(child) + (child.tail or "") for child in element)
    return f" {text} " if element.tag in _BLOCKS or element.tag in (*_HEADINGS, "br", "option") else text


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in ("", "hidden") or bool(_HIDDEN.search(element.get("style", "")))


def _is_layout(table: Element) -> bool:
    if table.get("role") == "presentation":
        return True
    rows = [row for part in (table, *table) for row in part if row.tag == "tr"]
    if any(len(row.findall("th")) > 1 for row in rows):
        return False
    return holds_prose(text_of(cell) for row in rows for cell in row)


def _is_note_mark(element: Element, names: set[str]) -> bool:
    """A raised or bracketed link to a note on the same page."""
    if element.tag not in ("a", "sup"):
        return False
    if element.tag == "sup" and "reference" in names:
        return True
    link = element if element.tag == "a" else element.find(".//a")
    if link is None or "#" not in link.get("href", ""):
        return False
    text = text_of(element)
    set_off = element.tag == "sup" or element.find("sup") is not None or text.startswith("[")
    return (set_off and bool(_NOTE_MARK.fullmatch(text))) or text in ("¶", "#", "§", "↩")


def _stands_alone(element: Element) -> bool:
    """Whether a formula or code is all of its paragraph, which is how many sites display them."""
    parent = element.getparent()
    if element.tag == "div" or parent is None:
        return True
    around = f"{parent.text or ''}{element.tail or ''}".strip(" \n.,;")
    return (
        parent.tag in ("dd", "p")
        and not around
        and element.getprevious() is None
        and element.getnext() is None
    )


class _Walker:
    def __init__(self) -> None:
        self.flow = Flow()
        self.holders: list[Element] = []

    def end(self, context: _Context) -> None:
        self.flow.end(context.kind, context.level, listed=context.in_list, reason=context.reason)
        count = len(self.flow.blocks)
        del self.holders[count:]
        self.holders += [context.holder] * (count - len(self.holders))

    def content(self, element: Element, context: _Context) -> None:
        self.flow.add(element.text, bold=context.bold, linked=context.linked)
        for child in element:
            self._element(child, context)
            self.flow.add(child.tail, bold=context.bold, linked=context.linked)

    def _element(self, element: Element, context: _Context) -> None:
        tag, names = local_name(element), _names(element)
        if tag in _UNSEEN or names & _UNSEEN_NAMES:
            return
        if reason := _NOT_PROSE_INLINE.get(tag) or _reason(names, _NOT_PROSE_NAMES):
            self.flow.omit(_shown_text(element), reason)
        elif tag == "math" or names & {"math", "mwe-math-element", "katex", "katex-display"}:
            self._math(element, names)
        elif _is_hidden(element) and tag != "body":
            return
        elif tag == "figure" and element.find("blockquote") is not None:
            self._block(element, tag, names, context)
        elif tag in _NOT_PROSE_BLOCKS:
            self.end(context)
            reason = _NOT_PROSE_BLOCKS[tag] if element.find("figcaption") is None else Reason.CAPTION
            self.flow.omit(_shown_text(element), reason)
        elif tag == "table" and not _is_layout(element):
            self.end(context)
            self._table(element)
        elif tag in _BLOCKS or tag in _HEADINGS:
            self._block(element, tag, names, context)
        elif tag == "br":
            self._line_break(element, context)
        elif _is_note_mark(element, names):
            self.flow.omit(text_of(element), Reason.FOOTNOTE)
        elif tag in ("code", "samp") and _stands_alone(element):
            self.flow.omit(text_of(element), Reason.CODE)
        elif tag == "sup":
            self.flow.superscript(text_of(element))
        elif tag in ("b", "strong") or "bridgehead" in names:
            self.content(element, replace(context, bold=True))
        elif tag == "a" and element.get("href") is not None:
            self.content(element, replace(context, linked=True))
        elif tag == "q":
            self.flow.add("“")
            self.content(element, context)
            self.flow.add("”")
        else:
            self.content(element, context)

    def _table(self, table: Element) -> None:
        columns: tuple[str, ...] = ()
        for part in (
            inner for outer in table for inner in (outer if outer.find("tr") is not None else [outer])
        ):
            cells = tuple(" ".join(_shown_text(cell).split()) for cell in part)
            if part.tag != "tr":
                self.flow.omit(_shown_text(part), Reason.CAPTION)
            elif not columns and all(cell.tag == "th" for cell in part):
                columns = cells
                self.flow.omit(" | ".join(cells), Reason.TABLE)
            else:
                self.flow.row(cells, columns)

    def _block(self, element: Element, tag: str, names: set[str], context: _Context) -> None:
        if context.kind is Kind.HEADING:
            self.flow.add(" ")
            self.content(element, context)
            return
        self.end(context)
        inner = replace(context, holder=element, in_list=context.in_list or tag == "li")
        if reason := Reason.FRONT_MATTER if tag == "address" else _reason(names, _MATTER_NAMES):
            inner = replace(inner, kind=Kind.MATTER, reason=reason)
        elif names & {"abstract", "ltx_abstract"}:
            inner = replace(inner, kind=Kind.ABSTRACT)
        if tag in _HEADINGS:
            kind = Kind.HEADING if context.kind is Kind.PARAGRAPH else Kind.OMITTED
            inner = replace(inner, kind=kind, level=_HEADINGS[tag])
        elif tag in ("dt", "summary"):
            inner = replace(inner, bold=True)
        elif "abstract-title" in names:
            inner = replace(inner, kind=Kind.OMITTED)
        self.content(element, inner)
        self.end(inner)

    def _line_break(self, element: Element, context: _Context) -> None:
        """One break is a space, as in verse. Two part paragraphs, as does one after a bold line."""
        following = element.getnext()
        doubled = following is not None and following.tag == "br" and not (element.tail or "").strip()
        ends_heading = (
            self.flow.is_bold_line() and not context.bold and (element.tail or "").lstrip()[:1].isupper()
        )
        if (doubled or ends_heading) and context.kind is not Kind.HEADING:
            self.end(context)
        self.flow.add(" ")

    def _math(self, element: Element, names: set[str]) -> None:
        math = next((inner for inner in element.iter() if local_name(inner) == "math"), None)
        displayed = bool(names & {"display", "block", "katex-display"}) or _stands_alone(element)
        if math is not None:
            text = shown = mathml_to_text(math)
            displayed |= math.get("display") == "block"
        else:
            source = text_of(element)
            tex = _TEX.fullmatch(source)
            source = tex[tex.lastindex or 0] if tex else source
            text, shown = tex_to_text(source), displayed_tex(source)
        if displayed:
            self.flow.resume()
            self.flow.formula(shown)
        else:
            self.flow.inline_formula(text)
