"""What the parser reads: sentences and headings, with the breaks between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nestsum.document import Document
from nestsum.support.arrays import Array

# A heading's break is its level, so the lower a break, the stronger.
TITLE_BREAK, PARAGRAPH_BREAK, NO_BREAK = 0, 100, 101


@dataclass(frozen=True)
class Units:
    texts: list[str]
    breaks: Array
    """The break before each unit."""

    @property
    def is_heading(self) -> Array:
        return self.breaks < PARAGRAPH_BREAK

    @cached_property
    def _sentence_ends(self) -> Array:
        return np.flatnonzero(np.r_[True, ~self.is_heading])

    def around(self, sentences: slice) -> "Units":
        """A run of the sentences, with the headings before each."""
        start, end = self._sentence_ends[[sentences.start, sentences.stop]]
        return Units(self.texts[start:end], self.breaks[start:end])

    def flattened(self) -> "Units":
        """The same units as one paragraph."""
        return Units(self.texts, np.r_[PARAGRAPH_BREAK, np.full(len(self.texts) - 1, NO_BREAK)])


def units_of(document: Document) -> Units:
    """Headings are units, as they are in the treebank. So is the title."""
    units = [(document.title, TITLE_BREAK)] if document.title else []
    for section in document.sections:
        if section.title:
            units.append((section.title, min(max(section.level, 1), PARAGRAPH_BREAK - 1)))
        units += [
            (sentence.text, NO_BREAK if place else PARAGRAPH_BREAK)
            for paragraph in section.paragraphs
            for place, sentence in enumerate(paragraph)
        ]
    return Units([text for text, _ in units], np.array([strength for _, strength in units]))
