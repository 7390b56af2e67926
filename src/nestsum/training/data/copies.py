"""Altered copies of training documents, shaped as users' files often are."""

from dataclasses import replace
from random import Random

from nestsum.document import Document, Paragraph, Section, Sentence
from nestsum.features.speech import with_speakers

_SHORT_PAPER_WORDS = (800, 3_500)
_TITLE_WORDS = 10


def altered_copies(document: Document, other: Document | None, random: Random) -> list[Document]:
    """One copy of a document with headings; now and then one of a document without.

    Features read only the sentences' text and order, so a copy's offsets are left as they were.
    """
    # A supplied discourse tree numbers the original's sentences.
    document = with_speakers(replace(document, discourse=None))
    if any(sentence.speaker for sentence in document.sentences):
        return [_as_captions(document, random)] if random.random() < 0.3 else []
    if sum(bool(section.title) for section in document.sections) > 1:
        copy = _shortened(document, random) if random.random() < 0.4 else document
        structure = random.random()
        if structure < 0.8:
            copy = _without_headings(copy, paragraph_breaks=structure < 0.25)
        if structure >= 0.8 or random.random() < 0.7:
            copy = replace(copy, title="")
        return [_with_stray_line(copy, other, random) if random.random() < 0.1 else copy]
    if random.random() > 0.15:
        return []
    copy = document
    if random.random() < 0.3:
        copy = _of_paragraphs(copy, [copy.sentences[: random.randint(3, 10)]])
    elif random.random() < 0.3:
        copy = _without_headings(copy, paragraph_breaks=False)
    if not copy.title and random.random() < 0.5:
        # News corpora have no titles. Without this, a title would mean "a paper".
        copy = replace(copy, title=" ".join(copy.sentences[0].text.split()[:_TITLE_WORDS]))
    return [_with_stray_line(copy, other, random) if random.random() < 0.6 else copy]


def _as_captions(document: Document, random: Random) -> Document:
    """A transcript that names no speakers, in paragraphs of any length."""
    sentences = tuple(replace(sentence, speaker=None) for sentence in document.sentences)
    size = random.choice((3, 8, len(sentences)))
    return _of_paragraphs(
        document, [sentences[start : start + size] for start in range(0, len(sentences), size)]
    )


def _of_paragraphs(document: Document, paragraphs: list[Paragraph]) -> Document:
    return replace(document, sections=(Section("", 1, (), tuple(paragraphs)),))


def _without_headings(document: Document, *, paragraph_breaks: bool) -> Document:
    paragraphs = [paragraph for section in document.sections for paragraph in section.paragraphs]
    return _of_paragraphs(document, paragraphs if paragraph_breaks else [document.sentences])


def _shortened(document: Document, random: Random) -> Document:
    """Some of the paragraphs, the document's first and last among them."""
    sentences = document.sentences
    share = random.randint(*_SHORT_PAPER_WORDS) / sum(len(sentence.text.split()) for sentence in sentences)

    def is_kept(paragraph: Paragraph) -> bool:
        return random.random() < share or paragraph[0] is sentences[0] or paragraph[-1] is sentences[-1]

    sections = (
        replace(section, paragraphs=tuple(filter(is_kept, section.paragraphs)))
        for section in document.sections
    )
    return replace(document, sections=tuple(sections))


def _with_stray_line(document: Document, other: Document | None, random: Random) -> Document:
    """Open with a line of another document, as a page does with an advertisement."""
    if other is None:
        return document
    line: Sentence = min(random.choices(other.sentences, k=2), key=lambda sentence: len(sentence.text))
    first, *later = (section for section in document.sections if section.paragraphs)
    opening, *rest = first.paragraphs
    paragraphs = ((line,), opening) if rest else ((line, *opening),)
    return replace(document, sections=(replace(first, paragraphs=(*paragraphs, *rest)), *later))
