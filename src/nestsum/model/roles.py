"""The role network's view of a document."""

from dataclasses import dataclass

import numpy as np

from nestsum.encoders.session import Session, sigmoid
from nestsum.features.analysis import Analysis
from nestsum.features.roles.alignment import Alignment, align
from nestsum.features.roles.role_inputs import RoleFeatures, RoleReading, is_english
from nestsum.features.roles.wording import CONCLUSION, FINDING, LIMITATION, NONE
from nestsum.language.dependence import is_signpost
from nestsum.language.papers import credits_authors
from nestsum.model.genre import is_paper
from nestsum.support.arrays import Array, softmax

_WINDOW = 1_000
_DECLARED_BONUS = 3.0
_BY_SENTENCE = ("role_logits", "slot_logits", "key_logits", "marked_logits")


@dataclass(frozen=True)
class RoleForecast:
    reading: RoleReading
    roles: Array
    """[sentences, classes] the chance of each."""
    slots: Array
    """[slots, sentences] the chance that each is the best for a slot. It may be that none is."""
    key: Array
    """[sentences] the chance that an abstract would say the same."""
    marked: Array
    """[sentences] the chance that an expert would mark it."""
    alignment: Alignment | None
    """With the document's own abstract."""


@dataclass(frozen=True)
class RoleModel:
    features: RoleFeatures
    session: Session

    def forecast(self, analysis: Analysis) -> RoleForecast | None:
        """None unless it is a paper, or reports like one, in the language that the network has learned."""
        if not analysis.texts or not is_english(analysis.language) or not len(analysis.terms.tokens):
            return None
        reading = self.features.read(analysis)
        inputs = self.features.inputs(reading)
        windows = [
            self.session.run({name: array[span] for name, array in inputs.items()})
            for span in analysis.layout.windows(_WINDOW)
        ]
        if not is_paper(reading, float(sigmoid(np.mean([own["paper_logit"] for own in windows], axis=0)))):
            return None
        roles, slots, key, marked = (np.concatenate([own[name] for own in windows]) for name in _BY_SENTENCE)
        no_slot = np.mean([own["no_slot_logits"] for own in windows], axis=0)
        abstract = [sentence for paragraph in analysis.document.abstract for sentence in paragraph]
        alignment = align(reading, self.features.wording, abstract) if abstract else None
        return RoleForecast(
            reading=reading,
            roles=softmax(_corrected(roles, reading)),
            slots=softmax(np.vstack([slots, no_slot]).T)[:, :-1],
            key=sigmoid(key),
            marked=sigmoid(marked),
            alignment=alignment,
        )


def _corrected(logits: Array, reading: RoleReading) -> Array:
    """[sentences, classes] for what the training papers show too seldom to teach."""
    declared = logits[reading.declares_limitation]
    logits[reading.declares_limitation, LIMITATION] = np.maximum(
        declared[:, LIMITATION] + _DECLARED_BONUS, declared.max(axis=1) + 1
    )
    logits[reading.announces_limitations, NONE] = logits.max() + 10
    logits[_only_sound_like_results(logits, reading), NONE] = logits.max() + 10
    if reading.is_plan:
        is_result = reading.cues["showing"] | reading.cues["statistic"]
        logits[is_result & ~reading.cues["plan"], NONE] = logits.max() + 10
    if reading.is_plan or reading.is_review:
        logits[:, NONE], logits[:, FINDING] = np.logaddexp(logits[:, NONE], logits[:, FINDING]), -np.inf
    return logits


def _only_sound_like_results(logits: Array, reading: RoleReading) -> list[int]:
    """Other people's findings, and a signpost such as "Before we conclude"."""
    texts, best, cues = reading.analysis.texts, logits.argmax(axis=1), reading.cues
    # "As Roe et al. found, our trees ..." is the authors' own, and so is a figure for a review's studies.
    may_be_foreign = np.isin(best, (NONE, FINDING)) & ~cues["own"] & ~cues["statistic"]
    return [
        *(index for index in np.flatnonzero(may_be_foreign).tolist() if credits_authors(texts[index])),
        *(index for index in np.flatnonzero(best == CONCLUSION).tolist() if is_signpost(texts[index])),
    ]
