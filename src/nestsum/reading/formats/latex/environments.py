"""Rewrites the environments of which pandoc drops a part, or takes a setting for text."""

import re
from collections import Counter

from nestsum.document import Reason
from nestsum.reading.formats.latex.commands import arguments, aside, is_wording, substitute
from nestsum.reading.formats.latex.source import LITERAL

_ACKNOWLEDGMENTS = re.compile(r"^[ \t]*\\acknowledge?ments\b", re.M)
_PARTIAL_RULE = re.compile(r"\\cmidrule\s?(?:\([^()]{0,20}\))?\{[\d -]{1,9}\}")
_ABSTRACT_COMMAND = re.compile(r"^[ \t]*\\abstract(?=\{)", re.M)
# The name that pandoc knows, and how many arguments are settings to drop.
_RENAMED = {
    "wrapfigure": ("figure", 2),
    "list": ("itemize", 2),
    **dict.fromkeys(["sidewaysfigure", "SCfigure", "marginfigure"], ("figure", 0)),
    "wraptable": ("table", 2),
    "sidewaystable": ("table", 0),
    "description": ("itemize", 0),
    "tabulary": ("tabular", 1),
    "xltabular": ("longtable", 1),
    "supertabular": ("tabular", 0),
    **dict.fromkeys(
        ["multicols", "multicols*", "spacing", "adjustbox", "addmargin", "column"], ("center", 1)
    ),
    **dict.fromkeys(["adjustwidth", "adjustwidth*"], ("center", 2)),
}
_MARK = re.compile(
    LITERAL + r"|\\(?P<edge>begin|end)\{(?P<name>[\w*]{1,40})\}"
    r"|\\(?P<command>item(?=\s*\[)|caption\b\*?|(?:bibitem|[a-z]{0,9}label|appendix)\b|chapter(?=[\[{])|[=>])"
)
_TITLE_OPTION = re.compile(r"\b(?:frame)?title\s*=\s*(\{[^{}]*\}|[^,]*)")
_FLOAT = re.compile(r"figure|table|algorithm(?!ic)|listing")
_LABEL = re.compile(r"\\[a-z]{0,9}label\{([^{}]*)\}")
_TITLED = re.compile(r"frame|(?:alert|example)?block")
_NESTING = re.compile(
    r"(?P<break>\\\\\*?(?:\[[^\]]{0,20}\])?)|"
    + LITERAL
    + r"|\\(?P<edge>begin|end)\{(?P<name>[\w*]{1,40})\}|\\.|[{}]"
)
_TABLE = re.compile(r"tabu|longtab|tblr")
_PLACING = re.compile(r"[htbpH!clr]*")


class _Floats:
    """Numbers figures and tables as LaTeX does. Pandoc miscounts them once their captions are moved."""

    def __init__(self) -> None:
        self.numbers: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        self._chapter = 0
        self._in_appendix = False
        self._current = ""

    def meet(self, command: str, argument: str, opened: list[str]) -> None:
        kind = next(filter(None, map(_FLOAT.search, reversed(opened))), None)
        if command == "appendix":
            self._in_appendix = self._chapter > 0
            self._chapter = 0
        elif command == "chapter":
            self._chapter += 1
            self._counts.clear()
        elif command == "caption" and kind and not kind.string.startswith("sub"):
            self._counts[kind[0]] += 1
            chapter = chr(ord("A") + (self._chapter - 1) % 26) if self._in_appendix else self._chapter
            self._current = f"{chapter}." * bool(self._chapter) + str(self._counts[kind[0]])
            self.numbers |= dict.fromkeys(_LABEL.findall(argument), self._current)
        elif command.endswith("label") and kind:
            self.numbers[argument] = "" if kind.string.startswith("sub") else self._current
        if not kind:
            self._current = ""


def _without_breaks_in_cells(text: str) -> str:
    """Pandoc ends a row at a line break inside a cell's box or braces, and drops the words around it."""
    if not _TABLE.search(text):
        return text
    opened: list[str] = []

    def rewrite(mark: re.Match[str]) -> str:
        if mark["edge"] == "begin" or mark[0] == "{":
            opened.append(mark["name"] or "")
        elif mark["edge"] or mark[0] == "}":
            del opened[-1:]
        elif mark["break"] and any(map(_TABLE.search, opened[-20:])) and not _TABLE.search(opened[-1]):
            return " "
        return mark[0]

    return _NESTING.sub(rewrite, text)


def prepared(text: str) -> tuple[str, dict[str, str]]:
    """With the number of each float by its label, or "" if that is not known."""
    text = _without_breaks_in_cells(text)
    text = _ACKNOWLEDGMENTS.sub(r"\\section*{Acknowledgments}", _PARTIAL_RULE.sub("", text))
    # Some classes take the abstract as a command, often in the preamble. Pandoc knows only the environment.
    text, count = _ABSTRACT_COMMAND.subn(r"\\gdef\\givenabstract", text)
    if count:
        text = text.replace(r"\end{document}", r"\begin{abstract}\givenabstract\end{abstract}\end{document}")
    opened: list[str] = []
    floats = _Floats()

    def rewrite(mark: re.Match[str]) -> tuple[str, int]:
        if mark["command"]:
            floats.meet(mark["command"], "".join(arguments(text, mark.end(), 1)[1]), opened[-20:])
            return _command(mark, opened[-20:])
        if mark["edge"] == "begin":
            floats.meet("begin", "", opened[-20:])
            opened.append(mark["name"])
            return _beginning(mark)
        if mark["edge"]:
            del opened[-1:]
            return rf"\end{{{_RENAMED.get(mark['name'], (mark['name'],))[0]}}}", mark.end()
        return mark[0], mark.end()

    return substitute(_MARK, text, rewrite), floats.numbers


def _beginning(mark: re.Match[str]) -> tuple[str, int]:
    text, name = mark.string, mark["name"]
    if name in _RENAMED:
        known, settings = _RENAMED[name]
        return rf"\begin{{{known}}}", arguments(text, mark.end(), settings)[2]
    optional, braced, end = arguments(text, mark.end(), 1)
    if _TITLED.fullmatch(name) and braced and "\n" not in text[mark.end() : end]:
        return rf"{mark[0]}\subsubsection{{{braced[0]}}}", end
    if name == "thebibliography":
        return mark[0], end
    # A box's or a theorem's title.
    option = optional[0] if optional and text.startswith("[", mark.end()) else ""
    titled = _TITLE_OPTION.search(option)
    title = titled[1] if titled else option if is_wording(option) and not _PLACING.fullmatch(option) else ""
    if title and name not in ("proof", "enumerate", "itemize") and not name.startswith(("tikz", "tab")):
        return aside(title, Reason.LABEL) + "\n\n" + mark[0], mark.end()
    return mark[0], mark.end()


def _command(mark: re.Match[str], opened: list[str]) -> tuple[str, int]:
    text, command = mark.string, mark["command"]
    optional, braced, end = arguments(text, mark.end(), 1)
    if command == "item" and optional:
        label = optional[0].strip()
        end = text.index(optional[0] + "]", mark.end()) + len(optional[0]) + 1
        if not re.search(r"(?<![\\\w])[^\W\d_]{2,}(?!\))", label):
            return rf"\item {aside(label, Reason.LABEL)}", end
        return rf"\item {{{label}}}{'' if label.rstrip('}').endswith(tuple(':.?')) else ':'} ", end
    if command == "bibitem":
        return "\n\n", end
    # Pandoc keeps a caption only for a table that it can parse. A long table has it among its rows.
    if (
        command.startswith("caption")
        and braced
        and not any("long" in name or "xltab" in name for name in opened)
    ):
        return aside(_LABEL.sub("", braced[0]), Reason.CAPTION), end
    return " " if command in "=>" and "tabbing" in opened else mark[0], mark.end()
