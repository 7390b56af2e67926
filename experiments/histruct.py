"""HiStruct+'s experiments, at a size that a CPU can train. Each study prints a Markdown table.

    python experiments/histruct.py structure positions layers linear news reranker shipped

Heads are scored in torch, on cached vectors, so nothing is exported or encoded twice. A stopped
study goes on where it was, and studies share the runs that they have in common.
"""

import argparse
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch

from nestsum.document import reference_of
from nestsum.evaluation.rouge import rouge
from nestsum.evaluation.significance import paired_interval
from nestsum.features.analysis import Analysis
from nestsum.features.featurizer import Featurizer
from nestsum.model.loading import Model, NetworkScorer, load_model
from nestsum.selection.ranker import Ranker
from nestsum.settings import Config
from nestsum.training.cache.store import cache_key
from nestsum.training.cache.vectors import with_cached_vectors
from nestsum.training.data.batches import collate
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.examples import Split
from nestsum.training.hardware import make_accelerator
from nestsum.training.presets import load_config
from nestsum.training.progress import Silent
from nestsum.training.recipes import scorer_features, scorer_recipe
from nestsum.training.run import Run, train


@dataclass(frozen=True)
class Task:
    train: str
    val: str
    settings: tuple[str, ...]
    """On top of the `histruct` preset."""
    scored_documents: int | None = None


# The last weights are scored, so the validation documents choose nothing.
LAST_WEIGHTS = ("schedule.validate_every=1000000", "data.val_documents=10")
SHIPPED = Task("papers-train-1", "papers-val", ("data.train_documents=3000",))
PAPERS = Task("papers-train-1", "papers-val", ("data.train_documents=1000", *LAST_WEIGHTS))
NEWS = Task(
    "cnn-train",
    "cnn-val",
    (
        *LAST_WEIGHTS,
        *("data.train_documents=600", "labels.kind=hard", "schedule.batch_size=300", "structure.titles=none"),
        *("selection.method=trigram", "selection.sentences=3", "selection.min_words=6"),
    ),
    scored_documents=300,
)
RERANKER = (
    "reranker.encoder.name=sentence-transformers/all-MiniLM-L6-v2",
    "reranker.encoder.pooling=mean",
    "reranker.encoder.window_tokens=192",
    "reranker.sizes=[2]",
    *("data.train_documents=100", "data.val_documents=5", "schedule.epochs=1", "schedule.accumulate=1"),
    *("schedule.decay=linear", "schedule.learning_rate=2e-5"),
)
RERANKED_STORIES = 150

NO_TITLES = "structure.titles=none"
NO_STRUCTURE = (NO_TITLES, "structure.hierarchical_position=none")
# In each study, every row is compared with the first.
STUDIES: dict[str, tuple[Task, dict[str, tuple[str, ...]]]] = {
    "structure": (
        PAPERS,
        {
            "Baseline": NO_STRUCTURE,
            "+ hierarchical position": (NO_TITLES,),
            "+ titles": ("structure.titles=encoded",),
            "+ classified titles": (),
            "Structure with no text": ("sentence_encoder=off", "structure.titles=class_table"),
        },
    ),
    "positions": (
        PAPERS,
        {
            f"{short}-{combine}": (
                NO_TITLES,
                f"structure.hierarchical_position={method}",
                f"structure.combine={combine}",
            )
            for short, method in (("la", "learned"), ("sin", "sinusoidal"))
            for combine in ("sum", "mean", "concat")
        }
        | {"la-sum, another seed": (NO_TITLES, "seed=1")},
    ),
    "layers": (PAPERS, {f"Layers: {count}": (NO_TITLES, f"head.layers={count}") for count in (2, 1, 3)}),
    "linear": (
        PAPERS,
        {"With linear position": (NO_TITLES,), "Without": (NO_TITLES, "structure.linear_position=false")},
    ),
    "news": (NEWS, {"Baseline": NO_STRUCTURE, "+ hierarchical position": ()}),
    "shipped": (SHIPPED, {"histruct-baseline": NO_STRUCTURE, "histruct": ()}),
}


class Notes(Silent):
    def note(self, message: str) -> None:
        print(message, file=sys.stderr)


@dataclass(frozen=True)
class TorchSession:
    network: torch.nn.Module

    @torch.no_grad()
    def run(self, inputs):
        return {name: output[0].numpy() for name, output in self.network(collate([inputs])).items()}


@cache
def analyses(path: Path, limit: int | None) -> list[Analysis]:
    return [Analysis(document) for document in Corpus(path, limit).documents()]


def scores_of(model: Model, documents: list[Analysis], count: int) -> np.ndarray:
    """[documents, 3] ROUGE-1, ROUGE-2 and ROUGE-Lsum."""
    ranker = Ranker(model, model.selection.method)
    rows = []
    for analysis in documents:
        chosen = sorted(ranker.rank(analysis, model.scorer.score(analysis), (), count).order[:count])
        rows.append(rouge([analysis.texts[index] for index in chosen], reference_of(analysis.document))[:3])
    return np.array(rows)


@dataclass(frozen=True)
class Bench:
    corpora: Path
    out: Path

    def path(self, corpus: str) -> Path:
        return self.corpora / f"{corpus}.jsonl.xz"

    def scores(self, task: Task, settings: tuple[str, ...]) -> np.ndarray:
        config = load_config("histruct", [*task.settings, *settings])
        folder = self.out / cache_key(config, task.train, task.val, task.scored_documents)
        if not (folder / "scores.npy").exists():
            documents = analyses(self.path(task.val), task.scored_documents)
            model = self.fit(config, task, folder)
            np.save(folder / "scores.npy", scores_of(model, documents, config.selection.sentences))
        return np.load(folder / "scores.npy")

    def fit(self, config: Config, task: Task, folder: Path) -> Model:
        training = Split([Corpus(self.path(task.train), config.data.train_documents)])
        validation = Split([Corpus(self.path(task.val), config.data.val_documents)])
        accelerator = make_accelerator()
        run = Run(config, training, validation, folder, accelerator, Notes())
        network, _, _ = run.fit(scorer_recipe(config, None, folder, accelerator.device))
        featurizer = Featurizer(config, None, scorer_features(config, accelerator.device)[0])
        return Model(config.name, "", config.selection, NetworkScorer(featurizer, TorchSession(network)))

    def study(self, name: str) -> dict[str, np.ndarray]:
        if name == "reranker":
            return self.reranker()
        task, rows = STUDIES[name]
        return {label: self.scores(task, settings) for label, settings in rows.items()}

    def reranker(self) -> dict[str, np.ndarray]:
        """The first stage is the `news` study's model with structure."""
        corpora = [self.path(NEWS.train)], [self.path(NEWS.val)]
        first, second = self.out / "news", self.out / "reranker"
        train(load_config("histruct", NEWS.settings), *corpora, first, progress=Notes())
        train(
            load_config("matchsum", [*RERANKER, f"reranker.after={first}"]),
            *corpora,
            second,
            progress=Notes(),
        )
        documents = analyses(self.path(NEWS.val), RERANKED_STORIES)
        return {
            label: scores_of(with_cached_vectors(load_model(folder)), documents, 2)
            for label, folder in (("First stage", first), ("Re-ranked", second))
        }


def print_table(name: str, rows: dict[str, np.ndarray]) -> None:
    first = next(iter(rows.values()))
    print(f"\n{name}: {len(first)} documents; differences from the first row, with paired 95% intervals\n")
    print("| Model | ROUGE-1 / 2 / Lsum | Difference in ROUGE-1 | In ROUGE-2 |\n| --- | --- | --- | --- |")
    for label, scores in rows.items():
        gaps = [paired_interval(scores[:, metric], first[:, metric]) for metric in (0, 1)]
        cells = [
            "" if scores is first else f"{gap.mean:+.2f} ({gap.low:+.2f} to {gap.high:+.2f})" for gap in gaps
        ]
        means = " / ".join(f"{mean:.2f}" for mean in scores.mean(axis=0))
        print(f"| {label} | {means} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("studies", nargs="+", choices=[*STUDIES, "reranker"])
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--out", type=Path, default=Path("runs/experiments"))
    arguments = parser.parse_args()
    bench = Bench(arguments.corpora, arguments.out)
    for name in arguments.studies:
        print_table(name, bench.study(name))


if __name__ == "__main__":
    main()
