"""The role network's examples: from papers, from other documents, and from what people marked."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from nestsum.document import Document, blinded, reference_of
from nestsum.features.analysis import Analysis
from nestsum.features.roles.alignment import Alignment, align
from nestsum.features.roles.role_inputs import RoleFeatures, RoleReading
from nestsum.features.roles.wording import FINDING, NONE
from nestsum.support.arrays import Array, Arrays
from nestsum.training.data.copies import altered_copies
from nestsum.training.roles.classifier import allowed_classes
from nestsum.training.roles.marked import Marked
from nestsum.training.roles.targets import other_targets, paper_targets, weak_roles

_MOST_SENTENCES, _MOST_OF_OTHERS = 700, 200
_COPIED_SHARE = 0.35
_EXPERT_WEIGHT = 2.0


@dataclass(frozen=True)
class ExampleMaker:
    features: RoleFeatures

    def of_other(self, document: Document, random: Random) -> Iterator[Arrays]:
        shown = blinded(document)
        for one in (shown, *altered_copies(shown, None, random)):
            inputs = self.features.inputs(self.features.read(Analysis(one)))
            inputs = {name: array[:_MOST_OF_OTHERS] for name, array in inputs.items()}
            yield inputs | other_targets(len(inputs["mask"]))

    def of_paper(self, document: Document, random: Random) -> Iterator[Arrays]:
        if len(document.sentences) > _MOST_SENTENCES:
            return
        reading, alignment, roles = self._labelled(document)
        yield self.features.inputs(reading) | paper_targets(roles, alignment)
        if random.random() < _COPIED_SHARE:
            # A copy without headings keeps the labels that the headings gave.
            for copy in altered_copies(reading.analysis.document, None, random):
                kept = [sentence.index for sentence in copy.sentences]
                part = alignment and replace(alignment, matches=alignment.matches[:, kept])
                inputs = self.features.inputs(self.features.read(Analysis(copy)))
                yield inputs | paper_targets(roles[kept], part)

    def of_marked(self, marked: Marked) -> Iterator[Arrays]:
        reading, alignment, roles = self._labelled(marked.document)
        if marked.is_excerpt:
            if not marked.has_every_role:
                return
            roles = self.features.wording.of_abstract(reading.analysis.texts, reading.analysis.terms)
        if marked.marks.roles:
            allowed = allowed_classes(marked, reading.analysis.terms, self.features.wording.cues)
            roles = (roles + 1e-6) * allowed
        roles[sorted(marked.marks.evidence if not marked.marks.roles else ()), FINDING] += 2
        roles[sorted(marked.marks.key), NONE] *= 0.3
        targets = paper_targets(roles / roles.sum(axis=1, keepdims=True), alignment)
        if marked.marks.roles:
            targets["role_weight"] *= _EXPERT_WEIGHT
        elif chosen := marked.marks.key or marked.marks.evidence:
            targets["marked"][sorted(chosen)] = targets["has_marks"][0] = 1
        yield self.features.inputs(reading) | targets

    def _labelled(self, document: Document) -> tuple[RoleReading, Alignment | None, Array]:
        analysis, abstract = Analysis(blinded(document)), reference_of(document)
        reading = self.features.read(analysis)
        alignment = align(reading, self.features.wording, abstract) if abstract else None
        cites = analysis.lexical(self.features.lexicon).features.table(["citation"])[:, 0].astype(np.bool_)
        return reading, alignment, weak_roles(reading, alignment, cites)
