"""What is wrong with a run's corpora, said before its work begins."""

from itertools import islice

from nestsum.document import reference_of
from nestsum.errors import InputError
from nestsum.features.layout import layout_of
from nestsum.reading.benchmarks import holds_every_split
from nestsum.settings import Config
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.examples import Split
from nestsum.training.progress import Progress

_SAMPLE = 20


def check_corpora(training: Split, validation: Split, config: Config, progress: Progress) -> None:
    corpora = [*training.corpora, *validation.corpora]
    for corpus in corpora:
        if holds_every_split(corpus.path):
            raise InputError(
                f"{corpus.path}: the original folders of stories hold the test set too: "
                "give See et al.'s url_lists/all_train.txt and all_val.txt, as docs/corpora.md describes"
            )
    for done, corpus in enumerate(corpora):
        progress.update("Reading the corpora", done, len(corpora))
        if not corpus.size:
            raise InputError(f"{corpus.path}: it has no documents: give a corpus with at least one")
        if corpus.size == corpus.limit:
            progress.note(f"{corpus.path}: only the first {corpus.size:,} documents are read, as [data] asks")
        if lack := _missing_structure(corpus, config):
            progress.note(f"{corpus.path} has no {lack}: a benchmark's original files may have them")
    folds = config.coverage.folds if config.coverage else 1
    trained_on = {corpus.digest for corpus in training.corpora}
    if folds > 1 and max(corpus.size for corpus in training.corpora) < folds:
        raise InputError(f"no training file has a document for each of {folds} folds: lower coverage.folds")
    for corpus in validation.corpora:
        if not reference_of(next(corpus.documents())):
            raise InputError(f"{corpus.path}: it has no summaries to score against: give it to --train alone")
        if corpus.digest in trained_on:
            progress.note(f"{corpus.path} is also trained on, so its scores will be too high")


def _missing_structure(corpus: Corpus, config: Config) -> str | None:
    """A model with lexical features is meant to learn from documents without structure too."""
    if config.lexical:
        return None
    layouts = [layout_of(document) for document in islice(corpus.documents(), _SAMPLE)]
    if any(layout.has_headings for layout in layouts):
        return None
    if config.structure.hierarchical_position != "none" and not any(one.paragraph[-1] for one in layouts):
        return "sections or paragraphs, so hierarchical positions add nothing"
    return "headings, so titles add nothing" if config.structure.titles != "none" else None
