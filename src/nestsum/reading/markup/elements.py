"""XML and HTML parsed within limits, with nothing fetched and no entity read from outside."""

import re
from functools import lru_cache
from typing import Any, TypeAlias

from lxml import etree

from nestsum.errors import InputError
from nestsum.reading.limits import MAX_NESTING
from nestsum.reading.markup.soup import flattened, mended
from nestsum.reading.markup.symbols import entity_text
from nestsum.reading.markup.tally import Tally

Element: TypeAlias = etree._Element

SAFE_XML: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}
_TOO_DEEP = etree.XPath(f"boolean(self::*{'/*' * MAX_NESTING})")
# A path costs by its length, so a short one spares most rows and paragraphs the long one.
_DEEP = etree.XPath(f"boolean(self::*{'/*' * 8})")
_LONGEST_ENTITY = 200


def too_deep() -> InputError:
    return InputError(f"it is nested more than {MAX_NESTING} levels deep: save it as plain text")


def malformed(error: etree.XMLSyntaxError, what: str) -> InputError:
    if "depth" in error.msg:
        return too_deep()
    cause = " ".join(error.msg.split())
    return InputError(f"{what} is malformed or cut short ({cause}): get a fresh copy")


def parse_xml(
    data: bytes, what: str = "the XML", tally: Tally | None = None, encoding: str | None = None
) -> Element:
    """The root of an XML document, in the encoding that it declares, without comments."""
    (tally or Tally()).add(data)
    try:
        root = etree.fromstring(data.lstrip(), etree.XMLParser(encoding=encoding, **SAFE_XML))
    except etree.XMLSyntaxError as error:
        raise malformed(error, what) from None
    return checked(root)


def checked(element: Element) -> Element:
    """A part of an XML tree, refused if it is too deep, and with its named characters written out."""
    if _DEEP(element) and _TOO_DEEP(element):
        raise too_deep()
    if entities := list(element.iter(etree.Entity)):
        _spell_entities(element, entities)
    return element


def parse_html(text: str, tally: Tally | None = None) -> Element:
    (tally or Tally()).add(text.encode(errors="replace"))
    text = mended(text)
    root = _html_tree(text)
    if _TOO_DEEP(root) and _TOO_DEEP(root := _html_tree(flattened(text))):
        raise too_deep()
    # libxml2 does not know that an HTML5 element such as <article> ends an unclosed head.
    head = root.find("head")
    if head is not None and next(head.iter("article", "header", "main", "nav", "section"), None) is not None:
        head.tag = "div"
    return root


def _html_tree(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    return etree.Element("html") if root is None else root


def _spell_entities(root: Element, entities: list[Any]) -> None:
    """Publishers define named characters in a DTD, which is never fetched."""
    dtd: Any = root.getroottree().docinfo.internalDTD
    declared = {entity.name: entity.content for entity in dtd.iterentities()} if dtd else {}
    for entity in entities:
        text = declared.get(entity.name, entity_text(entity.name))
        if text is None or len(text) > _LONGEST_ENTITY or re.search(r"[&<]\w", text):
            raise InputError(
                f"the entity &{entity.name}; stands for a file or for markup, "
                "and is not expanded: save the XML with its entities written out"
            )
        entity.tail = text + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)


def local_name(element: Element) -> str:
    """The tag without its namespace or, where HTML kept one, its prefix."""
    return _local(element.tag)


@lru_cache(maxsize=1024)
def _local(tag: object) -> str:
    return str(tag).rpartition("}")[2].rpartition(":")[2]


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return " ".join(etree.tostring(element, method="text", encoding="unicode", with_tail=False).split())
