"""The runs of a Word paragraph as they would be printed, with tracked changes accepted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from nestsum.document import Reason
from nestsum.reading.blocks import Block
from nestsum.reading.formats.docx.formatting import Format, Styles, attribute, is_on
from nestsum.reading.markup.elements import Element, local_name
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.formulas import omml_to_text
from nestsum.reading.markup.line import FORMULA
from nestsum.reading.markup.symbols import UNREADABLE, as_drawn, is_symbol_font

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNPRINTED = frozenset(["pPr", "sdtPr", "sdtEndPr", "moveFrom", "Fallback"])
_DRAWINGS = frozenset(["drawing", "pict", "object", "txbxContent"])
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,5})(?:.*\\f\s*"([^"]*)")?', re.I)


class Role(Enum):
    TEXT = auto()
    SUPERSCRIPT = auto()
    INLINE_FORMULA = auto()
    FORMULA = auto()


class Run(NamedTuple):
    text: str
    format: Format
    role: Role | Reason = Role.TEXT
    """A Reason, if the text is left out."""
    linked: bool = False


@dataclass(slots=True)
class Paragraph:
    runs: list[Run]
    format: Format
    reason: Reason | None = None
    """Why it is left out, if its place says so."""
    boxed: bool = False
    has_picture: bool = False

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs if isinstance(run.role, Role)])


Item = Paragraph | Block
"""A table's row and an embedded document come as finished blocks."""


def write_runs(flow: Flow, runs: Iterable[Run]) -> None:
    for (role, linked), group in groupby(runs, key=lambda run: (run.role, run.linked)):
        text = "".join(run.text for run in group)
        if role is Role.TEXT:
            flow.add(text, linked=linked)
        elif role is Role.SUPERSCRIPT:
            flow.line.superscript(text)
        elif role is Role.INLINE_FORMULA:
            flow.inline_formula(text)
        elif role is Role.FORMULA:
            flow.formula(text)
        else:
            flow.omit(text, role)


class Inline:
    """Reads one paragraph: its `runs`, and the `drawings` that are anchored in it."""

    def __init__(self, styles: Styles, form: Format) -> None:
        self.runs: list[Run] = []
        self.drawings: list[Element] = []
        self._styles, self._form = styles, form
        # For each open field, its instruction until its result begins.
        self._fields: list[str | None] = []

    def read(self, element: Element, *, linked: bool = False, reason: Reason | None = None) -> None:
        for child in element:
            name = local_name(child)
            if name == "r":
                self._run(child, self._form, linked, reason)
            elif name in ("oMath", "oMathPara"):
                role = reason or (Role.INLINE_FORMULA if name == "oMath" else Role.FORMULA)
                self.runs.append(Run(omml_to_text(child), self._form, role))
            elif name == "fldSimple" and not len(child):
                self._symbol_field(attribute(child, "instr"), self._form)
            elif name not in _UNPRINTED:
                inner = Reason.DELETED if name == "del" else Reason.LABEL if is_placeholder(child) else reason
                self.read(child, linked=linked or name == "hyperlink", reason=inner)

    def _run(self, run: Element, form: Format, linked: bool, reason: Reason | None) -> None:
        for part in run:
            name = local_name(part)
            if name == "rPr":
                form = self._styles.run(part, form)
                reason = Reason.DELETED if form.struck or form.doubly_struck else reason
            elif name == "instrText" and self._fields and self._fields[-1] is not None:
                self._fields[-1] = (self._fields[-1] + (part.text or ""))[:200]
            elif name == "ruby":
                for inner in sorted(part, key=lambda inner: local_name(inner) == "rt"):
                    self.read(
                        inner, linked=linked, reason=Reason.LABEL if local_name(inner) == "rt" else reason
                    )
            elif name == "AlternateContent" and len(part):
                self._run(part[0], form, linked, reason)
            else:
                text = self._characters(name, part, form, is_live=not reason)
                # The result of a field inside another's instruction is not printed.
                if text and not form.hidden and not any(self._fields):
                    role = reason or (
                        Role.SUPERSCRIPT if form.raised or (form.lifted and len(text) < 12) else Role.TEXT
                    )
                    self.runs.append(Run(text, form, role, linked))

    def _characters(self, name: str, part: Element, form: Format, *, is_live: bool) -> str:
        if name in ("t", "delText"):
            return as_drawn((part.text or "").replace("\n", " "), form.font)
        if name in ("sym", "symEx"):
            return _symbol(attribute(part, "char"), 16, attribute(part, "font"))
        if name == "fldChar":
            return self._field(part, form)
        if name in _DRAWINGS and is_live and not form.hidden:
            self.drawings.append(part)
            return FORMULA if is_old_formula(part) else ""
        return _CHARACTERS.get(name, "")

    def _field(self, mark: Element, form: Format) -> str:
        """A form's boxes and lists keep their value in the field's own data."""
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._fields.append("")
            if (box := mark.find("{*}ffData/{*}checkBox")) is not None:
                state = box.find("{*}checked")
                return "☒" if is_on(box.find("{*}default") if state is None else state) else "☐"
            entries = mark.findall("{*}ffData/{*}ddList/{*}listEntry")
            chosen = attribute(mark.find("{*}ffData/{*}ddList/{*}result")) or "0"
            return next((attribute(entry) for at, entry in enumerate(entries) if str(at) == chosen), "")
        if self._fields and kind == "separate":
            self._fields[-1] = None
        elif self._fields:
            self._symbol_field(self._fields.pop() or "", form)
        return ""

    def _symbol_field(self, instruction: str, form: Format) -> None:
        if field := _SYMBOL_FIELD.match(instruction):
            self.runs.append(Run(_symbol(field[1], 10, field[2] or form.font), form))


def is_placeholder(control: Element) -> bool:
    """A field that nobody has filled in shows a prompt, such as "Click here to enter text."."""
    return control.tag.endswith("}sdt") and is_on(control.find("{*}sdtPr/{*}showingPlcHdr"))


def is_old_formula(drawing: Element) -> bool:
    """MathType and the old Equation Editor store a picture, and no text."""
    return any(inner.get("ProgID", "").startswith("Equation") for inner in drawing.iter("{*}OLEObject"))


def _symbol(code: str, base: int, font: str) -> str:
    try:
        sign = chr(int(code, base))
    except (ValueError, OverflowError):
        return UNREADABLE
    sign = as_drawn(sign, font)
    return sign if is_symbol_font(font) or sign.isprintable() or sign.isspace() else UNREADABLE
