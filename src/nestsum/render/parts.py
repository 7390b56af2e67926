"""The sections of the reading view, and their outline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from nestsum.document import Document
from nestsum.summary import SummarySentence

_DEEPEST_ENTRY = 6

Placed = tuple[str, SummarySentence]
"""A sentence, and its id in the page."""


@dataclass(frozen=True)
class Part:
    """A section, or a source of a merged summary. It starts at the body's sentence in position `start`."""

    id: str
    title: str
    depth: int
    place: str
    start: int
    paragraphs: list[list[Placed]]

    @property
    def chosen(self) -> int:
        return sum(sentence.selected for paragraph in self.paragraphs for _, sentence in paragraph)


@dataclass
class Entry:
    """A heading in the outline. Its own sentences end at `own_end`, and those under it at `end`."""

    part: Part
    own_end: int
    end: int
    children: list["Entry"] = field(default_factory=list)


def find_parts(documents: Sequence[Document], body: Sequence[Placed], prefix: str) -> Iterator[Part]:
    ids, rest, start = (f"{prefix}h{number}" for number in count()), iter(body), 0
    for document in documents:
        source = body[start][1].source if document.sentences else None
        above = () if source is None else (source,)
        if source is not None:
            yield Part(next(ids), document.title or source, 1, source, start, [])
        for section in document.sections:
            path = [name for name in (*above, *section.path) if name]
            paragraphs = [list(islice(rest, len(paragraph))) for paragraph in section.paragraphs]
            yield Part(next(ids), section.title, max(len(path), 1), " › ".join(path), start, paragraphs)
            start += sum(map(len, paragraphs))


def nested_outline(parts: Sequence[Part], total: int) -> list[Entry]:
    titled = [part for part in parts if part.title]
    tops: list[Entry] = []
    above: list[Entry] = []
    for part, end in zip(titled, [*(part.start for part in titled[1:]), total], strict=False):
        while above and above[-1].part.depth >= min(part.depth, _DEEPEST_ENTRY):
            above.pop()
        for parent in above:
            parent.end = end
        entry = Entry(part, end, end)
        (above[-1].children if above else tops).append(entry)
        above.append(entry)
    return tops
