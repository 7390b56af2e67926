"""What every reader gives: a flat list of blocks in reading order."""

from dataclasses import dataclass, field
from enum import Enum, auto


class Kind(Enum):
    TITLE = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    """Prose or a list item. It is body unless its heading marks it as front or back matter."""
    ABSTRACT = auto()
    """A paragraph that the format itself marks as the abstract."""
    MATTER = auto()
    """Prose that the format itself marks as front or back matter: a reference, a footnote, a licence."""


@dataclass(frozen=True, slots=True)
class Block:
    """One heading or paragraph. Code, tables, formulas, captions and page furniture get no block."""

    kind: Kind
    text: str
    level: int = 1
    """A heading's depth: a larger number is nested deeper."""
    pages: tuple[tuple[int, int], ...] = ()
    """(offset in `text`, page number from 1) wherever a page begins, the first at offset 0."""


@dataclass(frozen=True, slots=True)
class Reading:
    blocks: list[Block]
    warnings: list[str] = field(default_factory=list)
