"""A LaTeX document as one text, with the files that it includes from its own folder tree."""

import re
from contextlib import suppress
from pathlib import Path

from nestsum.errors import InputError
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.limits import MAX_NESTING

MAX_INCLUDES = 10_000
MAX_SOURCE = 10_000_000
"""In characters."""

LITERAL = (
    r"%.*|\\[\\%]"
    r"|\\begin\{(?P<verbatim>verbatim|Verbatim|lstlisting|minted|comment)\}(?s:.*?)(?:\\end\{(?P=verbatim)\}|\Z)"
    r"|\\verb(?P<bar>[^a-zA-Z\s]).{0,200}?(?P=bar)"
)
"""Comments, escapes and verbatim text. A pattern matches these too, to pass over a command inside them."""
_TOKEN = re.compile(
    LITERAL + r"|\\(?:sub)?import\*?\{(?P<directory>[^{}\n]{0,300})\}\{(?P<imported>[^{}\n]{1,300})\}"
    r"|\\(?:input|include|subfile)(?:[ \t]*\{(?P<braced>[^{}#\n]{1,300})\}|[ \t]+(?P<bare>[\w./-]{1,300}))"
    r"|\\usepackage(?:\[[^\[\]]{0,300}\])?\{(?P<package>[\w./-]{1,300})\}"
)
_ONE_LINE_DEFINITION = re.compile(r"^\\(?:newcommand|title)\b[^%@\n]*\}(?=[ \t]*(?:%|\r?$))", re.M)
_INPUTENC = re.compile(rb"^[ \t]*\\usepackage\[(\w+)\]\{inputenc\}", re.M)
_INPUTENC_NAMES = {"ansinew": "cp1252", "applemac": "mac_roman", "utf8x": "utf-8"}
_GRAPHICS = (".pgf", ".tikz", ".pdf_tex", ".pspdftex", ".eps_tex")


def simple_definitions(text: str) -> str:
    """The macros and title that stand on a line each, and use no low-level TeX."""
    lines = _ONE_LINE_DEFINITION.findall(text)
    return "".join(line for line in lines if line.count("{") == line.count("}"))


class Source:
    def __init__(self, folder: Path | None) -> None:
        self.warnings: dict[str, None] = {}
        self._folder = folder.resolve() if folder else None
        self._characters = self._includes = 0
        self._packages: set[Path] = set()
        self._given: str | None = None
        self._declared = ""

    def read(self, data: bytes, encoding: str | None) -> str:
        """The whole text. The encoding that the main file declares holds for the included ones too."""
        label = declared[1].decode() if (declared := _INPUTENC.search(data)) else ""
        self._given, self._declared = encoding, _INPUTENC_NAMES.get(label, label)
        return self.expand(self._decode(data))

    def _decode(self, data: bytes) -> str:
        text, warnings = decode_with_warnings(data or b" ", self._given, self._declared)
        self.warnings |= dict.fromkeys(warnings)
        return text

    def expand(self, text: str, parents: tuple[Path, ...] = ()) -> str:
        self._characters += len(text)
        if self._characters > MAX_SOURCE or self._includes > MAX_INCLUDES or len(parents) > MAX_NESTING:
            raise InputError(
                f"with its included files it passes the limit of {MAX_SOURCE:,} characters, "
                f"{MAX_INCLUDES:,} files or {MAX_NESTING} levels: summarise its parts one by one"
            )
        return _TOKEN.sub(lambda match: self._replace(match, parents), re.sub(r"\r\n?", "\n", text))

    def _replace(self, match: re.Match[str], parents: tuple[Path, ...]) -> str:
        if match["package"]:
            return match[0] + self._package_macros(match["package"])
        name = match["braced"] or match["bare"] or match["imported"]
        if not name:
            return match[0]
        name = name.strip().strip('"')
        if match["directory"]:
            name = f"{match['directory']}/{name}"
        if name.endswith(_GRAPHICS):
            return ""
        found = self._read(name, parents)
        if found is None:
            return ""
        path, data = found
        if path in parents:
            raise InputError(f"{name!r} includes itself: remove that \\input")
        self._includes += 1
        text = self._decode(data)
        # A subfile is a whole document, of which only the body counts.
        body = text.partition(r"\begin{document}")[2].partition(r"\end{document}")[0]
        text = self.expand(body if body and "subfiles}" in text else text, (*parents, path))
        return text if text.endswith("\n") else f"{text}\n"

    def _package_macros(self, name: str) -> str:
        """Authors keep names, such as that of their method, in a package of their own."""
        with suppress(OSError, RuntimeError, InputError):
            if (
                self._folder
                and (path := _find(f"{name}.sty", self._folder, ()))
                and path not in self._packages
            ):
                self._packages.add(path)
                return simple_definitions(self._decode(_content(path)))
        return ""

    def _read(self, name: str, parents: tuple[Path, ...]) -> tuple[Path, bytes] | None:
        cause = "a document that is not read from a file has no folder"
        if self._folder is not None:
            cause = "it is missing, or outside the document's folder"
            try:
                if path := _find(name, self._folder, parents):
                    return path, _content(path)
            except (OSError, ValueError, RuntimeError):
                cause = "it cannot be opened"
        self.warnings[f"the included file {name!r} was not read: {cause}"] = None
        return None


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4 * MAX_SOURCE + 4)


def _find(name: str, folder: Path, parents: tuple[Path, ...]) -> Path | None:
    for base in (folder, *(parent.parent for parent in parents[-1:])):
        for candidate in (f"{name}.tex", name):
            # Resolving follows links, so that one cannot lead out of the tree either.
            path = (base / candidate).resolve()
            if path.is_relative_to(folder) and path.is_file():
                return path
    return None
