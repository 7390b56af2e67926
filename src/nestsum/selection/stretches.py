"""A document's chapters, and runs of sentences of about equal length that follow its structure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from nestsum.document import Section
from nestsum.features.analysis import Analysis
from nestsum.support.arrays import Array


class Divisions:
    """A run is a range of positions among the document's sentences."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.offsets = np.append(0, np.cumsum(analysis.word_counts))
        """[sentences + 1] how many words come before each."""

    @property
    def whole(self) -> range:
        return range(len(self.offsets) - 1)

    def words(self, run: range) -> int:
        return int(self.offsets[run.stop] - self.offsets[run.start])

    @cached_property
    def chapters(self) -> list[range]:
        """The top-level sections."""
        return _runs([*_starts(self.analysis.layout.top_section), self.whole.stop])

    def title(self, chapter: range) -> str:
        layout = self.analysis.layout
        title: str = layout.top_titles[layout.top_section[chapter.start]]
        return title

    def stretches(self, run: range, count: int) -> list[range]:
        """At most `count`, each cut at the largest break near its even share."""
        share = self.words(run) / count
        cuts = [run.start]
        for target in self.offsets[run.start] + share * np.arange(1, count):
            first, last = np.searchsorted(self.offsets, [target - share / 3, target + share / 3])
            places = np.arange(max(first, cuts[-1] + 1), min(last + 1, run.stop))
            if len(places):
                distance = np.abs(self.offsets[places] - target) / share
                cuts.append(int(places[np.argmax(self._breaks[places] - distance)]))
        return _runs([*cuts, run.stop])

    def analyses(self, runs: Sequence[range]) -> Iterator[Analysis]:
        """Each run as a document of its own, with its chapter's title. They cover the document, in order."""
        document, layout = self.analysis.document, self.analysis.layout
        sections = [section for section in document.sections if section.paragraphs]
        starts = _starts(layout.section)
        for run in runs:
            numbers = range(layout.section[run.start], layout.section[run.stop - 1] + 1)
            own = tuple(_within(sections[number], starts[number], run) for number in numbers)
            title = f"{document.title} {self.title(run)}".strip()
            yield Analysis(replace(document, sections=own, title=title, language=self.analysis.language))

    @cached_property
    def _breaks(self) -> Array:
        """[sentences] 3 where a chapter begins, 2 for a section, 1 for a paragraph."""
        layout = self.analysis.layout
        levels = (layout.top_section, layout.section, layout.paragraph)
        return np.asarray(sum(np.diff(parts, prepend=0) for parts in levels))


def _starts(parts: Array) -> list[int]:
    starts: list[int] = np.flatnonzero(np.diff(parts, prepend=-1)).tolist()
    return starts


def _runs(cuts: Sequence[int]) -> list[range]:
    return [range(start, stop) for start, stop in pairwise(cuts)]


def _within(section: Section, start: int, run: range) -> Section:
    """What a run has of a section that begins at `start`."""
    paragraphs = []
    for paragraph in section.paragraphs:
        if start >= run.stop:
            break
        if part := paragraph[max(run.start - start, 0) : run.stop - start]:
            paragraphs.append(part)
        start += len(paragraph)
    return replace(section, paragraphs=tuple(paragraphs))
