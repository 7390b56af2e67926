"""What the role network should give for a paper: free labels from its abstract, and people's marks."""

import numpy as np

from nestsum.features.roles.alignment import SLOT_CLASSES, SLOTS, Alignment
from nestsum.features.roles.role_inputs import RoleReading
from nestsum.features.roles.wording import AIM, CLASSES, CONCLUSION, FINDING, LIMITATION, METHOD, NONE
from nestsum.support.arrays import Array, Arrays, softmax

# By a section's class: introduction, method, result, discussion, conclusion and other.
# The columns are none, aim, method, finding, conclusion and limitation.
_SECTION_LOGITS = np.array(
    [
        [2.5, 0.0, -0.5, -1.0, -1.0, -2.0],
        [0.0, -2.0, 3.0, -1.0, -3.0, -2.0],
        [0.0, -2.5, 0.0, 1.5, -1.0, -2.0],
        [1.5, -1.0, -1.5, 0.0, 0.0, 0.5],
        [0.5, -1.0, -1.0, 0.0, 1.5, 0.0],
        [1.0, -1.0, 0.5, 0.0, -1.5, -1.0],
    ]
)
_MATCH_SCALE = {"aim": 0.12, "main": 0.05, "finding": 0.05, "conclusion": 0.08, "design": 0.08}


def weak_roles(reading: RoleReading, alignment: Alignment | None, cites: Array) -> Array:
    """[sentences, classes] from wording, section, cues and the abstract. `cites` marks citations."""
    cues, group = reading.cues, reading.analysis.layout.class_group
    logits = reading.logits + _SECTION_LOGITS[group]
    is_prose, has_number = group != 1, np.array([bool(own) for own in reading.numbers])
    is_foreign = (cues["others"] | cites) & is_prose
    for found, role, change in (
        (cues["own"] & ~cues["others"], NONE, -2.5),
        (is_foreign, NONE, np.where(group == 2, 1.0, 2.5)),
        (cues["aim"] & (group != 3) & (group != 2), AIM, 1.5),
        (cues["proposal"] & is_prose & (group != 2), AIM, 1.5),
        (cues["inquiry"] & (group == 2) & ~cues["showing"] & ~cues["statistic"], METHOD, 2.5),
        (cues["announcement"] & cues["figure"] & ~has_number, NONE, 3.0),
        (cues["design"] & cues["inquiry"] & (group == 0) & ~cues["others"], AIM, 2.5),
        (reading.is_plan, FINDING, -6.0),
        (cues["inquiry"] & cues["own"] & (group == 0), AIM, 1.5),
        (cues["showing"] & cues["own"], FINDING, 1.0),
        (cues["statistic"] & is_prose, FINDING, 1.0),
        (cues["enrolment"] & ~cues["statistic"] & ~cues["comparison"] & (group == 2), METHOD, 4.5),
        (cues["plan"], FINDING, -3.0),
        (cues["closing"] | cues["implication"] & (group >= 3), CONCLUSION, 2.0),
        (cues["future"] & ~cues["closing"], NONE, 3.0),
        (cues["limitation"] & (group >= 3), LIMITATION, 2.0),
        (reading.heading_cues["limits"], LIMITATION, 2.5),
        (cues["registration"], NONE, 2.0),
    ):
        logits[:, role] += found * change
    if alignment is not None:
        strength = 6 * (alignment.matches - 0.2).clip(0, 0.5)
        logits += (strength[:, :, None] * alignment.roles[:, None]).max(axis=0)
    return softmax(logits)


def slot_targets(alignment: Alignment, roles: Array) -> Array:
    """[sentences, slots] each column sums to the chance that the paper has such a sentence."""
    targets = np.zeros((len(roles), len(SLOTS)))
    for column, (slot, role, wanted) in enumerate(zip(SLOTS, SLOT_CLASSES, alignment.slots, strict=True)):
        fit = roles[:, role] + (0.3 * roles[:, FINDING] if role == CONCLUSION else 0)
        # Many abstracts leave the aim or the conclusion to their other sentences.
        is_implied = role in (AIM, CONCLUSION)
        shares = wanted ** (1 if slot == "finding" else 2) + (0.02 if is_implied else 1e-9)
        each = softmax(alignment.matches / _MATCH_SCALE[slot] + (1.5 + 0.5 * is_implied) * np.log(fit + 1e-4))
        presence = max(wanted.max(), fit.max()) if is_implied else wanted.max() + (role == METHOD)
        presence = min(1, 1.3 * presence, 2 * fit.max())
        targets[:, column] = presence * shares @ each / shares.sum()
    return targets


def paper_targets(roles: Array, alignment: Alignment | None) -> Arrays:
    count = len(roles)
    targets = other_targets(count) | {"roles": roles, "is_paper": np.ones(1)}
    if alignment is not None:
        is_own = 1 - alignment.roles[:, NONE, None]
        targets |= {
            "slots": slot_targets(alignment, roles),
            "has_slots": np.ones(1),
            "key": (((alignment.matches - 0.15) / 0.3).clip(0, 1) * is_own).max(axis=0)
            * (1 - roles[:, NONE]),
        }
    return targets


def other_targets(count: int) -> Arrays:
    """Of a document that is no paper."""
    return {
        "roles": np.tile(np.eye(len(CLASSES))[NONE], (count, 1)),
        "role_weight": np.ones(1),
        "is_paper": np.zeros(1),
        "slots": np.zeros((count, len(SLOTS))),
        "has_slots": np.zeros(1),
        "key": np.zeros(count),
        "marked": np.zeros(count),
        "has_marks": np.zeros(1),
    }
