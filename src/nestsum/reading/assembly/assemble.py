"""From any reader's blocks to a Document. All that is not a sentence or a heading is put on record."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from nestsum.document import Document, Omission, Reason
from nestsum.errors import InputError
from nestsum.language.ends import is_stopped
from nestsum.reading.assembly.abstract_labels import AbstractLabels
from nestsum.reading.assembly.abstracts import mark_abstract
from nestsum.reading.assembly.asides import asides_of, is_answer
from nestsum.reading.assembly.builder import ABSTRACT_TITLE, Builder, Outline
from nestsum.reading.assembly.cautions import cautions
from nestsum.reading.assembly.chapters import mark_repeats, mend_headings
from nestsum.reading.assembly.headed_parts import is_paper, parts_of
from nestsum.reading.assembly.matter import mark_matter
from nestsum.reading.assembly.pieces import Piece, lay_out
from nestsum.reading.assembly.splits import Split, mark_captions, mark_data_cells, split_pieces
from nestsum.reading.assembly.splitting import UNPUNCTUATED_WARNING
from nestsum.reading.blocks import Kind, Reading
from nestsum.reading.tidying import Tidier


def assemble(reading: Reading, *, id: str, include_matter: bool, allow_empty: bool = False) -> Document:
    """The Document of a reading. One with no sentences is an InputError, but for `allow_empty`."""
    text, pieces = lay_out(reading)
    _judge(pieces)
    tidy = Tidier(text)
    splits = split_pieces(pieces, tidy, include_matter=include_matter)
    abstract = [splits[at].sentences for at in splits if pieces[at].reason is Reason.ABSTRACT]
    labels = AbstractLabels(unit.text for paragraph in abstract for unit in paragraph)
    with_abstract = include_matter or _is_only_abstract(pieces, splits)
    writer = _Writer(pieces, tidy, labels, include_matter, with_abstract)
    for position, piece in enumerate(pieces):
        writer.add(piece, splits.get(position), pieces[position + 1] if position + 1 < len(pieces) else None)
    if not writer.builder.count and not allow_empty:
        raise _no_sentences(pieces)
    document = writer.builder.document(
        text=text,
        id=id,
        title=writer.title,
        abstract=[tuple(unit.text for unit in paragraph) for paragraph in abstract],
        warnings=[
            *reading.warnings,
            *([UNPUNCTUATED_WARNING] if writer.was_cut and not reading.has_bullets else []),
        ],
    )
    warnings = (*document.warnings, *cautions(document))
    return replace(document, authors=reading.authors, year=reading.year, doi=reading.doi, warnings=warnings)


def _judge(pieces: Sequence[Piece]) -> None:
    """Give a reason to each piece that is not body."""
    mark_repeats(pieces)
    paper = is_paper(parts_of(pieces), pieces)
    mark_captions(pieces, is_paper=paper)
    if paper:
        mark_data_cells(pieces)
    parts = parts_of(pieces)
    mark_abstract(parts, pieces, is_paper=paper)
    mark_matter(parts, is_paper=paper)
    mend_headings(pieces)


def _is_only_abstract(pieces: Sequence[Piece], splits: Mapping[int, Split]) -> bool:
    """Whether the abstract is all there is, but for a stray line."""
    body, abstract = (
        [unit for at, split in splits.items() if pieces[at].reason is reason for unit in split.sentences]
        for reason in (None, Reason.ABSTRACT)
    )
    return len(body) <= len(abstract) and not any(is_stopped(unit.text) for unit in body)


def _no_sentences(pieces: Sequence[Piece]) -> InputError:
    if any(piece.is_matter and piece.block.kind is not Kind.HEADING for piece in pieces):
        return InputError(
            "there is only front or back matter, such as references: "
            "pass --include-matter (include_matter=True) to summarise it"
        )
    return InputError("there are no sentences, only such things as headings, code or tables: give it prose")


class _Writer:
    """Gives each piece to the builder: as a heading, as sentences, or as an omission with its asides."""

    def __init__(
        self,
        pieces: Sequence[Piece],
        tidy: Tidier,
        labels: AbstractLabels,
        with_matter: bool,
        with_abstract: bool,
    ) -> None:
        self.builder = Builder()
        self.title = ""
        self.was_cut = False
        self._tidy, self._labels = tidy, labels
        self._with_matter, self._with_abstract = with_matter, with_abstract
        self._top = min((one.block.level for one in pieces if one.block.kind is Kind.HEADING), default=1)
        self._in_abstract = False
        # With the headings of matter too, which an aside stands under.
        self._outline = Outline()

    def add(self, piece: Piece, split: Split | None, following: Piece | None) -> None:
        if piece.block.kind is Kind.TITLE and not self.title:
            self.title = self._tidy(piece.block.text)
        elif piece.block.kind is Kind.TITLE:
            self._omit(piece, Reason.FRONT_MATTER)
        elif piece.block.kind is Kind.HEADING:
            self._heading(piece)
        elif split:
            self._paragraph(piece, split)
        elif piece.reason:
            self._omit(piece, piece.reason)
            # A table's header is in each of its rows.
            is_header = (
                piece.reason is Reason.TABLE and not piece.row and following and following.block.columns
            )
            # Notes that a format gathers at the end do not belong to the last section.
            is_gathered = (
                piece.reason is Reason.FOOTNOTE and piece.block.kind is Kind.MATTER and not piece.page()
            )
            for unit in () if is_header else asides_of(piece, self._tidy):
                self.builder.set_aside(unit, () if is_gathered else self._outline.path, piece.reason)

    def _omit(self, piece: Piece, reason: Reason) -> None:
        text = piece.block.text
        shown = "\n".join(text.rstrip().splitlines()) if reason is Reason.CODE else self._tidy(text)
        self.builder.omit(Omission(shown, reason, piece.page(), self._outline.path, piece.start))

    def _is_wanted(self, piece: Piece) -> bool:
        if piece.reason is Reason.ABSTRACT:
            return self._with_abstract
        return piece.reason is None or (piece.is_matter and self._with_matter)

    def _heading(self, piece: Piece) -> None:
        title, level = self._tidy(piece.block.text), piece.block.level
        if not title:
            return
        if piece.reason is None or piece.is_matter:
            self._outline.open(title, level)
        if self._is_wanted(piece):
            self.builder.open_section(title, level)
            self._in_abstract = piece.reason is Reason.ABSTRACT
        elif piece.reason:
            self._omit(piece, piece.reason)
            if piece.reason is Reason.ABSTRACT:
                self._labels.open(title)
            if piece.is_matter:
                self.builder.close_section(level)

    def _paragraph(self, piece: Piece, split: Split) -> None:
        for unit, reason in split.scraps:
            self.builder.omit(Omission(unit.text, reason, unit.page, self._outline.path, unit.start))
            is_reached = not piece.is_cell and piece.reason is not Reason.REFERENCE
            if is_reached and is_answer(unit.text, reason, is_item=piece.block.is_item):
                self.builder.set_aside(unit, self._outline.path, reason)
        is_abstract = piece.reason is Reason.ABSTRACT
        if not self._is_wanted(piece):
            for unit, label in self._labels.parted(piece, split.sentences):
                self.builder.set_aside(unit, (ABSTRACT_TITLE, *label), Reason.ABSTRACT)
        elif split.sentences:
            if is_abstract and not self._in_abstract:
                self.builder.open_section(ABSTRACT_TITLE, self._top)
            elif piece.reason is None and self._in_abstract:
                self.builder.close_section(self._top)
            self._in_abstract = is_abstract or (self._in_abstract and piece.reason is not None)
            self.was_cut |= split.was_cut
            self.builder.add_paragraph(split.sentences)
