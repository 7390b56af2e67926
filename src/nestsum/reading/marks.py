"""What people marked in a corpus record."""

from typing import Any

import msgspec

from nestsum.document import Marks


class _Question(msgspec.Struct):
    evidence: list[int]


class _Marked(msgspec.Struct):
    roles: tuple[str, ...] = ()
    items: tuple[tuple[str, ...], ...] = ()
    key: frozenset[int] = frozenset()
    questions: tuple[_Question, ...] = ()


def marks_of(record: dict[str, Any], count: int) -> Marks | None:
    """Of a record with `count` sentences. Fields of another shape are the user's own, and no marks."""
    try:
        given = msgspec.convert(record, _Marked)
    except msgspec.ValidationError:
        return None
    evidence = frozenset(index for question in given.questions for index in question.evidence)
    fits = {len(given.roles), len(given.items)} <= {0, count}
    fits &= all(0 <= index < count for index in given.key | evidence)
    marks = Marks(given.roles, given.items, given.key, evidence)
    return marks if fits and marks != Marks() else None
