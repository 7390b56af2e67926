"""Rewrites the commands whose words pandoc would drop, into ones that it knows."""

import re
from collections.abc import Callable

from nestsum.document import Reason
from nestsum.reading.markup.notation import tex_sign
from nestsum.reading.markup.symbols import UNREADABLE

ASIDE = re.compile(r"@@([A-Z_]+)@@")
"""Opens a footnote that stands for text which is left out, and names the Reason."""

# Commands of common classes and packages.
_DEFINITIONS = {
    "IEEEPARstart": "[2]{#1#2}",
    "lettrine": "[3][]{#2#3}",
    "ce": "[1]{$#1$}",
    **dict.fromkeys(["citen", "onlinecite", "citepalias"], r"[1]{\cite{#1}}"),
    **dict.fromkeys(["newcite", "citetalias"], r"[1]{\citet{#1}}"),
    "pageref": "[1]{…}",
    "nameref": r"[1]{\ref{#1}}",
    # The sandbox has no clock, and would print 1970.
    "today": "{[today]}",
    **dict.fromkeys(["added", "highlight", "DIFadd", "DIFaddFL"], "[2][]{#2}"),
    **dict.fromkeys(["deleted", "removed", "DIFdel", "DIFdelFL", "xout"], r"[2][]{\sout{#2}}"),
    "replaced": r"[3][]{#2\sout{#3}}",
    **dict.fromkeys(["nicefrac", "sfrac"], "[2]{#1/#2}"),
    **dict.fromkeys(["fbox", "shadowbox", "ovalbox", "doublebox"], "[1]{#1}"),
    "addchap": r"{\chapter*}",
    "addsec": r"{\section*}",
    "minisec": r"{\paragraph}",
    "ie": "{i.e.}",
    "eg": "{e.g.}",
    "etal": "{et al.}",
    "etc": "{etc.}",
}
_DEFINED = re.compile(r"\\(?:(?:(?:re)?new|provide)command\*?|def|DeclareRobustCommand\*?) ?\{?\\([A-Za-z]+)")
# These print nothing of their own.
_LAYOUT = re.compile(
    r"(?:re)?new[a-z]+|(?:New|Renew|Provide|Declare)\w+|(?:set|addto|step|refstep|define|def|use|make|print)\w+"
    r"|\w*(?:style|setup|set|skip|space|fill|break|page|indent|width|height|length|depth|penalty|mark|size)"
    r"|\w*(?:family|series|shape|color|colors|matter|column|numbers|spacing|line|rule|Barrier|path|font|sep)"
    r"|(?:table|list)of\w+|[hv]?phantom|index|glossary|nocite|label|bib\w+|add\w+(?:line|resource)|if\w*|else|fi"
    r"|centering|ragged\w+|tiny|small|[lL]arge|LARGE|[hH]uge|appendix|sloppy|relax|protect|strut|null|kern"
    r"|[hv]fil|xspace|normal\w+|selectlanguage|pagenumbering|hyphenation|boldmath|unskip|leavevmode|pause"
    r"|DIF\w+(?:begin|end)\w*|include\w+|input|balance|enlargethispage|geometry|fancyhf\w*|nolinebreak|q?quad"
)
_ASIDES = {
    Reason.COMMENT: re.compile(r"todo|TODO|fixme|fxnote|comment|pdfcomment|note"),
    Reason.FOOTNOTE: re.compile(
        r"\w*notetext|marginpar|marginnote|sidenote|endnote|tablefootnote|altaffiltext"
    ),
    Reason.CAPTION: re.compile(r"captionof|subcaption|tablecaption|figcaption"),
    Reason.FURNITURE: re.compile(r"[lcr](?:head|foot)|fancy(?:head|foot)|mark(?:both|right)|\w*running\w*"),
    Reason.FRONT_MATTER: re.compile(
        r"affil\w*|(?:alt)?affiliation|institut\w+|address|e?mail\w*|ead|orcid\w*|keywords?|corr\w*|pacs"
        r"|short(?:title|authors)|received|accepted|revised|doi|copyright\w*|conference|encl|cc"
    ),
}
# How many arguments set a size, an angle or a colour before the text.
_SETTINGS = {
    "raisebox": 1,
    "scalebox": 1,
    "rotatebox": 1,
    "adjustbox": 1,
    "resizebox": 2,
    "fcolorbox": 2,
    "captionof": 1,
}
_NOT_TEXT = re.compile(
    r"\s*(?:[-+\d.]*\s?\\(?:\w*(?:width|height|skip))|[-+\d.]+(?:pt|em|ex)|!|[\w-]+[=:_/][\w=:_/.,\\-]+)?\s*"
)
_DINGS = {"51": "✓", "52": "✓", "55": "✗", "56": "✗", "108": "•", "110": "■", "111": "☐", "113": "☐"}
_BRACES = re.compile(r"\\.|%.*|[{}\]]")
_OPENING = re.compile(r"[ \t]*\n?[ \t]*([\[{])")
_LONGEST_ARGUMENT = 20_000


def prelude(text: str) -> str:
    own = set(_DEFINED.findall(text))
    return "".join(rf"\newcommand{{\{name}}}{body}" for name, body in _DEFINITIONS.items() if name not in own)


def aside(text: str, reason: Reason) -> str:
    return rf"\footnote{{@@{reason.name}@@ {text}}}"


def reason_of(name: str) -> Reason | None:
    return next((reason for reason, names in _ASIDES.items() if names.fullmatch(name)), None)


def is_layout(name: str) -> bool:
    return bool(_LAYOUT.fullmatch(name)) and not (name.endswith("box") or tex_sign(name) or reason_of(name))


def arguments(text: str, at: int, most: int = 9) -> tuple[list[str], list[str], int]:
    """The optional and the braced arguments from an offset, and where they end."""
    optional: list[str] = []
    braced: list[str] = []
    while len(braced) < most and (opening := _OPENING.match(text, at)):
        depth = 0
        for mark in _BRACES.finditer(text, opening.end(), opening.end() + _LONGEST_ARGUMENT):
            if depth == 0 and mark[0] == ("}" if opening[1] == "{" else "]"):
                break
            depth += (mark[0] == "{") - (mark[0] == "}")
        else:
            break
        (braced if opening[1] == "{" else optional).append(text[opening.end() : mark.start()])
        at = mark.end()
    return optional, braced, at


def substitute(
    pattern: re.Pattern[str], text: str, rewrite: Callable[[re.Match[str]], tuple[str, int]]
) -> str:
    """Like `sub`, but `rewrite` also says where the text that it replaces ends."""
    pieces, done = [], 0
    while match := pattern.search(text, done):
        new, end = rewrite(match)
        pieces += [text[done : match.start()], new]
        done = end
    return "".join([*pieces, text[done:]])


def rewritten(text: str, names: set[str], unread: set[str]) -> str:
    """With each of these commands replaced by its words. `unread` gains those whose text cannot be known."""

    def rewrite(match: re.Match[str]) -> tuple[str, int]:
        name = match[1]
        optional, braced, end = arguments(text, match.end())
        if name is None:
            return match[0], match.end()
        if name == "ding":
            return _DINGS.get("".join(braced[:1]), UNREADABLE), arguments(text, match.end(), 1)[2]
        if not any(braced):
            if sign := tex_sign(name):
                return f"{{{sign}}}", match.end()
            if _is_within_sentence(text, match.start(), end):
                unread.add(name)
                return f"{{{UNREADABLE}}}", match.end()
            return match[0], match.end()
        words = " ".join(
            f"{{{part}}}" for part in braced[_SETTINGS.get(name, 0) :] if not _NOT_TEXT.fullmatch(part)
        )
        notes = "".join(aside(part, Reason.LABEL) for part in optional if is_wording(part))
        reason = reason_of(name)
        return (aside(words, reason) if reason else words or "{}") + notes, end

    return substitute(re.compile(rf"\\(?:({'|'.join(sorted(names))})(?![A-Za-z])\*?|[\\%])"), text, rewrite)


def is_wording(option: str) -> bool:
    return "=" not in option and re.search(r"(?<![\\\w])[^\W\d_]\w\w", option) is not None


def _is_within_sentence(text: str, start: int, end: int) -> bool:
    before, after = text[max(0, start - 3) : start], text[end : end + 4]
    follows_word = re.search(r"\w(?:\\,|[ ~])?\Z", before) and re.match(r"\\? ?[\w.,]", after)
    return bool(follows_word or (before.endswith((". ", "\n\n")) and re.match(r"\\? [a-z]{2}", after)))
