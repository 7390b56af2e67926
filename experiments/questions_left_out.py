"""Whether the question ranker carries over: each set is scored by a network that never saw its kind.

python experiments/questions_left_out.py ../shared/labels
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from nestsum.model.loading import load_model
from nestsum.model.questions import shipped_ranker
from nestsum.training.questions.cases import CaseMaker
from nestsum.training.questions.fitting import example_of, fit
from nestsum.training.questions.labelled import read_labelled
from nestsum.training.questions.recipe import training_examples

# Each set, with all that is left out for it. XQuAD is SQuAD in translation.
LEFT_OUT = {
    "questions-biomedicine": ("questions-biomedicine",),
    "questions-contracts": ("questions-contracts",),
    "questions-wiki": ("questions-wiki", "questions-languages"),
    "questions-meetings": ("questions-meetings",),
    "trial-evidence": ("trial-",),
}
EPOCHS = 4


@torch.no_grad()
def found_in_three(network, examples):
    def scores(example):
        return network({name: torch.from_numpy(array)[None] for name, array in example.inputs.items()})

    return 100 * np.mean(
        [each.labels[np.argsort(-scores(each)["scores"][0].numpy())[:3]].any() for each in examples]
    )


def compare(examples, labels):
    whole, scorer = fit(examples, epochs=EPOCHS), load_model("fast").scorer
    print("| Set | Trained on it | Left out |\n| --- | --- | --- |")
    for name, kinds in LEFT_OUT.items():
        maker = CaseMaker(
            name, read_labelled(labels / f"{name}-val.jsonl.xz"), scorer, shipped_ranker().vectors
        )
        asked = list(filter(None, map(example_of, maker.whole(300))))
        without = fit([each for each in examples if not each.group.startswith(kinds)], epochs=EPOCHS)
        print(
            f"| `{name}` | {found_in_three(whole, asked):.0f} | {found_in_three(without, asked):.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("labels", type=Path)
    folder = options.parse_args().labels
    compare(training_examples(folder, shipped_ranker().vectors), folder)
