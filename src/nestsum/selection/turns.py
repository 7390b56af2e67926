"""A query's answers from each top-level section."""

from collections import Counter
from dataclasses import replace

from nestsum.features.analysis import Analysis
from nestsum.selection.budget import Budget
from nestsum.selection.ranking import Ranking


def by_section(ranking: Ranking, analysis: Analysis, budget: Budget) -> Ranking:
    """The sections take turns. Each gives the budget's count of sentences, or else its relevant ones.

    An aside counts toward the section that it stands in. One that stands in none must be relevant.
    """
    groups = _top_sections(analysis)
    sizes, given = Counter(groups[: len(analysis.texts)]), Counter[int | None]()
    turns = []
    for rank, place in enumerate(ranking.order):
        group = groups[place]
        given[group] += 1
        quota = None if group is None else budget.sentence_count(sizes[group])
        is_in = rank < ranking.natural_length if quota is None else given[group] <= quota
        if rank >= ranking.kept:
            turns.append((not is_in, given[group], rank, place))
    order = [*ranking.order[: ranking.kept], *(turn[-1] for turn in sorted(turns))]
    return replace(ranking, order=order, natural_length=ranking.kept + sum(not turn[0] for turn in turns))


def _top_sections(analysis: Analysis) -> list[int | None]:
    """That of each sentence, then of each aside."""
    document = analysis.document
    groups: list[int | None] = analysis.layout.top_section.tolist()
    paths = (
        section.path for section in document.sections for paragraph in section.paragraphs for _ in paragraph
    )
    of_path = dict(zip(paths, groups, strict=True))
    return groups + [of_path.get(aside.section) for aside in document.asides]
