"""How well each sentence answers a query."""

import re

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.features.terms import terms_of
from nestsum.support.arrays import Array

_FUNCTION_WORD = re.compile(
    r"\b(?:a|about|an|and|any|are|as|at|be|been|by|can|could|did|do|does|for|from|had|has|have|how|i|in|is|it"
    r"|its|many|much|of|on|or|say|says|should|that|the|their|there|these|they|this|to|was|we|were|what|when"
    r"|where|which|who|whom|whose|why|will|with|would|you)\b",
    re.IGNORECASE,
)
_HEADING_WEIGHT = 0.4


def relevance_to(query: str, analysis: Analysis) -> Array:
    """[sentences] from 0 to 1: the query's terms in a sentence or its headings, the rarer the weightier."""
    wanted = terms_of([_FUNCTION_WORD.sub(" ", query)])
    if not len(wanted.tokens):
        wanted = terms_of([query])
    terms, layout = analysis.terms, analysis.layout
    count = len(terms.lengths)
    rarity = np.log(1 + count / np.bincount(terms.term, minlength=len(terms.keys)))
    relevance = np.bincount(terms.sentence, (rarity * (terms.counts_in(wanted) > 0))[terms.term], count)

    headings = terms_of([*layout.titles, *layout.top_titles])
    matches = np.bincount(
        headings.sentence, (headings.counts_in(wanted) > 0)[headings.term], len(headings.lengths)
    )
    in_heading = np.maximum(matches[layout.section], matches[len(layout.titles) + layout.top_section])
    relevance = relevance / (relevance.max() or 1) + _HEADING_WEIGHT * in_heading / (in_heading.max() or 1)
    return np.asarray(relevance / (relevance.max() or 1))
