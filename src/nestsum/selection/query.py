"""How well each sentence answers a query."""

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.features.arrays import Array
from nestsum.features.terms import terms_of

_FUNCTION_WORDS = frozenset(
    "a about an and any are as at be been by can could did do does for from had has have how i in is it its "
    "many much of on or say says should that the their there these they this to was we were what when where "
    "which who whom whose why will with would you".split()
)
_HEADING_WEIGHT = 0.4


def relevance_to(query: str, analysis: Analysis) -> Array:
    """[sentences] from 0 to 1: the query's terms in a sentence or its headings, the rarer the weightier."""
    words = [word for word in query.split() if word.lower().strip("?!.,:;\"'") not in _FUNCTION_WORDS]
    wanted = terms_of([" ".join(words) or query])
    terms, layout = analysis.terms, analysis.layout
    count = len(terms.lengths)
    rarity = np.log(1 + count / np.bincount(terms.term, minlength=len(terms.keys)))
    relevance = np.bincount(terms.sentence, (rarity * (terms.counts_in(wanted) > 0))[terms.term], count)

    headings = terms_of([*layout.titles, *layout.top_titles])
    matches = np.bincount(headings.sentence, (headings.counts_in(wanted) > 0)[headings.term], len(headings.lengths))
    in_heading = np.maximum(matches[layout.section], matches[len(layout.titles) + layout.top_section])
    relevance = relevance / (relevance.max() or 1) + _HEADING_WEIGHT * in_heading / (in_heading.max() or 1)
    return np.asarray(relevance / (relevance.max() or 1))
