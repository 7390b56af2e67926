"""What every view for people shows: the sentences, grouped under their sections."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from nestsum.summary import Summary, SummarySentence
from nestsum.summary import locators as locators


@dataclass(frozen=True, slots=True)
class Passage:
    """Consecutive shown sentences of one section of one source."""

    heading: str
    sentences: tuple[SummarySentence, ...]


def shown_sentences(
    summary: Summary, *, all_sentences: bool = False, hide_citations: bool = False
) -> tuple[SummarySentence, ...]:
    """The sentences to show, each with the text to show."""
    sentences = summary.all_sentences if all_sentences else summary.sentences
    return tuple(map(without_markers, sentences)) if hide_citations else sentences


def without_markers(sentence: SummarySentence) -> SummarySentence:
    from nestsum.render.citations import without_citations

    return replace(sentence, text=without_citations(sentence.text))


def passages(sentences: tuple[SummarySentence, ...]) -> Iterator[Passage]:
    """Text under no heading gets an empty one, unless it would seem to belong to the passage before."""
    groups = groupby(sentences, key=lambda sentence: (sentence.source, *sentence.section))
    for position, (place, group) in enumerate(groups):
        heading = " › ".join(name for name in place if name)
        yield Passage(heading or ("(no heading)" if position else ""), tuple(group))
