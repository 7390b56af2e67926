"""A training run: from corpora to a model folder."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import nn

from nestsum.config import Config, RerankerConfig
from nestsum.errors import InputError, ModelError
from nestsum.features.lexicon import Lexicon
from nestsum.scoring.folder import (
    COVERAGE,
    ENCODER,
    FIRST_STAGE,
    LEXICON,
    MANIFEST,
    SCORER,
    TOKENIZER,
    find_folder,
    read_manifest,
    write_manifest,
)
from nestsum.scoring.model import load_model
from nestsum.training.card import write_card
from nestsum.training.checkpoints import CHECKPOINTS, History, load_best
from nestsum.training.claims import claim, release_if_untrained
from nestsum.training.corpus import Corpus
from nestsum.training.examples import Split, lexicon_of
from nestsum.training.hardware import make_accelerator
from nestsum.training.loop import Fitting
from nestsum.training.pretrained import pinned
from nestsum.training.progress import Progress, Silent
from nestsum.training.recipes import Recipe, coverage_recipe, reranker_recipe, scorer_recipe
from nestsum.training.store import Examples, cache_key
from nestsum.training.vector_cache import with_cached_vectors

_RUNNER_UP = "rank-"


def train(
    config: Config,
    train_paths: Sequence[Path],
    val_paths: Sequence[Path],
    out: Path,
    *,
    command: Sequence[str] = (),
    progress: Progress | None = None,
) -> None:
    """Train into `out`, or go on with the same run there. `command` is recorded in the model card."""
    training = Split(
        [Corpus(path, config.data.train_documents) for path in train_paths], config.data.altered_copies
    )
    validation = Split([Corpus(path, config.data.val_documents) for path in val_paths])
    config = pinned(config)
    accelerator = make_accelerator()
    progress = progress if progress and accelerator.is_main_process else Silent()
    signature = cache_key(
        config, [[corpus.digest for corpus in split.corpora] for split in (training, validation)]
    )
    with accelerator.main_process_first():
        _check_corpora(training, validation, progress)
        is_new = claim(out, signature)
    run = Run(config, training, validation, out, accelerator, progress)
    try:
        files = run.train_reranker(config.reranker) if config.reranker else run.train_scorer()
    except BaseException:
        if is_new:
            release_if_untrained(out)
        raise
    if accelerator.is_main_process:
        for folder in out.glob(f"{_RUNNER_UP}*"):
            _copy_missing(files, out, folder)
            write_manifest(folder, config, files)
        write_manifest(out, config, files)
        write_card(out, training.corpora, validation.corpora, command, progress)
    accelerator.end_training()


def _check_corpora(training: Split, validation: Split, progress: Progress) -> None:
    corpora = [*training.corpora, *validation.corpora]
    for done, corpus in enumerate(corpora):
        progress.update("Reading the corpora", done, len(corpora))
        if not corpus.size:
            raise InputError(f"{corpus.path}: it has no documents: give a corpus with at least one")
        if corpus.size == corpus.limit:
            progress.note(f"{corpus.path}: only the first {corpus.size:,} documents are read, as [data] asks")
    trained_on = {corpus.digest for corpus in training.corpora}
    for corpus in validation.corpora:
        if corpus.digest in trained_on:
            progress.note(f"{corpus.path} is also trained on, so its scores will be too high")


def _copy_scorer(source: Path, out: Path, config: Config) -> None:
    if not (source / CHECKPOINTS / Path(COVERAGE).stem).is_dir():
        raise ModelError(
            f"{source}: no run with a coverage network to start from: train `fast` into it first"
        )
    earlier = read_manifest(source).config
    if not earlier.coverage or earlier.coverage.start_from or earlier.coverage.encoder:
        raise ModelError(f"{source}: it has an encoder or a start_from itself: start from a run like `fast`")
    if (earlier.lexical, earlier.structure, earlier.head) != (config.lexical, config.structure, config.head):
        raise ModelError(
            f"{source}: its scorer has other settings: copy its [lexical], [structure] and [head]"
        )
    _copy_missing((LEXICON, SCORER), source, out)


def _copy_first_stage(after: str, out: Path) -> list[str]:
    """Copy the model that a re-ranker follows, so that its folder is whole. Returns the files."""
    if after == "lead":
        return []
    source = find_folder(after)
    manifest = read_manifest(source)
    if manifest.config.reranker:
        raise ModelError(f"{source}: it is a re-ranker itself: name the model before it in `after`")
    files = [*manifest.files, MANIFEST]
    _copy_missing(files, source, out / FIRST_STAGE)
    return [f"{FIRST_STAGE}/{file}" for file in files]


def _copy_missing(files: Sequence[str], source: Path, target: Path) -> None:
    for file in files:
        if not (target / file).exists():
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / file, target / "copy.partial").replace(target / file)


@dataclass(frozen=True)
class Run:
    config: Config
    training: Split
    validation: Split
    out: Path
    accelerator: Accelerator
    progress: Progress

    def train_scorer(self) -> list[str]:
        """Returns the files that the model runs on."""
        config, out, accelerator = self.config, self.out, self.accelerator
        files = [SCORER]
        lexicon = None
        if config.lexical:
            with accelerator.main_process_first():
                if config.coverage and config.coverage.start_from:
                    _copy_scorer(Path(config.coverage.start_from), out, config)
                elif not (out / SCORER).exists() and accelerator.is_main_process:
                    lexicon_of(self.training.corpora, config.lexical, self.progress).save(out / LEXICON)
            lexicon = Lexicon.load(out / LEXICON)
            files.append(LEXICON)
        if config.encoder and not config.encoder.onnx_file:
            files += [ENCODER, TOKENIZER]
        self._stage(scorer_recipe(config, lexicon, out, accelerator.device))
        if config.coverage and lexicon:
            self._stage(coverage_recipe(config, config.coverage, lexicon, out))
            files.append(COVERAGE)
        return files

    def train_reranker(self, reranker: RerankerConfig) -> list[str]:
        with self.accelerator.main_process_first():
            files = _copy_first_stage(reranker.after, self.out)
        first = with_cached_vectors(load_model(self.out / FIRST_STAGE if files else "lead"))
        self._stage(reranker_recipe(self.config, reranker, first, self.accelerator.device))
        return [ENCODER, TOKENIZER, *files]

    def fit(self, recipe: Recipe) -> tuple[nn.Module, History, Examples]:
        """The network with its best weights, its history, and the validation examples."""
        # Each machine has a cache of its own.
        with self.accelerator.local_main_process_first():
            val = self.validation.examples(recipe.make, recipe.settings, self.progress)
            train = self.training.examples(recipe.make, recipe.settings, self.progress)
        torch.manual_seed(self.config.seed)
        network = recipe.build()
        history = Fitting(
            name=f"{recipe.name} network",
            network=network,
            loss=recipe.loss,
            train=train,
            val=val,
            schedule=recipe.schedule,
            seed=self.config.seed,
            folder=self.out / CHECKPOINTS / recipe.name,
            accelerator=self.accelerator,
            progress=self.progress,
        ).run()
        return network, history, val

    def _stage(self, recipe: Recipe) -> None:
        """Train one network and export each checkpoint that is kept, the best last, unless that is done."""
        if (self.out / recipe.file).exists():
            return
        network, history, val = self.fit(recipe)
        if self.accelerator.is_main_process:
            for rank in range(len(history.best_steps(recipe.schedule.keep_checkpoints)), 0, -1):
                folder = self.out / f"{_RUNNER_UP}{rank}" if rank > 1 else self.out
                if not (folder / recipe.file).exists():
                    self.progress.note(f"Exporting {folder / recipe.file}")
                    folder.mkdir(exist_ok=True)
                    load_best(self.out / CHECKPOINTS / recipe.name, network, rank)
                    recipe.export(network, val, folder)
        self.accelerator.wait_for_everyone()
