"""EPUB 2 and 3: the chapters of a book, in the order of its spine."""

import posixpath
import re
from dataclasses import replace
from urllib.parse import unquote

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.language.lists import EVERY_LANGUAGE, word_set
from nestsum.language.words import count_words
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode
from nestsum.reading.markup.archive import Archive
from nestsum.reading.markup.cover import mark_cover
from nestsum.reading.markup.elements import Element, parse_html, text_of
from nestsum.reading.markup.xhtml import blocks_of

_MATTER_PAGES = word_set("""
    cover title-page toc index copyright-page colophon dedication acknowledgements bibliography loi lot notes
""")
# Many books mark nothing, but name these files for what they are.
_MATTER_FILE = re.compile(
    r"(?:.*[_-])?(?:cover|(?:half)?title_?-?(?:page)?|toc|contents|copyright|imprint|colophon|licen[cs]e)\.\w+",
    re.I,
)
_COPYRIGHT = re.compile(EVERY_LANGUAGE.pattern("matter.copyright"), re.I)
_THE_END = re.compile(EVERY_LANGUAGE.pattern("matter.the_end"))
_CONTENTS = re.compile(EVERY_LANGUAGE.pattern("matter.contents"), re.I)
_FRONT_PAGE_WORDS = 400


def read_epub(data: bytes) -> Reading:
    archive = Archive(data, "EPUB")
    rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    if rootfile is None:
        raise archive.damaged("it names no package file")
    package_path = rootfile.get("full-path", "")
    package = archive.xml(package_path)
    title = text_of(package.find(".//{*}metadata//{*}title"))
    blocks = [Block(Kind.TITLE, title)] if title else []
    warnings = []
    locked = _encrypted_parts(archive)
    labels = _contents_labels(archive, package, package_path)
    for path, is_matter in _spine(package, package_path).items():
        if path in locked:
            raise InputError("the EPUB is locked with DRM: use a copy without it")
        if path not in archive:
            warnings.append(f"the chapter {path!r} is missing from the EPUB")
            continue
        chapter = blocks_of(parse_html(decode(archive.read(path))))
        if is_matter or _is_copyright_page(chapter):
            blocks += _as_matter(chapter)
        else:
            blocks += _with_heading(chapter, labels.get(path, ""), title)
    return Reading(mark_cover(_mark_pages_before_contents(_mark_pages_after_end(blocks))), warnings)


def _as_matter(blocks: list[Block]) -> list[Block]:
    return [
        replace(block, kind=Kind.MATTER, reason=Reason.FRONT_MATTER)
        if block.kind in (Kind.HEADING, Kind.PARAGRAPH)
        else block
        for block in blocks
    ]


def _resolve(base: str, href: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(href.partition("#")[0])))


def _spine(package: Element, base: str) -> dict[str, bool]:
    """The path of each page of text, and whether it is front or back matter."""
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    # A reference with a fragment points into a file that may also hold chapters.
    guided = {
        _resolve(base, href)
        for reference in package.iterfind("{*}guide/{*}reference")
        if reference.get("type") in _MATTER_PAGES and "#" not in (href := reference.get("href", ""))
    }
    pages = {}
    for entry in package.iterfind("{*}spine/{*}itemref"):
        item = items.get(entry.get("idref"))
        if item is None or "html" not in item.get("media-type", "html"):
            continue
        path = _resolve(base, item.get("href", ""))
        pages[path] = (
            path in guided
            or entry.get("linear") == "no"
            or "nav" in item.get("properties", "").split()
            or bool(_MATTER_FILE.fullmatch(posixpath.basename(path)))
        )
    return dict.fromkeys(pages, False) if all(pages.values()) else pages


def _encrypted_parts(archive: Archive) -> set[str]:
    """Books without DRM also list parts here, but only their fonts."""
    if "META-INF/encryption.xml" not in archive:
        return set()
    references = archive.xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    return {_resolve("", reference.get("URI", "")) for reference in references}


def _contents_labels(archive: Archive, package: Element, base: str) -> dict[str, str]:
    """The name that the table of contents gives each file."""
    labels: dict[str, str] = {}
    for item in package.iterfind("{*}manifest/{*}item"):
        path = _resolve(base, item.get("href", ""))
        if path not in archive:
            continue
        if "nav" in item.get("properties", "").split():
            links = parse_html(decode(archive.read(path))).iterfind(".//nav[1]//a")
            entries = [(link.get("href", ""), text_of(link)) for link in links]
        elif path.endswith(".ncx"):
            points = parse_html(decode(archive.read(path))).iterfind(".//navpoint/content")
            entries = [(point.get("src", ""), text_of(point.getprevious())) for point in points]
        else:
            continue
        for href, label in entries:
            labels.setdefault(_resolve(path, href), label)
    return labels


def _with_heading(chapter: list[Block], label: str, title: str) -> list[Block]:
    """Converted books style their chapter titles as paragraphs: the contents name those chapters."""
    kinds = {block.kind for block in chapter}
    if not label or Kind.PARAGRAPH not in kinds or Kind.HEADING in kinds:
        return [block for block in chapter if block.text.casefold() != title.casefold()]
    while chapter and chapter[0].text.casefold() in label.casefold():
        chapter = chapter[1:]
    return [Block(Kind.HEADING, label), *chapter] if label != title else chapter


def _mark_pages_before_contents(blocks: list[Block]) -> list[Block]:
    """The little that stands before a contents heading is the title page and the imprint."""
    words = 0
    for at, block in enumerate(blocks):
        if block.kind is Kind.HEADING and _CONTENTS.fullmatch(block.text.strip(".")):
            return _as_matter(blocks[:at]) + blocks[at:]
        words += count_words(block.text) if block.kind is Kind.PARAGRAPH else 0
        if words > _FRONT_PAGE_WORDS:
            break
    return blocks


def _mark_pages_after_end(blocks: list[Block]) -> list[Block]:
    """Publishers advertise after the printer's imprint or "The End" of the last chapter."""
    remaining = sum(len(block.text) for block in blocks) // 10
    for at in reversed(range(len(blocks))):
        block = blocks[at]
        if block.kind in (Kind.HEADING, Kind.PARAGRAPH) and _THE_END.match(block.text):
            return blocks[:at] + _as_matter(blocks[at:])
        remaining -= len(block.text) if block.kind is Kind.PARAGRAPH else 0
        if remaining < 0 or block.kind is Kind.HEADING:
            break
    return blocks


def _is_copyright_page(chapter: list[Block]) -> bool:
    text = " ".join(block.text for block in chapter if block.kind not in (Kind.OMITTED, Kind.ROW))
    return count_words(text) < _FRONT_PAGE_WORDS and bool(_COPYRIGHT.search(text))
