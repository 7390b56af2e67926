"""LaTeX, parsed by pandoc in its sandbox, where it can open no file and no address."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

from nestsum.document import Reason
from nestsum.errors import InputError, MissingExtraError
from nestsum.reading.blocks import Kind, Reading
from nestsum.reading.decoding import decode
from nestsum.reading.formats.latex.source import Source, simple_definitions
from nestsum.reading.limits import MAX_NESTING
from nestsum.reading.markup.cover import mark_cover
from nestsum.reading.markup.elements import too_deep
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.notation import cited, displayed_tex, tex_to_text
from nestsum.support.extras import require_extra

Node = dict[str, Any]

# Macros can loop for ever. A long book takes a small part of these.
MAX_SECONDS = 120
_MAX_MEMORY = "2g"
_PARSE_ERROR = 64

# Commands of common classes and packages, whose text pandoc would drop.
_DEFINITIONS = {
    "IEEEPARstart": "[2]{#1#2}",
    "ce": "[1]{$#1$}",
    "citen": r"[1]{\cite{#1}}",
    "onlinecite": r"[1]{\cite{#1}}",
    "newcite": r"[1]{\citet{#1}}",
    "citetalias": r"[1]{\citet{#1}}",
    "citepalias": r"[1]{\cite{#1}}",
    "pageref": "[1]{…}",
    "nameref": r"[1]{\ref{#1}}",
}
_DEFINED = re.compile(r"\\(?:(?:re)?newcommand\*?|def) ?\{?\\([A-Za-z]+)")
_ACKNOWLEDGMENTS = re.compile(r"^[ \t]*\\acknowledge?ments\b", re.M)
_ABSTRACT_COMMAND = re.compile(r"^[ \t]*\\abstract(?=\{)", re.M)
_DRAWN = re.compile(
    r"^[ \t]*\\begin\{((?:figure|table|tabular|tikzpicture|algorithm)\*?)\}"
    r".*?(?:\\end\{\1\}|(?=\\end\{document\})|\Z)",
    re.M | re.S,
)
_NOT_PROSE = re.compile(
    r"(?:algorithm\w*|\w*table|\w*figure|tabular\w*|tabu|\w*picture|CCSXML|listing|keywords?|IEEEkeywords"
    r"|adjustbox|Shaded|Highlighting|titlepage|graphicalabstract)\*?"
)
_MATTER = re.compile(r"thebibliography|references|acks?|acknowledge?ments?|funding|\w*biography\w*", re.I)
_WRAPPERS = ("Emph", "Underline", "SmallCaps", "Subscript")
_REFERENCE_NAMES = {"fig": "Figure", "tab": "Table", "eq": "Equation", "sec": "Section", "alg": "Algorithm"}


def read_latex(data: bytes, folder: Path | None) -> Reading:
    require_extra("latex", "reading LaTeX")
    source = Source(folder)
    tree = _parse(source.expand(decode(data)), source.warnings)
    walker = _Walker()
    for name, kind in (("title", Kind.TITLE), ("abstract", Kind.ABSTRACT)):
        field = tree["meta"].get(name, {"t": ""})
        if field["t"] == "MetaInlines":
            walker.blocks([{"t": "Para", "c": field["c"]}], kind)
        elif field["t"] == "MetaBlocks":
            walker.blocks(field["c"], kind)
    for name in ("author", "date", "subtitle", "institute", "address"):
        walker.flow.omit(_text(tree["meta"].get(name)), Reason.FRONT_MATTER)
    walker.blocks(tree["blocks"], Kind.PARAGRAPH)
    walker.reason = Reason.FOOTNOTE
    for note in list(walker.notes):
        walker.blocks(note, Kind.MATTER)
    return Reading(mark_cover(walker.flow.blocks), list(source.warnings))


def _parse(text: str, warnings: dict[str, None]) -> Node:
    text = _ACKNOWLEDGMENTS.sub(r"\\section*{Acknowledgments}", text)
    # Some classes take the abstract as a command, often in the preamble. Pandoc knows only the environment.
    text, count = _ABSTRACT_COMMAND.subn(r"\\gdef\\givenabstract", text)
    if count:
        text = text.replace(r"\end{document}", r"\begin{abstract}\givenabstract\end{abstract}\end{document}")
    result = _pandoc(text)
    cause = " ".join(result.stderr.decode(errors="replace").split("\n")[:2]).strip()[:200]
    if result.returncode == _PARSE_ERROR and (simpler := _simplified(text)) != text:
        result = _pandoc(simpler)
        warnings["part of the preamble or of a figure could not be parsed, so some macros may be missing"] = (
            None
        )
    if result.returncode:
        raise InputError(f"the LaTeX cannot be parsed ({cause}): correct it, or summarise the PDF instead")
    try:
        return json.loads(result.stdout)  # type: ignore[no-any-return]
    except RecursionError:
        raise too_deep() from None


def _simplified(text: str) -> str:
    """Without what pandoc most often trips on: low-level TeX in the preamble, drawings and tables."""
    preamble, begin, body = text.partition(r"\begin{document}")
    if not begin:
        return text
    return simple_definitions(preamble) + begin + _DRAWN.sub("", body)


def _pandoc(text: str) -> subprocess.CompletedProcess[bytes]:
    import pypandoc

    own = set(_DEFINED.findall(text))
    prelude = "".join(
        rf"\newcommand{{\{name}}}{body}" for name, body in _DEFINITIONS.items() if name not in own
    )
    try:
        command = [pypandoc.get_pandoc_path(), "--sandbox", "--quiet", "--from=latex", "--to=json"]
        return subprocess.run(
            [*command, "+RTS", f"-M{_MAX_MEMORY}", "-RTS"],
            input=(prelude + text).encode(errors="replace"),
            capture_output=True,
            timeout=MAX_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"its macros did not finish in {MAX_SECONDS} s: summarise the PDF instead") from None
    except OSError:
        raise MissingExtraError(
            "reading LaTeX needs pandoc, which did not start: reinstall the 'latex' extra"
        ) from None


class _Walker:
    """Reads pandoc's syntax tree, in which a node has a type "t" and content "c"."""

    def __init__(self) -> None:
        self.flow = Flow()
        self.notes: list[list[Node]] = []
        self.reason = Reason.STATEMENT

    def blocks(self, nodes: list[Node], kind: Kind, depth: int = 0, *, in_list: bool = False) -> None:
        if depth > MAX_NESTING:
            raise too_deep()
        for node in nodes:
            name, content = node["t"], node.get("c", [])
            if name in ("Para", "Plain"):
                self._inlines(content, depth)
                self.flow.end(kind, listed=in_list, reason=self.reason)
            elif name == "Header" and kind is Kind.PARAGRAPH:
                self._inlines(content[2], depth)
                # \part is level -1 or 0.
                self.flow.end(Kind.HEADING, content[0])
            elif name == "BlockQuote":
                self.blocks(content, kind, depth + 1)
            elif name in ("BulletList", "OrderedList"):
                for item in content if name == "BulletList" else content[1]:
                    self.blocks(item, kind, depth + 1, in_list=True)
            elif name == "DefinitionList":
                for term, definitions in content:
                    self._inlines(term, depth)
                    self.flow.add(": " if self.flow.tail()[-1:].isalnum() else " ")
                    self.blocks([block for blocks in definitions for block in blocks], kind, depth + 1)
                    self.flow.end(kind)
            elif name == "Div":
                environment = "".join(content[0][1][:1])
                if _NOT_PROSE.fullmatch(environment):
                    self.flow.omit(_text(content[1]), Reason.TABLE if "tab" in environment else Reason.FIGURE)
                    continue
                outer = self.reason
                self.reason = Reason.REFERENCE if environment in ("thebibliography", "references") else outer
                self.blocks(content[1], Kind.MATTER if _MATTER.fullmatch(environment) else kind, depth + 1)
                self.reason = outer
            elif name == "Table":
                self._table(*content[1:])
            else:
                reasons = {"CodeBlock": Reason.CODE, "Figure": Reason.CAPTION}
                self.flow.omit(_text(node), reasons.get(name, Reason.LABEL))

    def _table(self, caption: Any, _: Any, head: Any, bodies: Any, foot: Any) -> None:
        self.flow.omit(_text(caption), Reason.CAPTION)
        self.flow.omit(_text(head), Reason.TABLE)
        columns = tuple(_text(cell).strip() for row in head[1][-1:] for cell in row[1])
        for row in [*(row for body in bodies for row in body[2] + body[3]), *foot[1]]:
            self.flow.row(map(_text, row[1]), columns)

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
            elif name in (*_WRAPPERS, "Strong"):
                self._inlines(content, depth + 1, bold=bold or name == "Strong")
            elif name == "Superscript":
                flow.superscript("".join(inner["c"] for inner in content if inner["t"] == "Str"))
            elif name == "Quoted":
                opening, closing = "“”" if content[0]["t"] == "DoubleQuote" else "‘’"
                flow.add(opening)
                self._inlines(content[1], depth + 1, bold=bold)
                flow.add(closing)
            elif name == "Link" and "reference" in dict(content[0][2]):
                flow.add(_reference(dict(content[0][2]), content[1]), bold=bold)
            elif name in ("Span", "Link"):
                self._inlines(content[1], depth + 1, bold=bold)
            elif name == "Code":
                flow.add(content[1], bold=bold)
            elif name == "Math" and content[0]["t"] == "InlineMath":
                flow.inline_formula(tex_to_text(content[1]), bold=bold)
            elif name == "Math":
                flow.resume()
                flow.formula(displayed_tex(content[1]))
            elif name == "Cite" and content[0]:
                keys = [citation["citationId"] for citation in content[0]]
                flow.add(" " if flow.tail()[-1:].isalnum() else "")
                flow.add(cited(keys, in_text=content[0][0]["citationMode"]["t"] == "AuthorInText"))
            elif name == "Note":
                self.notes.append(content)


def _text(node: Any) -> str:
    """The words in any part of the tree."""
    if isinstance(node, list):
        return "".join(map(_text, node))
    if not isinstance(node, dict):
        return ""
    name, content = node.get("t", ""), node.get("c", [])
    if name == "Str":
        return str(content)
    if name in ("Code", "CodeBlock", "Math"):
        return tex_to_text(content[1]) if name == "Math" else str(content[1])
    return _text(content) + " " * (
        name in ("Space", "SoftBreak", "LineBreak", "Para", "Plain", "MetaInlines")
    )


def _reference(attributes: dict[str, str], shown: list[Node]) -> str:
    r"""A \ref: its number where pandoc knows it, or else its label."""
    prefix, _, label = attributes["reference"].rpartition(":")
    number = "".join(node["c"] for node in shown if node["t"] == "Str")
    number = label if number.startswith("[") or not number else number
    style = attributes.get("reference-type", "")
    if style == "eqref":
        return f"({number})"
    names = (name for start, name in _REFERENCE_NAMES.items() if prefix.startswith(start))
    return f"{next(names, '')} {number}".strip() if style.lower() == "ref+label" else number
