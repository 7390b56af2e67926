"""Web pages: the main text with its headings, without the site around it."""

import re
from collections import Counter

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.formats.html.article import without_site
from nestsum.reading.formats.html.head import page_title, with_citation
from nestsum.reading.markup.cover import as_front_matter, mark_cover, promote_title, with_standfirst
from nestsum.reading.markup.elements import Element, parse_html, text_of
from nestsum.reading.markup.soup import page_label, without_cdata
from nestsum.reading.markup.xhtml import Page

_NOTICE = re.compile(EVERY_LANGUAGE.pattern("matter.site_notice"))
_ARTICLE_CHARACTERS = 300


def read_html(data: bytes, encoding: str | None = None, label: str = "") -> Reading:
    """`label` is the encoding that the mail or archive around the page declares."""
    text, warnings = decode_with_warnings(data, encoding, label or page_label(data))
    root = parse_html(without_cdata(text) if text.lstrip().startswith("<?xml") else text)
    _show_wrappers(root)
    page = Page(root)
    title = page_title(root, page.blocks)
    blocks = [
        as_front_matter(block) if _is_notice(block) else block for block in without_site(root, page, title)
    ]
    if title:
        repeat = next((at for at, block in enumerate(blocks) if _is_title(block, title)), len(blocks))
        blocks = [Block(Kind.TITLE, title), *blocks[:repeat], *blocks[repeat + 1 :]]
    blocks = mark_cover(with_standfirst(promote_title(blocks)))
    return with_citation(Reading(blocks, warnings + page.warnings), root)


def _is_title(block: Block, title: str) -> bool:
    return block.text == title and (block.kind is Kind.HEADING or block.reason is Reason.CLUTTER)


def _is_notice(block: Block) -> bool:
    """A dateline or a licence, which blogs set inside the article."""
    return block.kind is Kind.PARAGRAPH and bool(_NOTICE.fullmatch(block.text))


def _show_wrappers(root: Element) -> None:
    """What holds nearly all of a page's paragraphs is read, though it is hidden until a script runs."""
    sizes: Counter[Element] = Counter()
    total = 0
    for paragraph in root.iter("p"):
        total += (size := len(text_of(paragraph)))
        for wrapper in paragraph.iterancestors("div", "noscript", "noframes", "template") if size else ():
            sizes[wrapper] += size
    for wrapper, size in sizes.items():
        if size > max(_ARTICLE_CHARACTERS, 0.8 * total):
            wrapper.tag = "div"
            wrapper.attrib.pop("hidden", "")
            wrapper.attrib.pop("style", "")
