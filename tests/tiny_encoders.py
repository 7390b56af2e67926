"""Encoders of the real classes with tiny random weights, and a corpus small enough for them."""

import json
from random import Random

import numpy as np
import onnx
import torch
import transformers
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from nestsum.features.terms import terms_of
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.examples import Split
from nestsum.training.data.labels import Reference
from nestsum.training.data.preparing import Job
from nestsum.training.hardware import make_accelerator
from nestsum.training.progress import Silent
from nestsum.training.revisions import pinned
from nestsum.training.run import Run

WIDTH, POSITIONS = 16, 32
BIRDS = ["crows", "doves", "finches", "geese", "herons", "larks", "owls", "rooks"]
WORDS = [
    *BIRDS,
    "We",
    "saw",
    "that",
    "The",
    "and",
    "sat",
    "on",
    "a",
    "wall",
    "flew",
    "south",
    ".",
    "<",
    "s",
    ">",
]
TITLES = ["Introduction", "Results", "Our", "findings", "introduction", "result"]
# As in RoBERTa, the marker has id 0, which is BERT's id for padding.
VOCABULARY = {word: id for id, word in enumerate(["<s>", "<pad>", "</s>", "<unk>", *WORDS, *TITLES])}


def write_tokenizer(folder):
    tokenizer = Tokenizer(models.WordLevel(VOCABULARY, unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.add_special_tokens(["<s>", "<pad>", "</s>"])
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder / "tokenizer.json"


def tiny_model(kind):
    own = {"attention_window": 8} if kind == "longformer" else {}
    settings = transformers.AutoConfig.for_model(
        kind,
        vocab_size=len(VOCABULARY),
        hidden_size=WIDTH,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=2 * WIDTH,
        max_position_embeddings=POSITIONS + (0 if kind == "bert" else 2),
        type_vocab_size=2 if kind == "bert" else 1,
        pad_token_id=1,
        initializer_range=0.3,
        **own,
    )
    torch.manual_seed(0)
    return transformers.AutoModel.from_config(settings, add_pooling_layer=False).eval()


def write_encoder(folder, kind):
    tiny_model(kind).save_pretrained(folder)
    write_tokenizer(folder)
    return folder


def write_published(folder):
    """A published ONNX encoder whose token states are the rows of the table that it returns."""
    table = np.random.RandomState(0).randn(len(VOCABULARY), WIDTH).astype(np.float32)
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["last_hidden_state"])],
        "lookup",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info("last_hidden_state", TensorProto.FLOAT, [1, "tokens", WIDTH])],
        [numpy_helper.from_array(table, "table")],
    )
    write_encoder(folder, "bert")
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9)
    onnx.save(model, folder / "model.onnx")
    return table


def write_birds(path, count, seed=0, *, titles=("Introduction", "Our findings")):
    """Each summary is the one sentence of its document that opens with "We saw"."""
    random = Random(seed)
    with path.open("w") as file:
        for _ in range(count):
            rows = [
                f"The {' and '.join(random.sample(BIRDS, 2))} sat on a wall."
                for _ in range(random.randint(4, 7))
            ]
            finding = f"We saw that {random.choice(BIRDS)} flew south."
            rows.insert(random.randint(0, len(rows)), finding)
            sections = [
                {"title": title, "level": 1, "paragraphs": [part]}
                for title, part in zip(titles, (rows[:2], rows[2:]), strict=True)
            ]
            print(json.dumps({"summary": [[finding]], "sections": sections}), file=file)
    return path


def examples_of(recipe, document):
    """What the recipe's network is given for a document."""
    source, reference = recipe.source, Reference(["We saw"], terms_of(["We saw"]))
    examples = source.examples(Job(0, [document], reference))
    return list(map(source.completed, examples)) if source.completed else examples


def run_of(config, corpus, out):
    """A run whose networks can be fitted without the cost of exporting them."""
    split = Split([Corpus(corpus)])
    return Run(pinned(config), split, split, out, make_accelerator(), Silent())
