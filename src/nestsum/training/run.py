"""A training run: from corpora to a model folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import torch
from accelerate import Accelerator
from torch import nn

from nestsum.features.lexicon import Lexicon
from nestsum.model.folder import (
    COVERAGE,
    ENCODER,
    FIRST_STAGE,
    LEXICON,
    ROLES,
    SCORER,
    TOKENIZER,
    WORDING,
    write_manifest,
)
from nestsum.model.loading import load_model
from nestsum.settings import Config, DataConfig, LexicalConfig, RerankerConfig, RoleConfig
from nestsum.training.cache.store import Examples, cache_key
from nestsum.training.cache.vectors import with_cached_vectors
from nestsum.training.card import write_card
from nestsum.training.checkpoints import CHECKPOINTS, History, load_best
from nestsum.training.copying import (
    copy_first_stage,
    copy_fold_scorers,
    copy_missing,
    copy_roles,
    copy_scorer,
    fold_folders,
)
from nestsum.training.data.checks import check_corpora
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.examples import Split, lexicon_of
from nestsum.training.hardware import make_accelerator
from nestsum.training.loop import Fitting
from nestsum.training.out_folder import release_if_untrained, reserve
from nestsum.training.progress import Progress, Silent
from nestsum.training.recipes import Recipe, coverage_recipe, reranker_recipe, scorer_recipe
from nestsum.training.revisions import pinned, record_revision
from nestsum.training.roles.marked import MarkedFile
from nestsum.training.roles.recipe import role_recipe, with_roles_settled
from nestsum.training.roles.stage import RoleData

_RUNNER_UP = "rank-"


def train(
    config: Config,
    train_paths: Sequence[Path],
    val_paths: Sequence[Path],
    out: Path,
    *,
    label_paths: Sequence[Path] = (),
    command: Sequence[str] = (),
    progress: Progress | None = None,
) -> None:
    """Train into `out`, or go on with the same run there. `command` is recorded in the model card."""
    corpora = [Corpus(path, config.data.train_documents, _weight(path, config.data)) for path in train_paths]
    training = Split(corpora, config.data.altered_copies)
    validation = Split([Corpus(path, config.data.val_documents) for path in val_paths])
    config = pinned(config, out)
    accelerator = make_accelerator()
    progress = progress if progress and accelerator.is_main_process else Silent()
    marked = [MarkedFile(path) for path in label_paths]
    config = with_roles_settled(config, marked, progress)
    data = [[corpus.digest for corpus in own] for own in (training.corpora, validation.corpora, marked)]
    signature = cache_key(config, data)
    with accelerator.main_process_first():
        check_corpora(training, validation, config, progress)
        if config.roles and marked:
            RoleData(config.roles, training.corpora, marked, progress).check()
        is_new = reserve(out, signature)
        if accelerator.is_main_process:
            record_revision(config, out)
    run = Run(config, training, validation, out, accelerator, progress, marked)
    try:
        files = run.train_reranker(config.reranker) if config.reranker else run.train_scorer()
    except BaseException:
        if is_new:
            release_if_untrained(out)
        raise
    if accelerator.is_main_process:
        for folder in out.glob(f"{_RUNNER_UP}*"):
            copy_missing(files, out, folder)
            write_manifest(folder, config, files)
        write_manifest(out, config, files)
        write_card(out, [*training.corpora, *marked], validation.corpora, command, progress)
    accelerator.end_training()


def _weight(path: Path, data: DataConfig) -> float:
    return next((weight for pattern, weight in data.weights if path.match(pattern)), 1)


@dataclass(frozen=True)
class Run:
    config: Config
    training: Split
    validation: Split
    out: Path
    accelerator: Accelerator
    progress: Progress
    marked: Sequence[MarkedFile] = ()

    def train_scorer(self) -> list[str]:
        """Returns the files that the model runs on."""
        config, out, accelerator = self.config, self.out, self.accelerator
        files = [SCORER]
        lexicon = None
        if config.lexical:
            with accelerator.main_process_first():
                if config.coverage and config.coverage.start_from:
                    copy_scorer(Path(config.coverage.start_from), out, config)
                    copy_fold_scorers(Path(config.coverage.start_from), out, config.coverage.folds)
                elif not (out / SCORER).exists() and accelerator.is_main_process:
                    lexicon_of(self.training.corpora, config.lexical, self.progress).save(out / LEXICON)
            lexicon = Lexicon.load(out / LEXICON)
            files.append(LEXICON)
        if config.encoder and not config.encoder.onnx_file:
            files += [ENCODER, TOKENIZER]
        self._stage(scorer_recipe(config, lexicon, out, accelerator.device))
        if config.coverage and config.lexical and lexicon:
            folds = self._fold_scorers(lexicon, config.coverage.folds, files)
            self._stage(coverage_recipe(config, config.lexical, config.coverage, lexicon, out, folds))
            files.append(COVERAGE)
            if config.roles:
                files += self.train_roles(config.roles, config.lexical, lexicon)
        return files

    def train_roles(self, roles: RoleConfig, lexical: LexicalConfig, lexicon: Lexicon) -> list[str]:
        training = RoleData(roles, self.training.corpora, self.marked, self.progress)
        with self.accelerator.main_process_first():
            if self.config.coverage and self.config.coverage.start_from:
                copy_roles(Path(self.config.coverage.start_from), self.out, roles)
            elif not (self.out / WORDING).exists():
                training.wording().save(self.out / "partial.npz")
                (self.out / "partial.npz").replace(self.out / WORDING)
        validation = replace(training, corpora=self.validation.corpora, marked=())
        self._stage(role_recipe(training, validation, lexical, lexicon, self.out))
        return [WORDING, ROLES]

    def _fold_scorers(self, lexicon: Lexicon, count: int, files: Sequence[str]) -> list[Path]:
        """A scorer does too well on what it learned from, and a later network would trust it too much."""
        folders = fold_folders(self.out, count)
        # Initial weights may have learned from the fold that is left out.
        config = msgspec.structs.replace(self.config, initial_weights=None)
        for fold, folder in enumerate(folders):
            self.progress.note(f"A scorer without fold {fold + 1} of {count}")
            training = replace(self.training, left_out=slice(fold, None, count))
            scorer = scorer_recipe(config, lexicon, self.out, self.accelerator.device)
            replace(self, training=training, out=folder)._stage(scorer)
            with self.accelerator.main_process_first():
                copy_missing(files, self.out, folder)
        return folders

    def train_reranker(self, reranker: RerankerConfig) -> list[str]:
        with self.accelerator.main_process_first():
            files = copy_first_stage(reranker.after, self.out)
        first = with_cached_vectors(load_model(self.out / FIRST_STAGE if files else "lead"))
        self._stage(reranker_recipe(self.config, reranker, first, self.accelerator.device))
        return [ENCODER, TOKENIZER, *files]

    def fit(self, recipe: Recipe) -> tuple[nn.Module, History, Examples]:
        """The network with its best weights, its history, and the validation examples."""
        # Each machine has a cache of its own.
        with self.accelerator.local_main_process_first():
            if callable(recipe.source):
                train, val = recipe.source()
            else:
                val = self.validation.examples(recipe.source, self.progress)
                train = self.training.examples(recipe.training_source or recipe.source, self.progress)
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
