"""From corpora to cached examples."""

from collections.abc import Iterator, Sequence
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
from nestsum.training.data.preparing import Job, Maker, Source, prepared
from nestsum.training.progress import Progress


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
                for number, made in enumerate(
                    prepared(source, self.jobs(corpus, done), corpus.used - done), done
                ):
                    store.add(number, made)
                    progress.update(f"Preparing {corpus.path.name}", number + 1, corpus.used)
            numbers = range(corpus.used)
            kept = set(numbers).difference(numbers[self.left_out or slice(0)])
            stores += [(store, kept)] * ceil(corpus.weight)
        return Examples(stores, source.completed)

    def jobs(self, corpus: Corpus, start: int = 0) -> Iterator[Job]:
        previous = None
        for number, document in enumerate(islice(corpus.documents(), corpus.used)):
            if number >= start:
                sentences = reference_of(document)
                shown = replace(blinded(document), language=language_of(document))
                reference = Reference(sentences, terms_of(sentences, shown.language), corpus.marked(document))
                random = Random(f"{corpus.digest}{number}")
                copies = altered_copies(shown, previous, random) if self.copies and sentences else []
                yield Job(number, [shown, *copies], reference)
            previous = document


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
