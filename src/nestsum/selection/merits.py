"""How well each sentence of a paper would fill each slot of its summary, as a log of odds."""

from collections.abc import Sequence

import numpy as np

from nestsum.features.layout import GROUP_NAMES
from nestsum.features.roles.alignment import SLOT_CLASSES, SLOTS, Alignment
from nestsum.features.roles.role_inputs import RoleReading
from nestsum.features.roles.wording import AIM, LIMITATION, METHOD, NONE
from nestsum.features.terms import terms_of
from nestsum.language.papers import is_remark, primary_outcome
from nestsum.model.roles import RoleForecast
from nestsum.support.arrays import Array, run_positions

# These weights were chosen on the validation sets, and by reading summaries.
_ROLE_WEIGHT, _KEY_WEIGHT = 0.7, 0.5
_MARKED_WEIGHT = {"aim": 1.3, "main": 1.1, "finding": 1.1, "conclusion": 0.8}
# The network saw few marked papers, and is too sure that a sentence would not be marked.
_LEAST_MARKED = 0.006
_NETWORK_WEIGHT_WITH_ABSTRACT = 0.8
_MATCH_WEIGHT = {"aim": 7.5, "main": 7.5, "finding": 7.5, "conclusion": 12, "design": 7.5, "any": 7.5}
_ABSTRACT_NUMBER_BONUS = {"main": 2.0, "finding": 1.0}
_OUTCOME_BONUS, _OWN_AIM_BONUS, _CLOSING_BONUS = 5.0, 2.5, 2.0
_USUAL_WORDS = 45
_LEAST_ROLE, _LEAST_SLOT, _LEAST_NEW_MATCH = 0.25, 0.15, 0.15
_NAMES_OUTCOME = 0.4
_RESULT, _DISCUSSION = GROUP_NAMES.index("result"), GROUP_NAMES.index("discussion")


class Merits:
    """A slot is one of SLOTS, "limitation", or "any" further sentence."""

    def __init__(self, forecast: RoleForecast) -> None:
        self.forecast, self._cues = forecast, forecast.reading.cues
        reading, cues = forecast.reading, self._cues
        counts = np.array([len(own) for own in reading.numbers])
        self._has_number = counts > 0
        # A number is cut into several terms, and is quick to read.
        words = reading.analysis.terms.lengths - 2 * counts
        self._form = (
            -0.03 * (words - _USUAL_WORDS).clip(0)
            - 1.5 * cues["others"]
            - 1.0 * (cues["announcement"] & ~self._has_number)
            - 0.2 * cues["figure"]
            - 3.0 * cues["registration"]
        )
        as_finding = 0.7 * self._has_number + 1.0 * (counts > 1) - 0.7 * (cues["side"] & ~cues["primary"])
        on_outcome = _share_of_outcome(reading) * self._has_number
        # A discussion's figure for the primary outcome is a restatement, or a subgroup's that reads as it.
        group = reading.analysis.layout.class_group
        self._is_second_hand = (
            (on_outcome > _NAMES_OUTCOME) & (group == _DISCUSSION) & (group == _RESULT).any()
        )
        self._bonuses = {
            "aim": _OWN_AIM_BONUS * cues["own"],
            "finding": as_finding,
            "main": as_finding + _OUTCOME_BONUS * on_outcome,
            "conclusion": _CLOSING_BONUS * (cues["closing"].astype(int) - cues["future"]),
        }
        self._priors: dict[str, Array] = {}
        self._fits: dict[str, Array] = {}

    def of_slot(self, slot: str, chosen: Sequence[int] = ()) -> Array:
        """[sentences]"""
        if slot not in self._priors:
            self._priors[slot] = self._prior(slot)
        merits, alignment = self._form + self._bonuses.get(slot, 0), self.forecast.alignment
        if alignment is None or slot == "limitation":
            return np.asarray(merits + self._priors[slot])
        merits += _NETWORK_WEIGHT_WITH_ABSTRACT * self._priors[slot]
        merits += _MATCH_WEIGHT[slot] * self._unsaid(alignment, slot, chosen)
        if slot in _ABSTRACT_NUMBER_BONUS:
            numbers = self.forecast.reading.numbers
            new = alignment.numbers_for(slot).difference(*(numbers[index] for index in chosen))
            merits += _ABSTRACT_NUMBER_BONUS[slot] * np.array([not new.isdisjoint(own) for own in numbers])
        return np.asarray(merits)

    def fits(self, slot: str) -> Array:
        """[sentences] whether each may fill the slot. Many papers state no design, or no limitation."""
        if slot not in self._fits:
            self._fits[slot] = self._fitting(slot) & ~(self._is_second_hand & (slot in ("finding", "any")))
        return self._fits[slot]

    def is_worth_reading(self, chosen: Sequence[int]) -> Array:
        """[sentences] whether each would add what an abstract would hold."""
        forecast, cues = self.forecast, self._cues
        aim, method = forecast.roles[:, AIM], forecast.roles[:, METHOD]
        is_design = cues["design"] | cues["enrolment"] | cues["primary"]
        if forecast.alignment is not None:
            is_detail = (aim + method > 0.5) & ~is_design & ~cues["own"]
            return np.asarray(
                (self._unsaid(forecast.alignment, "any", chosen) > _LEAST_NEW_MATCH) & ~is_detail
            )
        if forecast.reading.is_review:
            return np.asarray(forecast.roles[:, NONE] < 0.8)
        # The aim is said once.
        is_detail = (aim + method > 0.5) & ((forecast.key < np.where(is_design, 0.12, 0.4)) | (aim > method))
        return np.asarray(~is_detail)

    def _fitting(self, slot: str) -> Array:
        forecast, cues = self.forecast, self._cues
        if slot == "any" and forecast.reading.is_review:
            return ~cues["registration"]
        if slot == "any":
            is_foreign = cues["others"] & ~cues["own"] & (forecast.roles[:, NONE] > 0.2)
            return np.asarray((forecast.roles[:, NONE] < 0.8) & (forecast.key > 0.02) & ~is_foreign)
        if slot == "limitation":
            return np.asarray((forecast.roles[:, LIMITATION] > 0.5) & ~self._limitation_remarks())
        row = SLOTS.index(slot)
        fits = forecast.roles[:, SLOT_CLASSES[row]] > _LEAST_ROLE
        if slot == "design":
            fits &= (cues["design"] | cues["enrolment"] & self._has_number) & (forecast.key > 0.1)
        elif slot in ("aim", "conclusion"):
            fits |= (forecast.slots[row] > _LEAST_SLOT) & (forecast.roles[:, NONE] < 0.99)
        if slot == "aim":
            fits = self._may_state_aim(fits)
        if slot == "conclusion" and not forecast.reading.is_plan:
            # A discussion often opens with the conclusion, worded as a finding.
            fits |= cues["own"] & cues["showing"] & (forecast.slots[row] > 0.01)
        return np.asarray(fits)

    def _may_state_aim(self, is_likely: Array) -> Array:
        """[sentences] Deep in a paper, "we report" tells of a detail. In a review, a goal may be anyone's."""
        reading, cues = self.forecast.reading, self._cues
        layout, count = reading.analysis.layout, len(is_likely)
        is_early = (np.arange(count) < count / 3) | (layout.class_group == 0)
        if reading.is_review:
            return np.asarray(cues["own"] & is_early & (self.forecast.roles[:, NONE] < 0.8))
        is_deep = np.isin(layout.class_group, (_RESULT, _DISCUSSION)) & (
            run_positions(layout.top_section)[0] > 1
        )
        return np.asarray(is_likely & (~is_deep | is_early | cues["aim"] | cues["inquiry"] | cues["closing"]))

    def _limitation_remarks(self) -> Array:
        """[sentences] those that sound like a limitation, but only comment on one."""
        forecast, texts = self.forecast, self.forecast.reading.analysis.texts
        remarks = np.zeros(len(texts), np.bool_)
        for index in np.flatnonzero((forecast.roles[:, LIMITATION] > 0.5) & ~self._cues["limitation"]):
            remarks[index] = is_remark(texts[index])
        return remarks

    def _prior(self, slot: str) -> Array:
        """[sentences] what the network makes of each, which never sees the abstract."""
        forecast, reading = self.forecast, self.forecast.reading
        if slot == "limitation":
            is_empty = self._cues["announcement"] & (reading.analysis.terms.lengths < 16)
            is_empty |= self._limitation_remarks()
            return np.asarray(
                3 * (_log(forecast.roles[:, LIMITATION]) - is_empty) + reading.declares_limitation
            )
        prior = _KEY_WEIGHT * _log(forecast.key)
        if slot == "any":
            return prior + _ROLE_WEIGHT * _log(1 - forecast.roles[:, NONE]) * (not reading.is_review)
        row = SLOTS.index(slot)
        prior += _log(forecast.slots[row]) + _ROLE_WEIGHT * _log(forecast.roles[:, SLOT_CLASSES[row]])
        return prior + _MARKED_WEIGHT.get(slot, 0) * _log(forecast.marked + _LEAST_MARKED)

    def _unsaid(self, alignment: Alignment, slot: str, chosen: Sequence[int]) -> Array:
        """[sentences] the match with what the abstract says for this slot, and the summary does not yet."""
        matches = alignment.matches
        if slot == "any":
            # The background is a review's subject.
            wanted = 1 - alignment.roles[:, NONE] * (not self.forecast.reading.is_review)
        else:
            wanted = alignment.slots[SLOTS.index(slot)] ** (2 if slot == "main" else 1)
        if chosen and slot in ("finding", "any"):
            wanted = wanted * (1 - (matches[:, chosen].max(axis=1) / (matches.max(axis=1) + 1e-6)) ** 2)
        return np.asarray((wanted[:, None] * matches).max(axis=0))


def _share_of_outcome(reading: RoleReading) -> Array:
    """[sentences] how much each holds of the name of the study's primary outcome."""
    analysis, terms = reading.analysis, reading.analysis.terms
    abstract = [text for paragraph in analysis.document.abstract for text in paragraph]
    name = primary_outcome([*abstract, *(analysis.texts[i] for i in np.flatnonzero(reading.cues["primary"]))])
    if not name:
        return np.zeros(len(terms.lengths))
    weights = reading.term_weights * (terms.counts_in(terms_of([name])) > 0)
    held = np.bincount(terms.sentence, weights[terms.term], len(terms.lengths))
    return np.asarray(held / (weights.sum() + 1))


def _log(chances: Array) -> Array:
    return np.asarray(np.log(chances + 1e-5), np.float64)
