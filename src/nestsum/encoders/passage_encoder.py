"""An encoder that reads runs of sentences together: from tokens to their states and sentence vectors."""

from typing import Literal, Protocol

import numpy as np

from nestsum.encoders.tokens import passes
from nestsum.support.arrays import Array, Arrays

Pooling = Literal["marker", "mean", "sum"]


class Runner(Protocol):
    """An ONNX session or, in training, a frozen torch encoder."""

    def run(self, inputs: Arrays) -> Arrays: ...


def token_states(runner: Runner, inputs: Arrays) -> Array:
    """[tokens, width] for the arrays of `Tokens.inputs`."""
    return np.concatenate([runner.run(one)["last_hidden_state"] for one in passes(inputs)])


class PassageEncoder:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner

    def vectors(self, inputs: Arrays, pooling: Pooling) -> Array:
        """[sentences, width] for the arrays of `Tokens.inputs`."""
        return np.concatenate([self.pass_vectors(one, pooling) for one in passes(inputs)])

    def pass_vectors(self, inputs: Arrays, pooling: Pooling) -> Array:
        return pooled(self.runner.run(inputs)["last_hidden_state"], inputs["markers"], pooling)


def pooled(states: Array, markers: Array, pooling: Pooling) -> Array:
    """states [tokens, width], markers [sentences] -> [sentences, width]"""
    if pooling == "marker":
        return np.asarray(states[markers])
    sums: Array = np.add.reduceat(states, markers)
    counts = np.diff(markers, append=len(states)).astype(states.dtype)
    return sums if pooling == "sum" else sums / counts[:, None]
