"""Pandoc's syntax tree as blocks. A node has a type "t" and content "c"."""

import re
from typing import Any

from nestsum.document import Reason
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.latex.commands import ASIDE
from nestsum.reading.limits import MAX_NESTING
from nestsum.reading.markup.cells import Cell, Table, could_name_columns, span
from nestsum.reading.markup.elements import too_deep
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.notation import cited, displayed_tex, tex_to_text

Node = dict[str, Any]

_OMITTED = {
    Reason.CODE: re.compile(r"algorithm\w*\*?|listing|Shaded|Highlighting"),
    Reason.FIGURE: re.compile(r"\w*(?:figure|picture)\*?|graphicalabstract"),
    Reason.TABLE: re.compile(r"(?:deluxe|plano)table\*?|tabu|tablenotes"),
    Reason.FRONT_MATTER: re.compile(r"CCSXML|keywords?|IEEEkeywords"),
}
_MATTER = {
    Reason.REFERENCE: re.compile(r"thebibliography|references"),
    Reason.STATEMENT: re.compile(r"acks?|acknowledge?ments?|funding|\w*biography\w*", re.I),
}
_WRAPPERS = ("Emph", "Underline", "SmallCaps", "Subscript", "Strong")
_REFERENCE_NAMES = {"fig": "Figure", "tab": "Table", "eq": "Equation", "sec": "Section", "alg": "Algorithm"}


class Walker:
    def __init__(self, numbers: dict[str, str] | None = None) -> None:
        self._numbers = numbers or {}
        self.flow = Flow()
        self.notes: list[list[Node]] = []

    def text(self, nodes: list[Node], depth: int = 0) -> str:
        """The text of blocks, a paragraph to a line."""
        return self.flow.cell(lambda: self.blocks(nodes, depth=depth + 1))

    def blocks(
        self,
        nodes: list[Node],
        kind: Kind = Kind.PARAGRAPH,
        reason: Reason | None = None,
        depth: int = 0,
        *,
        in_list: bool = False,
    ) -> None:
        if depth > MAX_NESTING:
            raise too_deep()
        for node in nodes:
            name, content = node["t"], node.get("c", [])
            if name in ("Para", "Plain", "LineBlock"):
                for line in content if name == "LineBlock" else [content]:
                    self._inlines([*line, {"t": "Space"}], depth)
                self.flow.end(kind, listed=in_list, reason=reason)
            elif name == "Header":
                self._inlines(content[2], depth)
                # \part is level -1 or 0.
                self.flow.end(
                    Kind.HEADING if kind is Kind.PARAGRAPH else Kind.OMITTED, content[0], reason=reason
                )
            elif name == "BlockQuote":
                self.blocks(content, kind, reason, depth + 1)
            elif name in ("BulletList", "OrderedList"):
                for item in content if name == "BulletList" else content[1]:
                    self.blocks(item, kind, reason, depth + 1, in_list=True)
            elif name == "CodeBlock":
                self.flow.omit(content[1], Reason.CODE)
            elif name == "Figure":
                self.flow.omit(self.text(content[1][1], depth), Reason.CAPTION)
                self.blocks(content[2], Kind.OMITTED, Reason.FIGURE, depth + 1)
            elif name == "Table":
                self._table(content, depth)
            elif name == "Div":
                self.blocks(content[1], *self._role("".join(content[0][1][:1]), kind, reason), depth + 1)

    @staticmethod
    def _role(environment: str, kind: Kind, reason: Reason | None) -> tuple[Kind, Reason | None]:
        for own, table in ((Kind.OMITTED, _OMITTED), (Kind.MATTER, _MATTER)):
            for found, names in table.items():
                if names.fullmatch(environment):
                    return own, found
        return kind, reason

    def _table(self, content: list[Any], depth: int) -> None:
        _, caption, _, head, bodies, foot = content
        self.flow.omit(self.text(caption[1], depth), Reason.CAPTION)
        rows = [*head[1], *(row for body in bodies for row in body[2] + body[3]), *foot[1]]
        table = Table(self.flow)
        for at, row in enumerate(rows):
            cells = [
                Cell(self.text(cell[4], depth), span(str(cell[3])), span(str(cell[2]))) for cell in row[1]
            ]
            is_first = at == 0 and len(rows) > 1
            table.row(
                cells,
                is_header=at < len(head[1]) or (is_first and could_name_columns([c.text for c in cells])),
            )

    def _inlines(self, nodes: list[Node], depth: int, *, bold: bool = False) -> None:
        if depth > MAX_NESTING:
            raise too_deep()
        flow = self.flow
        for node in nodes:
            name, content = node["t"], node.get("c", [])
            if name == "Str":
                # Pandoc ends each proof with this box.
                flow.add(content.replace("◻", ""), bold=bold)
            elif name in ("Space", "SoftBreak", "LineBreak"):
                flow.add(" ")
            elif name in _WRAPPERS:
                self._inlines(content, depth + 1, bold=bold or name == "Strong")
            elif name == "Superscript":
                flow.line.superscript(self.text([plain(content)], depth))
            elif name == "Strikeout":
                flow.omit(self.text([plain(content)], depth), Reason.DELETED)
            elif name == "Quoted":
                opening, closing = "“”" if content[0]["t"] == "DoubleQuote" else "‘’"
                flow.add(opening)
                self._inlines(content[1], depth + 1, bold=bold)
                flow.add(closing)
            elif name == "Link" and "reference" in dict(content[0][2]):
                flow.add(_reference(dict(content[0][2]), content[1], self._numbers), bold=bold)
            elif name in ("Span", "Link"):
                self._inlines(content[1], depth + 1, bold=bold)
            elif name == "Code":
                flow.add(content[1], bold=bold)
            elif name == "Math" and content[0]["t"] == "InlineMath":
                flow.inline_formula(tex_to_text(content[1]), bold=bold)
            elif name == "Math":
                flow.formula(displayed_tex(content[1]))
            elif name == "Cite" and content[0]:
                self._citation(content[0], depth)
            elif name == "Note":
                self._note(content, depth)

    def _citation(self, citations: list[Node], depth: int) -> None:
        in_text = citations[0]["citationMode"]["t"] == "AuthorInText"
        text = cited([citation["citationId"] for citation in citations], in_text=in_text)
        before, after = (
            self.text([plain(citation[part]) for citation in citations], depth).strip(", ")
            for part in ("citationPrefix", "citationSuffix")
        )
        text = f"{text[:-1]}, {after}{text[-1]}" if after else text
        if before:
            text = f"{before} {text}" if in_text else f"[{before} {text[1:]}"
        self.flow.add(f" {text}" if self.flow.line.tail()[-1:].isalnum() else text)

    def _note(self, nodes: list[Node], depth: int) -> None:
        first = nodes[0]["c"][:1] if nodes and nodes[0]["t"] in ("Para", "Plain") else []
        if first and first[0]["t"] == "Str" and (mark := ASIDE.fullmatch(first[0]["c"])):
            reason = Reason.__members__.get(mark[1], Reason.LABEL)
            self.flow.omit(self.text(nodes, depth).removeprefix(mark[0]), reason)
        else:
            self.notes.append(nodes)


def plain(inlines: list[Node]) -> Node:
    return {"t": "Plain", "c": inlines}


def _reference(attributes: dict[str, str], shown: list[Node], numbers: dict[str, str]) -> str:
    r"""A \ref: its number where that is known, or else its label."""
    prefix, _, label = attributes["reference"].rpartition(":")
    number = "".join(node["c"] for node in shown if node["t"] == "Str")
    # An author's own command, such as \figlabel, may have added the prefix.
    number = numbers.get(label, number) if prefix.startswith(("fig", "tab", "alg")) else number
    number = numbers.get(attributes["reference"], number)
    number = label if number.startswith("[") or not number else number
    style = attributes.get("reference-type", "")
    if style == "eqref":
        return f"({number})"
    names = (name for start, name in _REFERENCE_NAMES.items() if prefix.startswith(start))
    return f"{next(names, '')} {number}".strip() if style.lower() == "ref+label" else number
