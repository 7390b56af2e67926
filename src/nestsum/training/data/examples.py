"""From corpora to cached examples."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil
from pathlib import Path
from random import Random

import numpy as np

from nestsum.document import blinded, reference_of
from nestsum.features.analysis import Analysis
from nestsum.features.featurizer import Featurizer
from nestsum.features.lexicon import Lexicon, count_lexicon
from nestsum.features.pool import Pooler
from nestsum.features.terms import Terms, terms_of
from nestsum.language.identification import language_of
from nestsum.model.loading import SentenceScorer
from nestsum.settings import LabelConfig, LexicalConfig
from nestsum.support.arrays import Arrays
from nestsum.training.cache.creation import written_once
from nestsum.training.cache.store import Examples, Store, cache_key
from nestsum.training.data.copies import altered_copies
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.labels import Reference, sentence_labels
from nestsum.training.progress import Progress

Maker = Callable[[Analysis, Reference], list[Arrays]]
"""From a blinded document and its reference to examples: a network's inputs with its targets."""


@dataclass(frozen=True)
class Source:
    """How a network's examples are made."""

    makers: Sequence[Maker]
    """One for each fold. A corpus deals its documents out to the folds in turn."""
    settings: object
    """All that the makers depend on: examples made under the same are reused."""


@dataclass(frozen=True)
class Split:
    """The training or the validation corpora."""

    corpora: Sequence[Corpus]
    copies: bool = False
    left_out: slice | None = None
    """Documents of each corpus that give no examples."""

    def examples(self, source: Source, progress: Progress) -> Examples:
        stores = []
        for corpus in self.corpora:
            store = Store(cache_key(corpus.digest, self.copies, source.settings))
            if (done := store.document_count()) < corpus.used:
                self._fill(store, done, corpus, source, progress)
            numbers = range(corpus.used)
            stores += [(store, set(numbers).difference(numbers[self.left_out or slice(0)]))] * ceil(
                corpus.weight
            )
        return Examples(stores)

    def _fill(self, store: Store, done: int, corpus: Corpus, source: Source, progress: Progress) -> None:
        previous = None
        for number, document in enumerate(islice(corpus.documents(), corpus.used)):
            if number >= done:
                sentences, shown = (
                    reference_of(document),
                    replace(blinded(document), language=language_of(document)),
                )
                reference = Reference(sentences, terms_of(sentences, shown.language), corpus.marked(document))
                random = Random(f"{corpus.digest}{number}")
                copies = altered_copies(shown, previous, random) if self.copies and sentences else []
                make = source.makers[number % len(source.makers)]
                store.add(
                    number,
                    [example for one in (shown, *copies) for example in make(Analysis(one), reference)],
                )
            previous = document
            progress.update(f"Preparing {corpus.path.name}", number + 1, corpus.used)


def scorer_maker(featurizer: Featurizer, config: LabelConfig) -> Maker:
    def make(analysis: Analysis, reference: Reference) -> list[Arrays]:
        labels = sentence_labels(analysis.as_read(featurizer.lexicon), reference, config)
        return [
            window.inputs | {"labels": labels[window.sentences]} for window in featurizer.windows(analysis)
        ]

    return make


def coverage_maker(scorer: SentenceScorer, pooler: Pooler, labels: LabelConfig) -> Maker:
    def make(analysis: Analysis, reference: Reference) -> list[Arrays]:
        if not reference.sentences:
            return []
        read = analysis.as_read(pooler.lexicon)
        pool = pooler.pool(analysis, scorer.score(analysis))
        targets = {
            "labels": sentence_labels(read, reference, labels)[pool.sentences],
            "term_counts": read.terms.counts_in(reference.terms_beside(read))[pool.terms].astype(np.int16),
            "log_length": np.log([max(len(reference.terms.tokens), 1)]),
        }
        return [pool.inputs | targets] if len(pool.terms) else []

    return make


def lexicon_of(corpora: Sequence[Corpus], config: LexicalConfig, progress: Progress) -> Lexicon:
    sizes = [min(corpus.size, config.documents) for corpus in corpora]
    key = cache_key(
        [corpus.digest for corpus in corpora], sizes, config.words, config.bigrams, config.by_language
    )

    def terms() -> Iterator[tuple[str, Terms]]:
        done = 0
        for corpus, size in zip(corpora, sizes, strict=True):
            for document in islice(corpus.documents(), size):
                analysis = Analysis(document)
                yield (
                    analysis.language,
                    (analysis.spoken if config.by_language else analysis.as_read(None)).terms,
                )
                done += 1
                progress.update("Counting terms", done, sum(sizes))

    def count(path: Path) -> None:
        count_lexicon(
            terms(), words=config.words, bigrams=config.bigrams, by_language=config.by_language
        ).save(path)

    return Lexicon.load(written_once("lexicons", f"{key}.npz", count))
