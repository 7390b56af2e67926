"""The role network's inputs. They never depend on the abstract."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.features.columns import Columns, Named
from nestsum.features.layout import GROUP_NAMES, Layout
from nestsum.features.lexical import first_words
from nestsum.features.lexicon import PADDING, UNKNOWN, Lexicon
from nestsum.features.roles.numbers import numbers_of
from nestsum.features.roles.wording import AIM, CLASSES, CONCLUSION, LIMITATION, Cues, Wording
from nestsum.features.terms import Terms, terms_of
from nestsum.language.papers import (
    announces_limitations,
    calls_itself_review,
    is_enumerated,
    names_limitation,
)
from nestsum.support.arrays import Array, Arrays, log_scaled, run_positions, softmax

_TERMS, OPENING_WORDS, _HEADING_WORDS = 64, 3, 5
_PLAN_SHARE = 0.15
_REVIEW_SHARE, _OWN_SHARE = 0.1, 0.04
_HEADING_CUES = ("limits", "primary", "side", "harm", "baseline", "design")
_EARLIER_CUES = ("limits", "others", "side", "primary", "own", "closing")
_COUNTED_CUES = ("statistic", "aim", "proposal", "showing", "limitation")


@dataclass(frozen=True)
class RoleReading:
    """A document in the light of one `Wording`."""

    analysis: Analysis
    cues: Cues
    heading_cues: Cues
    """Of each sentence's own heading."""
    logits: Array
    """[sentences, classes] by wording alone."""
    numbers: list[frozenset[str]]
    term_weights: Array
    """[terms] how much sharing each says about two sentences."""
    words: Arrays
    """The rows of each sentence's `terms`, `opening_words` and `heading_words`."""

    @cached_property
    def declares_limitation(self) -> Array:
        """[sentences] whether each, in the second half, is called a limitation or is in a list of them."""
        cues, texts, layout = self.cues, self.analysis.texts, self.analysis.layout
        declares = np.zeros(len(texts), np.bool_)
        for index in np.flatnonzero(cues["limits"] & (cues["own"] | cues["limitation"] & ~cues["others"])):
            declares[index] = names_limitation(texts[index])
        for index in np.flatnonzero(_before(self.announces_limitations, layout.paragraph)):
            declares[index] |= self.announces_limitations[index - 1] or is_enumerated(texts[index])
        return np.asarray(declares & ~self.announces_limitations & (np.arange(len(texts)) > len(texts) / 2))

    @cached_property
    def announces_limitations(self) -> Array:
        """[sentences] "This study has several limitations" names none."""
        announces = self.cues["limits"].copy()
        for index in np.flatnonzero(announces):
            announces[index] = announces_limitations(self.analysis.texts[index])
        return announces

    @cached_property
    def unit_weights(self) -> Array:
        """`term_weights` for each entry of the terms, scaled so that each sentence has length 1."""
        terms = self.analysis.terms
        weights = self.term_weights[terms.term]
        lengths = np.sqrt(np.bincount(terms.sentence, weights**2, len(terms.lengths)))
        return np.asarray(weights / (lengths[terms.sentence] + 1e-9))

    @cached_property
    def is_review(self) -> bool:
        """Whether it has sections, but none of methods or results, and mostly tells of other work."""
        layout, document = self.analysis.layout, self.analysis.document
        own_work = [GROUP_NAMES.index("method"), GROUP_NAMES.index("result")]
        if len(layout.top_titles) < 3 or np.isin(layout.class_group, own_work).mean() > _REVIEW_SHARE:
            return False
        said = " ".join([document.title, *(text for paragraph in document.abstract for text in paragraph)])
        return calls_itself_review(said) or bool(self.cues["own"].mean() < _OWN_SHARE)

    @cached_property
    def is_plan(self) -> bool:
        """Whether it tells what will be done, as a protocol does. Any results are then of earlier work."""
        has_results = (self.analysis.layout.class_group == GROUP_NAMES.index("result")).any()
        return bool(self.cues["plan"].mean() > _PLAN_SHARE * (2 if has_results else 1))


@dataclass(frozen=True)
class RoleFeatures:
    wording: Wording
    names: Sequence[str]
    lexicon: Lexicon
    """With `scorer_names`: of the model's scorer, whose features come first."""
    scorer_names: Sequence[str]

    def read(self, analysis: Analysis) -> RoleReading:
        terms, layout, lexicon = analysis.terms, analysis.layout, self.wording.lexicon
        rows, headings = lexicon.rows_of(terms), terms_of(layout.titles)
        holders = np.bincount(terms.term, minlength=len(terms.keys))
        weights = np.log(1 + len(terms.lengths) / holders) * (0.1 + np.minimum(lexicon.idf[rows], 3) / 3)
        weights[terms.word_count :] *= 0.4
        return RoleReading(
            analysis=analysis,
            cues=self.wording.cues.find(terms),
            heading_cues={
                name: found[layout.section] for name, found in self.wording.cues.find(headings).items()
            },
            logits=self.wording.logits(terms, rows),
            numbers=numbers_of(analysis.texts, terms),
            term_weights=weights,
            words={
                "terms": _known_terms(terms, rows),
                "opening_words": first_words(terms, rows, OPENING_WORDS),
                "heading_words": first_words(headings, lexicon.rows_of(headings), _HEADING_WORDS)[
                    layout.section
                ],
            },
        )

    def inputs(self, reading: RoleReading) -> Arrays:
        analysis = reading.analysis
        count = len(analysis.texts)
        scorers = analysis.lexical(self.lexicon).features.table(self.scorer_names)
        return reading.words | {
            "mask": np.ones(count, np.bool_),
            "features": np.hstack([scorers, Columns(role_columns(reading), count).table(self.names)]),
            "title_class": analysis.layout.title_class.astype(np.int32),
        }


def is_english(language: str) -> bool:
    """Roles are learned from English alone. A text too short to tell may be English."""
    return language in ("en", "")


def role_columns(reading: RoleReading) -> Iterator[Named]:
    cues, layout = reading.cues, reading.analysis.layout
    chances = softmax(reading.logits)
    yield {f"says_{name}": found for name, found in cues.items()}
    yield {f"sounds_{name}": 2 * column for name, column in zip(CLASSES, chances.T, strict=True)}
    yield {f"heading_says_{name}": reading.heading_cues[name] for name in _HEADING_CUES}
    yield {f"paragraph_said_{name}": _before(cues[name], layout.paragraph) > 0 for name in _EARLIER_CUES}
    yield {
        f"earlier_{name}": log_scaled(_before(cues[name], layout.top_section)) * 2 for name in _COUNTED_CUES
    }
    yield {"paragraph_of_limits": _mean_within(chances[:, LIMITATION], layout.paragraph) * 3}
    yield _number_columns(reading.numbers, layout)

    place = run_positions(layout.top_section)[0]
    opens_discussion = (layout.class_group == 3) & (place < 4)
    is_own = ~cues["others"]
    on_primary = _names_primary(reading)
    is_result = (layout.class_group == 2) & np.array([bool(own) for own in reading.numbers])
    yield {
        "names_primary": 2 * on_primary,
        "earlier_names_primary": log_scaled(_before((on_primary > 0.3) & is_result, layout.top_section)) * 3,
        "is_plan": reading.is_plan,
        "like_primary": _likeness(reading, cues["primary"] & is_own),
        "like_side": _likeness(reading, cues["side"] & ~cues["primary"]),
        "like_aims": _likeness(reading, chances[:, AIM] ** 2 * cues["own"]),
        "like_conclusions": _likeness(reading, chances[:, CONCLUSION] ** 2 * (layout.class_group >= 3)),
        "like_discussion_opening": _likeness(reading, opens_discussion),
        "share_of_plans": float(cues["plan"].mean()) * 3,
        "share_of_statistics": float(cues["statistic"].mean()) * 5,
    }


def _known_terms(terms: Terms, rows: Array) -> Array:
    is_known = rows[terms.term] != UNKNOWN
    sentence, known = terms.sentence[is_known], rows[terms.term[is_known]]
    table = np.full((len(terms.lengths), _TERMS), PADDING, np.int32)
    place = run_positions(sentence)[0]
    table[sentence[place < _TERMS], place[place < _TERMS]] = known[place < _TERMS]
    return table


def _before(found: Array, parts: Array) -> Array:
    """[sentences] how many earlier ones of the same part are `found`."""
    earlier = np.cumsum(found) - found
    return np.asarray(earlier - earlier[np.searchsorted(parts, parts)])


def _mean_within(values: Array, parts: Array) -> Array:
    return np.asarray((np.bincount(parts, values) / np.bincount(parts))[parts])


def _number_columns(numbers: Sequence[frozenset[str]], layout: Layout) -> Named:
    """Authors repeat their main result's numbers in the discussion."""
    paragraphs: defaultdict[str, set[int]] = defaultdict(set)
    last: dict[str, int] = {}
    first: dict[str, int] = {}
    parts = (layout.top_section if layout.has_headings else layout.paragraph).tolist()
    for own, paragraph, part in zip(numbers, layout.paragraph.tolist(), parts, strict=True):
        for number in own:
            paragraphs[number].add(paragraph)
            first.setdefault(number, part)
            last[number] = part
    counts = np.zeros((len(numbers), 5))
    for index, (own, part) in enumerate(zip(numbers, parts, strict=True)):
        if own:
            exact = [number for number in own if len(number) > 2]
            counts[index] = (
                len(own),
                len(exact),
                sum(last[number] > part for number in exact),
                sum(first[number] < part for number in exact),
                sum(len(paragraphs[number]) > 1 for number in own),
            )
    names = (
        "reported_numbers",
        "exact_numbers",
        "numbers_said_later",
        "numbers_said_earlier",
        "shared_numbers",
    )
    return dict(zip(names, log_scaled(counts.T, 20) * 2, strict=True))


def _names_primary(reading: RoleReading) -> Array:
    """[sentences] how much each holds of the sentence that first says what the primary outcome is."""
    terms, cues = reading.analysis.terms, reading.cues
    defining = np.flatnonzero(cues["primary"] & ~cues["others"] & ~cues["statistic"])[:3]
    shares = np.zeros(len(terms.lengths))
    for index in defining:
        wanted = np.zeros(len(terms.keys))
        own = terms.term[terms.sentence == index]
        wanted[own] = reading.term_weights[own]
        held = np.bincount(terms.sentence, wanted[terms.term], len(shares))
        shares = np.maximum(shares, held / (held[index] + 1))
    shares[defining] = 0
    return np.asarray(shares / (shares.max() + 0.1))


def _likeness(reading: RoleReading, among: Array) -> Array:
    """[sentences] the cosine to a weighted sum of the other sentences."""
    terms, weight = reading.analysis.terms, reading.unit_weights
    centre = np.bincount(terms.term, weight * among[terms.sentence], len(terms.keys))
    others = np.bincount(terms.sentence, weight * centre[terms.term], len(among)) - among
    return np.asarray(5 * others.clip(0) / (np.linalg.norm(centre) + 0.1))
