"""Where each sentence stands in its document."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from nestsum.document import Document
from nestsum.features.title_classes import TEN_CLASSES, classes_in, matching_classes
from nestsum.support.arrays import Array, run_positions

CLASS_NAMES = ("untitled", "other", *TEN_CLASSES)
GROUP_NAMES = ("introduction", "method", "result", "discussion", "conclusion", "other")
_GROUPED_WITH = {"untitled": "other", "background": "introduction", "theory": "method", "case": "result"}
_GROUPS = [_GROUPED_WITH.get(name, name) for name in CLASS_NAMES]
_GROUP_OF_CLASS = np.array([GROUP_NAMES.index(name if name in GROUP_NAMES else "other") for name in _GROUPS])


@dataclass(frozen=True)
class Layout:
    """One entry for each sentence. Parts are counted from 0, and only those that hold a sentence."""

    paragraph: Array
    section: Array
    top_section: Array
    title_class: Array
    """An index into CLASS_NAMES, by the top-level title or else by the sentence's own."""
    own_title_class: Array
    top_titles: list[str]
    """The title of each top-level section."""
    titles: list[str]
    """The title of each section."""

    @property
    def has_headings(self) -> bool:
        return any(self.titles)

    @cached_property
    def class_group(self) -> Array:
        """A coarse title class: an index into GROUP_NAMES."""
        groups: Array = _GROUP_OF_CLASS[self.title_class]
        return groups

    def hierarchical_position(self) -> Array:
        """HiStruct+'s equation 1: (section, position in it). With no headings, paragraphs stand in."""
        parts = self.top_section if self.has_headings else self.paragraph
        return np.stack([parts, run_positions(parts)[0]], axis=1)

    def windows(self, size: int) -> list[slice]:
        """Runs of at most `size` sentences, of about equal length, cut at the largest break nearby."""
        count = len(self.paragraph)
        strength = sum(
            np.diff(parts, prepend=0) for parts in (self.top_section, self.section, self.paragraph)
        )
        windows, start = [], 0
        while count - start > size:
            remaining = count - start
            even_cut = start + remaining // -(-remaining // size)
            cuts = np.arange(
                max(start + 1, even_cut - size // 4), min(start + size, even_cut + size // 4) + 1
            )
            cut = int(cuts[np.argmax(np.asarray(strength)[cuts] * size - np.abs(cuts - even_cut))])
            windows.append(slice(start, cut))
            start = cut
        return [*windows, slice(start, count)]


def layout_of(document: Document, language: str = "en") -> Layout:
    # One heading above all the others is the document's name, not a top-level section.
    levels = sorted(section.level for section in document.sections if section.title)
    top_level = levels[1] if len(levels) > 1 else max(levels, default=1)
    rows = []
    sizes: list[int] = []
    top_titles: list[str] = []
    titles: list[str] = []
    top_title, top_is_counted = "", False
    for section in document.sections:
        if section.level <= top_level:
            top_title, top_is_counted = section.title, False
        if not section.paragraphs:
            continue
        if not top_is_counted:
            top_titles.append(top_title)
            top_is_counted = True
        titles.append(section.title)
        top_class, own_class = (_title_class(title, language) for title in (top_title, section.title))
        title_class = top_class if top_class > 1 else max(top_class, own_class)
        for paragraph in section.paragraphs:
            rows.append((len(sizes), len(titles) - 1, len(top_titles) - 1, title_class, own_class))
            sizes.append(len(paragraph))
    table = np.repeat(np.array(rows, np.int64).reshape(-1, 5).T, sizes, axis=1)
    return Layout(table[0], table[1], table[2], table[3], table[4], top_titles, titles)


@lru_cache(maxsize=4096)
def _title_class(title: str, language: str) -> int:
    if not title:
        return 0
    # The later class wins: "Discussion and conclusions" is a conclusion.
    return CLASS_NAMES.index((["other", *matching_classes(title, classes_in(language))])[-1])
