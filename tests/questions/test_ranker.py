"""The ranker's files, its word vectors, and its training."""

import shutil

import numpy as np
import pytest

from nestsum import ModelError
from nestsum.encoders.word_vectors import WordVectors
from nestsum.features.questions.index import unit
from nestsum.language.answers import kind_asked
from nestsum.model.questions import BY_WORDS, FILES, FOLDER, QuestionRanker, shipped_ranker


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(b"x"), lambda path: path.unlink()])
def test_a_damaged_file_is_named(tmp_path, damage):
    folder = shutil.copytree(FOLDER, tmp_path / "questions")
    damage(folder / BY_WORDS)
    with pytest.raises(ModelError, match=f"{BY_WORDS} is missing or damaged"):
        QuestionRanker(folder)


def test_the_shipped_files_stay_small():
    assert sum((FOLDER / name).stat().st_size for name in FILES) < 7e6


def test_synonyms_are_closer_than_other_words():
    refund, reimbursed, glacier = unit(
        shipped_ranker().vectors.look_up(["refund", "reimbursed", "glacier"])[0]
    )
    assert refund @ reimbursed > refund @ glacier + 0.3


def test_a_word_is_the_sum_of_its_longest_pieces(tmp_path):
    made = WordVectors.quantized(["re", "refund", "##s", "cafe"], np.eye(4), np.array([0.1, 0.5, 0.2, 0.75]))
    made.save(tmp_path / "vectors.npz")
    vectors, rarity = WordVectors.load(tmp_path / "vectors.npz").look_up(["refunds", "café", "茶", "re" * 30])
    assert np.allclose(vectors, [[0, 1, 1, 0], [0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0]])
    assert rarity.tolist() == [1, 0.75, 1, 1]


@pytest.mark.parametrize(
    ("query", "kind"),
    [
        ("How much does it cost?", "money"),
        ("How much flour do I need?", "number"),
        ("How long is a loan?", "period"),
        ("When did it open?", "date"),
        ("What happens when it rains?", None),
        ("Who won?", "name"),
    ],
)
def test_the_kind_of_answer_wanted(query, kind):
    assert kind_asked(query) == kind


def test_training_learns_to_rank():
    torch = pytest.importorskip("torch")
    from nestsum.model.loading import load_model
    from nestsum.training.questions.cases import CaseMaker
    from nestsum.training.questions.fitting import example_of, fit
    from nestsum.training.questions.labelled import read_written

    maker = CaseMaker("written", read_written("train"), load_model("lead").scorer, shipped_ranker().vectors)
    examples = [example_of(case) for case in (*maker.whole(999), *maker.keywords(200))]
    network = fit(examples, epochs=15)
    with torch.no_grad():
        hits = [
            each.labels[
                network({k: torch.from_numpy(v)[None] for k, v in each.inputs.items()})["scores"].argmax()
            ]
            for each in examples
            if each.labels.any()
        ]
    assert np.mean(hits) > 0.8


def test_a_paraphrase_is_never_trained_on_and_held_out_too(shared):
    from nestsum.training.questions.labelled import read_labelled, read_written

    def paraphrases(labelled):
        return {
            (each.document.id, one.text) for each in labelled for one in each.questions if one.is_paraphrase
        }

    train, val = (
        paraphrases(
            [*read_labelled(shared / "labels" / f"questions-wiki-{split}.jsonl.xz"), *read_written(split)]
        )
        for split in ("train", "val")
    )
    assert len(val) > 100
    assert not {name for name, _ in train} & {name for name, _ in val}
