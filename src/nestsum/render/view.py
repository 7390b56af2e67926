"""What the reading view shows of a summary. templates/view.html gives it its markup."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from nestsum.language.words import count_words
from nestsum.render.grouping import passages, shown_sentences
from nestsum.render.wording import counted
from nestsum.summary import Summary, SummarySentence

_MOST_BARS, _BAR_HEIGHT, _LOWEST_BAR = 150, 100, 6
_NARROWEST_LABEL = 0.04
_SLIDER_RANGE = 40

Placed = tuple[int, SummarySentence]
"""A sentence, and its position among all that the view shows."""


@dataclass(frozen=True)
class Part:
    """A section, or a source of a merged summary. It starts at the sentence in position `start`."""

    title: str
    depth: int
    place: str
    start: int
    paragraphs: list[list[Placed]]

    @property
    def chosen(self) -> int:
        return sum(sentence.selected for paragraph in self.paragraphs for _, sentence in paragraph)


class View:
    """Every id begins with `prefix`, so that several views can share a page."""

    def __init__(self, summary: Summary, prefix: str, hide_citations: bool) -> None:
        self.summary, self.prefix = summary, prefix
        self.title = summary.title or (summary.id if summary.id not in ("", "-") else "Summary")
        self.sentences = shown_sentences(summary, all_sentences=True, hide_citations=hide_citations)
        self.parts = list(self._find_parts())
        chosen = len(summary.sentences)
        # Repeats rank last, and are never chosen.
        self.longest = max(chosen, len({sentence.text for sentence in summary.all_sentences}))
        self.slider_reach = min(self.longest, max(_SLIDER_RANGE, 2 * chosen))

    def _find_parts(self) -> Iterator[Part]:
        placed, start = enumerate(self.sentences), 0
        for document in self.summary.documents:
            source = self.sentences[start].source
            above = () if source is None else (source,)
            if source is not None:
                yield Part(document.title or source, 1, source, start, [])
            for section in document.sections:
                path = [name for name in (*above, *section.path) if name]
                paragraphs = [list(islice(placed, len(paragraph))) for paragraph in section.paragraphs]
                yield Part(section.title, max(len(path), 1), " › ".join(path), start, paragraphs)
                start += sum(map(len, paragraphs))

    @property
    def facts(self) -> list[str]:
        summary = self.summary
        words = sum(count_words(sentence.text) for sentence in summary.all_sentences)
        facts = [counted(len(self.sentences), "sentence"), counted(words, "word"), f"model {summary.model}"]
        return facts if summary.id in ("", "-", self.title) else [summary.id, *facts]

    def digest(self) -> Iterator[tuple[str, list[Placed]]]:
        """The chosen sentences, under their headings."""
        chosen = [placed for placed in enumerate(self.sentences) if placed[1].selected]
        rest = iter(chosen)
        for passage in passages(tuple(sentence for _, sentence in chosen)):
            yield passage.heading, list(islice(rest, len(passage.sentences)))

    def bars(self) -> Iterator[tuple[int, SummarySentence, int]]:
        """A bar's height for each sentence or, in a long document, for the best of each run of them."""
        sentences, total = self.sentences, len(self.sentences)
        count = min(total, _MOST_BARS)
        top = max(sentence.score for sentence in sentences) or 1
        for bar in range(count):
            run = range(bar * total // count, (bar + 1) * total // count)
            first = min(run, key=lambda position: sentences[position].rank)
            share = max(sentences[position].score for position in run) / top
            yield first, sentences[first], round(_LOWEST_BAR + (_BAR_HEIGHT - _LOWEST_BAR) * max(share, 0))

    def labels(self) -> Iterator[tuple[str, float, float]]:
        """Each top heading that has room under the bars, with its start and width as shares."""
        total = len(self.sentences)
        tops = [part for part in self.parts if part.depth == 1 and part.title]
        for part, end in zip(tops, [*(part.start for part in tops[1:]), total], strict=False):
            if (end - part.start) / total >= _NARROWEST_LABEL:
                yield part.title, part.start / total, (end - part.start) / total
