"""NeRoBERTa's Table 1 and Figure 2, at a size that a CPU can train.

    python experiments/neroberta.py

It prints a Markdown table and draws the validation losses. Every row is the `neroberta` preset with a
few settings changed. Each story is encoded and parsed once, and a stopped run goes on where it was.
"""

import argparse
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from histruct import Notes, print_table
from loss_curves import loss_curves
from msgspec import structs

from nestsum.document import reference_of
from nestsum.evaluation.rouge import rouge
from nestsum.features.analysis import Analysis
from nestsum.model.loading import Model, load_model
from nestsum.selection.ranker import Ranker
from nestsum.settings import Config, TreeConfig
from nestsum.training.cache.store import cache_key
from nestsum.training.data.batches import collate
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.examples import Split
from nestsum.training.hardware import make_accelerator
from nestsum.training.presets import load_config
from nestsum.training.recipes import scorer_recipe
from nestsum.training.run import Run

CORPORA = ("dailymail", "cnn")
SUBSET = ("data.train_documents=2000", "data.val_documents=100", "schedule.validate_every=60")
NO_SYNTAX, FIRST_ORDER = "trees.syntax_orders=[]", "trees.syntax_orders=[1]"
NO_DISCOURSE = "trees.discourse_orders=[]"
# Every row is compared with the first.
ROWS = {
    "Baseline": ("trees=off",),
    "Baseline, another seed": ("trees=off", "seed=1"),
    "Syntax {1}": (FIRST_ORDER, NO_DISCOURSE),
    "Syntax {1, 2}": (NO_DISCOURSE,),
    "Discourse {1}": (NO_SYNTAX,),
    "Syntax {1} and discourse": (FIRST_ORDER,),
    "Syntax {1, 2} and discourse": (),
    "The same with HiStruct+'s positions": ("structure.hierarchical_position=learned",),
    "The same, from the root word alone": ("trees.add_sentence_vector=false",),
}
DRAWN = ("Baseline", "Syntax {1, 2}", "Discourse {1}", "Syntax {1, 2} and discourse")


def with_both_graphs(config: Config) -> Config:
    """A network passes over the inputs that it does not need, so rows can share these examples."""
    orders = config.trees and config.trees.syntax_orders
    return structs.replace(config, trees=TreeConfig(syntax_orders=orders) if orders else TreeConfig())


@dataclass(frozen=True)
class Bench:
    corpora: Path
    out: Path

    def split(self, name: str, limit: int | None = None) -> Split:
        return Split([Corpus(self.corpora / f"{corpus}-{name}.jsonl.xz", limit) for corpus in CORPORA])

    @cached_property
    def stories(self) -> list[Analysis]:
        return [Analysis(story) for corpus in self.split("val").corpora for story in corpus.documents()]

    def rouge_of(self, model: Model, scores: list[np.ndarray]) -> np.ndarray:
        """[stories, 3] ROUGE-1, ROUGE-2 and ROUGE-Lsum."""
        ranker, rows = Ranker(model, model.selection.method), []
        for story, own in zip(self.stories, scores, strict=True):
            chosen = sorted(ranker.rank(story, own).order[: model.selection.sentences])
            rows.append(rouge([story.texts[index] for index in chosen], reference_of(story.document))[:3])
        return np.array(rows)

    def lead(self) -> np.ndarray:
        model = load_model("lead")
        return self.rouge_of(model, [model.scorer.score(story) for story in self.stories])

    def row(self, settings: tuple[str, ...]) -> dict[str, np.ndarray]:
        config = load_config("neroberta", [*SUBSET, *settings])
        path = self.out / cache_key(config) / "results.npz"
        if not path.exists():
            np.savez(path, **self.fit(config, path.parent))
        return dict(np.load(path))

    def fit(self, config: Config, folder: Path) -> dict[str, np.ndarray]:
        accelerator, data = make_accelerator(), config.data
        splits = self.split("train", data.train_documents), self.split("val", data.val_documents)
        shared = scorer_recipe(with_both_graphs(config), None, folder, accelerator.device)
        recipe = replace(shared, build=scorer_recipe(config, None, folder, accelerator.device).build)
        network, history, _ = Run(config, *splits, folder, accelerator, Notes()).fit(recipe)

        # No story is longer than a window, so each is one example.
        examples = self.split("val").examples(recipe.source, Notes())
        with torch.no_grad():
            scores = [network(collate([example]))["logits"][0].sigmoid().numpy() for example in examples]
        model = replace(load_model("lead"), selection=config.selection)
        losses = np.array(sorted(history.validation_losses.items()))
        return {"rouge": self.rouge_of(model, scores), "losses": losses}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--out", type=Path, default=Path("runs/experiments"))
    parser.add_argument("--figure", type=Path, default=Path("docs/images/neroberta-losses.svg"))
    arguments = parser.parse_args()
    bench = Bench(arguments.corpora, arguments.out)
    rows = {label: bench.row(settings) for label, settings in ROWS.items()}
    print_table("trees", {label: row["rouge"] for label, row in rows.items()} | {"Lead-3": bench.lead()})
    print("\nThe lowest validation losses:\n")
    for label, row in rows.items():
        print(f"{row['losses'][:, 1].min():.4f}  {label}")
    arguments.figure.write_text(loss_curves({label: rows[label]["losses"] for label in DRAWN}), "utf-8")


if __name__ == "__main__":
    main()
