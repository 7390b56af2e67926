"""What the reading view shows of a summary. templates/view.html gives it its markup."""

from collections.abc import Iterator
from itertools import islice

from nestsum.language.words import count_words
from nestsum.render.grouping import passages, shown_sentences
from nestsum.render.parts import Placed, find_parts, nested_outline
from nestsum.render.phrasing import counted
from nestsum.summary import ROLES, Summary, SummarySentence

_MOST_BARS, _BAR_HEIGHT, _LOWEST_BAR = 150, 100, 6
_NARROWEST_LABEL = 0.04
_MOST_AUTHORS = 8
# A page need not hold each row of a huge table, in case the slider reaches it.
_LAST_ASIDE_RANK = 500


class View:
    """Every id begins with `prefix`, so that several views can share a page.

    A sentence's id ends in its position in `all_sentences`, which for one document is its index.
    """

    def __init__(
        self,
        summary: Summary,
        prefix: str = "",
        *,
        hide_citations: bool = False,
        with_boxes: bool = False,
    ) -> None:
        self.summary, self.prefix, self.with_boxes = summary, prefix, with_boxes
        self.name = summary.title or (summary.id if summary.id != "-" else "")
        self.title = self.name or "Summary"
        sentences = shown_sentences(summary, all_sentences=True, hide_citations=hide_citations)
        self._placed = [(f"{prefix}s{position}", sentence) for position, sentence in enumerate(sentences)]
        self.body = [(id, sentence) for id, sentence in self._placed if not sentence.aside]
        self.parts = list(find_parts(summary.documents, self.body, prefix))
        self.outline = nested_outline(self.parts, len(self.body))

        chosen = len(summary.sentences)
        last = max(chosen, _LAST_ASIDE_RANK)
        self.asides = [(id, one) for id, one in self._placed if one.aside and one.rank <= last]
        # Repeats rank last, and are never chosen.
        self.longest = max(chosen, len({sentence.text for sentence in summary.all_sentences}))
        if len(self.body) + len(self.asides) < len(sentences):
            self.longest = min(self.longest, last)
        if summary.roles:
            # The sentences with other roles are not ranked: they only follow in reading order.
            others = (one.rank for one in sentences if not one.selected and one.role not in summary.roles)
            self.longest = min(self.longest, min(others, default=self.longest + 1) - 1)
        present = {sentence.role for sentence in sentences if sentence.rank <= self.longest}
        self.roles = [role for role in ROLES if role in present]

    @property
    def byline(self) -> list[str]:
        summary = self.summary
        authors = ", ".join(summary.authors[:_MOST_AUTHORS])
        if len(summary.authors) > _MOST_AUTHORS:
            authors += f" and {len(summary.authors) - _MOST_AUTHORS:,} more"
        return list(filter(None, [authors, str(summary.year or ""), summary.doi and f"doi:{summary.doi}"]))

    @property
    def facts(self) -> list[str]:
        summary = self.summary
        words = sum(count_words(sentence.text) for sentence in summary.all_sentences if not sentence.aside)
        facts = [counted(len(self.body), "sentence"), counted(words, "word"), f"model {summary.model}"]
        return facts if summary.id in ("", "-", self.title) else [summary.id, *facts]

    def digest(self) -> Iterator[tuple[str, list[Placed]]]:
        """The chosen sentences, under their headings."""
        chosen = [(id, sentence) for id, sentence in self._placed if sentence.selected]
        rest = iter(chosen)
        for passage in passages(tuple(sentence for _, sentence in chosen)):
            yield passage.heading, list(islice(rest, len(passage.sentences)))

    def bars(self) -> Iterator[tuple[str, SummarySentence, int]]:
        """A bar's height for each sentence or, in a long document, for the best of each run of them."""
        total = len(self.body)
        count = min(total, _MOST_BARS)
        top = max((sentence.score for _, sentence in self.body), default=0) or 1
        for bar in range(count):
            run = self.body[bar * total // count : (bar + 1) * total // count]
            id, best = min(run, key=lambda placed: placed[1].rank)
            share = max(sentence.score for _, sentence in run) / top
            yield id, best, round(_LOWEST_BAR + (_BAR_HEIGHT - _LOWEST_BAR) * max(share, 0))

    def labels(self) -> Iterator[tuple[str, float, float]]:
        """Each top heading that has room under the bars, with its start and width as shares."""
        total = max(len(self.body), 1)
        for entry in self.outline:
            width = (entry.end - entry.part.start) / total
            if width >= _NARROWEST_LABEL:
                yield entry.part.title, entry.part.start / total, width

    @staticmethod
    def opens_turn(sentence: SummarySentence, before: SummarySentence | None) -> bool:
        """Whether a transcript's speaker and time stand before this sentence of a paragraph."""
        if before is None:
            return bool(sentence.speaker) or sentence.time is not None
        return bool(sentence.speaker) and sentence.speaker != before.speaker

    @staticmethod
    def words_of(sentence: SummarySentence) -> int:
        return count_words(sentence.text)

    @staticmethod
    def place_of(sentence: SummarySentence) -> str:
        return " › ".join(filter(None, (sentence.source, *sentence.section)))

    @staticmethod
    def boxes_of(sentence: SummarySentence) -> str:
        return ";".join(",".join(f"{round(value, 1):g}" for value in box) for box in sentence.boxes)
