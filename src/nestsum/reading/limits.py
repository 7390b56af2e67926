"""The stated limits on input. Each is well above a long book, and input past one is refused at once."""

import re
from itertools import islice

from nestsum.errors import InputError

MEGABYTE = 1_000_000

MAX_BYTES = 200 * MEGABYTE
"""A file of any format. Most of a large PDF or Word file is pictures."""

MAX_CHARACTERS = 50_000_000
"""The text of one document: some fifteen times War and Peace."""

MAX_SENTENCES = 400_000
"""Counted by their stops, outside tables."""

MAX_LINES = 1_000_000
"""Lines with text on them in a text or Markdown file."""

MAX_MARKDOWN_PARTS = 50_000
"""Paragraphs, headings and list items in a Markdown file. Table rows do not count."""

MAX_MARKDOWN_MARKS = 200_000
"""Line breaks in paragraphs, and characters that may open emphasis, code, a link or a formula.

By what they cost, a link counts as three and a paragraph as four.
"""

MAX_MARKDOWN_RICH_CELLS = 20_000
"""Different table cells with HTML, a formula, a picture or struck-out words."""

MAX_ROWS = 400_000
MAX_CELLS = 5_000_000
"""Both in all the tables of a document."""

MAX_ELEMENTS = 1_000_000
"""Of XML or HTML, beyond two for each filled table cell. Two attributes count as one element."""

MAX_PARAGRAPHS = 100_000
"""In a Word, HTML, EPUB, JATS or LaTeX file. Table rows do not count."""

MAX_PAGES = 10_000
"""Or slides."""

MAX_CUES = 200_000
"""Cues or turns in a transcript: about a week of speech."""

MAX_MIME_LINES = 4_000_000
"""In a mail or a saved page, with its attachments."""

MAX_MIME_PARTS = 20_000

MAX_NOTEBOOK_CELLS = 10_000

MAX_RTF_CONTROLS = 4_000_000
"""Control words, escaped bytes and groups."""

MAX_PANDOC_CHARACTERS = {"rtf": 4_000_000, "rst": 2_000_000}
"""RTF is counted without its pictures and layout."""

MAX_PANDOC_SECONDS = 120

MAX_NESTING = 200
"""Elements, lists or included files inside one another."""

MAX_UNPACKED_BYTES = 500 * MEGABYTE
"""What is unpacked from one DOCX, EPUB, ODT or PPTX file."""

MAX_LINE_BYTES = 50 * MEGABYTE
"""One record of a corpus. The corpus itself is streamed, and has no limit."""


def check_length(characters: int) -> None:
    check_count(characters, MAX_CHARACTERS, "characters")


def check_text(text: str) -> None:
    check_length(len(text))
    if sum(text.count(end) for end in "\n\r\v\f\x85\u2028\u2029" if end in text) >= MAX_LINES:
        lines = islice(re.finditer(r"\S[^\r\n\v\f\x85\u2028\u2029]*", text), MAX_LINES + 1)
        check_count(sum(1 for _ in lines), MAX_LINES, "lines")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"the text is over the limit of {limit:,} {what}: split it into parts")
