"""A network that starts from a finished model's weights, though its lexicon and features may differ."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import nn

from nestsum.errors import ModelError
from nestsum.features.lexicon import UNKNOWN, Lexicon
from nestsum.model.folder import LEXICON, find_folder, read_manifest
from nestsum.settings import Config
from nestsum.support.arrays import Array, Arrays


def load_initial_weights(network: nn.Module, file: str, config: Config, lexicon: Lexicon | None) -> None:
    """From `file` of `config.initial_weights`, if both are there. A new feature starts with no effect."""
    if not config.initial_weights:
        return
    folder = find_folder(config.initial_weights)
    manifest = read_manifest(folder)
    if file not in manifest.files:
        return
    stored = _exported_weights(folder / file)
    earlier_columns, columns = _named_inputs(manifest.config), _named_inputs(config)
    earlier_lexicon = Lexicon.load(folder / LEXICON) if LEXICON in manifest.files else None
    for name, weight in network.named_parameters():
        # Of a pair of coverage networks, the one that learned on.
        if (earlier := stored.get(f"new.{name}", stored.get(name))) is None:
            continue
        if name in columns:
            earlier = _by_feature(earlier, earlier_columns[name], columns[name])
        elif name.split(".")[-2] in ("words", "bigrams") and lexicon and earlier_lexicon:
            earlier = _by_term(earlier, earlier_lexicon, weight.detach().numpy(), lexicon)
        if earlier.shape != weight.shape:
            raise ModelError(f"{folder}: its {name} has another size: copy the widths from its model.json")
        weight.data.copy_(torch.tensor(earlier))


def _exported_weights(path: Path) -> Arrays:
    """By torch's names. The export renames and transposes a layer's matrix, but not the bias after it."""
    graph = onnx.load(path).graph
    arrays = {tensor.name: to_array(tensor) for tensor in graph.initializer}
    matrices = {node.output[0]: node.input[1] for node in graph.node if node.op_type == "MatMul"}
    for node in graph.node:
        if node.op_type == "Add" and node.input[1].endswith(".bias") and node.input[0] in matrices:
            arrays[node.input[1].removesuffix("bias") + "weight"] = arrays[matrices[node.input[0]]].T
    return {name.removeprefix("network."): array for name, array in arrays.items()}


def _named_inputs(config: Config) -> dict[str, Sequence[str]]:
    """The layers whose first columns are named features."""
    lexical, coverage = config.lexical.features if config.lexical else (), config.coverage
    return {
        "encoders.lexical.project.0.weight": lexical,
        "sentence_input.0.weight": (*lexical, *(coverage.features if coverage else ())),
        "term_input.weight": coverage.term_features if coverage else (),
    }


def _by_feature(matrix: Array, earlier: Sequence[str], names: Sequence[str]) -> Array:
    zeros = np.zeros(len(matrix), matrix.dtype)
    named = [matrix[:, earlier.index(name)] if name in earlier else zeros for name in names]
    return np.column_stack([*named, matrix[:, len(earlier) :]])


def _by_term(table: Array, earlier: Lexicon, fresh: Array, lexicon: Lexicon) -> Array:
    """A term that the earlier model did not know starts as its unknown one."""
    if table.shape[1] != fresh.shape[1]:
        return table
    rows = np.minimum(np.arange(len(fresh)), UNKNOWN)
    _, old, new = np.intersect1d(earlier.keys, lexicon.keys, return_indices=True)
    is_held = (earlier.rows[old] < len(table)) & (lexicon.rows[new] < len(fresh))
    rows[lexicon.rows[new][is_held]] = earlier.rows[old][is_held]
    return np.asarray(table[rows])
