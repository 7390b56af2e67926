"""HTML elements whose text is not simply their content: form fields, pictures, formulas and `<pre>`."""

import re
from dataclasses import replace

from nestsum.document import Reason
from nestsum.reading.blocks import Kind
from nestsum.reading.markup.elements import Element, local_name, text_of
from nestsum.reading.markup.evidence import SAMPLE, is_running_text
from nestsum.reading.markup.flow import BOLD_LEVEL, Flow
from nestsum.reading.markup.formulas import mathml_to_text
from nestsum.reading.markup.meanings import shown_text, stands_alone
from nestsum.reading.markup.notation import displayed_tex, tex_to_text

_TEX = re.compile(r"\\\[(.*)\\\]|\$\$(.*)\$\$|\\\((.*)\\\)|\$(.*)\$")
_CODE_CLASS = re.compile(r"lang|highlight|source|code|brush|prettyprint|listing|console|screen|output", re.I)
_FORMULA_CLASSES = frozenset(["mwe-math-element", "katex", "katex-display"])


def write_input(flow: Flow, element: Element) -> None:
    kind, value = element.get("type", "text").lower(), element.get("value", "")
    if kind in ("checkbox", "radio"):
        flow.add(" ☐ " if element.get("checked") is None else " ☒ ")
    elif kind in ("submit", "button", "reset"):
        flow.omit(value, Reason.LABEL)
    elif kind not in ("hidden", "password", "image", "file"):
        flow.add(f" {value} ")


def write_select(flow: Flow, element: Element) -> None:
    for option in element.iter("option"):
        if option.get("selected") is None:
            flow.omit(text_of(option), Reason.LABEL)
        else:
            flow.add(f" {text_of(option)} ")


def write_image(flow: Flow, element: Element) -> None:
    """Some pictures are text: a drop capital, a sign, or a formula with its TeX."""
    alt, following = element.get("alt", "").strip(), (element.tail or "")[:1]
    is_sign = 0 < len(alt) <= 2 and not alt.isascii()
    if is_sign or (len(alt) == 1 and alt.isupper() and following.isalpha()):
        flow.add(alt)
    elif {"latex", "tex", "math"} & set(element.get("class", "").split()):
        flow.inline_formula(tex_to_text(alt))
    else:
        flow.picture()
        flow.omit(alt, Reason.FIGURE)


def is_formula(element: Element, tag: str, classes: set[str]) -> bool:
    if tag == "math" or classes & _FORMULA_CLASSES:
        return True
    return "math" in classes and (bool(_TEX.fullmatch(text := text_of(element))) or not is_running_text(text))


def write_formula(flow: Flow, element: Element, classes: set[str]) -> None:
    math = next((inner for inner in element.iter() if local_name(inner) == "math"), None)
    displayed = bool(classes & {"display", "block", "katex-display"}) or stands_alone(element)
    if math is not None:
        text = mathml_to_text(math)
        displayed |= math.get("display") == "block"
    else:
        tex = _TEX.fullmatch(text := text_of(element))
        text = (displayed_tex if displayed else tex_to_text)(tex[tex.lastindex or 0] if tex else text)
    if displayed:
        flow.formula(text)
    else:
        flow.inline_formula(text)


def write_preformatted(flow: Flow, element: Element, *, is_body: bool) -> list[str]:
    """Mail archives and statutes keep prose in `<pre>`: that is read as plain text. Gives its warnings."""
    text = shown_text(element)
    parent = element.getparent()
    names = f"{element.get('class', '')} {'' if parent is None else parent.get('class', '')}"
    is_code = element.find("code") is not None or _CODE_CLASS.search(names)
    samples = [text[at : at + SAMPLE] for at in range(0, len(text), max(SAMPLE, len(text) // 9))]
    if is_code or not is_body or 2 * sum(map(is_running_text, samples)) <= len(samples):
        flow.omit(text, Reason.CODE)
        return []
    from nestsum.reading.formats.plain import read_plain
    from nestsum.reading.tidying import Tidier

    reading, tidy = read_plain(text), Tidier(text)
    done = 0
    for block, start in zip(reading.blocks, reading.starts or (), strict=True):
        if any(map(str.isalnum, between := text[done:start])):
            flow.omit(between, Reason.LABEL)
        done = max(done, start + len(block.text))
        if block.kind in (Kind.TITLE, Kind.HEADING):
            level = BOLD_LEVEL + (block.level if block.kind is Kind.HEADING else 0)
            block = replace(block, kind=Kind.HEADING, level=level)
        flow.insert(block if block.kind is Kind.ROW else replace(block, text=tidy(block.text)))
    flow.omit(text[done:], Reason.LABEL)
    return reading.warnings
