"""A digest: a short summary of each top-level section."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil, sqrt

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.selection.budget import Budget
from nestsum.selection.ranker import Ranker
from nestsum.selection.ranking import Ranking
from nestsum.support.arrays import Array


def rank_by_section(
    analysis: Analysis, ranker: Ranker, budget: Budget, keep: Sequence[int]
) -> tuple[Array, Ranking]:
    """The scores, and a ranking in which the sections take turns. Each is read as a document of its own.

    The ranking's natural length meets a budget of sentences, or a ratio, in every section.
    """
    texts, kept = analysis.texts, set(keep)
    used = {texts[index] for index in keep}
    scores, digests, spares, start = [], [], [], 0
    for part in _top_sections(analysis):
        size = len(part.texts)
        own_keep = [index for index in range(size) if start + index in kept]
        scores.append(ranker.model.scorer.score(part))
        ranking = ranker.rank(part, scores[-1], own_keep)
        wanted = budget.sentence_count(size) or min(ranking.natural_length, ceil(sqrt(size) / 2))
        fresh = [start + index for index in ranking.order if texts[start + index] not in used]
        room = max(wanted - len(own_keep), 0)
        digests.append(fresh[:room])
        spares.append(fresh[room:])
        used.update(texts[index] for index in fresh[:room])
        start += size
    digest = [*keep, *_in_turns(digests)]
    rest = {texts[index]: index for index in _in_turns(spares) if texts[index] not in used}
    return np.concatenate(scores), Ranking([*digest, *rest.values()], len(keep), len(digest))


def _top_sections(analysis: Analysis) -> list[Analysis]:
    document, top_section = analysis.document, analysis.layout.top_section
    sections = [section for section in document.sections if section.paragraphs]
    starts = np.flatnonzero(np.diff(analysis.layout.section, prepend=-1))
    groups = groupby(zip(top_section[starts], sections, strict=True), key=lambda pair: int(pair[0]))
    return [
        Analysis(replace(document, sections=tuple(section for _, section in group))) for _, group in groups
    ]


def _in_turns(queues: list[list[int]]) -> list[int]:
    turns = sorted((turn, index) for queue in queues for turn, index in enumerate(queue))
    return [index for _, index in turns]
