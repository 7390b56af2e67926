"""A query for one of a study's standard facts is answered by a sentence that states it, or not at all."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nestsum.document import Reason
from nestsum.features.questions.entries import Entry
from nestsum.features.questions.index import Index
from nestsum.features.title_classes import matching_classes
from nestsum.language.study_facts import Fact, counted_in, fact_asked, names_a_study
from nestsum.model.questions import Verdict
from nestsum.support.arrays import best_first

# Where a paper speaks of other studies as much as of itself.
_BACKGROUND = frozenset({"introduction", "background", "related work", "discussion"})
_LEAST_WEIGHT = 0.5
# For the statement, or the part of an abstract, whose label names the fact.
_NAMED_WEIGHT = 5.0
_LEAST_ORDINARY = 0.3
_NETWORK_WEIGHT = 0.25
_SURE, _UNSAID = 0.95, 0.02
_FIRST, _LATER = 0.9, 0.1


def with_fact(query: str, index: Index, verdict: Verdict) -> Verdict:
    """The network's verdict, unless the query asks for such a fact. It then only settles close calls."""
    fact = fact_asked(query) if index.is_english else None
    if fact is None:
        return verdict
    weights = np.full(index.size, -np.inf)
    # The number of patients is no answer to "How many women?".
    counted = re.compile(rf"\b{counted_in(query)}", re.IGNORECASE)
    for place, entry in enumerate(index.entries):
        if counted.search(text := entry.sentence.text) and (weight := fact.weight(text)) is not None:
            weights[place] = weight + _place_weight(entry)
        if entry.aside and entry.opens_section and _is_named_for(entry.section, fact):
            weights[place] = max(weights[place], 0) + _NAMED_WEIGHT
    states = weights >= _LEAST_WEIGHT
    if not states.any():
        return verdict if _is_ordinary(query, fact, index, verdict) else replace(verdict, answered=_UNSAID)
    weights += _NETWORK_WEIGHT * np.maximum(verdict.scores - verdict.scores.max(), -8)
    stating = [place for place in best_first(weights).tolist() if states[place]]
    # A paper states a fact several times, and once is enough. Another source may state it otherwise.
    firsts = {index.entries[place].source: place for place in reversed(stating)}
    stating.sort(key=lambda place: firsts[index.entries[place].source] != place)
    scores, evidence = verdict.scores.copy(), _UNSAID * verdict.evidence
    scores[stating] = verdict.scores.max() + np.arange(len(stating), 0, -1)
    evidence[stating] = [_FIRST if rank < len(firsts) else _LATER for rank in range(len(stating))]
    return Verdict(scores, evidence, _SURE)


def _is_ordinary(query: str, fact: Fact, index: Index, verdict: Verdict) -> bool:
    """Whether the network may answer, though no sentence has the fact's form."""
    if (counted := counted_in(query)) and index.stem(counted) in index.stems:
        return True
    sections = {entry.section for entry in index.entries if entry.section}
    # A section may be named for the fact, and give it in any form.
    if any(_is_named_for(section, fact) for section in sections):
        return True
    is_paper = any(entry.aside is Reason.ABSTRACT for entry in index.entries) or any(
        "method" in _classes(section) for section in sections
    )
    return not (is_paper or names_a_study(query)) and verdict.relevance.max() >= _LEAST_ORDINARY


def _is_named_for(section: Sequence[str], fact: Fact) -> bool:
    return bool(section) and fact_asked(section[-1].lstrip("0123456789. ")) is fact


def _classes(section: Sequence[str]) -> set[str]:
    return {name for title in section for name in matching_classes(title)}


def _place_weight(entry: Entry) -> float:
    if entry.aside in (Reason.ABSTRACT, Reason.STATEMENT):
        return 1.5
    if entry.aside in (Reason.TABLE, Reason.CAPTION):
        return -1.0
    return -1.5 if _classes(entry.section) & _BACKGROUND else 0.5
