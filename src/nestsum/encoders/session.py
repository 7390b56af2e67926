"""An exported network, run by ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime

from nestsum.errors import RESTORE_MODEL, ModelError
from nestsum.support.arrays import Array, Arrays


class Session:
    def __init__(self, path: Path, *, threads: int | None = 1, is_large: bool = False) -> None:
        """Only a large network wins back the time that it takes to optimize its graph."""
        options = onnxruntime.SessionOptions()
        if not is_large:
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.intra_op_num_threads = threads or 0
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no narrower base.
            raise ModelError(f"{path.parent}: {path.name} is missing or damaged: {RESTORE_MODEL}") from error
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._outputs = [node.name for node in self._session.get_outputs()]

    def run(self, inputs: Arrays) -> Arrays:
        """The outputs for one example."""
        outputs = self._session.run(self._outputs, {name: inputs[name][None] for name in self._inputs})
        return {name: output[0] for name, output in zip(self._outputs, outputs, strict=True)}


def sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))
