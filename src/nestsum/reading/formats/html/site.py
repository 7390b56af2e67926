"""Signs that a part of a page belongs to the site, and not to the article."""

import re
from itertools import islice

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.markup.elements import Element, text_of
from nestsum.reading.markup.evidence import is_running_text
from nestsum.reading.markup.meanings import HEADINGS, is_beside_picture, link_share

_SITE_TAGS = ("aside", "footer", "nav", "form")
_ADVERTISING = "share|sharing|sharedaddy|newsletter|subscribe|promo|advert\\w*|ads?|banner|cta|paywall|signup"
_ADVERTISING_NAME = re.compile(rf"(?<![a-z])(?:{_ADVERTISING})(?![a-z])")
_SITE_NAME = re.compile(
    rf"(?<![a-z])(?:{_ADVERTISING}|comments?|sidebar|footer|social|related|cookies?|consent|breadcrumbs?|menu"
    r"|nav|navbar|masthead|author|bio|credit|complementary|contentinfo|caption|tags|meta|pagination"
    r"|disclosure|offer)(?![a-z])"
)
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_APPEAL = re.compile(EVERY_LANGUAGE.pattern("site.appeal"), re.I)
_POINTER = re.compile(rf"\W{{0,4}}{EVERY_LANGUAGE.pattern('site.pointer')} ?(?::|[\W_]*$)", re.I)
_SITE_LINKS = 5
_SHORT, _LONG = 200, 600
"""In characters."""


def has_site_around(root: Element) -> bool:
    """A document that was only exported as HTML has no menus, and is read whole."""
    bare_links = (
        link
        for link in root.iter("a")
        if link.get("href", "#")[:1] != "#" and not (link.tail or "").strip()
        if not (next(link.iterancestors()).text or "").strip()
    )
    if len(list(islice(bare_links, _SITE_LINKS))) == _SITE_LINKS:
        return True
    parts = root.iter("div", "section", "ul", "header", "aside", "footer", "nav")
    return any(part.find(".//a[@href]") is not None and is_site_part(part) for part in parts)


def is_site_part(element: Element) -> bool:
    """A name is not enough, as "cookies" may be a section of a privacy policy."""
    if element.tag in HEADINGS:
        return False
    name, classes = (
        _WORD_START.sub(" ", value).lower()
        for value in (element.get("id", ""), f"{element.get('class', '')} {element.get('role', '')}")
    )
    if element.tag not in _SITE_TAGS and not _SITE_NAME.search(f"{name} {classes}"):
        return False
    text = text_of(element)
    if leads_elsewhere(element) or not is_running_text(text) or element.find(".//img") is not None:
        return True
    if is_headed(element):
        return False
    is_pitch = len(text) < _SHORT and (_ADVERTISING_NAME.search(classes) or _APPEAL.search(text))
    is_caption = "caption" in classes and is_beside_picture(element)
    return bool(is_pitch) or is_caption or element.tag == "footer" or "comment" in name + classes


def is_headed(element: Element) -> bool:
    return any(child.tag in HEADINGS for child in islice(element, 2))


def is_appeal(text: str, holder: Element) -> bool:
    """A line that leads to another page: "Read more: ...", "Sign up to our newsletter"."""
    if len(text) > _LONG // 2:
        return False
    pointer = _POINTER.match(text)
    if pointer and pointer.end() == len(text):
        return True
    return (
        bool(pointer or _APPEAL.search(text)) and next(holder.iter("a", "button", "input"), None) is not None
    )


def leads_elsewhere(element: Element) -> bool:
    """Whether it has controls, or much of its text in links, as the parts of a site do."""
    controls = element.iter("button", "input", "time", "iframe")
    return next(controls, None) is not None or link_share(element) > 0.15


def is_teaser(text: str, holder: Element) -> bool:
    """A paragraph that is little but a link to another page, or ends in "Read more"."""
    if len(text) > _LONG or len(text_of(holder)) > 2 * len(text):
        return False
    links = [text_of(link) for link in holder.iter("a") if link.get("href", "#")[:1] != "#"]
    is_excerpt = bool(links) and text.endswith(links[-1]) and bool(_POINTER.fullmatch(links[-1]))
    return is_excerpt or sum(map(len, links)) > 0.7 * len(text)
