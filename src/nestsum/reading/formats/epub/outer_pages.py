"""The pages of a book that are not its text: title page, imprint, licence and advertisements."""

import re

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.words import count_words, split_words
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.heading_names import Name, name_of
from nestsum.reading.markup.bylines import says_by
from nestsum.reading.markup.cover import as_front_matter
from nestsum.reading.markup.evidence import is_running_text
from nestsum.reading.markup.flow import BOLD_LEVEL, omitted

# Many books mark nothing, but name these files for what they are.
_MATTER_FILE = re.compile(
    r"(?:^|[/_-])(?:cover|(?:half)?title_?-?(?:page)?|toc|contents|copyright|imprint|colophon|(licen[cs]e))\.\w+$",
    re.I,
)
_COPYRIGHT = re.compile(EVERY_LANGUAGE.pattern("matter.copyright"), re.I)
_THE_END = re.compile(EVERY_LANGUAGE.pattern("matter.the_end"))
_CONTENTS = re.compile(EVERY_LANGUAGE.pattern("matter.contents"), re.I)
_FRONT_PAGE_WORDS = 400


def prose_words(blocks: list[Block]) -> int:
    """The words of running text, counted no further than a front page can hold."""
    words = 0
    for block in blocks:
        if words > _FRONT_PAGE_WORDS:
            break
        words += (
            count_words(block.text) if block.kind is Kind.PARAGRAPH and is_running_text(block.text) else 0
        )
    return words


def is_short(page: list[Block]) -> bool:
    return prose_words(page) <= _FRONT_PAGE_WORDS


def is_matter_page(page: list[Block], path: str, title: str, *, is_at_edge: bool) -> bool:
    """A file's name is no evidence alone: "copyright.xhtml" may be a chapter on the law."""
    named = _MATTER_FILE.search(path)
    if named and not prose_words(page):
        return True
    if not is_at_edge:
        return False
    lines = [block.text for block in page if block.kind in (Kind.PARAGRAPH, Kind.HEADING)]
    if named and named[1]:
        return any(_COPYRIGHT.search(line) or named[1].lower() in line.lower() for line in lines)
    headings = [block.text for block in page if block.kind is Kind.HEADING]
    is_chapter = not named and any(split_words(text) != split_words(title) for text in headings)
    return is_short(page) and not is_chapter and any(map(_COPYRIGHT.search, lines))


def mark_front(blocks: list[Block], names: list[str]) -> list[Block]:
    """What precedes the contents, but for prose, and the lines of a title page."""
    known = [split_words(name) for name in names if name]
    blocks = list(blocks)
    words, has_title = 0, False
    for at, block in enumerate(blocks):
        if block.kind is Kind.HEADING and _CONTENTS.fullmatch(block.text.strip(".")):
            front = [line if _is_text(line) else as_front_matter(line) for line in blocks[:at]]
            return front + _without_lists(blocks[at:], known)
        if block.kind not in (Kind.HEADING, Kind.PARAGRAPH):
            continue
        if _is_text(block):
            words += count_words(block.text)
        elif not words and (split_words(block.text) in known or says_by(block.text)):
            blocks[at], has_title = as_front_matter(block), True
        elif not words and has_title and _heads_nothing(blocks, at):
            blocks[at] = as_front_matter(block)
        if words > _FRONT_PAGE_WORDS:
            break
    return blocks


def _without_lists(blocks: list[Block], known: list[list[str]]) -> list[Block]:
    """From the contents to the text: tables of chapters and pictures, and the title once more."""
    is_list = False
    for at, block in enumerate(blocks):
        if block.kind is Kind.HEADING:
            is_list = name_of(block.text) is Name.CONTENTS
            blocks[at] = as_front_matter(block) if split_words(block.text) in known else block
        elif block.kind is Kind.ROW and is_list:
            blocks[at] = omitted(block, Reason.CONTENTS)
        elif _is_text(block):
            break
    return blocks


def _is_text(block: Block) -> bool:
    is_prose = block.kind is Kind.PARAGRAPH and is_running_text(block.text)
    return is_prose and not block.text.isupper() and not _COPYRIGHT.search(block.text)


def _heads_nothing(blocks: list[Block], at: int) -> bool:
    """A subtitle or a publisher's name that is set as a heading, below the rank of the next."""
    following = next(
        (block for block in blocks[at + 1 : at + 20] if block.kind is Kind.HEADING or _is_text(block)), None
    )
    heading = blocks[at]
    return (
        heading.kind is Kind.HEADING
        and following is not None
        and following.kind is Kind.HEADING
        and following.level <= heading.level
        and not any(block.kind in (Kind.ROW, Kind.PARAGRAPH) for block in blocks[at + 1 : at + 2])
    )


def mark_pages_after_end(blocks: list[Block]) -> list[Block]:
    """Publishers advertise after the printer's imprint or "The End" of the last chapter."""
    remaining = sum(len(block.text) for block in blocks) // 10
    for at in reversed(range(len(blocks))):
        block = blocks[at]
        if block.kind in (Kind.HEADING, Kind.PARAGRAPH) and _THE_END.match(block.text):
            return [*blocks[:at], *map(as_front_matter, blocks[at:])]
        remaining -= len(block.text) if block.kind is Kind.PARAGRAPH else 0
        if remaining < 0 or (block.kind is Kind.HEADING and block.level < BOLD_LEVEL):
            break
    return blocks
