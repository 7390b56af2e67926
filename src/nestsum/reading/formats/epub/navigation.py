"""An EPUB's table of contents, which names the chapters that their own pages do not."""

from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from nestsum.document import Reason
from nestsum.language.words import split_words
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.markup.archive import Archive, resolve
from nestsum.reading.markup.chapter_titles import is_chapter_label
from nestsum.reading.markup.elements import Element, parse_html, text_of
from nestsum.reading.markup.flow import APART, BOLD_LEVEL, omitted
from nestsum.reading.markup.soup import page_label, without_cdata

_NEAR = 12
"""In blocks: how far from its entry's target a chapter's title may stand."""


class Entry(NamedTuple):
    fragment: str
    label: str
    depth: int


def read_page(archive: Archive, path: str) -> Element:
    data = archive.read(path)
    # A chapter is XML, in which a <meta> tag that is left over from a web page declares nothing.
    text, _ = decode_with_warnings(data, label=page_label(data) if data.startswith(b"<?xml") else "")
    return parse_html(without_cdata(text), archive.tally)


def read_contents(archive: Archive, package: Element, base: str) -> dict[str, list[Entry]]:
    """The entries that lead into each file: those of EPUB 3's navigation page, or else of EPUB 2's NCX."""
    items = package.findall("{*}manifest/{*}item")
    paths = [item for item in items if "nav" in item.get("properties", "").split()]
    paths += [item for item in items if item.get("href", "").endswith(".ncx")]
    contents: dict[str, list[Entry]] = {}
    for path in (resolve(base, item.get("href", "")) for item in paths):
        if contents or path not in archive:
            continue
        root = read_page(archive, path)
        links = [(link, link.get("href", ""), link) for link in root.iterfind(".//nav[1]//a")]
        links += [(to, to.get("src", ""), to.getprevious()) for to in root.iterfind(".//navpoint/content")]  # type: ignore[misc]
        for link, href, label in links:
            depth = sum(1 for _ in link.iterancestors("li", "navpoint"))
            entry = Entry(unquote(href.partition("#")[2]), text_of(label), min(max(depth, 1), BOLD_LEVEL - 1))
            contents.setdefault(resolve(path, href), []).append(entry)
    return contents


def with_headings(
    blocks: list[Block], anchors: dict[str, int], entries: list[Entry], title: str
) -> list[Block]:
    """Converted books set their chapter titles as paragraphs, or give a chapter only a number."""
    blocks = list(blocks)
    added: dict[int, Block] = {}
    is_bare = not any(block.kind is Kind.HEADING for block in blocks)
    for entry in entries:
        start = anchors.get(entry.fragment, 0 if entry is entries[0] else len(blocks))
        near = [at for at in range(start, min(start + _NEAR, len(blocks))) if blocks[at].kind not in APART]
        if not near or not entry.label or entry.label == title or near[0] in added:
            continue
        first, label = blocks[near[0]], f" {' '.join(split_words(entry.label))} "
        repeats = [at for at in near if f" {' '.join(split_words(blocks[at].text))} " in label]
        if first.kind is Kind.HEADING:
            level = entry.depth if first.level >= BOLD_LEVEL else first.level
            blocks[near[0]] = replace(first, level=level)
            if not is_chapter_label(first.text) or is_chapter_label(entry.label):
                continue
            text = entry.label if near[0] in repeats else f"{first.text} {entry.label}"
            blocks[near[0]], repeats = (
                Block(Kind.HEADING, text, level),
                [at for at in repeats if at != near[0]],
            )
        elif first.kind is Kind.PARAGRAPH and (near[0] in repeats or is_bare):
            added[near[0]] = Block(Kind.HEADING, entry.label, entry.depth)
        else:
            continue
        for at in repeats:
            blocks[at] = omitted(blocks[at], Reason.REPEAT)
    return [block for at, own in enumerate(blocks) for block in (added.get(at), own) if block]
