"""From a Document and Options to a Summary, and the Python interface to that."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from os import PathLike
from typing import Unpack

import numpy as np

from nestsum.document import Document
from nestsum.errors import InputError, OptionError
from nestsum.features.analysis import Analysis
from nestsum.model.folder import shipped_names
from nestsum.model.loading import Model, load_model
from nestsum.options import Keywords, MergeKeywords, Options
from nestsum.reading import read_text
from nestsum.selection.budget import Budget
from nestsum.selection.digest import digest_of
from nestsum.selection.overlap import fragments, rejoined, with_wholes
from nestsum.selection.ranker import Ranker
from nestsum.selection.ranking import Ranking
from nestsum.selection.result import Result
from nestsum.selection.rivals import with_rivals
from nestsum.selection.roles import rank_by_role
from nestsum.selection.turns import by_section
from nestsum.summary import Role, Summary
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
        in. With `per_section`, `sentences` and `ratio` apply to each top-level section. `selection`
        replaces the model's own method. With `cite`, the summary's text names each passage's place.

        A `query` asks for the sentences that answer it. Unless `sentences` or `ratio` is given,
        only relevant ones come back, perhaps none.
        """
        checked = Options.from_keywords(options)
        return summary_of(
            _as_document(document, _read_for_query if checked.query else read_text), checked, self._model
        )

    def merge(self, documents: Iterable[str | Document], **options: Unpack[MergeKeywords]) -> Summary:
        """One summary of several documents or retrieved chunks, without repeats.

        Each sentence's `source` is its document's id or, if that has none, its number from 1.
        """
        checked = Options.from_keywords(options, merge=True)
        if isinstance(documents, str | Document):
            raise OptionError("merge takes a list of documents: pass one document to summarize")
        return merged_summary_of(
            [_as_document(each, _read_chunk) for each in documents], checked, self._model
        )


def summarize(
    document: str | Document, *, model: str | PathLike[str] = "fast", **options: Unpack[Keywords]
) -> Summary:
    """`Summarizer(model).summarize(document, ...)`. A shipped model is loaded only once."""
    summarizer = _shipped(model) if isinstance(model, str) and model in shipped_names() else Summarizer(model)
    return summarizer.summarize(document, **options)


def summary_of(document: Document, options: Options, model: Model) -> Summary:
    """What every interface calls."""
    kept = checked_keep(document, options)
    result = Result(document, [(None, document)], options, model.name)
    budget, analysis, ranker = Budget.of(options), Analysis(document), _ranker(options, model)
    if options.query:
        scores, ranking = _answers([document], options, model, kept)
    elif options.role:
        scores, ranking = _scores(model, document), rank_by_role([ranker.paper(analysis)], options.role, kept)
    elif digest := digest_of(analysis, ranker, options, kept):
        # A book is no paper, and finding that out would double its time.
        roles = ranker.paper(analysis).roles if options.per_section else []
        return result.summary(digest.scores, replace(digest.ranking, roles=roles), digest.warnings)
    else:
        scores = model.scorer.score(analysis)
        ranking = ranker.rank(analysis, scores, kept, budget)
    if options.per_section:
        ranking = by_section(ranking, analysis, budget)
    return result.summary(scores, ranking)


def merged_summary_of(sources: Sequence[Document], options: Options, model: Model) -> Summary:
    """The sources may be chunks: empty, without prose, or cut from one text with an overlap."""
    if not sources:
        raise InputError("there are no documents to merge: pass at least one")
    named = [(source.id or str(number), source) for number, source in enumerate(rejoined(sources), 1)]
    sources = [source for _, source in named]
    whole = _joined(named, asides=bool(options.query))
    result = Result(whole, named, options, model.name)
    if not result.entries:
        return result.summary(np.empty(0), Ranking([], 0, 0))
    wholes = fragments(result.entries)
    if options.query:
        scores, ranking = _answers(sources, options, model, barred=wholes)
    else:
        scores = np.concatenate([_scores(model, source) for source in sources])
        ranker = _ranker(options, model)
        papers = [ranker.paper(Analysis(source)) for source in sources]
        if options.role:
            ranking = rank_by_role(papers, options.role, ())
        else:
            ranking = ranker.rank_part(Analysis(whole), scores, (), Budget.of(options))
            ranking = replace(ranking, roles=[role for paper in papers for role in paper.roles])
        ranking = with_wholes(ranking, wholes, result.texts)
    return result.summary(scores, with_rivals(ranking, result.entries))


def _joined(named: Sequence[tuple[str, Document]], *, asides: bool) -> Document:
    languages = {source.language for _, source in named if source.sentences}
    warnings = []
    for name, source in named:
        warnings += [f"{name}: {warning}" for warning in source.warnings]
        if not (source.sentences or (asides and source.asides)):
            warnings.append(f"{name}: it has no sentences, and adds nothing")
    return Document(
        text="",
        id=", ".join(name for name, _ in named),
        sections=tuple(section for _, source in named for section in source.sections),
        language=languages.pop() if len(languages) == 1 else "",
        warnings=tuple(warnings),
    )


def _answers(
    sources: Sequence[Document],
    options: Options,
    model: Model,
    keep: Sequence[int] = (),
    barred: Collection[int] = (),
) -> tuple[Array, Ranking]:
    # A summary without a query loads none of this.
    from nestsum.selection.query import rank_answers
    from nestsum.selection.recent import prepared

    assert options.query
    index, scores, roles = prepared(sources, model)
    if options.role:
        roles = roles or [role for source in sources for role in _roles(source, _ranker(options, model))]
        barred = {*barred, *(place for place, role in enumerate(roles) if role not in options.role)}
    ranking = rank_answers(options.query, index, model, options.selection, keep, barred)
    return scores, replace(ranking, roles=roles)


def _roles(source: Document, ranker: Ranker) -> list[Role | None]:
    """Of its sentences, and then of its asides."""
    return [*ranker.paper(Analysis(source)).roles, *[None] * len(source.asides)]


def _scores(model: Model, document: Document) -> Array:
    return model.scorer.score(Analysis(document)) if document.sentences else np.empty(0)


def _ranker(options: Options, model: Model) -> Ranker:
    return Ranker(model, options.selection or model.selection.method, wants_roles=bool(options.role))


@cache
def _shipped(name: str) -> Summarizer:
    return Summarizer(name)


_read_chunk = partial(read_text, allow_empty=True)
# A text that is asked one question is usually asked more.
_read_for_query = lru_cache(maxsize=2)(_read_chunk)


def _as_document(document: str | Document, read: Callable[[str], Document]) -> Document:
    if isinstance(document, str):
        return read(document)
    if not isinstance(document, Document):
        raise OptionError(
            f"a {type(document).__name__} is not a str or a Document: for a file use nestsum.read, "
            "and for a list of sentences Document.from_sentences"
        )
    return document


def checked_keep(document: Document, options: Options, name: str = "keep") -> list[int]:
    """The must-keep indices, if the document has those and any sentence at all. A query adds its asides."""
    count = len(document.sentences) + (len(document.asides) if options.query else 0)
    if not count:
        raise InputError(f"{document.id or 'the document'}: it has no sentences: give one with some text")
    if (last := max(options.keep, default=-1)) >= count:
        raise OptionError(f"{name} has {last}: give the index of a sentence, from 0 to {count - 1}")
    return list(map(int, options.keep))
