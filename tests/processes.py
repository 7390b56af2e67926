"""Real processes for tests. In them, a document that says CRASH, HANG or BUG does so (see faults/)."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

NESTSUM = [sys.executable, "-m", "nestsum"]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def rows_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


class Faults:
    def __init__(self, folder):
        self.folder = folder
        paths = [str(Path(__file__).parent / "faults"), os.environ.get("PYTHONPATH")]
        self.variables = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "NESTSUM_TEST_LOG": str(folder)}

    def apply(self, monkeypatch):
        for name, value in self.variables.items():
            monkeypatch.setenv(name, value)
        return self

    def noted(self, name):
        file = self.folder / name
        return file.read_text().splitlines() if file.exists() else []

    def readers_of(self, word):
        """The id of the process, for each time that a document with this word was read."""
        return [int(line.split()[0]) for line in self.noted("reads") if word in line]

    def release(self):
        (self.folder / "release").touch()

    @contextmanager
    def running(self, command, **options):
        with subprocess.Popen(list(map(str, command)), env=os.environ | self.variables, **options) as process:
            try:
                yield process
            finally:
                process.kill()

    @contextmanager
    def serving(self, *arguments):
        """The process of `nestsum serve`, and its address."""
        log = self.folder / "server"
        with (
            log.open("w") as file,
            self.running([*NESTSUM, "serve", "--port", 0, *arguments], stderr=file) as server,
        ):
            wait_until(lambda: "Serving on" in log.read_text() or server.poll() is not None)
            address = re.search(r"http://\S+", log.read_text())
            assert address, log.read_text()
            yield server, address[0]
