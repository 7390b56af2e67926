"""How much memory this process holds."""

import mmap
import sys
from contextlib import suppress
from pathlib import Path


def resident_bytes() -> int:
    """Now, on Linux. Elsewhere the most that it has held, or 0 where that is not known."""
    with suppress(OSError):
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
