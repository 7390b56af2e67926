"""The role stage of a run: its vocabulary, its classifier of wording, and its examples."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import TypeVar

from nestsum.document import Document, reference_of
from nestsum.errors import InputError
from nestsum.features.analysis import Analysis
from nestsum.features.layout import CLASS_NAMES, layout_of
from nestsum.features.lexicon import count_lexicon
from nestsum.features.roles.role_inputs import RoleFeatures, is_english
from nestsum.features.roles.wording import Wording
from nestsum.language.identification import language_of
from nestsum.settings import RoleConfig
from nestsum.support.arrays import Arrays
from nestsum.training.cache.store import Examples, Store, cache_key
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.progress import Progress
from nestsum.training.roles.classifier import fit_wording
from nestsum.training.roles.examples import ExampleMaker
from nestsum.training.roles.marked import Marked, MarkedFile

Item = TypeVar("Item")
_SAMPLE, _PAPER_SHARE = 50, 0.3
_COUNTED_PAPERS = 500
_EXCERPTS = 500
# Marked papers are few, and worth more than free labels.
_MARKED_REPEATS = 2
_RESULT_CLASSES = {CLASS_NAMES.index("result"), CLASS_NAMES.index("discussion")}


@dataclass(frozen=True)
class RoleData:
    config: RoleConfig
    corpora: Sequence[Corpus]
    marked: Sequence[MarkedFile]
    progress: Progress

    @cached_property
    def paper_corpora(self) -> list[Corpus]:
        """Those in which many documents are in English and have results or a discussion."""

        def is_paper(document: Document) -> bool:
            return is_english(language_of(document)) and not _RESULT_CLASSES.isdisjoint(
                layout_of(document).title_class
            )

        def holds_papers(corpus: Corpus) -> bool:
            found = list(map(is_paper, islice(corpus.documents(), _SAMPLE)))
            return sum(found) > _PAPER_SHARE * len(found)

        return list(filter(holds_papers, self.corpora))

    def check(self) -> None:
        """Before a long run, so that it does not fail at its last stage."""
        if not any(one.has_every_role for file in self.marked for one in file.marked_documents):
            raise InputError("no file of --labels gives its sentences' roles: add one that does")
        if not self.paper_corpora:
            raise InputError(
                "roles are learned from English papers: add some to --train, or leave out --labels"
            )

    def wording(self) -> Wording:
        self.progress.note("Learning the wording of roles")
        counted, abstracts = [], []
        for corpus in self.paper_corpora:
            for number, document in enumerate(islice(corpus.documents(), self.config.papers)):
                abstracts.append(reference_of(document))
                if number < _COUNTED_PAPERS:
                    counted.append(("en", Analysis(document).terms))
        lexicon = count_lexicon(counted, words=self.config.words, bigrams=self.config.bigrams)
        return fit_wording(lexicon, (one for file in self.marked for one in file.marked_documents), abstracts)

    def examples(self, features: RoleFeatures, settings: object) -> Examples:
        """`settings` are all that the features depend on."""
        maker, stores = ExampleMaker(features), []
        for corpus in self.corpora:
            is_papers = corpus in self.paper_corpora
            limit = min(corpus.size, self.config.papers if is_papers else self.config.others)
            make = partial(_of_document, maker.of_paper if is_papers else maker.of_other)
            key = cache_key(corpus.digest, limit, settings)
            stores.append(self._filled(key, islice(corpus.documents(), limit), limit, make, corpus.path))
        for file in self.marked:
            marked = file.marked_documents
            has_excerpts = any(one.is_excerpt for one in marked)
            marked = marked[:: len(marked) // _EXCERPTS + 1] if has_excerpts else marked
            key = cache_key(file.digest, settings)
            store = self._filled(key, marked, len(marked), partial(_of_marked, maker), file.path)
            stores += [store] * (1 if has_excerpts else _MARKED_REPEATS)
        return Examples(stores)

    def _filled(
        self,
        key: str,
        items: Iterable[Item],
        count: int,
        make: Callable[[Item], Iterable[Arrays]],
        path: Path,
    ) -> tuple[Store, range]:
        store = Store(key)
        if (done := store.document_count()) < count:
            for number, item in islice(enumerate(items), done, None):
                store.add(number, list(make(item)))
                self.progress.update(f"Preparing roles in {path.name}", number + 1, count)
        return store, range(count)


def _of_document(
    make: Callable[[Document, Random], Iterator[Arrays]], document: Document
) -> Iterable[Arrays]:
    return make(document, Random(document.id)) if is_english(language_of(document)) else ()


def _of_marked(maker: ExampleMaker, marked: Marked) -> Iterable[Arrays]:
    return maker.of_marked(marked)
