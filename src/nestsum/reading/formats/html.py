"""Web pages: the main text with its headings, without the site around it."""

import re
import warnings
from collections import Counter
from dataclasses import replace
from itertools import islice

from lxml import etree

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode
from nestsum.reading.markup.cover import mark_cover, promote_title
from nestsum.reading.markup.elements import Element, parse_html, text_of
from nestsum.reading.markup.xhtml import walk

Placed = list[tuple[Block, Element]]

_SITE_TAGS = frozenset(["aside", "footer", "nav", "form"])
_IN_SITE_TAG = "ancestor-or-self::aside | ancestor-or-self::footer"
_SITE_NAME = re.compile(
    r"(?<![a-z])(?:comments?|sidebar|footer|share|sharing|social|related|newsletter|subscribe|promo|cookies?"
    r"|consent|advert\w*|ads?|breadcrumbs?|menu|nav|navbar|banner|masthead|author|bio|credit|cta"
    r"|complementary|contentinfo|caption|tags|meta|pagination)(?![a-z])",
    re.I,
)
_NOTICE = re.compile(EVERY_LANGUAGE.pattern("matter.site_notice"))
_TITLE_PARTS = re.compile(r" [|–—·•»-] ")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SITE_LINKS = 5
_TEASER_CHARACTERS = 80
_ARTICLE_CHARACTERS = 300


def read_html(data: bytes) -> Reading:
    root = parse_html(decode(data))
    _unmark_wrappers(root)
    placed = walk(root)
    title = _title(root, placed)
    if _has_site_around(root):
        kept = {id(block) for block, _ in _main_text(root, placed)}
        placed = [
            (block if id(block) in kept else Block(Kind.OMITTED, block.text, reason=Reason.CLUTTER), holder)
            for block, holder in placed
        ]
    blocks = [
        replace(block, kind=Kind.MATTER, reason=Reason.FRONT_MATTER) if _is_notice(block) else block
        for block, _ in placed
    ]
    if not title:
        return Reading(mark_cover(promote_title(blocks)))
    repeat = next(
        (at for at, block in enumerate(blocks) if block.kind is Kind.HEADING and block.text == title), None
    )
    if repeat is not None:
        del blocks[repeat]
    return Reading(mark_cover([Block(Kind.TITLE, title), *blocks]))


def _is_notice(block: Block) -> bool:
    """A dateline or a licence, which blogs set inside the article."""
    return block.kind is Kind.PARAGRAPH and bool(_NOTICE.fullmatch(block.text))


def _unmark_wrappers(root: Element) -> None:
    """What holds nearly all of a page's paragraphs is read, though it is hidden until a script runs."""
    sizes: Counter[Element] = Counter()
    for paragraph in root.iter("p"):
        sizes.update(dict.fromkeys(paragraph.iterancestors(), len(text_of(paragraph))))
    for element, size in sizes.items():
        if size > max(_ARTICLE_CHARACTERS, 0.8 * sizes[root]) and element.tag in ("div", "noscript"):
            element.tag = "div"
            element.attrib.clear()


def _title(root: Element, placed: Placed) -> str:
    """The heading that the page's metadata repeats, since that often adds the name of the site."""
    social = root.find(".//meta[@property='og:title']")
    stated = [
        text_of(root.find("*/title")),
        "" if social is None else " ".join(social.get("content", "").split()),
    ]
    stated = [title[:500] for title in stated if title]
    headings = [block for block, _ in placed if block.kind is Kind.HEADING and block.level <= 2]
    named = [block.text for block in headings if any(_names_page(block.text, title) for title in stated)]
    if named:
        return max(named, key=len)
    if sum(block.level == 1 for block in headings) == 1 and headings[0].level == 1:
        return headings[0].text
    return max(_TITLE_PARTS.split(stated[-1]), key=len) if stated else ""


def _names_page(heading: str, title: str) -> bool:
    """Whether a heading is the page's title, but for a site name before or after it."""
    before, found, after = title.partition(heading)
    set_off = not before.rstrip()[-1:].isalnum() and not after.lstrip()[:1].isalnum()
    return bool(found) and set_off and 3 * len(heading) > len(title)


def _is_site_part(element: Element) -> bool:
    if element.tag in _HEADINGS:
        return False
    name = element.get("id", "")
    # An id that repeats the heading, as "related-work" does, names a section of the article.
    heading = next((child for child in islice(element, 2) if child.tag in _HEADINGS), None)
    if name != "comments" and _words(name.lower()) == _words(text_of(heading).lower()):
        name = ""
    names = f"{name} {element.get('class', '')} {element.get('role', '')}"
    return element.tag in _SITE_TAGS or bool(_SITE_NAME.search(names))


def _has_site_around(root: Element) -> bool:
    """A document that was only exported as HTML has no menus, and is read whole."""
    bare_links = [
        link
        for link in root.iter("a")
        if link.get("href", "#")[:1] != "#" and not (link.tail or "").strip() and link.getparent() is not None
        if not (link.getparent().text or "").strip()  # type: ignore[union-attr]
    ]
    parts = root.iter("div", "section", "ul", "header", *_SITE_TAGS)
    return len(bare_links) >= _SITE_LINKS or any(map(_is_site_part, parts))


def _main_text(root: Element, placed: Placed) -> Placed:
    """The blocks of the element that holds the article.

    trafilatura finds the article well, but loses headings and breaks sentences at inline markup. So it
    only votes on where the article is, and the text comes from our own walk.
    """
    votes = _votes(root, placed)
    weights: Counter[Element] = Counter()
    for (block, holder), vote in zip(placed, votes, strict=True):
        if vote and block.kind is Kind.PARAGRAPH:
            weights.update(dict.fromkeys((holder, *holder.iterancestors()), len(block.text)))
    if not weights:
        return [(block, holder) for block, holder in placed if not holder.xpath(_IN_SITE_TAG)]
    total = weights[root]
    holders = [element for element, weight in weights.items() if weight >= 0.85 * total and len(element)]
    article = max(holders, key=lambda element: sum(1 for _ in element.iterancestors()), default=root)
    inside = set(article.iter())
    candidates = [
        (block, holder)
        for (block, holder), vote in zip(placed, votes, strict=True)
        if holder in inside
        or block.kind is Kind.ABSTRACT
        or (vote and len(block.text) > _TEASER_CHARACTERS and is_stopped(block.text))
    ]
    site: set[Element] = set()
    for element in root.iter():
        # A wrapper of most of the text is no sidebar, whatever its class says.
        is_minor = 2 * weights[element] < total
        if element.getparent() in site or (is_minor and _is_site_part(element)):
            site.add(element)
    kept = [(block, holder) for block, holder in candidates if holder not in site]
    # Some site builders wrap every paragraph in such a class.
    size = sum(len(block.text) for block, _ in kept if block.kind not in (Kind.OMITTED, Kind.ROW))
    return kept if 2 * size > total else candidates


def _votes(root: Element, placed: Placed) -> list[bool]:
    """For each block, whether trafilatura takes most of it for main text."""
    with warnings.catch_warnings():
        # Its download code, which we never call, warns of proxies as it is imported.
        warnings.simplefilter("ignore")
        import trafilatura

    page = etree.tostring(root, encoding="unicode", method="html")
    words = _words(trafilatura.extract(page, include_comments=False, fast=True) or "")
    known = set(zip(words, words[1:], words[2:], strict=False))
    votes = []
    for block, _ in placed:
        words = _words(block.text)
        found = [triple in known for triple in zip(words, words[1:], words[2:], strict=False)]
        votes.append(2 * sum(found) > len(found))
    return votes


def _words(text: str) -> list[str]:
    """Words, or single characters in scripts that have no spaces."""
    return re.findall(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W\d_]+", text)
