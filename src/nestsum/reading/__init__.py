"""From bytes to a Document: detect the format, read it as blocks, and assemble those."""

from nestsum.reading.corpus import is_corpus, read_corpus
from nestsum.reading.files import read, read_bytes, read_text

__all__ = ["is_corpus", "read", "read_bytes", "read_corpus", "read_text"]
