"""From a ranking and a budget to the Summary, with its warnings."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from nestsum.document import Document
from nestsum.errors import BudgetError
from nestsum.features.questions.entries import entries_of
from nestsum.language.identification import language_of
from nestsum.options import Options
from nestsum.selection.budget import Budget
from nestsum.selection.ranking import Ranking
from nestsum.summary import Summary, SummarySentence, citation, cited_text, source_name
from nestsum.support.arrays import Array

_UNANSWERED = "nothing seems to answer the query"


class Result:
    """`sources` are the documents with their names: those that `document` joins, or it alone and unnamed."""

    def __init__(
        self, document: Document, sources: Sequence[tuple[str | None, Document]], options: Options, model: str
    ) -> None:
        self._document, self._options, self._model = document, options, model
        self._names, self._sources = [name for name, _ in sources], tuple(source for _, source in sources)
        self.entries = entries_of(self._sources, asides=bool(options.query))
        self.texts = [entry.sentence.text for entry in self.entries]

    def summary(
        self, scores: Array, ranking: Ranking, warn: Callable[[list[int]], list[str]] | None = None
    ) -> Summary:
        """`scores` and the ranking go by the places of `entries`. `warn` is told what was chosen."""
        document, options = self._document, self._options
        try:
            chosen, warnings = self._chosen(ranking)
        except BudgetError as error:
            raise BudgetError(f"{document.id}: {error}" if document.id else str(error)) from None
        if not options.query and (unread := int((scores == 0).sum())):
            warnings.append(
                f"{unread:,} of the {len(scores):,} sentences are past this model's token limit, "
                "and were not read"
            )
        return Summary(
            id=document.id,
            title=document.title,
            model=self._model,
            all_sentences=self._sentences(scores, ranking, chosen),
            documents=self._sources,
            warnings=(*document.warnings, *(warn(chosen) if warn else ()), *warnings),
            tokens=options.count_tokens(self._text(sorted(chosen))) if options.count_tokens else None,
            query=options.query,
            cite=options.cite,
            roles=options.role,
            language=document.language,
            abstract=document.abstract,
            authors=document.authors,
            year=document.year,
            doi=document.doi,
        )

    def _chosen(self, ranking: Ranking) -> tuple[list[int], list[str]]:
        budget = Budget.of(self._options)
        language = language_of(self._document) if budget.bounds_text else ""
        # A ratio is one of the sentences, whether or not a query adds the asides to them.
        asked = budget.sentence_count(len(self._document.sentences) or len(self.texts))
        warnings = []
        if (
            self._options.query
            and ranking.natural_length == ranking.kept
            and not (asked and self._options.per_section)
        ):
            warnings.append(
                f"{_UNANSWERED}, so these are only the closest sentences" if asked else _UNANSWERED
            )
        found = set(ranking.roles)
        if missing := [role for role in self._options.role if role not in found]:
            named = " or ".join(f"{'an' if role == 'aim' else 'a'} {role}" for role in missing)
            cause = "" if found - {None} else ": only papers and reports in English have roles"
            warnings.append(f"no sentence seems to state {named}{cause}")
        if asked and self._options.per_section:
            budget = Budget()
        elif asked:
            budget = Budget(sentences=asked)
            if ranking.kept > asked:
                warnings.append(
                    f"{ranking.kept} sentences must be kept, which is more than the {asked} asked for"
                )
        if asked or not (self._options.query or self._options.role):
            return budget.take(ranking, self.texts, self._text, language), warnings
        # For a query or a role, a budget of words or tokens is a cap, never filled with what does not answer.
        relevant = replace(ranking, order=ranking.order[: ranking.natural_length])
        try:
            return budget.take(relevant, self.texts, self._text, language), warnings
        except BudgetError as error:
            if ranking.kept:
                raise
            wanted = "answer the query" if self._options.query else "have the role"
            return [], [f"of the sentences that {wanted}, {error}"]

    def _text(self, places: Sequence[int]) -> str:
        """As `Summary.text` will be."""
        if not self._options.cite:
            return " ".join(self.texts[place] for place in places)
        own_name = source_name(self._document.id, self._document.title)
        return cited_text(
            (
                citation(self._names[entry.source] or own_name, entry.section, entry.sentence),
                entry.sentence.text,
            )
            for entry in map(self.entries.__getitem__, places)
        )

    def _sentences(self, scores: Array, ranking: Ranking, chosen: list[int]) -> tuple[SummarySentence, ...]:
        by_rank = dict.fromkeys([*chosen, *ranking.order, *range(len(self.entries))])
        ranks = {place: rank for rank, place in enumerate(by_rank, 1)}
        rounded = np.nan_to_num(scores).round(4).tolist()
        return tuple(
            SummarySentence(
                index=entry.sentence.index,
                text=entry.sentence.text,
                start=entry.sentence.start,
                end=entry.sentence.end,
                section=entry.section,
                page=entry.sentence.page,
                score=rounded[place],
                rank=ranks[place],
                selected=ranks[place] <= len(chosen),
                source=self._names[entry.source],
                role=ranking.roles[place] if len(ranking.roles) else None,
                relevance=round(float(ranking.relevance[place]), 4) if len(ranking.relevance) else None,
                boxes=entry.sentence.boxes,
                speaker=entry.sentence.speaker,
                time=entry.sentence.time,
                aside=entry.aside,
            )
            for place, entry in enumerate(self.entries)
        )
