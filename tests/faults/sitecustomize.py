"""Loaded into the processes that tests start, to make marked documents misbehave and to watch sockets."""

import os
import sys
import time
from pathlib import Path

LOG = Path(os.environ["NESTSUM_TEST_LOG"])
KEPT = []


def note(name, line):
    with (LOG / name).open("a", errors="replace") as file:
        file.write(f"{line}\n")


def keep_to_loopback(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
        if host not in ("127.0.0.1", "::1", "localhost"):
            note("sockets", f"{event} {host!r} in {sys.orig_argv}")
            raise OSError("tests keep to the loopback address")


def misbehaving(function):
    def read(document, *arguments, **options):
        text = document.decode(errors="replace") if isinstance(document, bytes) else document
        note("reads", f"{os.getpid()} {' '.join(text.split())[:60]}")
        if "CRASH" in text or ("FLAKY" in text and not (LOG / "flaked").exists()):
            note("flaked", "")
            os.kill(os.getpid(), 9)
        if "BUG" in text:
            raise IndexError("a planted bug")
        if "GREEDY" in text:
            KEPT.append(b"x" * 250_000_000)
        if "NOISY" in text:
            os.write(1, b"a library prints\n")
        # Hangs until the test says otherwise, or for a minute.
        for _ in range(3000):
            if "HANG" not in text or (LOG / "release").exists():
                break
            time.sleep(0.02)
        return function(document, *arguments, **options)

    return read


sys.addaudithook(keep_to_loopback)
if "nestsum.workers.child" in sys.orig_argv:
    from nestsum.reading import corpus, files

    files._read = misbehaving(files._read)
    corpus.document_from_line = misbehaving(corpus.document_from_line)
