"""EPUB 2 and 3: the chapters of a book, in the order of its spine."""

import re
from dataclasses import replace

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.epub import outer_pages
from nestsum.reading.formats.epub.navigation import read_contents, read_page, with_headings
from nestsum.reading.limits import check_length
from nestsum.reading.markup.archive import Archive, resolve
from nestsum.reading.markup.bylines import distinct
from nestsum.reading.markup.chapter_titles import with_chapter_titles
from nestsum.reading.markup.cover import as_front_matter, mark_cover, promote_title
from nestsum.reading.markup.css import Sheet
from nestsum.reading.markup.elements import Element, text_of
from nestsum.reading.markup.tally import check_paragraphs
from nestsum.reading.markup.xhtml import Page
from nestsum.reading.metadata import doi_in, year_in

_GUIDED = {
    **dict.fromkeys(["cover", "title-page", "copyright-page", "colophon", "dedication"], Reason.FRONT_MATTER),
    **dict.fromkeys(["toc", "index", "loi", "lot"], Reason.CONTENTS),
    "acknowledgements": Reason.STATEMENT,
    "bibliography": Reason.REFERENCE,
    "notes": Reason.FOOTNOTE,
}
_EDGE_PAGES = 4
# What converters write where they were given nothing.
_PLACEHOLDER = re.compile(r"unknown(?: title| author)?|untitled", re.I)


def read_epub(data: bytes) -> Reading:
    archive = Archive(data, "EPUB")
    rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    if rootfile is None:
        raise archive.damaged("it names no package file")
    base = rootfile.get("full-path", "")
    package = archive.xml(base)
    title, authors = text_of(package.find(".//{*}metadata//{*}title")), _authors(package)
    title = "" if _PLACEHOLDER.fullmatch(title) else title
    warnings: list[str] = []
    blocks = with_chapter_titles(_pages(archive, package, base, title, warnings))
    blocks = outer_pages.mark_front(outer_pages.mark_pages_after_end(blocks), [title, *authors])
    identifiers = (doi_in(text_of(name)) for name in package.iterfind(".//{*}metadata//{*}identifier"))
    return Reading(
        mark_cover([Block(Kind.TITLE, title), *blocks] if title else promote_title(blocks)),
        warnings,
        authors=authors,
        year=_year(package),
        doi=next(filter(None, identifiers), ""),
    )


def _pages(archive: Archive, package: Element, base: str, title: str, warnings: list[str]) -> list[Block]:
    spine, locked = _spine(package, base), _encrypted_parts(archive)
    contents, sheets = read_contents(archive, package, base), dict[tuple[str, ...], Sheet]()
    blocks: list[Block] = []
    characters = paragraphs = 0
    for number, (path, reason) in enumerate(spine.items()):
        if path in locked:
            raise InputError("the EPUB is locked with DRM: use a copy without it")
        if path not in archive:
            warnings.append(f"the chapter {path!r} is missing from the EPUB")
            continue
        root = read_page(archive, path)
        linked = (resolve(path, link.get("href", "")) for link in root.iter("link"))
        names = tuple(name for name in linked if name.endswith(".css") and name in archive)
        if names not in sheets:
            sheets[names] = Sheet("\n".join(archive.read(name).decode(errors="replace") for name in names))
        page = Page(root, sheets[names])
        warnings += page.warnings
        check_length(characters := characters + sum(len(block.text) for block in page.blocks))
        check_paragraphs(paragraphs := paragraphs + sum(block.kind is not Kind.ROW for block in page.blocks))
        # A converted book may be one file, to which its guide points for the cover and the contents too.
        if reason in (Reason.FRONT_MATTER, Reason.CONTENTS) and not outer_pages.is_short(page.blocks):
            reason = None
        is_at_edge = len(spine) > 1 and not _EDGE_PAGES <= number < len(spine) - _EDGE_PAGES
        if not reason and outer_pages.is_matter_page(page.blocks, path, title, is_at_edge=is_at_edge):
            reason = Reason.FRONT_MATTER
        if reason:
            blocks += (_as_matter(block, reason) for block in page.blocks)
        else:
            blocks += with_headings(page.blocks, page.anchors, contents.get(path, []), title)
    return blocks


def _as_matter(block: Block, reason: Reason) -> Block:
    block = as_front_matter(block)
    return replace(block, reason=reason) if block.kind is Kind.MATTER else block


def _spine(package: Element, base: str) -> dict[str, Reason | None]:
    """The path of each page of text, and what kind of matter the package says it is."""
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    # A reference with a fragment points into a file that may also hold chapters.
    guided = {
        resolve(base, href): _GUIDED.get(reference.get("type", ""))
        for reference in package.iterfind("{*}guide/{*}reference")
        if "#" not in (href := reference.get("href", ""))
    }
    pages = {}
    for entry in package.iterfind("{*}spine/{*}itemref"):
        item = items.get(entry.get("idref"))
        if item is None or not any(kind in item.get("media-type", "html") for kind in ("html", "svg")):
            continue
        path = resolve(base, item.get("href", ""))
        pages[path] = Reason.CONTENTS if "nav" in item.get("properties", "").split() else guided.get(path)
    return dict.fromkeys(pages) if all(pages.values()) else pages


def _encrypted_parts(archive: Archive) -> set[str]:
    """Books without DRM also list parts here, but only their fonts."""
    if "META-INF/encryption.xml" not in archive:
        return set()
    references = archive.xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    return {resolve("", reference.get("URI", "")) for reference in references}


def _stated(element: Element, name: str) -> str:
    """An attribute of EPUB 2's metadata, with or without its namespace."""
    return next((str(value) for key, value in element.items() if str(key).rpartition("}")[2] == name), "")


def _authors(package: Element) -> tuple[str, ...]:
    """The creators, but for translators, illustrators and the like if there is an author."""
    creators = package.findall(".//{*}metadata//{*}creator")
    roles: dict[str, set[str]] = {}
    for meta in package.iterfind(".//{*}meta[@property='role']"):
        roles.setdefault(meta.get("refines", "").lstrip("#"), set()).add(text_of(meta))
    authors = [
        creator
        for creator in creators
        if "aut" in roles.get(creator.get("id", ""), {_stated(creator, "role") or "aut"})
    ]
    return distinct(name for name in map(text_of, authors or creators) if not _PLACEHOLDER.fullmatch(name))


def _year(package: Element) -> int | None:
    dates = package.iterfind(".//{*}metadata//{*}date")
    published = (date for date in dates if _stated(date, "event") not in ("modification", "conversion"))
    return next(filter(None, (year_in(text_of(date)) for date in published)), None)
