"""From labelled documents to the cases that users bring: whole files, chunks, keywords, and no answer."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from nestsum.encoders.word_vectors import WordVectors
from nestsum.features.analysis import Analysis
from nestsum.features.questions.entries import Entry, entries_of
from nestsum.features.questions.index import Index, search_words
from nestsum.model.loading import SentenceScorer
from nestsum.support.arrays import Array
from nestsum.training.questions.labelled import Labelled, Question
from nestsum.training.questions.topics import Topic, questions_on

_CHUNK_SIZES = (1, 2, 2, 3, 4, 6, 9, 14, 25)


@dataclass(frozen=True)
class Case:
    group: str
    """The set, then after a slash the kind of case."""
    index: Index
    query: str
    evidence: frozenset[int]
    """Places among the index's entries."""


@dataclass(frozen=True)
class Text:
    """Entries with their importance and titles: a document, or what was cut and joined from some."""

    entries: list[Entry]
    importance: Array
    titles: list[str]
    language: str

    def part(self, places: Sequence[int]) -> "Text":
        entries = [self.entries[place] for place in places]
        return replace(self, entries=entries, importance=self.importance[list(places)])

    def bare(self) -> "Text":
        """Without headings and title, as a chunk often comes."""
        return replace(
            self, entries=[structs.replace(entry, section=()) for entry in self.entries], titles=[""]
        )

    def joined(self, other: "Text") -> "Text":
        later = [structs.replace(entry, source=len(self.titles)) for entry in other.entries]
        later[0] = replace(later[0], opens_section=True, opens_paragraph=True)
        importance = np.concatenate([self.importance, other.importance])
        return Text(self.entries + later, importance, self.titles + other.titles, self.language)


class CaseMaker:
    def __init__(
        self, name: str, labelled: Sequence[Labelled], scorer: SentenceScorer, vectors: WordVectors
    ) -> None:
        self._name, self._labelled, self._vectors = name, labelled, vectors
        self._chance = random.Random(name)
        self.texts = []
        for each in labelled:
            document = each.document
            importance = np.append(scorer.score(Analysis(document)), [np.nan] * len(document.asides))
            entries = entries_of([document], asides=True)
            self.texts.append(Text(entries, importance, [document.title], document.language))

    def whole(self, most: int, *, paraphrases: bool = False, elsewhere: float = 0) -> Iterator[Case]:
        """At most about `most` questions of their own documents, and a share of them of the next document."""
        asked = self._asked(most, paraphrases)
        for number, text in enumerate(self.texts):
            strays = self._strays(number, asked, elsewhere)
            if asked[number] or strays:
                index = self._index(text)
                kind = "paraphrase" if paraphrases else "whole"
                for question in asked[number]:
                    yield self._case(
                        kind if question.evidence else "unsaid", index, question.text, question.evidence
                    )
                yield from (self._case("elsewhere", index, question.text, ()) for question in strays)

    def chunks(self, most: int, *, paraphrases: bool = False) -> Iterator[Case]:
        """A few sentences with the evidence, and half as often a few of the same document without it."""
        for text, questions in zip(self.texts, self._asked(most, paraphrases), strict=True):
            for question in questions:
                size = self._chance.choice(_CHUNK_SIZES)
                anchor = self._chance.choice(sorted(question.evidence) or range(len(text.entries)))
                start = max(anchor - self._chance.randrange(size), 0)
                yield self._cut("chunk", text, range(start, min(start + size, len(text.entries))), question)
                others = [place for place in range(len(text.entries)) if place not in question.evidence]
                if question.evidence and others and self._chance.random() < 0.5:
                    start = self._chance.randrange(max(len(others) - size, 0) + 1)
                    yield self._cut("chunk", text, others[start : start + size], question)

    def astray(
        self, most: int, others: Sequence[Text], sizes: Sequence[int] = _CHUNK_SIZES
    ) -> Iterator[Case]:
        """Its queries, each asked of a few sentences of some other document."""
        asked = zip(self.texts, self._asked(most, False), self._asked(most, True), strict=True)
        for text, literal, paraphrased in asked:
            fitting = [other for other in others if other.language == text.language and other is not text]
            for question in literal + paraphrased if fitting else ():
                other, size = self._chance.choice(fitting), self._chance.choice(sizes)
                start = self._chance.randrange(max(len(other.entries) - size, 0) + 1)
                places = range(start, min(start + size, len(other.entries)))
                yield self._cut("astray", other, places, replace(question, evidence=frozenset()))

    def unrelated(self, other: "CaseMaker", documents: int, each: int) -> Iterator[Case]:
        """Its first documents, each asked the queries of another kind of document, the shorter by choice."""
        queries = [question.text for own in other._labelled for question in own.questions]
        for text in self.texts[:documents]:
            index = self._index(text)
            for _ in range(each):
                yield self._case("unrelated", index, min(self._chance.sample(queries, 3), key=len), ())

    def keywords(self, most: int) -> Iterator[Case]:
        """A word or two of a sentence, asked of its document or of a chunk that may lack them."""
        for text in self._chance.choices(self.texts, k=most // 4):
            size = self._chance.choice([*_CHUNK_SIZES, 80, 200])
            start = self._chance.randrange(max(len(text.entries) - size, 0) + 1)
            index = self._index(text.part(range(start, min(start + size, len(text.entries)))))
            stems = [set(map(index.stem, search_words(own))) for own in index.texts]
            for source in (
                index.texts,
                index.texts,
                index.texts,
                [entry.sentence.text for entry in self._chance.choice(self.texts).entries],
            ):
                words = search_words(self._chance.choice(source))
                rare = [
                    word
                    for word, rarity in zip(words, self._vectors.look_up(words)[1], strict=True)
                    if rarity > 0.5 and len(word) > 3
                ]
                if rare:
                    first = self._chance.randrange(len(rare))
                    query = rare[first : first + self._chance.choice([1, 1, 2])]
                    wanted = set(map(index.stem, query))
                    evidence = [place for place, own in enumerate(stems) if wanted <= own]
                    yield self._case("keyword", index, " ".join(query), evidence)

    def headings(self, most: int) -> Iterator[Case]:
        """A short section's heading as the query for its sentences. Most often the headings are hidden."""
        for text in self._chance.sample(self.texts, min(most // 4, len(self.texts))):
            under: dict[tuple[str, ...], list[int]] = {}
            for place, entry in enumerate(text.entries):
                under.setdefault(entry.section, []).append(place)
            short = [
                path for path, own in under.items() if path and len(own) <= 10 and search_words(path[-1])
            ]
            if self._chance.random() < 0.7:
                text = replace(text, entries=[structs.replace(entry, section=()) for entry in text.entries])
            index = self._index(text)
            for path in self._chance.sample(short, min(4, len(short))):
                yield self._case("heading", index, path[-1].lower(), under[path])

    def everyday(self, topics: Sequence[Topic], documents: int, each: int) -> Iterator[Case]:
        """Of the first documents, up to `each` questions that it answers, and as many that it does not."""
        for text in self.texts[:documents]:
            index = self._index(text)
            questions = list(questions_on(topics, index.texts))
            for is_answered in (True, False):
                fitting = [question for question in questions if bool(question.evidence) == is_answered]
                for question in self._chance.sample(fitting, min(each, len(fitting))):
                    yield self._case("everyday", index, question.text, question.evidence)

    def among(self, others: Sequence[Text]) -> Iterator[Case]:
        """Each document as one of several retrieved chunks."""
        for text, each in zip(self.texts, self._labelled, strict=True):
            for other in self._chance.choices(others, k=self._chance.choice([4, 9, 15])):
                start = self._chance.randrange(max(len(other.entries) - 9, 1))
                text = text.joined(other.part(range(start, min(start + 9, len(other.entries)))))
            index = self._index(text)
            for question in each.questions:
                yield self._case("among", index, question.text, question.evidence)

    def _asked(self, most: int, paraphrases: bool) -> list[list[Question]]:
        fitting = [[q for q in each.questions if q.is_paraphrase == paraphrases] for each in self._labelled]
        share = most / max(sum(map(len, fitting)), 1)
        return [[question for question in own if self._chance.random() < share] for own in fitting]

    def _strays(self, number: int, asked: list[list[Question]], share: float) -> list[Question]:
        language = self.texts[number].language
        before = (
            other
            for other in range(number - 1, number - len(asked), -1)
            if self.texts[other].language == language
        )
        return [question for question in asked[next(before, number)] if self._chance.random() < share]

    def _cut(self, kind: str, text: Text, places: Sequence[int], question: Question) -> Case:
        part = text.part(places)
        index = self._index(part.bare() if self._chance.random() < 0.6 else part)
        evidence = [new for new, place in enumerate(places) if place in question.evidence]
        return self._case(kind, index, question.text, evidence)

    def _index(self, text: Text) -> Index:
        return Index(text.entries, text.titles, text.language, text.importance, self._vectors)

    def _case(self, kind: str, index: Index, query: str, evidence: Sequence[int] | frozenset[int]) -> Case:
        return Case(f"{self._name}/{kind}", index, query, frozenset(evidence))
