"""Scores several systems on a stream of documents, keeping four numbers for each document and system."""

import hashlib
import json
from array import array
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from itertools import combinations

import msgspec
import numpy as np
from numpy.typing import NDArray

from nestsum.document import Document, reference_of
from nestsum.errors import InputError
from nestsum.evaluation.marks import ITEMS, MEASURES, outcomes
from nestsum.evaluation.readability import leans_on_absent, points_at_figure, repeated_bigrams
from nestsum.evaluation.report import Comparison, Positions, Reference, Report, SystemResult
from nestsum.evaluation.rouge import METRICS, PORTER, has_words, rouge, tokenizer_for
from nestsum.evaluation.significance import RESAMPLES, SEED, column_differences, column_intervals
from nestsum.evaluation.systems import ORACLE, Extract, System, is_scored_by_rouge
from nestsum.language.words import count_words

_PARTS = 20
_INDICES = 50


class Evaluation:
    """Call `add` for each document, then `report`. Each system is compared with those before it."""

    def __init__(self, systems: Sequence[System], *, by_rouge: bool = True) -> None:
        self._by_rouge = by_rouge
        self.documents = 0
        self._systems = systems
        self._tallies = {system.name: _Tally() for system in systems}
        if len(self._tallies) < len(systems):
            raise ValueError("each system needs a name of its own")
        self._references = _Tally()
        self._data = hashlib.sha256()
        self._tokenizers: set[str] = set()

    def add(self, document: Document) -> None:
        """Score every system or, if one raises, none: paired tests need the same documents for all."""
        reference = self._reference(document) if self._by_rouge else []
        if not self._by_rouge and is_scored_by_rouge(document):
            raise InputError("it has a summary or no marks, unlike the first record: score it in another run")
        extracts = [system.extract(document) for system in self._systems]
        for tally, extract in zip(self._tallies.values(), extracts, strict=True):
            if reference:
                tally.scores.extend(rouge(extract.sentences, reference, document.language))
            tally.add(extract, document)
        self._references.add(Extract(reference or reference_of(document), ()), document)
        self._data.update(_content(document))
        self.documents += 1

    def _reference(self, document: Document) -> list[str]:
        reference = reference_of(document) if is_scored_by_rouge(document) else []
        if not reference:
            raise InputError("no reference summary to score against: add a 'summary' to the record")
        tokenizer = tokenizer_for(reference, document.language)
        if not has_words(reference, tokenizer):
            raise InputError("the reference has no words for ROUGE to count: remove the record")
        self._tokenizers.add(tokenizer)
        return reference

    def scores(self, name: str) -> NDArray[np.float64]:
        """One system's (documents, metrics) scores, in the order of `rouge.METRICS`."""
        return np.array(self._tallies[name].scores).reshape(-1, len(METRICS))

    def report(self, *, left_out: int = 0, lead_sentences: int | None = None) -> Report:
        rivals = [name for name in self._tallies if name != ORACLE and self._by_rouge]
        return Report(
            documents=self.documents,
            left_out=left_out,
            lead_sentences=lead_sentences,
            reference=Reference(**self._references.means(self.documents)),
            systems=[self._result(system) for system in self._systems],
            comparisons=[self._compare(name, baseline) for baseline, name in combinations(rivals, 2)],
            signature=self._signature(),
        )

    def _result(self, system: System) -> SystemResult:
        tally = self._tallies[system.name]
        extractive = 2 * tally.indices.total() >= tally.sentences > 0
        intervals = column_intervals(self.scores(system.name)) if self._by_rouge else []
        return SystemResult(
            name=system.name,
            signature=system.signature,
            scores=dict(zip(METRICS, intervals, strict=self._by_rouge)),
            measures=tally.measures() if extractive else {},
            leaning=_percent(tally.leaning, tally.indices.total()) if extractive else None,
            positions=tally.positions() if extractive else None,
            **tally.means(self.documents),
        )

    def _compare(self, name: str, baseline: str) -> Comparison:
        differences = column_differences(self.scores(name), self.scores(baseline))
        return Comparison(
            system=name, baseline=baseline, differences=dict(zip(METRICS, differences, strict=True))
        )

    def _signature(self) -> str:
        fields = [
            ("nestsum", version("nestsum")),
            ("rouge-score-rs", version("rouge-score-rs")),
            ("measure", "f1"),
            ("tokenizer", "+".join(sorted(self._tokenizers))),
            ("stemmer", "porter" if PORTER in self._tokenizers else "none"),
            ("resamples", RESAMPLES),
            ("seed", SEED),
            ("documents", self.documents),
            ("data", self._data.hexdigest()[:12]),
            *((system.name, system.signature) for system in self._systems),
        ]
        return "|".join(f"{key}:{value}" for key, value in fields)


class _Tally:
    def __init__(self) -> None:
        self.scores = array("d")
        self.sentences = self.words = self.leaning = self.figures = self.repeated = self.bigrams = 0
        self.indices: Counter[int] = Counter()
        self.parts = np.zeros(_PARTS)
        self.hits: Counter[str] = Counter()
        self.trials: Counter[str] = Counter()

    def add(self, extract: Extract, document: Document) -> None:
        self.sentences += len(extract.sentences)
        self.words += sum(map(count_words, extract.sentences))
        self.figures += sum(points_at_figure(text, document.language) for text in extract.sentences)
        repeated, bigrams = repeated_bigrams(extract.sentences)
        self.repeated += repeated
        self.bigrams += bigrams

        for name, found in outcomes(extract, document).items():
            self.hits[name] += sum(found)
            self.trials[name] += len(found)
        chosen = set(extract.indices)
        self.indices.update(extract.indices)
        # A sentence is spread over the parts that it covers, or short documents would leave some empty.
        edges = np.linspace(0, len(document.sentences), _PARTS + 1)
        for index in extract.indices:
            self.leaning += leans_on_absent(document.sentences[index].text, index, chosen, document.language)
            self.parts += np.diff(edges.clip(index, index + 1))

    def means(self, documents: int) -> dict[str, float]:
        return {
            "sentences": self.sentences / documents,
            "words": self.words / documents,
            "figures": _percent(self.figures, self.sentences),
            "redundancy": _percent(self.repeated, self.bigrams),
        }

    def measures(self) -> dict[str, float]:
        shares = {name: _percent(self.hits[name], count) for name, count in self.trials.items()}
        if shares.keys() >= ITEMS.keys():
            shares["items"] = sum(shares[name] for name in ITEMS) / len(ITEMS)
        return {name: shares[name] for name in MEASURES if name in shares}

    def positions(self) -> Positions:
        total = self.indices.total()
        indices = range(min(max(self.indices) + 1, _INDICES))
        return Positions(
            by_index=[_percent(self.indices[index], total) for index in indices],
            by_part=[_percent(float(share), total) for share in self.parts],
        )


def _percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def _content(document: Document) -> bytes:
    """What a score can depend on. The id is left out, since it may hold the file's path."""
    sections = [
        (section.title, section.level, [[one.text for one in paragraph] for paragraph in section.paragraphs])
        for section in document.sections
    ]
    language = [] if document.language in ("", "en") else [document.language]
    content = [document.title, document.reference or document.abstract, sections, *language]
    marks = msgspec.json.encode(document.marks, order="sorted") if document.marks else b""
    return json.dumps(content).encode() + marks
