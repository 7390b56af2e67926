"""A page's title, authors, year and DOI, as its head states them."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.markup.bylines import distinct
from nestsum.reading.markup.elements import Element, text_of
from nestsum.reading.metadata import doi_in, year_in

_TITLE_PARTS = re.compile(r" [|–—·•»-] ")
_FILE_NAME = re.compile(
    r"[\w.-]+\.(?:html?|docx?|pdf|txt|xml|odt|rtf)|[a-z]+[-_][\w-]*\d{6}[\w-]*|Untitled.{0,12}", re.I
)
# Each in order of trust: scholarly tags, Dublin Core, then those of any page.
_AUTHORS = ("citation_author", "bepress_citation_author", "dc.creator", "dcterms.creator", "author")
_DATES = (
    *("citation_publication_date", "citation_date", "citation_year", "citation_online_date"),
    *("prism.publicationdate", "dc.date", "dc.date.issued", "dcterms.issued", "dcterms.date"),
    *("article:published_time", "datepublished", "date"),
)
_DOIS = (
    "citation_doi",
    "bepress_citation_doi",
    "prism.doi",
    "dc.identifier",
    "dc.identifier.doi",
    "dcterms.identifier",
)


def _stated(root: Element) -> defaultdict[str, list[str]]:
    fields: defaultdict[str, list[str]] = defaultdict(list)
    for meta in root.iter("meta"):
        name = meta.get("name") or meta.get("property") or meta.get("itemprop") or ""
        if content := " ".join(meta.get("content", "").split()):
            fields[name.lower()].append(content)
    return fields


def page_title(root: Element, blocks: list[Block]) -> str:
    """The heading that the page's metadata repeats, since that often adds the name of the site."""
    fields = _stated(root)
    if fields["citation_title"]:
        return fields["citation_title"][0]
    stated = [text_of(root.find("*/title")), *fields["og:title"][:1]]
    stated = [title[:500] for title in stated if title and not _FILE_NAME.fullmatch(title[:500])]
    headings = [block for block in blocks if block.kind is Kind.HEADING and block.level <= 2]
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


def with_citation(reading: Reading, root: Element) -> Reading:
    fields, article = _stated(root), _linked_data(root)
    listed = [name for names in fields["citation_authors"] for name in names.split(";")]
    named = next(filter(None, (fields[name] for name in _AUTHORS[:-1])), listed)
    people = (
        person.get("name") if isinstance(person, dict) else person
        for person in _listed(article.get("author"))
    )
    named = named or [name for name in people if isinstance(name, str)] or fields[_AUTHORS[-1]]
    dates = [*(date for name in _DATES for date in fields[name]), str(article.get("datePublished", ""))]
    return replace(
        reading,
        authors=distinct(name for name in named if "://" not in name),
        year=next(filter(None, (year_in(date[:4]) or year_in(date) for date in dates)), None),
        doi=next(filter(None, (doi_in(value) for name in _DOIS for value in fields[name])), ""),
    )


def _linked_data(root: Element) -> dict[str, Any]:
    """The article that the page describes in JSON-LD."""
    for script in root.iterfind(".//script[@type='application/ld+json']"):
        try:
            data = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue
        for item in _listed(data.get("@graph", data) if isinstance(data, dict) else data):
            if isinstance(item, dict) and re.search("Article|Posting|Report", str(item.get("@type"))):
                return item
    return {}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
