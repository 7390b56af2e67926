"""From the lines of every page to blocks: the layout rules, in the order in which they apply."""

from heapq import merge

from nestsum.reading.blocks import Block
from nestsum.reading.formats.pdf.content.file import File
from nestsum.reading.formats.pdf.layout.furniture import remove_contents, remove_running_heads
from nestsum.reading.formats.pdf.layout.norms import even_out_recognised_text, find_norms
from nestsum.reading.formats.pdf.layout.passages import Role, find_passages
from nestsum.reading.formats.pdf.layout.ruled_tables import mark_cells
from nestsum.reading.formats.pdf.layout.stacks import find_stacks, in_reading_order
from nestsum.reading.formats.pdf.locating import omitted_lines
from nestsum.reading.formats.pdf.paragraphs import to_blocks
from nestsum.reading.formats.pdf.roles.floats import mark_floats
from nestsum.reading.formats.pdf.roles.front import mark_front
from nestsum.reading.formats.pdf.roles.heading_styles import Bookmarks, demote_empty_headings, mark_headings
from nestsum.reading.formats.pdf.roles.levels import set_levels
from nestsum.reading.formats.pdf.roles.references import mark_references
from nestsum.reading.formats.pdf.roles.run_ins import split_run_ins
from nestsum.reading.formats.pdf.roles.side_text import mark_side_text, mark_small_print
from nestsum.reading.formats.pdf.spelling import Speller


def find_blocks(file: File) -> list[Block]:
    pages = file.pages
    even_out_recognised_text(pages)
    norms = find_norms(pages)
    remove_running_heads(pages, norms)
    remove_contents(pages, norms)
    stacks = []
    for page in pages:
        mark_cells(page, norms)
        stacks += in_reading_order(find_stacks(page, norms), norms)
    if not stacks:
        return []
    speller = Speller(line.text for stack in stacks for line in stack.lines)
    passages = [passage for stack in stacks for passage in find_passages(stack, norms, speller)]

    bookmarks = Bookmarks(file.bookmarks)
    mark_floats(passages, norms)
    passages = mark_headings(passages, norms, bookmarks)
    mark_references(passages)
    mark_front(passages, norms, file.title)
    mark_side_text(passages, norms)
    passages = split_run_ins(passages, bookmarks)
    mark_small_print(passages, norms)
    set_levels([passage for passage in passages if passage.role is Role.HEADING], bookmarks)
    demote_empty_headings(passages)
    blocks = to_blocks(passages, norms, speller)
    omitted = [omitted_lines(lines, reason) for page in pages for reason, lines in page.omitted]
    return list(merge(blocks, omitted, key=lambda block: block.pages[0][1]))
