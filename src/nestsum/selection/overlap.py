"""Chunks that were cut from one text with an overlap. A sentence at a cut counts once, and whole."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from nestsum.document import Document, Paragraph, Sentence
from nestsum.features.questions.entries import Entry
from nestsum.language.ends import is_stopped
from nestsum.selection.ranking import Ranking

# Fewer characters than this may end one chunk and begin another by chance.
_LEAST_OVERLAP = 12
_STUB = re.compile(r"[a-z]{0,3}\. (?=[A-Z])")


def rejoined(sources: Sequence[Document]) -> list[Document]:
    """The sources, each with the rest of its last sentence if another source begins inside that sentence."""
    sources = [_trimmed(source, sources) for source in sources]
    firsts: dict[str, list[tuple[int, str]]] = {}
    for number, source in enumerate(sources):
        for first in source.sentences[:1]:
            firsts.setdefault(first.text[:_LEAST_OVERLAP], []).append((number, first.text))

    def completed(number: int, cut: str) -> str:
        """A long sentence may run through several sources."""
        used = {number}
        while not is_stopped(cut) and (found := next(_continuations(cut, firsts, used), None)):
            used.add(found[0])
            cut += found[1]
        return cut

    return [
        _extended(source, completed(number, source.sentences[-1].text)) if _is_cut(source) else source
        for number, source in enumerate(sources)
    ]


def _continuations(
    cut: str, firsts: Mapping[str, Sequence[tuple[int, str]]], used: Collection[int]
) -> Iterator[tuple[int, str]]:
    """The sources that begin inside a cut sentence, and what each adds to it."""
    for start in range(1, len(cut) - _LEAST_OVERLAP + 1):
        for other, text in firsts.get(cut[start : start + _LEAST_OVERLAP], ()):
            if other not in used and text.startswith(cut[start:]):
                yield other, text[len(cut) - start :]


def _is_cut(source: Document) -> bool:
    return any(
        not is_stopped(last.text) and not source.text[last.end :].strip() for last in source.sentences[-1:]
    )


def _extended(source: Document, text: str) -> Document:
    last = source.sentences[-1]
    if not (rest := text[len(last.text) :]):
        return source
    whole = replace(last, text=text, end=last.end + len(rest))
    return replace(_with_sentence(source, whole), text=source.text[: last.end] + rest)


def _trimmed(source: Document, sources: Sequence[Document]) -> Document:
    """Without the last letters of a cut sentence, as in "s. The", which the splitter takes for an initial."""
    stub = _STUB.match(source.text)
    if not (stub and source.sentences and source.sentences[0].text.startswith(stub[0])):
        return source
    if not any(source.text[:_LEAST_OVERLAP] in other.text[1:] for other in sources if other is not source):
        return source
    first = source.sentences[0]
    return _with_sentence(source, replace(first, text=first.text[stub.end() :], start=stub.end()))


def _with_sentence(source: Document, new: Sentence) -> Document:
    def changed(paragraph: Paragraph) -> Paragraph:
        return tuple(new if sentence.index == new.index else sentence for sentence in paragraph)

    sections = (replace(each, paragraphs=tuple(map(changed, each.paragraphs))) for each in source.sections)
    return replace(source, sections=tuple(sections))


def fragments(entries: Sequence[Entry]) -> dict[int, int]:
    """From each sentence at a source's edge that is part of another source's sentence, to that sentence."""
    body = [place for place, entry in enumerate(entries) if entry.aside is None]
    texts = [entry.sentence.text for entry in entries]
    lasts = {entries[place].source: place for place in body}
    firsts = {entries[place].source: place for place in reversed(body)}
    by_start = sorted((texts[place], place) for place in body)
    by_end = sorted((texts[place][::-1], place) for place in body)

    def longer(table: list[tuple[str, int]], text: str, place: int) -> Iterator[int]:
        for row in range(bisect_left(table, (text, len(entries))), len(table)):
            if not table[row][0].startswith(text):
                return
            if entries[table[row][1]].source != entries[place].source:
                yield table[row][1]

    found = {}
    for place in lasts.values():
        if not is_stopped(texts[place]):
            found[place] = next(longer(by_start, texts[place], place), place)
    for place in firsts.values():
        # Without capitals to show a cut, a short sentence may end another that says the opposite.
        is_telling = texts[place].lower() != texts[place].upper() or len(texts[place]) > _LEAST_OVERLAP
        if found.get(place, place) == place and (is_telling or texts[place].isascii()):
            found[place] = next(longer(by_end, texts[place][::-1], place), place)

    def whole(place: int) -> int:
        return place if found.get(place, place) == place else whole(found[place])

    return {place: whole(place) for place in found if found[place] != place}


def with_wholes(ranking: Ranking, wholes: Mapping[int, int], texts: Sequence[str]) -> Ranking:
    """Each whole sentence stands where the first of it and its fragments did."""

    def mended(order: Sequence[int]) -> list[int]:
        first: dict[str, int] = {}
        for place in (wholes.get(place, place) for place in order):
            first.setdefault(texts[place], place)
        return list(first.values())

    natural_length = len(mended(ranking.order[: ranking.natural_length]))
    return replace(ranking, order=mended(ranking.order), natural_length=natural_length)
