"""Features by name. A model lists those that it takes, in the order of its input's columns."""

from collections.abc import Iterator, Mapping, Sequence

from nestsum.errors import ModelError
from nestsum.support.arrays import Array, columns

Named = Mapping[str, Array | float]
"""Each feature's value for every row, or one value for all."""


class Columns:
    """Groups are computed in turn, as far as the names asked for need. So a new group goes last."""

    def __init__(self, groups: Iterator[Named], rows: int) -> None:
        self._groups, self._rows = groups, rows
        self._known: dict[str, Array | float] = {}

    def table(self, names: Sequence[str]) -> Array:
        """[rows, len(names)]"""
        return columns([self._column(name) for name in names], self._rows)

    def _column(self, name: str) -> Array | float:
        while name not in self._known:
            if (group := next(self._groups, None)) is None:
                raise ModelError(
                    f"there is no feature named {name!r}: correct the model's settings, or upgrade nestsum"
                )
            self._known.update(group)
        return self._known[name]
