"""Sentence and title vectors from a published encoder."""

import pytest
from huggingface_hub import constants
from samples import document_of
from tiny_encoders import VOCABULARY, WIDTH, write_published

from nestsum import ModelError
from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.features.analysis import Analysis
from nestsum.features.candidates import candidates
from nestsum.features.encoded import SentenceFeatures
from nestsum.features.featurizer import Featurizer
from nestsum.features.title_classes import classes_of, classified_title
from nestsum.settings import Config, OnnxEncoderConfig, StructureConfig


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The encoder's config, and the sum of a text's token states."""
    folder = tmp_path_factory.mktemp("published")
    table = write_published(folder)
    config = OnnxEncoderConfig(str(folder), file="model.onnx", width=WIDTH)
    return config, lambda text: sum(table[VOCABULARY[word]] for word in f"<s> {text} </s>".split())


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        ("encoded", ["", "Our findings", "Our findings", "owls"]),
        ("classified", ["", "result", "result", "owls"]),
    ],
)
def test_a_sentence_has_its_mean_and_the_sum_of_its_top_title(published, titles, expected):
    encoder, state_sum = published
    document = document_of(
        ("", 1, [["We saw"]]),
        ("Our findings", 1, [["crows flew south"]]),
        ("Introduction", 2, [["doves"]]),
        ("owls", 1, [["geese"]]),
    )
    config = Config(sentence_encoder=encoder, structure=StructureConfig(titles=titles))
    featurizer = Featurizer(config, None, SentenceFeatures(OnnxEncoder(encoder, threads=2)))
    [window] = featurizer.windows(Analysis(document))
    inputs = window.inputs
    assert inputs["vectors"][1] == pytest.approx(state_sum("crows flew south") / 5, abs=1e-5)
    assert inputs["title_index"].tolist() == [0, 1, 1, 2]
    for index, title in zip(inputs["title_index"], expected, strict=True):
        assert inputs["title_vectors"][index] == pytest.approx(state_sum(title), abs=1e-5)


@pytest.mark.parametrize(
    ("classes", "title", "expected"),
    [
        ("eight", "5. Concluding Remarks", "conclusion"),
        ("eight", "Results and discussion", "Results and discussion"),
        ("eight", "Proof of Lemma 2", "Proof of Lemma 2"),
        ("ten", "Proof of Lemma 2", "theory"),
        ({"ruling": ["Held", "Court's Order"]}, "THE COURT’S ORDER", "ruling"),
    ],
)
def test_only_a_title_of_one_class_takes_its_name(classes, title, expected):
    assert classified_title(title, classes_of(classes)) == expected


def test_the_papers_numbers_of_classes_and_candidates():
    assert [len(classes_of(name)) for name in ("eight", "ten")] == [8, 10]
    subsets = candidates([9, 2, 7, 0, 4, 5], (2, 3))
    assert (len(set(subsets)), {index for subset in subsets for index in subset}) == (20, {0, 2, 4, 7, 9})
    assert candidates([3], (2, 3)) == [(3,)]


def test_a_wrong_width_is_named(published):
    with pytest.raises(ModelError, match=f"set the encoder's width to {WIDTH}"):
        OnnxEncoder(OnnxEncoderConfig(published[0].name, file="model.onnx")).encode(["owls"])


def test_offline_with_no_encoder_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(ModelError, match=r"MiniLM.*run once while online.*--model fast"):
        OnnxEncoder(OnnxEncoderConfig())


def test_a_mistyped_folder_is_not_blamed_on_the_network(tmp_path):
    with pytest.raises(ModelError, match="no such folder"):
        OnnxEncoder(OnnxEncoderConfig(str(tmp_path / "absent")))
