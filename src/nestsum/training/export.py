"""A trained network as an ONNX file that gives the same outputs."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from nestsum.encoders.session import Session
from nestsum.errors import ModelError
from nestsum.model.folder import ENCODER
from nestsum.support.arrays import Arrays
from nestsum.training.cache.store import Examples
from nestsum.training.data.batches import collate
from nestsum.training.roles.targets import other_targets

TARGETS = frozenset({"labels", "term_counts", "log_length", *other_targets(1)})
_CHECKED_EXAMPLES = 8
_TOLERANCE = 1e-3


class _Positional(nn.Module):
    """ONNX takes and gives tensors in order, not by name."""

    def __init__(self, network: nn.Module, names: Sequence[str]) -> None:
        super().__init__()
        self.network, self.names = network, names

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        outputs: Mapping[str, Tensor] = self.network(dict(zip(self.names, tensors, strict=True)))
        return tuple(outputs.values())


def export(network: nn.Module, examples: Examples, path: Path) -> None:
    export_checked(network, samples_of(examples), path)


def samples_of(examples: Examples) -> list[dict[str, Tensor]]:
    """The inputs of a few examples, from the smallest to the largest."""
    by_size = np.argsort(examples.sizes, kind="stable")
    places = np.unique(np.linspace(0, len(by_size) - 1, _CHECKED_EXAMPLES).astype(int))
    return [
        collate(
            [{name: array for name, array in examples[int(by_size[place])].items() if name not in TARGETS}]
        )
        for place in places
    ]


def export_checked(network: nn.Module, samples: Sequence[dict[str, Tensor]], path: Path) -> None:
    """Write `path` only if ONNX Runtime agrees with torch on every sample. The last one is traced."""
    partial = path.with_suffix(".partial")
    try:
        partial.write_bytes(_to_onnx(network, samples[-1]).SerializeToString())
        session = Session(partial, is_large=path.name == ENCODER)  # As it will be run.
        for sample in samples:
            _check(network, session, sample, path)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _to_onnx(network: nn.Module, sample: dict[str, Tensor]) -> onnx.ModelProto:
    with torch.no_grad():
        output_names = list(network(sample))
    # Every dimension but the batch is left free, unless the network fixes it.
    shapes = tuple(dict.fromkeys(range(1, tensor.ndim), torch.export.Dim.AUTO) for tensor in sample.values())
    for library in ("torch.onnx", "onnx_ir", "onnxscript"):
        logging.getLogger(library).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _Positional(network, list(sample)).eval(),
            tuple(sample.values()),
            input_names=list(sample),
            output_names=output_names,
            dynamic_shapes=(shapes,),
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    # These hold stack traces, with the paths of the machine that trained.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
    return model


@torch.no_grad()
def _check(network: nn.Module, session: Session, sample: dict[str, Tensor], path: Path) -> None:
    inputs: Arrays = {name: tensor[0].numpy() for name, tensor in sample.items()}
    exported = session.run(inputs)
    for name, expected in network(sample).items():
        gap = float(np.abs(exported[name] - expected[0].numpy()).max())
        if not gap <= _TOLERANCE:
            raise ModelError(
                f"{path}: ONNX and torch differ by {gap:.2g} in {name}, so nothing was exported: "
                "install the torch release named in docs/training.md, and run the same command again"
            )
