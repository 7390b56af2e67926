"""Rewrites the environments of which pandoc drops a part, or takes a setting for text."""

import re

from nestsum.document import Reason
from nestsum.reading.formats.latex.commands import arguments, aside, is_wording, substitute

_ACKNOWLEDGMENTS = re.compile(r"^[ \t]*\\acknowledge?ments\b", re.M)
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
    r"%.*|\\[\\%]|\\begin\{(?P<verbatim>[vV]erbatim|lstlisting|minted)\}(?s:.*?)(?:\\end\{(?P=verbatim)\}|\Z)"
    r"|\\verb(?P<bar>[^a-zA-Z\s]).{0,200}?(?P=bar)"
    r"|\\(?P<edge>begin|end)\{(?P<name>[\w*]{1,40})\}|\\(?P<command>item(?=\s*\[)|caption\b\*?|bibitem\b|[=>])"
)
_TITLE_OPTION = re.compile(r"\b(?:frame)?title\s*=\s*(\{[^{}]*\}|[^,]*)")
_TITLED = re.compile(r"frame|(?:alert|example)?block")
_PLACING = re.compile(r"[htbpH!clr]*")


def prepared(text: str) -> str:
    text = _ACKNOWLEDGMENTS.sub(r"\\section*{Acknowledgments}", text)
    # Some classes take the abstract as a command, often in the preamble. Pandoc knows only the environment.
    text, count = _ABSTRACT_COMMAND.subn(r"\\gdef\\givenabstract", text)
    if count:
        text = text.replace(r"\end{document}", r"\begin{abstract}\givenabstract\end{abstract}\end{document}")
    opened: list[str] = []

    def rewrite(mark: re.Match[str]) -> tuple[str, int]:
        if mark["command"]:
            return _command(mark, opened[-20:])
        if mark["edge"] == "begin":
            opened.append(mark["name"])
            return _beginning(mark)
        if mark["edge"]:
            del opened[-1:]
            return rf"\end{{{_RENAMED.get(mark['name'], (mark['name'],))[0]}}}", mark.end()
        return mark[0], mark.end()

    return substitute(_MARK, text, rewrite)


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
        labels = "".join(re.findall(r"\\label\{[^{}]*\}", braced[0]))
        return rf"\caption{{{labels}}}" + aside(braced[0], Reason.CAPTION), end
    return " " if command in "=>" and "tabbing" in opened else mark[0], mark.end()
