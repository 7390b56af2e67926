"""The training loop, for any of the networks."""

import math
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch
from accelerate import Accelerator
from torch import Tensor, nn

from nestsum.errors import ModelError
from nestsum.settings import ScheduleConfig
from nestsum.training.cache.store import Examples
from nestsum.training.checkpoints import Checkpoints, History, load_best
from nestsum.training.data.batches import collate, endless_batches, epoch_batches
from nestsum.training.progress import Progress

Loss = Callable[[Mapping[str, Tensor], Mapping[str, Tensor]], Tensor]
"""From a network's outputs and its batch to a sum, which the loop divides by the number of sentences."""

_SECONDS_BETWEEN_SAVES = 60
# A fine-tuned encoder's checkpoint is gigabytes, and saving must not take the time of training.
_TRAINING_PER_SAVING = 50


def learning_rate(schedule: ScheduleConfig, step: int, total_steps: int) -> float:
    """The rate of update `step`, counted from 1."""
    if schedule.decay == "inverse_sqrt":
        return schedule.learning_rate * float(min(step**-0.5, step * schedule.warmup_steps**-1.5))
    warmup = min(schedule.warmup_steps, math.ceil(total_steps / 10))
    return schedule.learning_rate * min(step / warmup, (total_steps + 1 - step) / (total_steps + 1 - warmup))


@dataclass(frozen=True, kw_only=True)
class Fitting:
    name: str
    network: nn.Module
    loss: Loss
    train: Examples
    val: Examples
    schedule: ScheduleConfig
    seed: int
    folder: Path
    accelerator: Accelerator
    progress: Progress

    def run(self) -> History:
        """Train, going on from the latest checkpoint, and leave the network with its best weights."""
        schedule, accelerator = self.schedule, self.accelerator
        self.network.to(accelerator.device)
        parameters = [parameter for parameter in self.network.parameters() if parameter.requires_grad]
        optimizer = torch.optim.AdamW(parameters, weight_decay=schedule.weight_decay, fused=True)
        checkpoints = Checkpoints(self.folder, self.network, optimizer)
        history = checkpoints.resume()
        network, prepared_optimizer = accelerator.prepare(self.network, optimizer)

        per_step = schedule.accumulate * accelerator.num_processes
        per_epoch = len(epoch_batches(self.train, schedule, (self.seed, 0)))
        total = schedule.steps or math.ceil(schedule.epochs * per_epoch / per_step)
        if 0 < history.step < total:
            self.progress.note(f"Resuming the {self.name} at step {history.step:,} of {total:,}")
        batches = islice(endless_batches(self.train, schedule, self.seed), history.step * per_step, None)
        save_at = time.monotonic() + _SECONDS_BETWEEN_SAVES
        while history.step < total:
            history.step += 1
            for group in prepared_optimizer.param_groups:
                group["lr"] = learning_rate(schedule, history.step, total)
            self._accumulate(network, list(islice(batches, per_step)), history.step)
            if schedule.clip_norm:
                accelerator.clip_grad_norm_(parameters, schedule.clip_norm)
            prepared_optimizer.step()
            prepared_optimizer.zero_grad()

            validates = history.step % schedule.validate_every == 0 or history.step == total
            if validates:
                history.validation_losses[history.step] = loss = self._validation_loss()
                self.progress.note(
                    f"The {self.name} at step {history.step:,} of {total:,}: validation loss {loss:.5f}"
                )
            if accelerator.is_main_process and (validates or time.monotonic() > save_at):
                started = time.monotonic()
                checkpoints.save(history, schedule.keep_checkpoints)
                now = time.monotonic()
                save_at = now + max(_SECONDS_BETWEEN_SAVES, _TRAINING_PER_SAVING * (now - started))
            self.progress.update(f"Training the {self.name}", history.step, total)
        accelerator.wait_for_everyone()
        if accelerator.is_main_process:
            load_best(self.folder, self.network)
        accelerator.unwrap_model(network, keep_fp32_wrapper=False).cpu().eval()
        return history

    def _accumulate(self, network: nn.Module, batches: list[list[int]], step: int) -> None:
        """The gradient of the mean loss of `batches`, however many processes share them."""
        accelerator = self.accelerator
        sentences = int(sum(self.train.sizes[batch].sum() for batch in batches))
        own = range(accelerator.process_index, len(batches), accelerator.num_processes)
        network.train()
        for place in own:
            # Dropout depends on the batch alone, so a resumed or distributed run repeats it.
            torch.manual_seed(hash((self.seed, step, place)))
            batch = collate([self.train[index] for index in batches[place]], accelerator.device)
            with nullcontext() if place == own[-1] else accelerator.no_sync(network):
                accelerator.backward(self.loss(network(batch), batch) * accelerator.num_processes / sentences)

    @torch.no_grad()
    def _validation_loss(self) -> float:
        accelerator = self.accelerator
        self.network.eval()
        total = torch.zeros((), device=accelerator.device)
        batches = epoch_batches(self.val, self.schedule, (0,))
        for indices in batches[accelerator.process_index :: accelerator.num_processes]:
            batch = collate([self.val[index] for index in indices], accelerator.device)
            total += self.loss(self.network(batch), batch)
        loss = float(accelerator.reduce(total, "sum")) / int(self.val.sizes.sum())
        if not math.isfinite(loss):
            raise ModelError(f"{self.folder}: the loss is {loss}: lower learning_rate, and give a new --out")
        return loss
