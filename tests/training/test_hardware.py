import os
import socket
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file
from tiny_encoders import WIDTH, run_of, write_birds, write_published

from nestsum import Summarizer, read_corpus
from nestsum.training import hardware
from nestsum.training.presets import load_config
from nestsum.training.recipes import scorer_recipe


@pytest.mark.parametrize(
    ("device", "has_bf16", "variables", "expected"),
    [
        ("cuda", True, {}, (False, "bf16")),
        ("cuda", False, {}, (False, "fp16")),
        ("cuda", True, {"ACCELERATE_MIXED_PRECISION": "no"}, (False, "no")),
        ("cuda", True, {"ACCELERATE_USE_CPU": "true"}, (True, "no")),
        ("mps", False, {}, (False, "no")),
        (None, False, {}, (True, "no")),
    ],
)
def test_what_accelerate_is_asked_for(monkeypatch, device, has_bf16, variables, expected):
    monkeypatch.setattr(torch.accelerator, "is_available", lambda: device is not None)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: device == "cuda")
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: has_bf16)
    monkeypatch.setattr(hardware, "Accelerator", lambda cpu, mixed_precision, **_: (cpu, mixed_precision))
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert hardware.make_accelerator() == expected


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def test_two_processes_make_the_same_updates_as_one(tmp_path):
    corpus = write_birds(tmp_path / "birds.jsonl", 30)
    write_published(tmp_path / "encoder")
    settings = [
        f"sentence_encoder={{name = '{tmp_path / 'encoder'}', file = 'model.onnx', width = {WIDTH}}}",
        *("head.width=8", "head.layers=1", "schedule.steps=40", "schedule.batch_size=14"),
        *("schedule.learning_rate=0.02", "schedule.clip_norm=off", "schedule.validate_every=40"),
    ]
    command = [sys.executable, "-m", "nestsum", "train", "histruct", "--train", corpus, "--val", corpus]
    command += ["--out", tmp_path / "two", *(f"--set={one}" for one in [*settings, "schedule.accumulate=2"])]
    group = os.environ | {
        "MASTER_ADDR": "127.0.0.1",
        "MASTER_PORT": str(free_port()),
        "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
        "WORLD_SIZE": "2",
        "ACCELERATE_USE_CPU": "true",
        "OMP_NUM_THREADS": "1",
    }
    processes = [subprocess.Popen(command, env=group | {"RANK": rank, "LOCAL_RANK": rank}) for rank in "01"]
    try:
        assert [process.wait(timeout=600) for process in processes] == [0, 0]
    finally:
        for process in processes:
            process.kill()

    run = run_of(load_config("histruct", [*settings, "schedule.accumulate=4"]), corpus, tmp_path / "one")
    run.fit(scorer_recipe(run.config, None, run.out, run.accelerator.device))
    one, two = (
        load_file(tmp_path / name / "checkpoints/scorer/latest.safetensors") for name in ("one", "two")
    )
    assert one.keys() == two.keys()
    # Adam's moments are compared too: they would show a gradient of the wrong scale.
    for name in one.keys() - {
        "transformer.layers.0.query_key_value.bias"
    }:  # A key's bias follows only noise.
        assert torch.allclose(one[name], two[name], rtol=0.01, atol=1e-3 * one[name].abs().max()), name
    document = next(read_corpus(corpus))
    assert Summarizer(tmp_path / "two").summarize(document, sentences=1).text == document.reference[0][0]
