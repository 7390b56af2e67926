"""A training run: from corpora to a model folder."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import nn

from nestsum.config import Config, CoverageConfig, ScheduleConfig
from nestsum.errors import InputError, ModelError
from nestsum.features.featurizer import Featurizer
from nestsum.features.lexicon import Lexicon
from nestsum.features.pool import Pooler
from nestsum.nn.coverage import Coverage, coverage_loss
from nestsum.nn.scorer import Scorer, scorer_loss
from nestsum.scoring.folder import COVERAGE, LEXICON, SCORER, file_digest, read_manifest, write_manifest
from nestsum.scoring.model import load_scorer
from nestsum.training.card import write_card
from nestsum.training.checkpoints import load_best
from nestsum.training.corpus import Corpus
from nestsum.training.examples import Maker, Split, coverage_maker, lexicon_of, scorer_maker
from nestsum.training.export import export
from nestsum.training.loop import Fitting, Loss
from nestsum.training.progress import Progress, Silent
from nestsum.training.store import cache_key
from nestsum.training.vector_cache import CachedEncoder

CHECKPOINTS = "checkpoints"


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
    if shared := {corpus.digest for corpus in training.corpora} & {
        corpus.digest for corpus in validation.corpora
    }:
        twice = next(corpus.path for corpus in validation.corpora if corpus.digest in shared)
        (progress or Silent()).note(f"{twice} is also trained on, so its scores will be too high")
    for corpus in (*training.corpora, *validation.corpora):
        if not corpus.size:
            raise InputError(f"{corpus.path}: it has no records: give a corpus with at least one")
    accelerator = Accelerator()
    progress = progress if progress and accelerator.is_main_process else Silent()
    with accelerator.main_process_first():
        _claim(
            out,
            cache_key(
                config, [[corpus.digest for corpus in split.corpora] for split in (training, validation)]
            ),
        )
    run = _Run(config, training, validation, out, accelerator, progress)

    files = [SCORER]
    lexicon = None
    if config.lexical:
        with accelerator.main_process_first():
            if config.coverage and config.coverage.start_from:
                _copy_scorer(Path(config.coverage.start_from), out, config)
            elif not (out / SCORER).exists() and accelerator.is_local_main_process:
                lexicon_of(training.corpora, config.lexical, progress).save(out / LEXICON)
        lexicon = Lexicon.load(out / LEXICON)
        files.append(LEXICON)
    run.train_scorer(lexicon)
    if config.coverage and lexicon:
        run.train_coverage(config.coverage, lexicon)
        files.append(COVERAGE)
    if accelerator.is_main_process:
        write_manifest(out, config, files)
        write_card(out, training.corpora, validation.corpora, command, progress)
    accelerator.end_training()


def _claim(out: Path, signature: str) -> None:
    """Make `out` this run's folder, unless it holds anything else."""
    marker = out / CHECKPOINTS / "run.txt"
    try:
        if marker.exists():
            if marker.read_text("ascii") != signature:
                raise ModelError(f"{out}: it holds a run with other settings or data: give a new --out")
        elif out.exists() and any(not path.is_dir() for path in out.rglob("*")):
            raise ModelError(f"{out}: the folder is not empty, and holds no run to resume: give a new --out")
        else:
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.write_text(signature, "ascii")
    except OSError as error:
        raise ModelError(f"{out}: {error.strerror}: give another --out") from None


def _copy_scorer(source: Path, out: Path, config: Config) -> None:
    if not (source / CHECKPOINTS / Path(COVERAGE).stem).is_dir():
        raise ModelError(
            f"{source}: no run with a coverage network to start from: train `fast` into it first"
        )
    earlier = read_manifest(source).config
    if (earlier.lexical, earlier.structure, earlier.head) != (config.lexical, config.structure, config.head):
        raise ModelError(
            f"{source}: its scorer has other settings: copy its [lexical], [structure] and [head]"
        )
    for file in (LEXICON, SCORER):
        if not (out / file).exists():
            shutil.copyfile(source / file, out / "copy.partial").replace(out / file)


@dataclass(frozen=True)
class _Run:
    config: Config
    training: Split
    validation: Split
    out: Path
    accelerator: Accelerator
    progress: Progress

    def train_scorer(self, lexicon: Lexicon | None) -> None:
        config = self.config
        self._stage(
            SCORER,
            build=lambda: Scorer(config, lexicon),
            loss=scorer_loss,
            schedule=config.schedule,
            make=scorer_maker(Featurizer(config, lexicon), config.labels),
            settings=[SCORER, lexicon and file_digest(self.out / LEXICON), config.head.window, config.labels],
        )

    def train_coverage(self, coverage: CoverageConfig, lexicon: Lexicon) -> None:
        config = self.config
        encoder = (
            CachedEncoder(coverage.encoder, threads=torch.get_num_threads()) if coverage.encoder else None
        )
        pooler = Pooler(coverage.pool, lexicon, encoder)

        def build() -> Coverage:
            network = Coverage(coverage, lexicon)
            if coverage.start_from:
                load_best(Path(coverage.start_from, CHECKPOINTS, Path(COVERAGE).stem), network)
            return network

        self._stage(
            COVERAGE,
            build=build,
            loss=coverage_loss,
            schedule=coverage.schedule,
            make=coverage_maker(load_scorer(self.out, config), pooler, config.labels),
            settings=[
                COVERAGE,
                file_digest(self.out / SCORER),
                coverage.pool,
                coverage.encoder,
                config.labels,
            ],
        )

    def _stage(
        self,
        file: str,
        *,
        build: Callable[[], nn.Module],
        loss: Loss,
        schedule: ScheduleConfig,
        make: Maker,
        settings: object,
    ) -> None:
        """Train one network and export it as `file`, unless that is done."""
        path, accelerator = self.out / file, self.accelerator
        if path.exists():
            return
        with accelerator.main_process_first():
            val = self.validation.examples(make, settings, self.progress)
            train = self.training.examples(make, settings, self.progress)
        torch.manual_seed(self.config.seed)
        network = build()
        Fitting(
            name=f"{path.stem} network",
            network=network,
            loss=loss,
            train=train,
            val=val,
            schedule=schedule,
            seed=self.config.seed,
            folder=self.out / CHECKPOINTS / path.stem,
            accelerator=accelerator,
            progress=self.progress,
        ).run()
        if accelerator.is_main_process:
            self.progress.note(f"Exporting {path}")
            export(network, val, path)
        accelerator.wait_for_everyone()
