"""From the lines of every page to blocks: the layout rules, in the order in which they apply."""

from heapq import merge

from nestsum.reading.blocks import Reading
from nestsum.reading.formats.pdf.byline import find_authors
from nestsum.reading.formats.pdf.content.file import File
from nestsum.reading.formats.pdf.imprint import find_doi, find_year
from nestsum.reading.formats.pdf.layout.furniture import remove_contents, remove_running_heads
from nestsum.reading.formats.pdf.layout.norms import Norms, find_norms
from nestsum.reading.formats.pdf.layout.passages import Role, find_passages
from nestsum.reading.formats.pdf.layout.restyling import even_out_guessed_sizes, find_typewriter_fonts
from nestsum.reading.formats.pdf.layout.ruled_tables import mark_cells
from nestsum.reading.formats.pdf.layout.stacks import find_stacks, in_reading_order
from nestsum.reading.formats.pdf.layout.unruled_tables import mark_aligned_cells
from nestsum.reading.formats.pdf.locating import omitted_lines
from nestsum.reading.formats.pdf.page_parts import Stack
from nestsum.reading.formats.pdf.paragraphs import to_blocks
from nestsum.reading.formats.pdf.roles.empty_headings import demote_empty_headings, mark_dividers
from nestsum.reading.formats.pdf.roles.floats import mark_floats
from nestsum.reading.formats.pdf.roles.front import mark_front
from nestsum.reading.formats.pdf.roles.heading_styles import Bookmarks, mark_headings
from nestsum.reading.formats.pdf.roles.levels import set_levels
from nestsum.reading.formats.pdf.roles.references import mark_references
from nestsum.reading.formats.pdf.roles.run_ins import split_run_ins
from nestsum.reading.formats.pdf.roles.side_text import mark_side_text, mark_small_print
from nestsum.reading.formats.pdf.spelling import Speller


def apply_rules(file: File) -> Reading:
    pages = file.pages
    lines = [line for page in pages for line in page.lines]
    even_out_guessed_sizes(lines)
    find_typewriter_fonts(lines)
    whole, norms = find_norms(pages)
    remove_running_heads(pages, whole)
    remove_contents(pages, whole)
    stacks: list[tuple[Stack, Norms]] = []
    for page in pages:
        own = norms[page.number]
        mark_cells(page, own)
        if not own.scholarly:  # There, such lines are more often formulas.
            mark_aligned_cells(page)
        stacks += ((stack, own) for stack in in_reading_order(find_stacks(page, own), own))
    if not stacks:
        return Reading([])
    spaced = {end for page in pages for end in page.spaced_ends}
    speller = Speller([line.text for stack, _ in stacks for line in stack.lines], spaced)
    passages = [passage for stack, own in stacks for passage in find_passages(stack, own, speller)]

    bookmarks = Bookmarks(file.bookmarks)
    mark_floats(passages)
    passages = mark_headings(passages, bookmarks)
    mark_references(passages)
    mark_front(passages, file.properties["Title"])
    mark_dividers(passages)
    mark_side_text(passages, pages)
    passages = split_run_ins(passages, bookmarks)
    mark_small_print(passages, whole)
    set_levels([passage for passage in passages if passage.role is Role.HEADING], bookmarks)
    demote_empty_headings(passages)
    omitted = [omitted_lines(lines, reason) for page in pages for reason, lines in page.omitted]
    blocks = list(merge(to_blocks(passages, speller), omitted, key=lambda block: block.pages[0][1]))
    return Reading(
        blocks,
        authors=find_authors(passages, file.properties["Author"]),
        year=find_year(blocks),
        doi=find_doi(blocks, f"{file.properties['doi']} {file.properties['Subject']}"),
    )
