"""All that a question may be answered with: the sentences of some documents, and their asides."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from nestsum.document import Document, Reason, Sentence

# These asides are prose, in which a sentence goes on from the one before. A row stands alone.
_RUNNING = (Reason.ABSTRACT, Reason.STATEMENT)


class Entry(Struct, frozen=True, gc=False):
    sentence: Sentence
    source: int
    """Its document's place among those that were merged."""
    section: tuple[str, ...]
    aside: Reason | None
    opens_section: bool
    opens_paragraph: bool


def entries_of(sources: Sequence[Document], *, asides: bool) -> list[Entry]:
    """Each document's sentences and then its asides, which is the order of their indices."""
    return [
        entry
        for number, source in enumerate(sources)
        for entry in (*_sentences(source, number), *(_asides(source, number) if asides else ()))
    ]


def _sentences(document: Document, source: int) -> Iterator[Entry]:
    for section in document.sections:
        for number, paragraph in enumerate(section.paragraphs):
            for place, sentence in enumerate(paragraph):
                yield Entry(sentence, source, section.path, None, number == place == 0, place == 0)


def _asides(document: Document, source: int) -> Iterator[Entry]:
    last = None
    for aside in document.asides:
        opens = aside.reason not in _RUNNING or (aside.reason, aside.section) != last
        yield Entry(aside.sentence, source, aside.section, aside.reason, opens, opens)
        last = aside.reason, aside.section
