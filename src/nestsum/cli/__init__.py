"""The command line: the only code that prints or exits."""

import gc
import os
import sys
from typing import NoReturn

from nestsum.cli import console
from nestsum.errors import NestsumError, OptionError


def main() -> NoReturn:
    """Run a command. Any command may simply raise a NestsumError: it becomes one line and an exit code."""
    # Both shorten a cold start. NumPy's products here are too small to share among threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    console.prepare_streams()
    try:
        try:
            from nestsum.cli.app import run_command

            run_command()
        finally:
            sys.stdout.flush()
            # Python would search all that it loaded for cycles as it exits.
            gc.freeze()
    except NestsumError as error:
        console.error(str(error))
        sys.exit(2 if isinstance(error, OptionError) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            console.error(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
        # Python would otherwise flush what is left as it exits, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    sys.exit(0)
