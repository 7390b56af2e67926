"""Batch jobs with a runner that only echoes, so that many runs can be tried."""

import json
from concurrent.futures import Future
from pathlib import Path

from processes import rows_of

from nestsum.batch.finding import find_files
from nestsum.batch.job import Job
from nestsum.batch.ledger import open_ledger
from nestsum.options import Options
from nestsum.workers.tasks import Failure, Fault, File, ModelChoice

LEAD = ModelChoice.find("lead")


class Echo:
    """A file's row holds its text. The record "bad" fails, as does a file that says so."""

    workers = 1

    def __init__(self):
        self.names = []

    def submit(self, task):
        self.names.append(task.name)
        text = Path(task.name).read_text() if isinstance(task.sources[0], File) else task.name
        row = json.dumps({"version": 1, "id": task.name, "text": text}, ensure_ascii=False)
        failures = {
            "bad": task.failure(Fault.INPUT, "refused"),
            "fatal": Failure(Fault.MODEL, "", "no model"),
        }
        future = Future()
        future.set_result(failures.get(text, row))
        return future

    def outcome(self, task, future):
        return future.result()


def run(out, *inputs, retry_failed=False, model=LEAD, runner=None, warn=print, **options):
    """The names of the documents that were worked on."""
    job, runner = Job(model, Options(**options), 60, retry_failed), runner or Echo()
    with open_ledger(out, model, job.options, warn) as ledger:
        list(job.run(find_files(map(str, inputs)), ledger, runner))
    return runner.names


def corpus(folder, *ids):
    (folder / "in.jsonl").write_text("".join(json.dumps({"id": id}) + "\n" for id in ids))
    return folder / "in.jsonl"


def ids(out):
    return [row["id"] for row in rows_of(out)]
