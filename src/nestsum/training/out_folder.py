"""An --out folder belongs to one run: one config, on the same data."""

import shutil
from pathlib import Path

from nestsum.errors import ModelError
from nestsum.model.folder import FIRST_STAGE, LEXICON, SCORER
from nestsum.training.checkpoints import CHECKPOINTS
from nestsum.training.revisions import forget_revision

_MARKER = "run.txt"


def reserve(out: Path, signature: str) -> bool:
    """Make `out` this run's folder, unless it holds anything else. Returns whether the run is new."""
    marker = out / CHECKPOINTS / _MARKER
    try:
        if marker.exists():
            if marker.read_bytes() != signature.encode():
                raise ModelError(f"{out}: it holds a run with other settings or data: give a new --out")
            return False
        if any(not path.is_dir() for path in out.rglob("*")):
            raise ModelError(f"{out}: the folder is not empty, and holds no run to resume: give a new --out")
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.write_bytes(signature.encode())
    except OSError as error:
        raise ModelError(f"{out}: {error.strerror}: give another --out") from None
    return True


def release_if_untrained(out: Path) -> None:
    """Undo a new run that stopped before its first checkpoint, so that a corrected command can use `out`."""
    if not any((out / CHECKPOINTS).rglob("*.safetensors")):
        shutil.rmtree(out / FIRST_STAGE, ignore_errors=True)
        for path in (out / LEXICON, out / SCORER, out / CHECKPOINTS / _MARKER):
            path.unlink(missing_ok=True)
        forget_revision(out)
