"""Standard output and standard error."""

import io
import sys

from nestsum.errors import NestsumError
from nestsum.render.escape import printable

STANDARD_INPUT = "standard input"


def prepare_streams() -> None:
    """Files and pipes get UTF-8. A terminal keeps its encoding, and shows what that lacks as escapes."""
    # A stream that the caller closed, as with 2>&-, is None.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def result(text: str) -> None:
    # Flushed, so that a pipeline sees each result as it comes, and in order with its warnings.
    print(text, flush=True)


def warn(message: str, name: str = "") -> None:
    _note("warning", message, name)


def error(message: str, name: str = "") -> None:
    _note("error", message, name)


def _note(kind: str, message: str, name: str) -> None:
    name = STANDARD_INPUT if name == "-" else name
    if name and not message.startswith(f"{name}:"):
        message = f"{name}: {message}"
    print(f"{kind}: {printable(message)}", file=sys.stderr)


class Failures:
    """Reports each input that cannot be used, so that a command can go on and exit 1 at its end."""

    def __init__(self, *, quiet: bool = False) -> None:
        self.count = 0
        self.left_out = 0
        self._quiet = quiet

    def report(self, cause: NestsumError, name: str = "") -> None:
        self.count += 1
        self.left_out += 1
        if not self._quiet:
            error(str(cause), name)

    def excuse(self, message: str) -> None:
        """An input is left out, as all its users leave it out. That does not change the exit code."""
        self.left_out += 1
        if not self._quiet:
            warn(message)

    def exit_if_any(self) -> None:
        if self.count:
            sys.exit(1)
