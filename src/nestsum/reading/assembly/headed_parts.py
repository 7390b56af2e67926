"""A document as headed parts, for the rules on matter, and whether it is a paper."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.assembly.bibliography import is_reference
from nestsum.reading.assembly.pieces import Piece
from nestsum.reading.blocks import Kind
from nestsum.reading.heading_names import Name, name_of, run_in_name

_PAPER_PART = re.compile(f"({EVERY_LANGUAGE.pattern('paper.part')})$")
_CITES_IN_A_PAPER = 5


@dataclass(slots=True)
class Part:
    """A heading, or the start of the document, and the paragraphs up to the next heading."""

    name: Name = Name.BODY
    level: int = 0
    heading: Piece | None = None
    paragraphs: list[Piece] = field(default_factory=list)
    size: int = 0
    """In characters."""

    @property
    def title(self) -> str:
        return self.heading.block.text.strip(" .:").lower() if self.heading else ""

    @property
    def texts(self) -> list[str]:
        return [piece.block.text for piece in self.paragraphs]

    @property
    def has_body(self) -> bool:
        return any(piece.reason is None for piece in self.paragraphs)

    def mark(self, reason: Reason, paragraphs: Sequence[Piece] | None = None) -> None:
        """Make matter of the heading and of some paragraphs, by default all."""
        heading = [self.heading] if self.heading else []
        mark([*heading, *(self.paragraphs if paragraphs is None else paragraphs)], reason)


def mark(pieces: Sequence[Piece], reason: Reason) -> None:
    for piece in pieces:
        if piece.reason is None:
            piece.reason, piece.is_matter = reason, True


def parts_of(pieces: Sequence[Piece]) -> list[Part]:
    parts = [Part()]
    for piece in pieces:
        block = piece.block
        if block.kind is Kind.HEADING and piece.reason is None:
            parts.append(Part(name_of(block.text), block.level, piece))
        elif block.kind is Kind.PARAGRAPH and piece.reason is None:
            parts[-1].paragraphs.append(piece)
            parts[-1].size += len(block.text)
    return parts


def subsections(parts: Sequence[Part], position: int) -> Sequence[Part]:
    end = position + 1
    while end < len(parts) and parts[end].level > parts[position].level:
        end += 1
    return parts[position + 1 : end]


def is_paper(parts: Sequence[Part], pieces: Sequence[Piece]) -> bool:
    """It takes two signs: minutes may have a "Discussion", and a manual a list of references."""
    names = {part.name for part in parts}
    opening = [piece for part in parts[:4] for piece in part.paragraphs[:20]]
    names |= {run_in_name(piece.block.text)[0] for piece in opening} & {Name.ABSTRACT, Name.KEYWORDS}
    usual = {
        found[1] for part in parts if part.name is Name.STANDARD and (found := _PAPER_PART.search(part.title))
    }
    signs = (
        (Name.ABSTRACT in names or any(piece.reason is Reason.ABSTRACT for piece in pieces))
        + (Name.KEYWORDS in names)
        + (len(usual) >= 2)
        + (len(usual) >= 4)
    )
    return signs >= 2 or (signs == 1 and _cites(parts, pieces))


def _cites(parts: Sequence[Part], pieces: Sequence[Piece]) -> bool:
    if any(is_reference(text) for part in parts if part.name is Name.REFERENCES for text in part.texts):
        return True
    entries = (piece.reason is Reason.REFERENCE or is_reference(piece.block.text) for piece in pieces[-300:])
    return sum(entries) >= _CITES_IN_A_PAPER
