"""Each row's run and its scores. Both are kept under their settings, so tables share the rows in common."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from accelerate import Accelerator
from msgspec import structs

from nestsum.document import reference_of
from nestsum.errors import InputError, ModelError
from nestsum.evaluation.rouge import rouge
from nestsum.evaluation.systems import ModelSystem, OracleSystem, System
from nestsum.model.folder import write_manifest
from nestsum.model.loading import Model, load_model
from nestsum.settings import Config
from nestsum.summarizer import Summarizer
from nestsum.support.arrays import Array
from nestsum.training.cache.store import cache_key
from nestsum.training.checkpoints import CHECKPOINTS, load_best
from nestsum.training.data.checks import check_corpora
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.examples import Split
from nestsum.training.data.preparing import Source
from nestsum.training.presets import load_config
from nestsum.training.progress import Progress
from nestsum.training.recipes import Recipe, reranker_recipe, scorer_recipe
from nestsum.training.reproduction import small
from nestsum.training.reproduction.device import on_device
from nestsum.training.reproduction.estimate import Estimate
from nestsum.training.reproduction.plans import Plan, Row, split_files
from nestsum.training.revisions import pinned, record_revision
from nestsum.training.run import Run


@dataclass(frozen=True, kw_only=True)
class Bench:
    plan: Plan
    data: Path
    out: Path
    overrides: Sequence[str]
    is_small: bool
    accelerator: Accelerator
    progress: Progress

    @cached_property
    def test(self) -> list[Corpus]:
        limit = small.DOCUMENTS if self.is_small else self.plan.test_documents
        return [Corpus(path, limit) for path in split_files(self.plan, self.data, "test")]

    @cached_property
    def runs(self) -> dict[str, Run]:
        """By the label of each model's row."""
        train, val = split_files(self.plan, self.data, "train"), split_files(self.plan, self.data, "val")
        runs: dict[str, Run] = {}
        corpora: dict[Corpus, Corpus] = {}  # A corpus hashes its file once.
        for row in self.plan.rows:
            if row.preset:
                config = self._config(row, row.preset, train)
                training, validation = (
                    Split([corpora.setdefault(Corpus(path, limit), Corpus(path, limit)) for path in paths])
                    for paths, limit in (
                        (train, config.data.train_documents),
                        (val, config.data.val_documents),
                    )
                )
                digests = [[corpus.digest for corpus in split.corpora] for split in (training, validation)]
                key = cache_key(config.changed(), digests, row.after and runs[row.after].out.name)
                runs[row.label] = Run(
                    config=config,
                    training=training,
                    validation=validation,
                    out=self.out / f"{config.name}-{key[:8]}",
                    accelerator=self.accelerator,
                    progress=self.progress,
                )
        return runs

    def _config(self, row: Row, preset: str, train: Sequence[Path]) -> Config:
        config = load_config(
            preset, row.settings if row.after else [*self.plan.settings, *row.settings, *self.overrides]
        )
        if config.lexical or bool(config.reranker) != bool(row.after):
            raise InputError(
                f"{row.label}: give a preset with no [lexical], and `after` for a re-ranker alone"
            )
        if not row.after:
            batches = config.schedule.accumulate * self.plan.devices
            accumulate = max(1, round(batches / self.accelerator.num_processes))
            config = structs.replace(config, schedule=structs.replace(config.schedule, accumulate=accumulate))
        if self.is_small:
            config = small.shrunk(config, train, self.out / "tiny-encoders")
        config = pinned(config, self.out)
        if self.accelerator.is_main_process:
            record_revision(config, self.out)
        return config

    def estimate(self, rows: Sequence[Row]) -> Estimate:
        """Of the rows that have no scores yet. It checks their data too."""
        estimate = Estimate(sum(corpus.size for corpus in self.test))
        waiting = [row for row in rows if row.preset and not self._scores_path(row).exists()]
        for done, row in enumerate(waiting, 1):
            run = self.runs[row.label]
            check_corpora(run.training, run.validation, run.config, self.progress)
            recipe = _recipe(run, load_model("lead"))
            assert isinstance(recipe.source, Source)
            estimate.add(run, recipe, recipe.source, self.plan.checkpoints)
            self.progress.update("Estimating", done, len(waiting))
        return estimate

    def scores(self, row: Row) -> Array:
        """[documents, 3] ROUGE-1, ROUGE-2 and ROUGE-Lsum."""
        path = self._scores_path(row)
        if not path.exists():
            self.progress.note(f"{row.label}: {path.parent}")
            is_main = self.accelerator.is_main_process
            scores = [self._scored(system) for system in self._systems(row) if is_main]
            if is_main:
                path.parent.mkdir(parents=True, exist_ok=True)
                np.save(path.with_name("partial.npy"), np.mean(scores, axis=0))
                path.with_name("partial.npy").replace(path)
            self.accelerator.wait_for_everyone()
            self.accelerator.free_memory()
        return np.asarray(np.load(path))

    def export(self, row: Row) -> Path:
        """Make a scored row's folder a model, for `--model`."""
        run = self.runs[row.label]
        if run.config.reranker:
            raise ModelError(f"{row.label}: a re-ranker is exported only by `nestsum train`")
        files = run.train_scorer()
        if self.accelerator.is_main_process:
            write_manifest(run.out, run.config, files)
        return run.out

    def _scores_path(self, row: Row) -> Path:
        tests = [[corpus.digest, corpus.limit] for corpus in self.test]
        if row.preset:
            key = cache_key(tests, self.plan.checkpoints, self.plan.sentences)
            return self.runs[row.label].out / f"scores-{key[:8]}.npy"
        key = cache_key(tests, row.lead, row.oracle_tokens, self._tokenizer)
        return self.out / "baselines" / f"scores-{key[:8]}.npy"

    @property
    def _tokenizer(self) -> str | None:
        return None if self.is_small else self.plan.tokenizer

    def _systems(self, row: Row) -> Iterator[System]:
        if row.preset:
            for model in self._models(row, self.plan.checkpoints):
                yield ModelSystem(Summarizer(model), sentences=self.plan.sentences)
        elif row.lead:
            yield ModelSystem(Summarizer("lead"), sentences=row.lead)
        else:
            yield OracleSystem(max_tokens=row.oracle_tokens, tokenizer=self._tokenizer)

    def _models(self, row: Row, count: int) -> Iterator[Model]:
        """The row's best checkpoints in turn, once it is trained."""
        run = self.runs[row.label]
        first = next((next(self._models(one, 1)) for one in self.plan.rows if one.label == row.after), None)
        recipe = _recipe(run, first)
        network, history, _ = run.fit(recipe)
        if run.config.trees and isinstance(recipe.source, Source):
            # Scoring would parse on one core, and this puts the parses in the cache on all.
            with self.accelerator.local_main_process_first():
                replace(run.validation, corpora=self.test).examples(recipe.source, self.progress)
        model = on_device(network, run.config, self.accelerator, fingerprint=run.out.name, first=first)
        for rank in range(len(history.best_steps(min(count, recipe.schedule.keep_checkpoints)))):
            load_best(run.out / CHECKPOINTS / recipe.name, network, rank + 1)
            yield model

    def _scored(self, system: System) -> Array:
        rows, total = [], sum(corpus.size for corpus in self.test)
        for document in (document for corpus in self.test for document in corpus.documents()):
            rows.append(
                rouge(system.extract(document).sentences, reference_of(document), document.language)[:3]
            )
            self.progress.update(f"Scoring {system.name}", len(rows), total)
        return np.array(rows)


def _recipe(run: Run, first: Model | None) -> Recipe:
    config, device = run.config, run.accelerator.device
    if config.reranker and first:
        return reranker_recipe(config, config.reranker, first, device)
    return scorer_recipe(config, None, run.out, device)
