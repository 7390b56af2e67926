"""XML and HTML parsed with nothing fetched and no entity read from outside."""

import re
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from nestsum.errors import InputError
from nestsum.reading.limits import MAX_NESTING
from nestsum.reading.markup.notation import exponent, grouped, tex_to_text

Element: TypeAlias = etree._Element

# A browser reads on after these, but libxml2 stops.
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.I)


def too_deep() -> InputError:
    return InputError(f"it is nested more than {MAX_NESTING} levels deep: save it as plain text")


def parse_xml(data: bytes, what: str = "the XML") -> Element:
    """The root of an XML document, in the encoding that it declares, without comments."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise too_deep() from None
        cause = " ".join(error.msg.split())
        raise InputError(f"{what} is malformed or cut short ({cause}): get a fresh copy") from None
    _check_depth(root)
    _spell_entities(root)
    return root


def parse_html(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(_PAGE_END.sub("", text).encode(errors="replace"), parser)
    if root is None:
        return etree.Element("html")
    # libxml2 does not know that an HTML5 element such as <article> ends an unclosed head.
    head = root.find("head")
    if head is not None and next(head.iter("article", "header", "main", "nav", "section"), None) is not None:
        head.tag = "div"
    _check_depth(root)
    return root


def _check_depth(root: Element) -> None:
    if root.xpath(f"boolean({'/*' * (MAX_NESTING + 1)})"):
        raise too_deep()


def _spell_entities(root: Element) -> None:
    """Write out named characters, which publishers define in a DTD that is never fetched."""
    entities = list(root.iter(etree.Entity))
    if not entities:
        return
    dtd = root.getroottree().docinfo.internalDTD
    declared = {entity.name: entity.content for entity in dtd.iterentities()} if dtd else {}  # type: ignore[attr-defined]
    for entity in entities:
        name = entity.name  # type: ignore[attr-defined]
        text = declared.get(name, html5.get(f"{name};"))
        if text is None or (name in declared and (len(text) > 200 or re.search(r"[&<]\w", text))):
            raise InputError(
                f"the entity &{name}; stands for a file, for markup or for nothing known, "
                "and is not expanded: save the XML with its entities written out"
            )
        entity.tail = text + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)


def local_name(element: Element) -> str:
    """The tag without its namespace or, where HTML kept one, its prefix."""
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return " ".join(etree.tostring(element, method="text", encoding="unicode", with_tail=False).split())


def mathml_to_text(element: Element) -> str:
    name = local_name(element)
    if name.startswith("annotation"):
        return ""
    if name == "math" and (tex := element.get("alttext", "")).startswith("{\\"):
        return tex_to_text(tex)
    parts = [mathml_to_text(child) for child in element]
    if name == "msup" and len(parts) == 2:
        return parts[0] + exponent(parts[1])
    if name == "msubsup" and len(parts) == 3:
        return parts[0] + parts[1] + exponent(parts[2])
    if name == "mfrac":
        return "/".join(map(grouped, parts))
    if name == "msqrt":
        return "√" + grouped("".join(parts))
    if name == "mfenced":
        return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
    return (element.text or "").strip() + "".join(parts)
