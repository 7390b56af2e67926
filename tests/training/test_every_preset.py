"""Every preset takes a step with its own settings, on a tiny encoder of its own class and a narrow head."""

import math

import pytest
import torch
from msgspec.structs import replace
from tiny_encoders import WIDTH, run_of, write_birds, write_encoder, write_published

from nestsum import OptionError
from nestsum.model.loading import load_model
from nestsum.settings import OnnxEncoderConfig
from nestsum.training.data.examples import lexicon_of
from nestsum.training.loop import learning_rate
from nestsum.training.presets import load_config, preset_names
from nestsum.training.recipes import reranker_recipe, scorer_recipe

KINDS = ("longformer", "roberta", "bert")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    for kind in KINDS:
        write_encoder(folder / kind, kind)
    write_published(folder / "published")
    write_birds(folder / "birds.jsonl", 2)
    return folder


def tiny(config, folder):
    def shrunk(encoder):
        if encoder.onnx_file:
            return replace(encoder, name=str(folder / "published"), onnx_file="model.onnx", window_tokens=32)
        kind = next((kind for kind in KINDS if kind in encoder.name), "bert")
        return replace(encoder, name=str(folder / kind), attention_window=encoder.attention_window and 8)

    published = OnnxEncoderConfig(str(folder / "published"), file="model.onnx", width=WIDTH)
    return replace(
        config,
        encoder=config.encoder and shrunk(config.encoder),
        sentence_encoder=config.sentence_encoder and published,
        reranker=config.reranker and replace(config.reranker, encoder=shrunk(config.reranker.encoder)),
        head=replace(config.head, width=WIDTH, feed_forward=WIDTH),
        # Without a warm-up, the first step is large enough to see.
        schedule=replace(
            config.schedule, steps=1, warmup_steps=1, accumulate=min(config.schedule.accumulate, 2)
        ),
    )


@pytest.mark.parametrize("name", preset_names())
def test_a_step_changes_every_trainable_weight(name, folder, tmp_path):
    run = run_of(tiny(load_config(name), folder), folder / "birds.jsonl", tmp_path)
    config, device, lexicon = run.config, run.accelerator.device, None
    if config.lexical:
        lexicon = lexicon_of(run.training.corpora, config.lexical, run.progress)
        lexicon.save(tmp_path / "lexicon.npz")
    if config.reranker:
        recipe = reranker_recipe(config, config.reranker, load_model("lead"), device)
    else:
        recipe = scorer_recipe(config, lexicon, tmp_path, device)
    network, history, _ = run.fit(recipe)
    assert math.isfinite(history.validation_losses[1])

    torch.manual_seed(config.seed)
    start = recipe.build().state_dict()
    # Softmax cancels a key's bias, so that has no gradient.
    trainable = {
        key: weight
        for key, weight in network.named_parameters()
        if weight.requires_grad and not key.endswith(("key.bias", "key_global.bias"))
    }
    assert [key for key, weight in trainable.items() if torch.equal(weight, start[key])] == []
    encoder = config.reranker.encoder if config.reranker else config.encoder
    assert any("word_embeddings" in key for key in trainable) == bool(encoder and encoder.finetune)


def test_no_two_presets_are_the_same():
    configs = [repr(replace(load_config(name), name="")) for name in preset_names()]
    assert len(set(configs)) == len(configs)


def test_the_papers_rate_peaks_after_its_warm_up():
    schedule = load_config("cnndm-roberta-base").schedule
    rates = [learning_rate(schedule, step, 50_000) for step in (1, 5_000, 10_000, 40_000)]
    assert rates == pytest.approx([2e-9, 1e-5, 2e-5, 1e-5])


@pytest.mark.parametrize(
    ("preset", "setting", "cause"),
    [
        ("fast", "structure.titles=classified", "titles need an"),
        ("histruct", "encoder.name=other", "both given"),
        ("histruct", "structure.token_position=true", "needs an .encoder. with finetune"),
        ("histruct", "structure.title_classes={methods = ['2']}", "keywords made of letters"),
        ("arxiv-15k", "encoder.extra_positions=random", "never learned"),
        ("matchsum", "reranker.encoder.finetune=false", "needs finetune"),
    ],
)
def test_settings_that_conflict_are_refused(preset, setting, cause):
    with pytest.raises(OptionError, match=cause):
        load_config(preset, [setting])
