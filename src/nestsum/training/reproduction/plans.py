"""A table's rows, from a TOML file, and the files of its data."""

import re
import tomllib
from pathlib import Path
from typing import Literal

import msgspec

from nestsum.errors import InputError
from nestsum.settings import Count, Settings

_TABLES = Path(__file__).parent / "tables"
SplitName = Literal["train", "val", "test"]
_SPLIT_WORDS = {"train": "train", "val": "val|valid|validation", "test": "test"}


class Row(Settings, frozen=True):
    """A model, or else Lead, or else the oracle."""

    label: str
    preset: str | None = None
    settings: tuple[str, ...] = ()
    after: str | None = None
    """For a re-ranker: the label of the earlier row whose model it follows."""
    lead: Count | None = None
    oracle_tokens: Count | None = None
    published: tuple[float, float, float] | None = None


class Plan(Settings, frozen=True):
    title: str
    rows: tuple[Row, ...]
    settings: tuple[str, ...] = ()
    """On top of the preset of each row but a re-ranker's."""
    devices: Count = 1
    """The paper's. With fewer processes, each accumulates more batches, so that an update is as large."""
    checkpoints: Count = 1
    """The score is the mean of this many best checkpoints' scores."""
    sentences: Count | None = None
    """A model's summary length, if not its own."""
    tokenizer: str | None = None
    """What `oracle_tokens` are counted by."""
    test_documents: Count | None = None
    files: dict[SplitName, tuple[str, ...]] = msgspec.field(default_factory=dict)
    """Names in the data folder, for a split that is not found by its own."""

    def __post_init__(self) -> None:
        labels = [row.label for row in self.rows]
        if not labels or len(set(labels)) < len(labels):
            raise ValueError("a table needs rows, each with a label of its own")
        for place, row in enumerate(self.rows):
            if row.after and row.after not in [one.label for one in self.rows[:place] if one.preset]:
                raise ValueError(f"no model's row before {row.label!r} is labelled {row.after!r}")


def table_names() -> list[str]:
    return sorted((path.stem for path in _TABLES.glob("*.toml")), key=lambda name: (name[0], len(name), name))


def load_plan(source: str) -> Plan:
    path = _TABLES / f"{source}.toml" if source in table_names() else Path(source)
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Plan)
    except OSError:
        raise InputError(
            f"{source}: no such table or file: give a TOML file, or one of {', '.join(table_names())}"
        ) from None
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{source}: {error}: docs/reproducing.md describes a table's file") from None


def split_files(plan: Plan, data: Path, split: SplitName) -> list[Path]:
    """See et al.'s list of URLs if it is there, or else every file with the split's name in its own."""
    if split in plan.files:
        return [data / name for name in plan.files[split]]
    for url_list in (data / f"all_{split}.txt", data / "url_lists" / f"all_{split}.txt"):
        if url_list.is_file():
            return [url_list]
    named = re.compile(rf"(?<![a-z])(?:{_SPLIT_WORDS[split]})(?![a-z])", re.IGNORECASE)
    files = [path for path in sorted(data.glob("[!.]*")) if path.is_file() and named.search(path.name)]
    if not files:
        raise InputError(
            f'{data}: no file there has "{split}" in its name: give the folder of the benchmark\'s '
            "three splits, as docs/reproducing.md describes"
        )
    return files
