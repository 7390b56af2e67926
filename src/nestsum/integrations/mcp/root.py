"""The folder that the server may read, and nothing beyond it."""

import os
from dataclasses import dataclass
from pathlib import Path

from nestsum.errors import InputError, OptionError


@dataclass(frozen=True)
class Root:
    folder: Path

    @classmethod
    def at(cls, folder: Path) -> "Root":
        if not folder.is_dir():
            raise OptionError(f"{folder}: there is no such folder: give --root the folder of the documents")
        return cls(folder.resolve())

    def find(self, name: str) -> Path:
        """A file or folder, with its links followed. The refusal does not tell what exists elsewhere."""
        if (path := self._inside(name)) is None:
            raise InputError(
                f"{name}: there is no such file under the root, or it is hidden: "
                'call outline with the path "." to see the files'
            )
        return path

    def listing(self, folder: Path) -> list[str]:
        """What `find` would take in a folder. A folder's name ends with a slash."""
        names = (folder.relative_to(self.folder) / name for name in sorted(os.listdir(folder)))  # noqa: PTH208
        return [
            f"{name.as_posix()}{'/' * path.is_dir()}" for name in names if (path := self._inside(str(name)))
        ]

    def _inside(self, name: str) -> Path | None:
        try:
            path = (self.folder / name).resolve(strict=True)
            # Keys and settings lie in hidden files, and a pipe would never end.
            is_hidden = any(part.startswith(".") for part in path.relative_to(self.folder).parts)
            return path if not is_hidden and (path.is_file() or path.is_dir()) else None
        except (OSError, ValueError, RuntimeError):
            return None
