"""Readers and shipped models give what they gave before. `python tests/goldens.py` renews the files."""

import json

import pytest
from goldens import FILES, GOLDEN, MODELS, outline_of, picks_of


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_as_before(name):
    assert outline_of(name) == (GOLDEN / "outlines" / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("model", MODELS)
def test_a_model_scores_and_picks_as_before(model):
    expected = json.loads((GOLDEN / "picks" / f"{model}.json").read_text("utf-8"))
    # An int8 encoder's sums depend on the processor and on ONNX Runtime's release, and may tip a near tie.
    tolerance, swaps = (0.04, 1) if model in ("histruct", "neroberta") else (0.001, 0)
    found = picks_of(model)
    assert found.keys() == expected.keys()
    for name, own in found.items():
        assert own["scores"] == pytest.approx(expected[name]["scores"], abs=tolerance)
        for budget, picks in expected[name]["picks"].items():
            assert len(set(own["picks"][budget]) ^ set(picks)) <= 2 * swaps, budget
