"""The program of a worker process: it reads tasks from standard input, and writes their outcomes."""

import faulthandler
import os
import pickle
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from nestsum.errors import ModelError, NestsumError
from nestsum.model.loading import Model, load_model
from nestsum.options import Options
from nestsum.reading import read_text
from nestsum.reading.limits import MEGABYTE
from nestsum.summarizer import summary_of
from nestsum.workers.memory import resident_bytes
from nestsum.workers.tasks import Failure, Fault, ModelChoice, Outcome, Task

_GRACE_SECONDS = 5
# What a process may keep of the memory that its documents took. Allocators do not give it all back.
_MOST_KEPT_BYTES = 200 * MEGABYTE
_WARM_UP = "The first text loads the sentence splitter. No document should wait for that."


def main() -> None:
    # A library that prints, or a program that reads, must not touch the channel to the parent.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: SimpleQueue[Task | ModelChoice] = SimpleQueue()
    Thread(target=_listen, args=(incoming, requests), daemon=True).start()

    models: dict[ModelChoice, Model] = {}
    needed = resident_bytes()
    while True:
        request = requests.get()
        if isinstance(request, ModelChoice):
            needed -= resident_bytes()
            outcome = _load(request, models)
            needed += resident_bytes()
        else:
            # The parent enforces the timeout. This ends a hang that outlives the parent and holds the GIL.
            faulthandler.dump_traceback_later(request.timeout + _GRACE_SECONDS, exit=True, file=nowhere)
            outcome = _perform(request, models[request.model])
            faulthandler.cancel_dump_traceback_later()
        del request
        is_bloated = resident_bytes() > needed + _MOST_KEPT_BYTES
        try:
            pickle.dump((outcome, is_bloated), outgoing)
            outgoing.flush()
        except OSError:
            os._exit(0)
        del outcome


def _listen(incoming: BinaryIO, requests: "SimpleQueue[Task | ModelChoice]") -> None:
    """Ends the process as soon as the parent is gone, even in the middle of a document."""
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _load(model: ModelChoice, models: dict[ModelChoice, Model]) -> Outcome:
    try:
        loaded = load_model(model.location, threads=1)
        if loaded.fingerprint != model.fingerprint:
            raise ModelError(
                f"{model.location}: a worker found other weights there than the job began with: "
                "give every machine the same model and the same nestsum, and start again"
            )
        summary_of(read_text(_WARM_UP), Options(), loaded)
    except NestsumError as error:
        return Failure(Fault.MODEL, "", str(error))
    models[model] = loaded
    return ""


def _perform(task: Task, model: Model) -> Outcome:
    try:
        return task.product(task, model)
    except NestsumError as error:
        return Failure(Fault.MODEL if isinstance(error, ModelError) else Fault.INPUT, task.name, str(error))
    except MemoryError:
        return task.failure(Fault.ACCIDENT, "there is not enough memory for it: split it into parts")
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        return task.failure(Fault.ACCIDENT, f"nestsum failed on it ({cause}): please report this as a bug")


if __name__ == "__main__":
    main()
