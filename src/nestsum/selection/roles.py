"""The roles that are shown, and a summary of the sentences that have one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.features.layout import GROUP_NAMES
from nestsum.features.roles.alignment import SLOTS
from nestsum.features.roles.wording import AIM, CLASSES, CONCLUSION, FINDING, NONE
from nestsum.language.dependence import may_be_fragment
from nestsum.model.roles import RoleForecast
from nestsum.selection.antecedents import needs_of
from nestsum.selection.merits import Merits
from nestsum.selection.ranking import Ranking
from nestsum.summary import ROLES, Role
from nestsum.support.arrays import Array, best_first

_SURE = 0.5
_SHOWN: list[Role | None] = [next((role for role in ROLES if role == name), None) for name in CLASSES]
_SLOT = {"method": "design", "finding": "main"}
# With no budget, a role gives at most so many sentences, of nearly the merit of its best.
_MOST = {"aim": 1, "method": 2, "finding": 3, "conclusion": 2, "limitation": 3}
_NEARLY = 3.0
_INCOMPLETE = 3.0
_CLOSING_SECTION_BONUS = 3.0


@dataclass(frozen=True)
class Paper:
    """A document in the light of its roles. One to which they do not apply has no `forecast`."""

    analysis: Analysis
    forecast: RoleForecast | None = None

    @cached_property
    def roles(self) -> list[Role | None]:
        """Each sentence's, where the model is sure."""
        if self.forecast is None:
            return [None] * len(self.analysis.texts)
        chances = self.forecast.roles
        classes = chances.argmax(axis=1) * (chances.max(axis=1) > _SURE)
        # In a review, or deep in a paper, a goal may be anyone's.
        classes[(classes == AIM) & ~self.merits.fits("aim") & ~self.forecast.reading.cues["own"]] = NONE
        # What a closing section says is the paper's conclusion, though it be worded as a finding.
        is_stated = self._is_closing & (chances[:, FINDING] + chances[:, CONCLUSION] > _SURE)
        if is_stated.any() and CONCLUSION not in classes[self._is_closing]:
            slot = self.forecast.slots[SLOTS.index("conclusion")]
            classes[np.where(is_stated, slot, -1).argmax()] = CONCLUSION
        return [_SHOWN[best] for best in classes.tolist()]

    @cached_property
    def merits(self) -> Merits:
        assert self.forecast
        return Merits(self.forecast)

    @cached_property
    def _is_closing(self) -> Array:
        return np.asarray(self.analysis.layout.class_group == GROUP_NAMES.index("conclusion"))

    def ranked(self, role: Role) -> Iterator[tuple[int, bool]]:
        """The sentences with a role, best first, each with whether it is worth reading."""
        own = [index for index, found in enumerate(self.roles) if found == role]
        if not own or self.forecast is None:
            return
        needs, texts = needs_of(self.analysis), self.analysis.texts
        is_incomplete = np.array([index in needs or may_be_fragment(texts[index]) for index in own])
        merits = self.merits.of_slot(_SLOT.get(role, role))[own] - _INCOMPLETE * is_incomplete
        if role == "conclusion":
            merits += _CLOSING_SECTION_BONUS * self._is_closing[own]
        for turn, place in enumerate(best_first(merits).tolist()):
            is_near = merits[place] > merits.max() - _NEARLY and not is_incomplete[place]
            yield own[place], not turn or (turn < _MOST[role] and is_near)


def rank_by_role(papers: Sequence[Paper], wanted: Sequence[Role], keep: Sequence[int]) -> Ranking:
    """The papers and the roles take turns. No other sentence is ranked, so there may be none."""
    texts = [text for paper in papers for text in paper.analysis.texts]
    turns, start = [], 0
    for paper in papers:
        for role in wanted:
            ranked = enumerate(paper.ranked(role))
            turns += [(not is_worth, turn, start + index) for turn, (index, is_worth) in ranked]
        start += len(paper.roles)
    order, seen, natural_length = list(keep), {texts[index] for index in keep}, len(keep)
    for is_spare, _, index in sorted(turns):
        if texts[index] not in seen:
            seen.add(texts[index])
            order.append(index)
            natural_length += not is_spare
    return Ranking(order, len(keep), natural_length, roles=[role for paper in papers for role in paper.roles])
