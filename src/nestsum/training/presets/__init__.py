"""Configs by a preset's name or from a TOML file."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from nestsum.errors import InputError, OptionError
from nestsum.settings import Config

_PRESETS = Path(__file__).parent
Table = dict[str, Any]


def preset_names() -> list[str]:
    return sorted(_preset_paths())


def _preset_paths() -> dict[str, Path]:
    return {path.stem: path for path in _PRESETS.rglob("*.toml")}


def _choices() -> str:
    """The papers' many presets are in folders of their own, and too many for one line."""
    main = sorted(path.stem for path in _PRESETS.glob("*.toml"))
    return f"one of {', '.join(main)}, or of the papers' presets in docs/training.md"


def load_config(source: str, overrides: Sequence[str] = ()) -> Config:
    """A preset or a TOML file, with `overrides` such as `head.layers=3` on top."""
    table = _table(source)
    config = _checked(table, source, InputError)
    for override in overrides:
        table = _merged(table, _override_table(override))
    return _checked(table, f"--set {' '.join(overrides)}", OptionError) if overrides else config


def _table(source: str) -> Table:
    path = _preset_paths().get(source, Path(source))
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError:
        raise InputError(f"{source}: no such preset or file: give a TOML file, {_choices()}") from None
    except ValueError as error:
        raise InputError(f"{source}: not TOML in UTF-8 ({error}): correct the file") from None
    table.setdefault("name", path.stem)
    base = table.pop("base", None)
    if base is not None and base not in preset_names():
        raise InputError(f"{source}: base is {base!r}: give {_choices()}")
    return _merged(_table(base), table) if base else table


def _override_table(override: str) -> Table:
    key, equals, value = override.partition("=")
    try:
        parsed = tomllib.loads(f"value = {value}")["value"]
    except ValueError:
        parsed = value  # A bare word: the shell has taken its quotes.
    if not equals:
        raise OptionError(f"--set {override}: give KEY=VALUE, such as head.layers=3")
    *tables, name = key.strip().split(".")
    table = {name: parsed}
    for parent in reversed(tables):
        table = {parent: table}
    return table


def _merged(base: Table, changes: Table) -> Table:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _with_nulls(table: Table) -> Table:
    """TOML has no null, so "off" stands for it."""
    return {
        key: _with_nulls(value) if isinstance(value, dict) else None if value == "off" else value
        for key, value in table.items()
    }


def _checked(table: Table, name: str, error_type: type[InputError | OptionError]) -> Config:
    try:
        return msgspec.convert(_with_nulls(table), Config)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`")
        raise error_type(f"{name}: {cause}: the settings are listed in docs/training.md") from None
