"""A network's checkpoints: the latest, to resume from, and the best by validation loss."""

from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.optim import Optimizer

CHECKPOINTS = "checkpoints"
_LATEST = "latest.safetensors"


@dataclass
class History:
    step: int = 0
    validation_losses: dict[int, float] = field(default_factory=dict)
    """By step."""

    def best_steps(self, count: int) -> list[int]:
        return sorted(self.validation_losses, key=self.validation_losses.__getitem__)[:count]


class Checkpoints:
    """Only trainable weights are kept: the config gives the frozen ones again."""

    def __init__(self, folder: Path, network: nn.Module, optimizer: Optimizer) -> None:
        self._folder, self._network, self._optimizer = folder, network, optimizer
        self._latest = folder / _LATEST
        folder.mkdir(parents=True, exist_ok=True)

    def resume(self) -> History:
        if not self._latest.exists():
            return History()
        tensors = load_file(self._latest)
        state: dict[int, dict[str, Tensor]] = {}
        for name in [name for name in tensors if name.startswith("optimizer/")]:
            _, parameter, key = name.split("/")
            state.setdefault(int(parameter), {})[key] = tensors.pop(name)
        self._network.load_state_dict(tensors, strict=False)
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": state})
        return read_history(self._folder)

    def save(self, history: History, keep: int) -> None:
        weights = {
            name: weight.detach() for name, weight in self._network.named_parameters() if weight.requires_grad
        }
        best = history.best_steps(keep)
        if history.step in best:
            self._write(weights, _step_path(self._folder, history.step), history)
        moments = {
            f"optimizer/{parameter}/{key}": value
            for parameter, state in self._optimizer.state_dict()["state"].items()
            for key, value in state.items()
        }
        self._write(weights | moments, self._latest, history)
        for step in history.validation_losses.keys() - set(best):
            _step_path(self._folder, step).unlink(missing_ok=True)

    @staticmethod
    def _write(tensors: dict[str, Tensor], path: Path, history: History) -> None:
        # A run killed while it writes leaves the earlier file whole.
        partial = path.with_suffix(".partial")
        save_file(tensors, partial, {"history": msgspec.json.encode(history).decode()})
        partial.replace(path)


def read_history(folder: Path) -> History:
    with safe_open(folder / _LATEST, "pt") as file:
        return msgspec.json.decode(file.metadata()["history"], type=History)


def load_best(folder: Path, network: nn.Module, rank: int = 1) -> None:
    step = read_history(folder).best_steps(rank)[-1]
    network.load_state_dict(load_file(_step_path(folder, step)), strict=False)


def _step_path(folder: Path, step: int) -> Path:
    return folder / f"step-{step}.safetensors"
