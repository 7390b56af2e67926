"""From bytes to a Document."""

from nestsum.reading.corpus import read_corpus

__all__ = ["read_corpus"]
