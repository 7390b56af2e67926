"""What every reader gives: a flat list of blocks in reading order, which holds all the visible text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from nestsum.document import Box, Reason


class Kind(Enum):
    TITLE = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    """Prose or a list item. It is body unless assembly finds evidence that it is not."""
    ABSTRACT = auto()
    """A paragraph that the format itself marks as the abstract."""
    MATTER = auto()
    """Prose that the format itself marks as front or back matter: a reference, a footnote, a licence."""
    ROW = auto()
    """A table row. Assembly takes the cells that hold prose as body, and omits the rest."""
    OMITTED = auto()
    """Text that is never chosen, such as code, a caption or a running head. It has a `reason`."""


@dataclass(frozen=True, slots=True)
class Block:
    """A heading, a paragraph, a table row, or a piece that is left out."""

    kind: Kind
    text: str
    level: int = 1
    """A heading's depth: a larger number is nested deeper."""
    pages: tuple[tuple[int, int], ...] = ()
    """(offset in `text`, page number from 1) wherever a page begins, the first at offset 0."""
    reason: Reason | None = None
    """Of MATTER and OMITTED, and of a ROW that is to give no cell to the body."""
    cells: tuple[str, ...] = ()
    """Of a ROW, whose `text` is these joined by " | "."""
    columns: tuple[str, ...] = ()
    """The names of a ROW's columns, if its table has a header."""
    locate: Callable[[int, int], tuple[Box, ...]] | None = field(default=None, compare=False)
    """From a start and an end in `text` to a box for each line that they span."""
    speaker: str | None = None
    times: tuple[tuple[int, float], ...] = ()
    """(offset in `text`, seconds) wherever a cue begins."""
    sources: tuple[tuple[int, int], ...] = ()
    """(offset in `text`, offset in `Reading.text`) for each piece of a block that was joined from several."""
    is_item: bool = field(default=False, compare=False)
    """Whether a PARAGRAPH is an item of a list."""


@dataclass(frozen=True, slots=True)
class Reading:
    blocks: list[Block]
    warnings: list[str] = field(default_factory=list)
    authors: tuple[str, ...] = ()
    """With `year` and `doi`: as the file states them."""
    year: int | None = None
    doi: str = ""
    text: str | None = None
    """The text that the blocks stand in, each at its offset in `starts`. By default they are joined."""
    starts: Sequence[int] = ()
    has_bullets: bool = False
    """True of slides, whose lines need no stops."""
