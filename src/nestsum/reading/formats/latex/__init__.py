"""LaTeX, with its macros expanded and its included files in place."""

import re
from pathlib import Path

from nestsum.document import Reason
from nestsum.reading.blocks import Kind, Reading
from nestsum.reading.formats.latex.commands import is_layout, reason_of
from nestsum.reading.formats.latex.nodes import Node, Walker, plain
from nestsum.reading.formats.latex.passes import parse
from nestsum.reading.formats.latex.source import Source
from nestsum.reading.markup import bylines
from nestsum.reading.markup.cover import mark_cover
from nestsum.reading.markup.symbols import UNREADABLE
from nestsum.reading.metadata import doi_in, year_in
from nestsum.support.extras import require_extra

_DOI = re.compile(r"^[^%\n]*\\[a-zA-Z]{0,9}(?:doi|DOI)\{([^{}]*)\}", re.M)
_YEAR = re.compile(r"^[^%\n]*\\(?:pubyear|acmYear|copyrightyear)\{(\d{4})\}", re.M)
_FRONT_ENDS = re.compile(r"\\(?:section|chapter)\b|\\begin\{thebibliography\}|\Z")
_NOT_WORDS = re.compile(
    r"\\(?:begin|end|label|ref|includegraphics)\*?(?:\[[^\]]*\])?\{[^{}]*\}|\\[A-Za-z]+|(?<!\\)%.*"
)


def read_latex(data: bytes, folder: Path | None, encoding: str | None = None) -> Reading:
    require_extra("pandoc", "reading LaTeX")
    source = Source(folder)
    text = source.read(data, encoding)
    tree, skipped, unread, numbers = parse(text, source.warnings)
    walker, meta = Walker(numbers), {name: _fields(field) for name, field in tree["meta"].items()}
    for name, kind in (("title", Kind.TITLE), ("abstract", Kind.ABSTRACT)):
        for field in meta.pop(name, []):
            walker.blocks(field, kind)
    stated = {name: [walker.text(_by_line(field)) for field in fields] for name, fields in meta.items()}
    for name in ("subtitle", "author", "institute", "address", "date", "dedication", "subject", "publishers"):
        walker.flow.omit(" ".join(stated.get(name, [])), Reason.FRONT_MATTER)
    walker.blocks(tree["blocks"])
    for note in walker.notes:
        walker.blocks(note, Kind.MATTER, Reason.FOOTNOTE)
    for raw in skipped:
        _omit_skipped(walker, raw)
    warnings = list(source.warnings)
    if unread and any(
        UNREADABLE in block.text for block in walker.flow.blocks if block.kind is Kind.PARAGRAPH
    ):
        names = ", ".join(f"\\{name}" for name in sorted(unread)[:5])
        warnings.append(f"the text of {names} is not known: define it with \\newcommand in the document")
    front = text[: _FRONT_ENDS.search(text).start()]  # type: ignore[union-attr]
    return Reading(
        mark_cover(walker.flow.blocks),
        warnings,
        authors=bylines.distinct(
            name
            for author in stated.get("author", [])
            for name in bylines.names_in(author.partition("\n")[0])
        ),
        year=year_in(" ".join([*stated.get("date", []), *_YEAR.findall(front)])),
        doi=doi_in(" ".join(_DOI.findall(front))),
    )


def _fields(field: Node) -> list[list[Node]]:
    """Each value of a field of pandoc's metadata, as blocks."""
    if field["t"] == "MetaList":
        return [blocks for inner in field["c"] for blocks in _fields(inner)]
    return {"MetaInlines": [[plain(field["c"])]], "MetaBlocks": [field["c"]]}.get(field["t"], [])


def _by_line(blocks: list[Node]) -> list[Node]:
    """An author's affiliation follows a line break."""
    lines: list[Node] = []
    for block in blocks:
        lines.append(plain([]) if block["t"] == "Plain" else block)
        for inline in block["c"] if block["t"] == "Plain" else ():
            if inline["t"] == "LineBreak":
                lines.append(plain([]))
            lines[-1]["c"].append(inline)
    return lines


def _omit_skipped(walker: Walker, raw: str) -> None:
    """Drawings, and the commands of the preamble that a class prints, such as an affiliation."""
    name = re.match(r"\s*\\([A-Za-z]+)(?![A-Za-z@])", raw)
    is_drawing = re.search(r"\\end\{.*\}\Z", raw) and "\\begin" in raw
    if not name or not (is_drawing or not (is_layout(name[1]) or name[1] in ("begin", "end"))):
        return
    text = _NOT_WORDS.sub(" ", raw)
    words = re.findall(r"\{([^{}]*)\}", text) if "picture}" in raw[:30] else re.split(r"[{}&\\]", text)
    if any(map(str.isalnum, text := " ".join(words))):
        walker.flow.omit(text, Reason.FIGURE if is_drawing else reason_of(name[1]) or Reason.FRONT_MATTER)
