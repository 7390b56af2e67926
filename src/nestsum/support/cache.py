"""Where results that are costly to compute are kept between runs."""

import os
from pathlib import Path


def cache_folder(name: str) -> Path:
    """A folder under $NESTSUM_CACHE (by default ~/.cache/nestsum), created if need be."""
    folder = Path(os.environ.get("NESTSUM_CACHE") or Path.home() / ".cache" / "nestsum") / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
