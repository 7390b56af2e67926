"""Summarizing: the Python interface."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from numbers import Integral
from os import PathLike
from typing import get_args

import numpy as np

from nestsum.document import Document
from nestsum.errors import BudgetError, InputError, OptionError
from nestsum.features.analysis import Analysis
from nestsum.model.folder import shipped_names
from nestsum.model.loading import Model, load_model
from nestsum.reading import read_text
from nestsum.selection.budget import Budget
from nestsum.selection.digest import rank_by_section
from nestsum.selection.query import relevance_to
from nestsum.selection.ranker import Ranker
from nestsum.selection.ranking import Ranking
from nestsum.settings import SelectionMethod
from nestsum.summary import Summary, SummarySentence
from nestsum.support.arrays import Array


class Summarizer:
    """A loaded model: a shipped one by its name, or a folder that `nestsum train` wrote.

    `threads` bounds those of a pretrained encoder, if the model has one. One Summarizer may be used
    from several threads.
    """

    def __init__(self, model: str | PathLike[str] = "fast", *, threads: int | None = None) -> None:
        self._model = load_model(model, threads=threads)

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def fingerprint(self) -> str:
        """A short hash of the weights."""
        return self._model.fingerprint

    def summarize(
        self,
        document: str | Document,
        *,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        tokens: int | None = None,
        count_tokens: Callable[[str], int] | None = None,
        keep: Iterable[int] = (),
        query: str | None = None,
        per_section: bool = False,
        selection: SelectionMethod | None = None,
    ) -> Summary:
        """The key sentences of a document. A `str` is content, never a path.

        Give one budget, or none for the model's own length: `sentences`, `words`, a `ratio` of the
        sentences, or `tokens` by `count_tokens`. `keep` lists the indices of sentences that must be
        in. `query` steers toward a question. With `per_section`, `sentences` and `ratio` apply to
        each top-level section. `selection` replaces the model's own method.
        """
        budget = Budget(
            sentences=sentences, words=words, ratio=ratio, tokens=tokens, count_tokens=count_tokens
        )
        ranker = self._ranker(selection, query)
        analysis = Analysis(_as_document(document))
        kept = _checked_indices(keep, analysis.document)
        if per_section:
            scores, ranking = rank_by_section(analysis, ranker, budget, kept)
            budget = budget if budget.bounds_text else Budget()
        else:
            scores = self._model.scorer.score(analysis)
            ranking = ranker.rank(analysis, scores, kept, budget.sentence_count(len(scores)))
        return _summary(analysis, scores, ranking, ranker, budget)

    def merge(
        self,
        documents: Iterable[str | Document],
        *,
        sentences: int | None = None,
        words: int | None = None,
        ratio: float | None = None,
        tokens: int | None = None,
        count_tokens: Callable[[str], int] | None = None,
        query: str | None = None,
        selection: SelectionMethod | None = None,
    ) -> Summary:
        """One summary of several documents, without repeats.

        Each sentence's `source` is its document's id or, if that has none, its number from 1.
        """
        budget = Budget(
            sentences=sentences, words=words, ratio=ratio, tokens=tokens, count_tokens=count_tokens
        )
        ranker = self._ranker(selection, query)
        if isinstance(documents, str | Document):
            raise OptionError("merge takes a list of documents: pass one document to summarize")
        sources = tuple(map(_as_document, documents))
        if not sources:
            raise InputError("there are no documents to merge: pass at least one")
        scores = np.concatenate([self._model.scorer.score(Analysis(source)) for source in sources])
        names = [source.id or str(number) for number, source in enumerate(sources, 1)]
        whole = Document(
            text="",
            id=", ".join(names),
            sections=tuple(section for source in sources for section in source.sections),
            warnings=tuple(
                f"{name}: {warning}"
                for name, source in zip(names, sources, strict=True)
                for warning in source.warnings
            ),
        )
        analysis = Analysis(whole)
        ranking = ranker.rank(analysis, scores, (), budget.sentence_count(len(scores)))
        return _summary(analysis, scores, ranking, ranker, budget, list(zip(names, sources, strict=True)))

    def _ranker(self, selection: SelectionMethod | None, query: str | None) -> Ranker:
        methods = get_args(SelectionMethod)
        if selection is not None and selection not in methods:
            raise OptionError(f"selection is {selection!r}: choose one of {', '.join(methods)}")
        return Ranker(self._model, selection or self._model.selection.method, (query or "").strip() or None)


def summarize(
    document: str | Document,
    *,
    model: str | PathLike[str] = "fast",
    sentences: int | None = None,
    words: int | None = None,
    ratio: float | None = None,
    tokens: int | None = None,
    count_tokens: Callable[[str], int] | None = None,
    keep: Iterable[int] = (),
    query: str | None = None,
    per_section: bool = False,
    selection: SelectionMethod | None = None,
) -> Summary:
    """`Summarizer(model).summarize(document, ...)`. A shipped model is loaded only once."""
    summarizer = _shipped(model) if isinstance(model, str) and model in shipped_names() else Summarizer(model)
    return summarizer.summarize(
        document,
        sentences=sentences,
        words=words,
        ratio=ratio,
        tokens=tokens,
        count_tokens=count_tokens,
        keep=keep,
        query=query,
        per_section=per_section,
        selection=selection,
    )


def summarizer_of(model: Model) -> Summarizer:
    """For training and experiments, whose models are already loaded."""
    summarizer = Summarizer("lead")
    summarizer._model = model
    return summarizer


@cache
def _shipped(name: str) -> Summarizer:
    return Summarizer(name)


def _as_document(document: str | Document) -> Document:
    if isinstance(document, str):
        return read_text(document)
    if not isinstance(document, Document):
        raise OptionError(
            f"a {type(document).__name__} is not a str or a Document: for a file use nestsum.read, "
            "and for a list of sentences Document.from_sentences"
        )
    if not document.sentences:
        raise InputError(f"{document.id or 'the document'}: it has no sentences: give one with some text")
    return document


def _checked_indices(keep: Iterable[int], document: Document) -> list[int]:
    indices, count = list(keep), len(document.sentences)
    for index in indices:
        if not (isinstance(index, Integral) and 0 <= index < count):
            raise OptionError(f"keep has {index!r}: give the index of a sentence, from 0 to {count - 1}")
    return list(dict.fromkeys(map(int, indices)))


def _summary(
    analysis: Analysis,
    scores: Array,
    ranking: Ranking,
    ranker: Ranker,
    budget: Budget,
    merged: Sequence[tuple[str, Document]] = (),
) -> Summary:
    document, texts = analysis.document, analysis.texts
    try:
        chosen = budget.take(ranking, texts)
    except BudgetError as error:
        raise BudgetError(f"{document.id}: {error}" if document.id else str(error)) from None

    warnings = list(document.warnings)
    if ranking.kept > (asked := budget.sentence_count(len(texts)) or ranking.kept):
        warnings.append(f"{ranking.kept} sentences must be kept, which is more than the {asked} asked for")
    if unread := int((scores == 0).sum()):
        warnings.append(
            f"{unread:,} of the {len(texts):,} sentences are past this model's token limit, and were not read"
        )
    if ranker.query and not relevance_to(ranker.query, analysis).any():
        warnings.append("no word of the query is in the document, so the summary is a general one")

    by_rank = dict.fromkeys([*chosen, *ranking.order, *range(len(texts))])
    ranks = {position: rank for rank, position in enumerate(by_rank, 1)}
    sources: Sequence[tuple[str | None, Document]] = merged or [(None, document)]
    placed = (
        (name, section.path, sentence)
        for name, source in sources
        for section in source.sections
        for paragraph in section.paragraphs
        for sentence in paragraph
    )
    all_sentences = tuple(
        SummarySentence(
            index=sentence.index,
            text=sentence.text,
            start=sentence.start,
            end=sentence.end,
            section=path,
            page=sentence.page,
            score=score,
            rank=ranks[position],
            selected=ranks[position] <= len(chosen),
            source=name,
        )
        for position, ((name, path, sentence), score) in enumerate(
            zip(placed, scores.round(4).tolist(), strict=True)
        )
    )
    joined = " ".join(texts[index] for index in sorted(chosen))
    return Summary(
        id=document.id,
        title=document.title,
        model=ranker.model.name,
        all_sentences=all_sentences,
        documents=tuple(source for _, source in sources),
        warnings=tuple(warnings),
        tokens=budget.count_tokens(joined) if budget.count_tokens else None,
    )
