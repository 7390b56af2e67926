"""What an HTML element is for. `epub:type` and `role` say so; a class needs evidence."""

import re

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE, word_set
from nestsum.reading.markup.elements import Element, local_name, text_of
from nestsum.reading.markup.evidence import SAMPLE, cites_a_source, is_numbered_caption, is_running_text

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = word_set("""
    address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption
    figure footer form header hgroup hr legend li main menu nav ol p section summary table tbody td textarea
    tfoot th thead tr ul
""")
UNSEEN = word_set(
    "audio canvas head iframe map noembed noframes noscript rp script style template title video"
)
UNSEEN_NAMES = word_set("sr-only visually-hidden visuallyhidden screen-reader-text katex-html")
MATTER = (Reason.FOOTNOTE, Reason.REFERENCE, Reason.STATEMENT, Reason.FRONT_MATTER)
"""The reasons of prose that `include_matter` brings back."""

_NAMES = {
    Reason.CONTENTS: "toc landmarks page-list loi lot",
    Reason.FURNITURE: "pagebreak pagenum pageno x-ebookmaker-pageno linenum",
    Reason.CAPTION: "caption figcaption wp-caption wp-caption-text thumbcaption figcenter figleft figright",
    Reason.CLUTTER: "navigation headerlink mw-editsection noprint hatnote navbox ambox sistersitebox",
    Reason.LABEL: "admonition-title abstract-title",
    Reason.FOOTNOTE: "footnote footnotes endnote endnotes rearnote rearnotes annotation transnote noteref "
    "backlink footnote-ref footnote-reference footnote-backref",
    Reason.REFERENCE: "bibliography references reflist ref-list csl-bib-body",
    Reason.STATEMENT: "acknowledgments acknowledgements credits",
    Reason.FRONT_MATTER: "colophon imprint copyright-page titlepage halftitlepage cover dedication "
    "pg-boilerplate byline z3998:author",
    Reason.ABSTRACT: "abstract ltx_abstract",
}
_REASONS = {name: reason for reason, names in _NAMES.items() for name in names.split()}
_BY_TAG = {
    **dict.fromkeys(["caption", "figcaption"], Reason.CAPTION),
    **dict.fromkeys(["del", "s", "strike"], Reason.DELETED),
    **dict.fromkeys(["svg", "object"], Reason.FIGURE),
    "dialog": Reason.CLUTTER,
    "rt": Reason.LABEL,
}
_SUGGESTED_BY_TAG = {"nav": Reason.CLUTTER, "menu": Reason.CLUTTER, "address": Reason.FRONT_MATTER}
_PICTURES = ("img", "svg", "picture", "video", "table", "object", "iframe")
_NOTE_MARK = re.compile(r"\[?(?:\d{1,3}|[a-z*†‡]|(?:note|nb) \d{1,3})\]?")
_IMPRINT = re.compile(EVERY_LANGUAGE.pattern("matter.copyright") + "|©|Project Gutenberg|transcriber", re.I)
_FOLD = re.compile(r"accordion|collaps|answer|faq|toggle|spoiler|expand|tab-?(?:pane|content)", re.I)


def purpose(element: Element, tag: str, classes: set[str]) -> Reason | None:
    """Why the element's text is not body, if it is not."""
    if tag in _BY_TAG:
        return _BY_TAG[tag]
    if stated := f"{element.get('epub:type', '')} {element.get('role', '')}".replace("doc-", "").split():
        if "index" in stated:
            return Reason.CONTENTS
        if reason := next(filter(None, map(_REASONS.get, stated)), None):
            # Sites also give the role "navigation" to a gallery that holds the whole article.
            return reason if reason is not Reason.CLUTTER or _agrees(element, reason) else None
    if tag == "figure":
        return Reason.CAPTION if _is_picture_with_words(element) else None
    suggested = _SUGGESTED_BY_TAG.get(tag)
    # A class on the whole page tells its state, such as "has a cover", and not what it is.
    if not suggested and classes and tag not in ("body", "html", "article", "main"):
        suggested = next(filter(None, map(_REASONS.get, sorted(classes))), None)
    return suggested if suggested and _agrees(element, suggested) else None


def _agrees(element: Element, reason: Reason) -> bool:
    """Whether the content is what the name suggests. Ordinary prose needs a second sign."""
    if reason is Reason.ABSTRACT:
        return True
    text = " ".join(shown_text(element).split())
    if reason is Reason.FRONT_MATTER and next(element.iter(*HEADINGS), None) is not None:
        # DocBook puts each section's heading on a "titlepage".
        return _IMPRINT.search(text) is not None
    if not is_running_text(text):
        return (
            len(text) < SAMPLE or reason in (Reason.CONTENTS, Reason.REFERENCE) or link_share(element) > 0.2
        )
    if reason is Reason.CAPTION:
        inner = (name for part in element for name in part.get("class", "").split())
        is_named_twice = any(_REASONS.get(name) is reason for name in inner)
        return is_named_twice or is_numbered_caption(text) or is_beside_picture(element)
    if reason is Reason.REFERENCE:
        entries = list(element.iter("li")) or list(element) or [element]
        return 2 * sum(cites_a_source(text_of(entry)) or link_share(entry) > 0 for entry in entries) >= len(
            entries
        )
    if reason is Reason.FOOTNOTE and (
        not text[0].isalpha() or element.xpath("boolean(.//a[contains(@href, '#')] | .//li[@id])")
    ):
        return True
    if reason in MATTER:
        return _IMPRINT.search(text[:SAMPLE]) is not None
    return link_share(element) > (0.5 if len(text) > 300 else 0.1)


def is_beside_picture(element: Element) -> bool:
    parent = element.getparent()
    beside = [element, element.getprevious(), element.getnext(), parent[0] if parent is not None else None]
    return any(other is not None and next(other.iter(*_PICTURES), None) is not None for other in beside)


def _is_picture_with_words(figure: Element) -> bool:
    """A figure may also hold a quotation, a table, code or a box of prose, which are read as such."""
    if next(figure.iter("blockquote", "table", "pre"), None) is not None:
        return False
    return next(figure.iter(*_PICTURES), None) is not None or not is_running_text(text_of(figure))


def link_share(element: Element) -> float:
    linked = sum(len(text_of(link)) for link in element.iter("a") if link.get("href") is not None)
    return linked / max(1, len(text_of(element))) if linked else 0.0


def shown_text(element: Element) -> str:
    """All that a browser shows of an element, with a line end between its blocks."""
    if local_name(element) in UNSEEN:
        return ""
    parts = [element.text or ""]
    for child in element:
        parts += [shown_text(child), child.tail or ""]
    text = "".join(parts)
    is_block = element.tag in BLOCKS or element.tag in HEADINGS or element.tag in ("option", "text")
    return f"\n{text}\n" if is_block else "\n" if element.tag == "br" else text


def is_folded(element: Element, controlled: set[str]) -> bool:
    """Whether a hidden block is one that a click opens: an answer under its question, or a tab."""
    if (
        element.get("id") in controlled
        or element.get("role") in ("region", "tabpanel")
        or element.tag == "dd"
    ):
        return True
    before, parent = element.getprevious(), element.getparent()
    if before is not None and (
        before.tag in (*HEADINGS, "button", "summary", "label") or text_of(before).endswith("?")
    ):
        return True
    return any(_FOLD.search(other.get("class", "")) for other in (element, parent) if other is not None)


def is_note_mark(element: Element, classes: set[str]) -> bool:
    """A raised or bracketed link to a note on the same page."""
    link = element if element.tag == "a" else element.find(".//a")
    if link is None or "#" not in link.get("href", ""):
        return False
    text = text_of(element)
    if element.tag == "sup" and "reference" in classes:
        return True
    set_off = element.tag == "sup" or element.find("sup") is not None or text.startswith("[")
    return (set_off and bool(_NOTE_MARK.fullmatch(text))) or text in ("¶", "#", "§", "↩")


def stands_alone(element: Element) -> bool:
    """Whether a formula or code is all of its paragraph, which is how many sites display them."""
    parent = element.getparent()
    if element.tag == "div" or parent is None:
        return True
    around = f"{parent.text or ''}{element.tail or ''}".strip(" \n.,;")
    return parent.tag in ("dd", "p") and not around and element.getprevious() is element.getnext() is None
