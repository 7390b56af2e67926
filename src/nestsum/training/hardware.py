"""The device, the precision and the processes that training runs on."""

import os
from datetime import timedelta

import torch
from accelerate import Accelerator, InitProcessGroupKwargs

# The other processes wait while the first encodes a corpus, which may take days.
_PATIENCE = timedelta(days=7)


def make_accelerator() -> Accelerator:
    """CUDA, else Apple's MPS, else the CPU, unless `accelerate launch` or its variables say otherwise."""
    wants_cpu = os.environ.get("ACCELERATE_USE_CPU", "").lower() in ("1", "true", "yes")
    # Accelerate joins CPU processes only when it is told that they are such.
    cpu = wants_cpu or not torch.accelerator.is_available()
    return Accelerator(
        cpu=cpu,
        mixed_precision=os.environ.get("ACCELERATE_MIXED_PRECISION") or default_precision(cpu=cpu),
        kwargs_handlers=[InitProcessGroupKwargs(timeout=_PATIENCE)],
    )


def default_precision(*, cpu: bool) -> str:
    """Half precision on CUDA alone: elsewhere it is seldom faster."""
    if cpu or not torch.cuda.is_available():
        return "no"
    return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
