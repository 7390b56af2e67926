"""The program of a worker process: it reads tasks from standard input, and writes their outcomes."""

import faulthandler
import os
import pickle
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from nestsum.errors import ModelError, NestsumError
from nestsum.render import format_summary
from nestsum.summarizer import Summarizer
from nestsum.workers.tasks import Failure, Fault, ModelChoice, Outcome, Task

_GRACE_SECONDS = 5
_WARM_UP = "The first text loads the sentence splitter. No document should wait for that."


def main() -> None:
    # A library that prints, or a program that reads, must not touch the channel to the parent.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: SimpleQueue[Task | ModelChoice] = SimpleQueue()
    Thread(target=_listen, args=(incoming, requests), daemon=True).start()

    summarizers: dict[ModelChoice, Summarizer] = {}
    while True:
        request = requests.get()
        if isinstance(request, ModelChoice):
            outcome = _load(request, summarizers)
        else:
            # The parent enforces the timeout. This ends a hang that outlives the parent and holds the GIL.
            faulthandler.dump_traceback_later(request.timeout + _GRACE_SECONDS, exit=True, file=nowhere)
            outcome = _perform(request, summarizers[request.model])
            faulthandler.cancel_dump_traceback_later()
        del request
        try:
            pickle.dump(outcome, outgoing)
            outgoing.flush()
        except OSError:
            os._exit(0)


def _listen(incoming: BinaryIO, requests: "SimpleQueue[Task | ModelChoice]") -> None:
    """Ends the process as soon as the parent is gone, even in the middle of a document."""
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _load(model: ModelChoice, summarizers: dict[ModelChoice, Summarizer]) -> Outcome:
    try:
        summarizer = Summarizer(model.location, threads=1)
        if summarizer.fingerprint != model.fingerprint:
            raise ModelError(
                f"{model.location}: a worker found other weights there than the job began with: "
                "give every machine the same model and the same nestsum, and start again"
            )
        summarizer.summarize(_WARM_UP)
    except NestsumError as error:
        return Failure(Fault.MODEL, "", str(error))
    summarizers[model] = summarizer
    return ""


def _perform(task: Task, summarizer: Summarizer) -> Outcome:
    wishes = task.wishes
    shared: dict[str, Any] = {
        name: getattr(wishes, name) for name in ("sentences", "words", "ratio", "query", "selection")
    }
    try:
        documents = [source.read(wishes.include_matter) for source in task.sources]
        if wishes.merge:
            summary = summarizer.merge(documents, **shared)
        else:
            summary = summarizer.summarize(
                documents[0], keep=wishes.keep, per_section=wishes.per_section, **shared
            )
        return format_summary(
            summary, wishes.format, all_sentences=wishes.all, hide_citations=wishes.hide_citations
        )
    except NestsumError as error:
        return Failure(Fault.MODEL if isinstance(error, ModelError) else Fault.INPUT, task.name, str(error))
    except MemoryError:
        return task.failure(Fault.ACCIDENT, "there is not enough memory for it: split it into parts")
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        return task.failure(Fault.ACCIDENT, f"nestsum failed on it ({cause}): please report this as a bug")


if __name__ == "__main__":
    main()
