"""Which documents are books or manuals, and how their digest is laid out."""

from collections.abc import Iterable, Sequence

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.features.layout import GROUP_NAMES
from nestsum.selection.stretches import Divisions

BOOK_WORDS, MANUAL_WORDS = 25_000, 9_000
_MANUAL_SECTIONS = 12
_PAPER_PARTS = [GROUP_NAMES.index(name) for name in ("method", "result", "discussion", "conclusion")]
_SHORTEST_CHAPTER = 100
_MOST_CHAPTERS_A_SENTENCE = 2


def is_book(analysis: Analysis, *, has_budget: bool) -> bool:
    """Any text of a book's length is one. So is a shorter one of many sections, unless it is a paper.

    A budget that is given for such a manual goes to the sentences that sum up the whole.
    """
    layout = analysis.layout
    is_paper = analysis.document.abstract or np.isin(layout.class_group, _PAPER_PARTS).mean() > 0.3
    may_be_manual = not has_budget and not is_paper and len(layout.titles) >= _MANUAL_SECTIONS
    fewest = MANUAL_WORDS if may_be_manual else BOOK_WORDS
    words = int(analysis.word_counts.sum())
    return words >= fewest and (words < BOOK_WORDS or not analysis.spoken.document.sentences[-1].speaker)


def digest_length(words: int) -> int:
    """12 sentences for 10,000 words, 28 for 100,000 and 71 for a million."""
    return max(12, round(4.5 * float(words / 1000) ** 0.4))


def book_parts(divisions: Divisions) -> list[range]:
    """The runs that give one sentence each: every chapter, and a long one in several."""
    words = divisions.words(divisions.whole)
    length = digest_length(words)
    chapters: list[range] = []
    for chapter in divisions.chapters:
        # A dedication or a part's opening line goes with the chapter after it.
        is_joined = chapters and divisions.words(chapters[-1]) < _SHORTEST_CHAPTER
        chapters.append(range(chapters.pop().start, chapter.stop) if is_joined else chapter)
    if len(chapters) > _MOST_CHAPTERS_A_SENTENCE * length:
        return divisions.stretches(divisions.whole, length)
    counts = (max(1, round(length * divisions.words(chapter) / words)) for chapter in chapters)
    return [run for pair in zip(chapters, counts, strict=True) for run in divisions.stretches(*pair)]


def with_every_tenth(picks: Sequence[int], spares: Iterable[int], divisions: Divisions) -> list[int]:
    """`picks`, and the first of `spares` from each tenth of the words that has none."""
    tenths = divisions.offsets[:-1] * 10 // divisions.offsets[-1]
    missing, added = set(tenths.tolist()) - set(tenths[list(picks)].tolist()), []
    for index in spares if missing else ():
        if tenths[index] in missing:
            added.append(index)
            missing.remove(tenths[index])
            if not missing:
                break
    return [*picks, *added]


def spread(picks: Sequence[int], divisions: Divisions) -> list[int]:
    """The first, then always the farthest from those before, so that a small budget spans the book too."""
    waiting = np.sort(np.array(picks, np.int64))
    places = divisions.offsets[waiting]
    # The end counts as taken: a book's last pages are seldom its second most telling.
    distances = divisions.offsets[-1] - places
    order: list[int] = []
    for _ in picks:
        pick = int(distances.argmax())
        order.append(int(waiting[pick]))
        distances = np.minimum(distances, np.abs(places - places[pick]))
        distances[pick] = -1
    return order
