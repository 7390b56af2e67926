"""Whether a document is a paper. The role network has seen no recipe, manual or patent, so it is checked."""

import numpy as np

from nestsum.features.layout import GROUP_NAMES
from nestsum.features.roles.role_inputs import RoleReading
from nestsum.language.papers import is_instruction

_LIKELY, _SURE = 0.5, 0.985
_SECTIONS = [GROUP_NAMES.index(name) for name in ("method", "result", "discussion")]
_RESEARCH_CUES = (
    *("aim", "inquiry", "proposal", "showing", "statistic", "design", "enrolment", "primary", "closing"),
    *("implication", "limitation", "others", "comparison"),
)
_OWN_SHARE, _INSTRUCTION_SHARE = 0.02, 0.4
_SAMPLE = 30


def is_paper(reading: RoleReading, chance: float) -> bool:
    """`chance` is the network's."""
    if chance <= _LIKELY:
        return False
    if np.isin(_SECTIONS, reading.analysis.layout.class_group).sum() > 1:
        return True
    cues, texts = reading.cues, reading.analysis.texts
    sample = texts[:: len(texts) // _SAMPLE + 1]
    if sum(map(is_instruction, sample)) > _INSTRUCTION_SHARE * len(sample):
        return False
    is_worded_so = sum(cues[name].any() for name in _RESEARCH_CUES) > 1
    has_sign = reading.analysis.document.doi or cues["own"].mean() > _OWN_SHARE
    return bool(is_worded_so and (has_sign or chance > _SURE))
