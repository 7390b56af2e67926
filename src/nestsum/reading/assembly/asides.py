"""What a question can still reach in the text that is left out: rows, fields, captions and statements."""

import re
from collections.abc import Iterator

from nestsum.document import Reason
from nestsum.reading.assembly.bibliography import is_reference
from nestsum.reading.assembly.builder import Unit
from nestsum.reading.assembly.pieces import Piece
from nestsum.reading.assembly.splitting import split_units
from nestsum.reading.blocks import Kind
from nestsum.reading.prose import is_field
from nestsum.reading.tidying import Tidier

_IN_SENTENCES = (Reason.CAPTION, Reason.FOOTNOTE, Reason.STATEMENT, Reason.FRONT_MATTER, Reason.LABEL)
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
# A line of YAML, TOML, JSON, an INI file or an environment file.
_SETTING = re.compile(
    r"""(?:- |export )?["']?[^\W\d][\w.\-/ ]{0,60}["']?(?:: |\s{0,30}=\s?)\s*[^\s{\[(=][^\r\n]*"""
)
_LONGEST_LINE, _LONGEST_LABEL = 400, 24


def is_answer(text: str, reason: Reason, *, is_item: bool = False) -> bool:
    """False for a list's marker, a note's mark, and all that is no more than that."""
    is_said = len(text) > 5 or is_field(text) or (is_item and any(map(str.isalnum, text)))
    return is_said and reason in (*_IN_SENTENCES, Reason.TABLE, Reason.FORMULA)


def asides_of(piece: Piece, tidy: Tidier) -> Iterator[Unit]:
    """The units of a piece that is left out whole."""
    text, reason = piece.block.text, piece.reason
    if piece.block.kind is Kind.ROW:
        yield from [piece.row] if piece.row and piece.row.text else ()
    elif piece.is_cell:
        return
    elif reason in (Reason.CODE, Reason.TABLE):
        for line in _LINE.finditer(text):
            is_wanted = _SETTING.fullmatch(line[0]) if reason is Reason.CODE else re.search(r"\w", line[0])
            if is_wanted and len(line[0]) <= _LONGEST_LINE:
                yield piece.unit(tidy(line[0]), *line.span())
    elif reason in _IN_SENTENCES and piece.block.kind is not Kind.HEADING and not is_reference(text):
        spans = split_units(text)[0]
        if reason is Reason.CAPTION and len(spans) > 1 and spans[0][1] < _LONGEST_LABEL:
            # "Figure 2." belongs with what it names.
            spans[:2] = [(spans[0][0], spans[1][1])]
        for start, end in spans:
            if is_answer(sentence := tidy(text[start:end]), reason, is_item=piece.block.is_item):
                yield piece.unit(sentence, start, end)
