"""Inline mathematics and citation keys as plain text that a sentence can be quoted with."""

import re
from html.entities import html5
from unicodedata import normalize

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_EXPONENT = re.compile(r"[\d+−–-]+")
_TOKEN = re.compile(r"\\[A-Za-z]+(?: (?=[_^{,]))?|\\.|\s+|.", re.S)
# A space only ends the command's name: `\mu g` is μg.
_PREFIX = re.compile(r"(\\(?:text|up)?mu) +(?=[A-Za-z\\]\w*)(?!\\(?!mathrm|text|rm))")
_ENVIRONMENT = re.compile(r"\\(?:begin|end|label)\{[^{}]*\}")
_STYLE = re.compile(
    r"(?:math|text|bold|big|Big|wide|over|under)[a-z]*|[a-z]+style|operatorname|left|right|limits|ensuremath"
    r"|[mh]box|bm|rm|it|bf|cal|sf|tt|emph|ce|nonumber|xspace"
)
# HTML names most symbols as TeX does. These are the exceptions.
_SYMBOLS = {
    **dict.fromkeys(["dots", "ldots", "cdots"], "…"),
    **dict.fromkeys(["quad", "qquad", ",", ";", ":", " ", "\\"], " "),
    "cdot": "·",
    "infty": "∞",
    "partial": "∂",
    "to": "→",
    "gets": "←",
    "neq": "≠",
    "sqrt": "√",
    "circ": "°",
    "lesssim": "≲",
    "exists": "∃",
    "odot": "⊙",
    "!": "",
    "|": "‖",
    "mid": "|",
    "star": "*",
    "neg": "¬",
    "ast": "*",
    "lvert": "|",
    "rvert": "|",
    "over": "/",
    "not": "\u0338",
}
# The names of LaTeX's text packages, without their "text".
_TEXT_SIGNS = {
    "degree": "°",
    "celsius": "°C",
    "perthousand": "‰",
    "ohm": "Ω",
    "micro": "µ",
    "checkmark": "✓",
    "less": "<",
    "greater": ">",
    "endash": "–",
    "emdash": "—",
    "registered": "®",
    "trademark": "™",
    "onehalf": "½",
    "onequarter": "¼",
    "threequarters": "¾",
    "numero": "№",
    "dag": "†",
    "ddag": "‡",
    "twosuperior": "²",
    "threesuperior": "³",
    "angstrom": "Å",
    "arcsec": "″",
    "arcmin": "′",
    "sun": "⊙",
    "square": "☐",
    "Square": "☐",
    "Box": "☐",
    "XBox": "☒",
    "CheckedBox": "☑",
    "EUR": "€",
    "Checkmark": "✓",
}
_ACCENTS = {
    name: mark
    for mark, names in {
        "\u0302": r"\hat \widehat ^ ˆ",
        "\u0303": r"\tilde \widetilde ~ ˜",
        "\u0304": r"\bar \overline ¯ ‾ ―",
        "\u0307": r"\dot ˙ .",
        "\u0308": r"\ddot ¨",
        "\u20d7": r"\vec →",
    }.items()
    for name in (mark, *names.split())
}
_KEY = re.compile(r"([^\W\d_]{2,30}(?:[-_][^\W\d_]{2,30}){0,8})[-_:.]?((?:1[6-9]|20)\d\d)(?!\d)")
_ORDINALS = ("st", "nd", "rd", "th")


def raised(text: str) -> str:
    """A superscript: in raised figures where Unicode has them, so that 10⁵ does not read 105."""
    return text.translate(_RAISED) if _EXPONENT.fullmatch(text) else text


def exponent(text: str) -> str:
    """A superscript in a formula."""
    if _EXPONENT.fullmatch(text) or text in _ORDINALS or not any(map(str.isalnum, text)):
        return raised(text)
    return f"^{grouped(text)}"


def accented(text: str, accent: str) -> str:
    """A letter with its accent, such as x̄ for a mean. Empty if they are no such pair."""
    return text + _ACCENTS[accent] if len(text) == 1 and accent in _ACCENTS else ""


def tex_sign(name: str) -> str:
    """The sign that a command of this name prints, if it prints one."""
    for bare in (name, name.removeprefix("text"), name.removeprefix("up")):
        if sign := _TEXT_SIGNS.get(bare) or html5.get(f"{bare};"):
            return sign
    return ""


def grouped(text: str) -> str:
    return text if text.isalnum() or len(text) < 2 else f"({text})"


def tex_to_text(tex: str) -> str:
    r"""Inline TeX as it would be typed in a message: `\alpha \leq 10^{-3}` is `α ≤ 10⁻³`."""
    output: list[str] = []
    groups: list[tuple[int, str]] = []
    role = ""
    for token in _TOKEN.findall(_PREFIX.sub(r"\1{}", _ENVIRONMENT.sub(" ", tex))):
        if token in ("^", "_"):
            role = token
        elif token in (r"\frac", r"\dfrac", r"\tfrac"):
            role = "numerator"
        elif token == r"\sqrt":
            output.append("√")
            role = "root"
        elif token.startswith("\\") and token.strip() in _ACCENTS:
            role = token.strip()
        elif token == "{":
            groups.append((len(output), role))
            role = ""
        elif token == "}":
            start, closed = groups.pop() if groups else (0, "")
            # Only short groups are rewritten, which keeps deep nesting linear.
            if closed and len(output) - start < 40:
                inner = "".join(output[start:]).strip()
                output[start:] = _in_role(inner, closed)
            role = "denominator" if closed == "numerator" else ""
        elif (symbol := _symbol(token)) and not (role and symbol == " "):
            output.append(_in_role(symbol, role))
            role = "denominator" if role == "numerator" else ""
    text = re.sub("\u0338 ?(.)", lambda struck: normalize("NFC", f"{struck[1]}\u0338"), "".join(output))
    return " ".join(text.split())


def _in_role(text: str, role: str) -> str:
    if role == "^":
        return exponent(text)
    if role == "_":
        return text if text.isdigit() else f"_{grouped(text)}"
    if role == "numerator":
        return f"{grouped(text)}/"
    if role in _ACCENTS:
        return accented(text, role) or text
    return grouped(text) if role else text


def _symbol(token: str) -> str:
    if token.isspace() or token in ("~", "&"):
        return " "
    if not token.startswith("\\"):
        return "" if token == "$" else token
    name = token[1:].strip() or " "
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    return tex_sign(name) or ("" if _STYLE.fullmatch(name) else name)


def displayed_tex(tex: str) -> str:
    """A displayed TeX formula as text, which ends with punctuation only if the formula does."""
    return tex_to_text(re.sub(r"\\tag\*?\{[^{}]*\}|\\right\.", "", tex))


def cited(keys: list[str], *, in_text: bool) -> str:
    """A citation from its keys alone, which mostly hold a name and a year: `Ames (2019)` or `[Ames 2019]`."""
    names = []
    for key in keys:
        if match := _KEY.match(key):
            name = match[1].split("_")[0]
            names.append(f"{name[0].upper()}{name[1:]} " + (f"({match[2]})" if in_text else match[2]))
        else:
            names.append(f"[{key}]" if in_text else key)
    return ", ".join(names) if in_text else f"[{'; '.join(names)}]"
