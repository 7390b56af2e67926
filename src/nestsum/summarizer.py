"""From a Document and Options to a Summary, and the Python interface to that."""

from collections.abc import Iterable, Sequence
from functools import cache
from os import PathLike
from typing import Unpack

import numpy as np

from nestsum.document import Document
from nestsum.errors import BudgetError, InputError, OptionError
from nestsum.features.analysis import Analysis
from nestsum.model.folder import shipped_names
from nestsum.model.loading import Model, load_model
from nestsum.options import Keywords, MergeKeywords, Options
from nestsum.reading import read_text
from nestsum.selection.budget import Budget
from nestsum.selection.digest import Digest, digest_of
from nestsum.selection.query import relevance_to
from nestsum.selection.ranker import Ranker
from nestsum.selection.ranking import Ranking
from nestsum.summary import Summary, SummarySentence
from nestsum.support.arrays import Array


class Summarizer:
    """A shipped model by its name, a folder that `nestsum train` wrote, or a model that is already loaded.

    `threads` bounds those of a pretrained encoder, if the model has one. One Summarizer may be used
    from several threads.
    """

    def __init__(self, model: str | PathLike[str] | Model = "fast", *, threads: int | None = None) -> None:
        self._model = model if isinstance(model, Model) else load_model(model, threads=threads)

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def fingerprint(self) -> str:
        """A short hash of the weights and settings."""
        return self._model.fingerprint

    def summarize(self, document: str | Document, **options: Unpack[Keywords]) -> Summary:
        """The key sentences of a document. A `str` is content, never a path.

        Give one budget, or none for the model's own length: `sentences`, `words`, a `ratio` of the
        sentences, or `tokens` by `count_tokens`. `keep` lists the indices of sentences that must be
        in. `query` steers toward a question. With `per_section`, `sentences` and `ratio` apply to
        each top-level section. `selection` replaces the model's own method.
        """
        checked = Options.from_keywords(options)
        return summary_of(_as_document(document), checked, self._model)

    def merge(self, documents: Iterable[str | Document], **options: Unpack[MergeKeywords]) -> Summary:
        """One summary of several documents, without repeats.

        Each sentence's `source` is its document's id or, if that has none, its number from 1.
        """
        checked = Options.from_keywords(options, merge=True)
        if isinstance(documents, str | Document):
            raise OptionError("merge takes a list of documents: pass one document to summarize")
        return merged_summary_of(list(map(_as_document, documents)), checked, self._model)


def summarize(
    document: str | Document, *, model: str | PathLike[str] = "fast", **options: Unpack[Keywords]
) -> Summary:
    """`Summarizer(model).summarize(document, ...)`. A shipped model is loaded only once."""
    summarizer = _shipped(model) if isinstance(model, str) and model in shipped_names() else Summarizer(model)
    return summarizer.summarize(document, **options)


def summary_of(document: Document, options: Options, model: Model) -> Summary:
    """What every interface calls."""
    budget, ranker, analysis = Budget.of(options), _ranker(options, model), Analysis(document)
    kept = _checked_indices(options.keep, document)
    if digest := digest_of(analysis, ranker, options, kept):
        return _summary(analysis, digest.scores, digest.ranking, ranker, digest.budget, digest=digest)
    scores = model.scorer.score(analysis)
    ranking = ranker.rank(analysis, scores, kept, budget.sentence_count(len(scores)))
    return _summary(analysis, scores, ranking, ranker, budget)


def merged_summary_of(sources: Sequence[Document], options: Options, model: Model) -> Summary:
    if not sources:
        raise InputError("there are no documents to merge: pass at least one")
    budget, ranker = Budget.of(options), _ranker(options, model)
    scores = np.concatenate([model.scorer.score(Analysis(source)) for source in sources])
    names = [source.id or str(number) for number, source in enumerate(sources, 1)]
    languages = {source.language for source in sources}
    whole = Document(
        text="",
        id=", ".join(names),
        sections=tuple(section for source in sources for section in source.sections),
        language=languages.pop() if len(languages) == 1 else "",
        warnings=tuple(
            f"{name}: {warning}"
            for name, source in zip(names, sources, strict=True)
            for warning in source.warnings
        ),
    )
    analysis = Analysis(whole)
    ranking = ranker.rank(analysis, scores, (), budget.sentence_count(len(scores)))
    return _summary(analysis, scores, ranking, ranker, budget, list(zip(names, sources, strict=True)))


def _ranker(options: Options, model: Model) -> Ranker:
    return Ranker(model, options.selection or model.selection.method, options.query)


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


def _checked_indices(keep: Sequence[int], document: Document) -> list[int]:
    count = len(document.sentences)
    if keep and max(keep) >= count:
        raise OptionError(f"keep has {max(keep)}: give the index of a sentence, from 0 to {count - 1}")
    return list(map(int, keep))


def _summary(
    analysis: Analysis,
    scores: Array,
    ranking: Ranking,
    ranker: Ranker,
    budget: Budget,
    merged: Sequence[tuple[str, Document]] = (),
    digest: Digest | None = None,
) -> Summary:
    document, texts = analysis.document, analysis.texts
    try:
        chosen = budget.take(ranking, texts)
    except BudgetError as error:
        raise BudgetError(f"{document.id}: {error}" if document.id else str(error)) from None

    warnings = [*document.warnings, *(digest.warnings(chosen) if digest else ())]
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
            role=ranking.roles[position] if len(ranking.roles) else None,
            relevance=round(float(ranking.relevance[position]), 4) if len(ranking.relevance) else None,
            boxes=sentence.boxes,
            speaker=sentence.speaker,
            time=sentence.time,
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
        query=ranker.query,
        language=document.language,
        abstract=document.abstract,
        authors=document.authors,
        year=document.year,
        doi=document.doi,
    )
