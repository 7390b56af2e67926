"""The paragraphs of a Word file as they would be printed: styles resolved, tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby

from nestsum.document import Reason
from nestsum.reading.markup.elements import Element, local_name
from nestsum.reading.markup.flow import holds_prose
from nestsum.reading.markup.notation import exponent, grouped

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNPRINTED = frozenset(["del", "moveFrom", "pPr", "sdtPr", "Fallback"])
_OFF = ("0", "false", "off")


class Role(Enum):
    TEXT = auto()
    SUPERSCRIPT = auto()
    INLINE_FORMULA = auto()
    FORMULA = auto()


@dataclass(frozen=True, slots=True)
class Format:
    name: str = ""
    outline: int | None = None
    listed: bool = False
    bold: bool = False
    hidden: bool = False
    raised: bool = False
    size: int = 22
    """In half points."""
    font: str = ""


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    format: Format
    role: Role = Role.TEXT
    linked: bool = False


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: list[Run]
    format: Format
    reason: Reason | None = None
    """Why it is left out, if it is."""
    cells: tuple[str, ...] = ()
    """Of a row of a data table."""
    columns: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def _attribute(element: Element | None, name: str = "val") -> str:
    if element is None:
        return ""
    return element.get(f"{element.tag.rpartition('}')[0]}}}{name}", "")


def _apply(base: Format, properties: Element | None) -> Format:
    for setting in () if properties is None else properties:
        name, value = local_name(setting), _attribute(setting)
        if name == "b":
            base = replace(base, bold=value not in _OFF)
        elif name == "numPr":
            base = replace(base, listed=_attribute(setting.find("{*}numId")) != "0")
        elif name == "vanish":
            base = replace(base, hidden=value not in _OFF)
        elif name == "vertAlign":
            base = replace(base, raised=value == "superscript")
        elif name == "sz" and value.isdecimal():
            base = replace(base, size=int(value[:4]))
        elif name == "rFonts":
            base = replace(base, font=_attribute(setting, "ascii") or base.font)
        elif name == "outlineLvl" and value.isdecimal():
            base = replace(base, outline=int(value[:2]) + 1 if value != "9" else None)
    return base


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._styles = {_attribute(style, "styleId"): style for style in styles}
        defaults = None if root is None else root.find("{*}docDefaults/{*}rPrDefault/{*}rPr")
        self._base = _apply(Format(), defaults)
        self._resolved: dict[tuple[str, Format], Format] = {}
        normal = (
            key
            for key, style in self._styles.items()
            if _attribute(style, "type") == "paragraph" and _attribute(style, "default") not in ("", *_OFF)
        )
        self._normal = next(normal, "")

    def paragraph(self, properties: Element | None) -> Format:
        # Old versions of pandoc write two styles, the second being the one meant.
        named = [] if properties is None else properties.findall("{*}pStyle")
        key = _attribute(named[-1]) if named else self._normal
        style = self._styles.get(key)
        # A style's name is English in every edition of Word, while its id is translated.
        name = (_attribute(None if style is None else style.find("{*}name")) or key).lower()
        return _apply(self._inherit(key, replace(self._base, name=name)), properties)

    def run(self, properties: Element | None, base: Format) -> Format:
        if properties is None:
            return base
        key = _attribute(properties.find("{*}rStyle"))
        return _apply(self._inherit(key, base) if key else base, properties)

    def _inherit(self, key: str, base: Format) -> Format:
        if (key, base) not in self._resolved:
            chain: list[Element] = []
            style = self._styles.get(key)
            while style is not None and style not in chain and len(chain) < 20:
                chain.append(style)
                style = self._styles.get(_attribute(style.find("{*}basedOn")))
            resolved = base
            for style in reversed(chain):
                resolved = _apply(_apply(resolved, style.find("{*}pPr")), style.find("{*}rPr"))
            self._resolved[key, base] = resolved
        return self._resolved[key, base]


def paragraphs(container: Element, styles: Styles) -> Iterator[Paragraph]:
    """The paragraphs of a body, cell or note."""
    carried: list[Run] = []
    for child in container:
        name = local_name(child)
        if name == "p":
            properties = child.find("{*}pPr")
            form = styles.paragraph(properties)
            carried += _runs(child, form, styles, linked=False)
            # Where the paragraph mark itself is deleted, the text runs on into the next paragraph.
            if child.find("{*}pPr/{*}rPr/{*}del") is None:
                yield Paragraph(carried, form)
                carried = []
        elif name == "tbl":
            yield from _table(child, styles)
        elif name == "sdt" and "Contents" in _attribute(child.find("{*}sdtPr//{*}docPartGallery")):
            yield from (replace(entry, reason=Reason.CONTENTS) for entry in paragraphs(child, styles))
        elif name not in _UNPRINTED:
            yield from paragraphs(child, styles)
    if carried:
        yield Paragraph(carried, form)


def _table(table: Element, styles: Styles) -> Iterator[Paragraph]:
    cells = [list(paragraphs(cell, styles)) for cell in _cells(table)]
    first_row = table.find("{*}tr")
    width = 0 if first_row is None else len(first_row.findall("{*}tc"))
    labelled = table.find("{*}tr/{*}trPr/{*}tblHeader") is not None or all(map(_is_label, cells[:width]))
    has_header = labelled and width > 1 and len(cells) > 2 * width
    if not has_header and holds_prose(" ".join(paragraph.text for paragraph in cell) for cell in cells):
        for cell in cells:
            yield from cell
        return
    texts = iter(" ".join(paragraph.text for paragraph in cell) for cell in cells)
    columns: tuple[str, ...] = ()
    for _, row in groupby(_cells(table), key=lambda cell: next(cell.iterancestors("{*}tr"), None)):
        found = tuple(next(texts) for _ in row)
        runs = [Run(" | ".join(found), Format())]
        if has_header and not columns:
            columns = found
            yield Paragraph(runs, Format(), Reason.TABLE)
        else:
            yield Paragraph(runs, Format(), Reason.TABLE, found, columns)


def _is_label(cell: list[Paragraph]) -> bool:
    runs = [run for paragraph in cell for run in paragraph.runs if run.text.strip()]
    return all(run.format.bold for run in runs) and sum(len(run.text) for run in runs) < 40


def _cells(element: Element) -> Iterator[Element]:
    for child in element:
        if local_name(child) == "tc":
            yield child
        elif child.find("{*}trPr/{*}del") is None:
            yield from _cells(child)


def _runs(element: Element, form: Format, styles: Styles, *, linked: bool) -> Iterator[Run]:
    for child in element:
        name = local_name(child)
        if name == "r":
            own = styles.run(child.find("{*}rPr"), form)
            text = "".join(_characters(part) for part in child)
            if text and not own.hidden:
                yield Run(text, own, Role.SUPERSCRIPT if own.raised else Role.TEXT, linked)
        elif name in ("oMath", "oMathPara"):
            yield Run(_math(child), form, Role.INLINE_FORMULA if name == "oMath" else Role.FORMULA)
        elif name not in _UNPRINTED:
            yield from _runs(child, form, styles, linked=linked or name == "hyperlink")


def _characters(part: Element) -> str:
    name = local_name(part)
    return (part.text or "").replace("\n", " ") if name == "t" else _CHARACTERS.get(name, "")


def _math(element: Element) -> str:
    name = local_name(element)
    if name == "t":
        return element.text or ""
    text = "".join(_math(child) for child in element if local_name(child) != "del")
    if name == "sup":
        return exponent(text)
    if name in ("num", "den"):
        return grouped(text) + "/" * (name == "num")
    if name == "d":
        return f"({text})"
    return f"√{grouped(text)}" if name == "rad" else text
