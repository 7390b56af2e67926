"""Balanced selection for a paper: a sentence for each thing that a reader looks for."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from nestsum.features.roles.role_inputs import RoleReading
from nestsum.features.terms import terms_of
from nestsum.language.dependence import leans_on_previous, looks_ahead, may_be_fragment, needs_previous
from nestsum.model.coverage import Forecast
from nestsum.model.likeness import likeness_by_meaning
from nestsum.selection.antecedents import Needs
from nestsum.selection.merits import Merits
from nestsum.selection.objective import Objective
from nestsum.support.arrays import Array, best_first, renumbered

_CORE = ("aim", "main", "conclusion")
_FURTHER = ("finding", "design", "finding", "limitation")
_CANDIDATES = {"aim": 3, "main": 4, "finding": 6, "conclusion": 3, "design": 3, "limitation": 2, "any": 8}
_MOST_WORTH_READING, _MAX_PICKS = 10, 14
# The merit of a hundredth of expected ROUGE: for the core, for the further slots, and for any sentence.
_CORE_COVERAGE, _FURTHER_COVERAGE, _ANY_COVERAGE = 0.15, 2.0, 3.0
_FRAGMENT_PENALTY, _OUTLOOK_PENALTY, _CONNECTIVE_PENALTY, _REPETITION_PENALTY = 3.0, 3.0, 0.4, 3.0
_SAME_POINT = 0.55
_MEANING_WEIGHT = 0.8
# Every key sentence names the subject, so the title's words say little about a repeat.
_TITLE_WEIGHT = 0.6


class Balance:
    def __init__(self, merits: Merits, needs: Needs) -> None:
        self._roles, self._needs, self._merits = merits.forecast, needs, merits

    def candidates(self) -> list[int]:
        """The sentences that the coverage network must see too."""
        found: list[int] = []
        for slot, count in _CANDIDATES.items():
            merits = np.where(self._merits.fits(slot), self._merits.of_slot(slot), -np.inf)
            best = best_first(merits)[: 3 * count].tolist()
            found += [index for index in best if index not in self._needs and merits[index] > -np.inf][:count]
        return found

    def rank(self, forecast: Forecast, keep: Sequence[int]) -> tuple[list[int], int]:
        """The first picks, from `keep` on, and how many are worth reading."""
        search = _Search(self._roles.reading, self._merits, self._needs, forecast, keep)
        picks, kept = search.picks, len(search.picks)
        for slot in _CORE:
            search.add(slot, _CORE_COVERAGE)
        if not self._roles.reading.is_plan:
            # One sentence should be the conclusion, and two should add the finding.
            picks[kept:] = picks[kept:][::-1]
        for slot in _FURTHER:
            # With an abstract to go by, a second finding is one that the abstract has too.
            is_optional = slot == "finding" and self._roles.alignment is not None
            search.add(slot, _FURTHER_COVERAGE * (slot != "limitation"), must_be_worth=is_optional)
        while len(picks) < _MOST_WORTH_READING and search.add("any", _ANY_COVERAGE, must_be_worth=True):
            pass
        worth_reading = len(picks)
        while len(picks) < kept + _MAX_PICKS and search.add("any", _ANY_COVERAGE):
            pass
        return picks, worth_reading

    def rest(self) -> list[int]:
        return list(best_first(self._merits.of_slot("any")).tolist())


class _Search:
    """A summary that grows by the best sentence of the coverage network's pool for each slot."""

    def __init__(
        self, reading: RoleReading, merits: Merits, needs: Needs, forecast: Forecast, keep: Sequence[int]
    ) -> None:
        texts, language = reading.analysis.texts, reading.analysis.language
        self._merits = merits
        self._objective = Objective(forecast, texts, language)
        self._members, members = forecast.sentences, self._objective.members
        self._by_words = self._by_meaning = _likeness(reading, members)
        if forecast.vectors is not None:
            self._by_meaning = np.maximum(
                self._by_words, _MEANING_WEIGHT * likeness_by_meaning(forecast.vectors)
            )
        self._own = (
            np.log(forecast.salience + 1e-3)
            - _FRAGMENT_PENALTY * np.array([may_be_fragment(texts[index]) for index in members])
            - _OUTLOOK_PENALTY * np.array([looks_ahead(texts[index], language) for index in members])
            - np.array([_leaning_penalty(texts[index], language, index in needs) for index in members])
        )
        self.picks = [index for index in keep if index in members]
        self._chosen = np.isin(members, self.picks)
        self._needed = np.array([needs.get(index, -1) for index in members])
        self._rises: Array | None = None

    def add(self, slot: str, coverage_weight: float, *, must_be_worth: bool = False) -> bool:
        """Whether a sentence was found. `coverage_weight` is the merit of a hundredth of expected ROUGE."""
        members, chosen, picks = self._members, self._chosen, self.picks
        # To an encoder, an aim and the conclusion that answers it mean the same.
        likeness = self._by_words if slot in _CORE else self._by_meaning
        repetition = likeness[:, chosen].max(axis=1, initial=0)
        is_open = ~chosen & (repetition < _SAME_POINT) & self._merits.fits(slot)[members]
        is_open &= (self._needed[:, None] == [-1, *picks]).any(axis=1)
        if self._rises is None:
            self._rises = 100 * np.where(chosen, 0, self._objective.rises(chosen))
        if must_be_worth:
            is_open &= self._merits.is_worth_reading(picks)[members] & ((self._rises > 0) | (slot != "any"))
        if not is_open.any():
            return False
        merits = self._merits.of_slot(slot, picks)[members] + self._own
        merits += coverage_weight * self._rises - _REPETITION_PENALTY * repetition
        best = int(np.where(is_open, merits, -np.inf).argmax())
        picks.append(int(members[best]))
        chosen[best], self._rises = True, None
        return True


def _leaning_penalty(text: str, language: str, brings_antecedent: bool) -> float:
    """A sentence that opens a section brings nothing along, and a paper's headings explain no pointer."""
    if not leans_on_previous(text, language):
        return 0
    is_loose = not brings_antecedent and needs_previous(text, language)
    return _FRAGMENT_PENALTY if is_loose else _CONNECTIVE_PENALTY


def _likeness(reading: RoleReading, members: Sequence[int]) -> Array:
    """[members, members] how far two sentences make the same point: by their rare terms, or their numbers."""
    terms = reading.analysis.terms
    place = np.full(len(terms.lengths), -1)
    place[members] = np.arange(len(members))
    is_held = place[terms.sentence] >= 0
    held, column = renumbered(terms.term[is_held])
    in_title = terms.counts_in(terms_of([reading.analysis.document.title]))[held] > 0
    weights = reading.term_weights[held] * np.where(in_title, _TITLE_WEIGHT, 1)
    vectors = np.zeros((len(members), len(held)), np.float32)
    vectors[place[terms.sentence[is_held]], column] = weights[column]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    likeness: Array = vectors @ vectors.T
    numbered = [(row, own) for row, index in enumerate(members) if len(own := reading.numbers[index]) > 1]
    for (first, own), (second, other) in combinations(numbered, 2):
        if len(shared := own & other) > 1:
            share = 0.8 * len(shared) / min(len(own), len(other))
            likeness[first, second] = likeness[second, first] = max(likeness[first, second], share)
    return likeness
