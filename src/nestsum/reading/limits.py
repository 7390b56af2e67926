"""The stated limits on input. Each is well above a long book, and input past one is refused at once."""

MEGABYTE = 1_000_000

MAX_BYTES = 200 * MEGABYTE
"""A file of any format. Most of a large PDF or Word file is pictures."""

MAX_CHARACTERS = 50_000_000
"""The text of one document: some fifteen times War and Peace."""

MAX_PAGES = 10_000

MAX_NESTING = 200
"""Elements, lists or included files inside one another."""

MAX_UNPACKED_BYTES = 500 * MEGABYTE
"""What is unpacked from one DOCX or EPUB file."""

MAX_LINE_BYTES = 50 * MEGABYTE
"""One record of a corpus. The corpus itself is streamed, and has no limit."""
