"""Rewrites the commands whose words pandoc would drop, into ones that it knows."""

import re
from collections.abc import Callable

from nestsum.document import Reason
from nestsum.reading.formats.latex.source import LITERAL
from nestsum.reading.limits import MAX_NESTING
from nestsum.reading.markup.elements import too_deep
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
# These print nothing. The first take no argument, so what follows them is text.
_SWITCHES = re.compile(
    r"\w*(?:family|series|shape)|(?:footnote|script|normal)size|tiny|small|[lL]arge|LARGE|[hH]uge|normalfont"
    r"|centering|ragged\w+|(?:no)?indent|(?:big|med|small)skip|(?:new|clear|cleardouble)page|[hv]fill?|q?quad"
    r"|appendix|sloppy|relax|protect|strut|null|xspace|boldmath|unskip|leavevmode|pause|else|fi|maketitle"
    r"|selectfont|end(?:first|last)?(?:head|foot)|DIF\w+(?:begin|end)\w*|tightlist|FloatBarrier|\w+spacing"
)
_LAYOUT = re.compile(
    r"(?:re)?new[a-z]+|(?:New|Renew|Provide|Declare|Pass|If|Require|At|Use|Set)[A-Z]\w+|\w+cmd|if\w*"
    r"|(?:set|addto|step|refstep|def|use|make|print|bib|include)\w+|(?:table|list)of\w+"
    r"|\w*(?:style|setup|set|skip|space|fill|break|page|width|height|length|depth|penalty|mark|size|indent)"
    r"|\w*(?:colors?|matter|column|numbers|line|rule|path|sep)|[hv]?phantom|index|glossary|nocite|label"
    r"|kern|selectlanguage|pagenumbering|hyphenation|input|balance|geometry|fancyhf\w*|linespread"
    r"|addbibresource|title(?:format|spacing)|font(?:family|series|shape|encoding)"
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
# Of the layout commands, those whose one argument may be a word.
_SILENT = re.compile(
    r"\w*(?:style|colors?|setup|set|path|counter|library|theme|package|language|resource|phantom|numbering|only)"
    r"|(?:bib|if|If|include|font)\w*|index|glossary|nocite|label|hyphenation|input|geometry|set\w+font|usefont"
)
_WORDS = re.compile(r"\*?\{(?:\\[a-z]+\{)*[^\W\d_]{2}(?:[^=}]|\}(?!\s*\{))*\}\s*")
_DINGS = {"51": "✓", "52": "✓", "55": "✗", "56": "✗", "108": "•", "110": "■", "111": "☐", "113": "☐"}
_BRACES = re.compile(r"\\.|%.*|[{}\]]")
_OPENING = re.compile(r"[ \t]*\n?[ \t]*([\[{])")
_LONGEST_ARGUMENT = {"{": 20_000, "[": 500}


def prelude(text: str) -> str:
    own = set(_DEFINED.findall(text))
    return "".join(rf"\newcommand{{\{name}}}{body}" for name, body in _DEFINITIONS.items() if name not in own)


def aside(text: str, reason: Reason) -> str:
    return rf"\footnote{{@@{reason.name}@@ {text}}}"


def reason_of(name: str) -> Reason | None:
    return next((reason for reason, names in _ASIDES.items() if names.fullmatch(name)), None)


def is_layout(name: str) -> bool:
    is_named_so = _SWITCHES.fullmatch(name) or _LAYOUT.fullmatch(name)
    return bool(is_named_so) and not (name.endswith("box") or tex_sign(name) or reason_of(name))


def _is_switch(name: str) -> bool:
    return _SWITCHES.fullmatch(name) is not None and not name.startswith(("font", "title"))


def hides_text(name: str, skipped: str) -> bool:
    r"""Whether pandoc skipped words with this command. It takes even the 20 of `\noindent 20 came` along."""
    taken = skipped[len(name) + 1 :]
    if not is_layout(name):
        return True
    if _is_switch(name):
        return any(map(str.isalnum, taken))
    # Authors name their own commands too: \newterm and \headline are no settings if they hold words.
    return not _SILENT.fullmatch(name) and _WORDS.fullmatch(taken) is not None


def arguments(text: str, at: int, most: int = 9) -> tuple[list[str], list[str], int]:
    """The optional and the braced arguments from an offset, and where they end."""
    optional: list[str] = []
    braced: list[str] = []
    while len(braced) < most and (opening := _OPENING.match(text, at)):
        depth = 0
        for mark in _BRACES.finditer(text, opening.end(), opening.end() + _LONGEST_ARGUMENT[opening[1]]):
            if depth > MAX_NESTING:
                raise too_deep()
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
        if (name := match["name"]) is None:
            return match[0], match.end()
        optional, braced, end = arguments(text, match.end())
        if _is_switch(name):
            return "", match.end()
        if name == "ding":
            return _DINGS.get("".join(braced[:1]), UNREADABLE), arguments(text, match.end(), 1)[2]
        if not any(braced):
            if sign := tex_sign(name):
                return f"{{{sign}}}", match.end()
            if _is_within_sentence(text, match.start(), end):
                unread.add(name)
                return f"{{{UNREADABLE}}}", match.end()
            is_before_number = text[match.end() : match.end() + 9].lstrip()[:1].isdigit()
            return "{}" if is_before_number else match[0], match.end()
        words = " ".join(
            f"{{{part}}}" for part in braced[_SETTINGS.get(name, 0) :] if not _NOT_TEXT.fullmatch(part)
        )
        notes = "".join(aside(part, Reason.LABEL) for part in optional if is_wording(part))
        reason = reason_of(name)
        if reason is Reason.FRONT_MATTER or name == "note":
            # Authors give these names to commands that print their words in place, too.
            reason = (
                None
                if re.search(r"\b[a-z]+,? \Z", text[max(0, match.start() - 20) : match.start()])
                else reason
            )
        return (aside(words, reason) if reason else words or "{}") + notes, end

    return substitute(
        re.compile(rf"{LITERAL}|\\(?P<name>{'|'.join(sorted(names))})(?![A-Za-z])\*?"), text, rewrite
    )


def is_wording(option: str) -> bool:
    return "=" not in option and re.search(r"(?<![\\\w])[^\W\d_]\w\w", option) is not None


def _is_within_sentence(text: str, start: int, end: int) -> bool:
    before, after = text[max(0, start - 3) : start], text[end : end + 4]
    follows_word = re.search(r"\w(?:\\,|[ ~])?\Z", before) and re.match(r"\\? ?[\w.,]", after)
    return bool(follows_word or (before.endswith((". ", "\n\n")) and re.match(r"\\? [a-z]{2}", after)))
