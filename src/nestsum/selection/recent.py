"""The indexes of the last few documents, so that one that is asked again costs only the query."""

from collections import Counter, OrderedDict
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np

from nestsum.document import Document
from nestsum.features.analysis import Analysis
from nestsum.features.questions.entries import entries_of
from nestsum.features.questions.index import Index
from nestsum.language.identification import language_of
from nestsum.model.loading import Model
from nestsum.model.questions import shipped_ranker
from nestsum.selection.books import is_book
from nestsum.selection.roles import Paper
from nestsum.summary import Role
from nestsum.support.arrays import Array

_MOST_KEPT, _MOST_ENTRIES = 8, 50_000
_CHUNK_SENTENCES = 40


class Prepared(NamedTuple):
    search: Index
    scores: Array
    """[entries] the model's own, and NaN for an aside."""
    roles: list[Role | None]
    """[entries] empty for several documents, a book, or a model without a role network."""


_kept: OrderedDict[object, Prepared] = OrderedDict()
_lock = Lock()


def prepared(sources: Sequence[Document], model: Model) -> Prepared:
    """Documents are known by their content, so a file that is read again is found too."""
    contents = ((each.title, each.language, each.sections, each.asides, each.discourse) for each in sources)
    key = (model.name, model.fingerprint, *contents)
    with _lock:
        if (found := _kept.get(key)) is not None:
            _kept.move_to_end(key)
            return found
    found = _prepare(sources, model)
    with _lock:
        _kept[key] = found
        while len(_kept) > _MOST_KEPT or (
            len(_kept) > 1 and sum(each.search.size for each in _kept.values()) > _MOST_ENTRIES
        ):
            _kept.popitem(last=False)
    return found


@np.errstate(invalid="ignore")  # As in QuestionRanker.judge.
def _prepare(sources: Sequence[Document], model: Model) -> Prepared:
    languages = Counter[str]()
    for each in sources:
        language = language_of(each)
        languages[language] += len(each.sentences) if language else 0
    entries, titles = entries_of(sources, asides=True), [each.title for each in sources]
    language = languages.most_common(1)[0][0]
    wholes = sources
    if len(sources) > 1 and all(len(each.sentences) <= _CHUNK_SENTENCES for each in sources):
        # A chunk has no gist of its own, and one call of the scorer costs far less than ten.
        sections = tuple(section for each in sources for section in each.sections)
        wholes = [Document(text="", sections=sections, language=language)]
    scores = np.full(len(entries), np.nan)
    analyses = [Analysis(whole) for whole in wholes if whole.sentences]
    scored = [model.scorer.score(analysis) for analysis in analyses]
    scores[[entry.aside is None for entry in entries]] = np.concatenate([np.empty(0), *scored])
    roles: list[Role | None] = []
    if len(sources) == 1 and analyses and model.roles and not is_book(analyses[0], has_budget=True):
        roles = Paper(analyses[0], model.roles.forecast(analyses[0])).roles + [None] * len(sources[0].asides)
    return Prepared(Index(entries, titles, language, scores, shipped_ranker().vectors), scores, roles)


def forget() -> None:
    with _lock:
        _kept.clear()
