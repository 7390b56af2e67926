"""MathML and Word's formulas as plain text, with their signs and brackets."""

from nestsum.reading.markup.elements import Element, local_name
from nestsum.reading.markup.notation import accented, exponent, grouped, tex_to_text

_RAISING = {"msup": 1, "mover": 1, "msubsup": 2, "munderover": 2}


def mathml_to_text(element: Element) -> str:
    name = local_name(element)
    if name.startswith("annotation") or name == "mphantom":
        return ""
    if name == "math" and (tex := element.get("alttext", "")).startswith("{\\"):
        return tex_to_text(tex)
    parts = [mathml_to_text(child) for child in element]
    if name == "mover" and len(parts) == 2 and (marked := accented(*parts)):
        return marked
    if _RAISING.get(name) == len(parts) - 1:
        return "".join(parts[:-1]) + exponent(parts[-1])
    if name == "mfrac":
        return "/".join(map(grouped, parts))
    if name == "msqrt":
        return "√" + grouped("".join(parts))
    if name == "mroot" and len(parts) == 2:
        return f"{exponent(parts[1])}√{grouped(parts[0])}"
    if name == "mfenced":
        separator = element.get("separators", ",").strip()[:1]
        return element.get("open", "(") + separator.join(parts) + element.get("close", ")")
    if name in ("mtable", "mtr", "mspace"):
        return ("; " if name == "mtable" else " ").join(parts) or " "
    own = element.text or ""
    return (own if name == "mtext" else own.strip()) + "".join(parts)


def omml_to_text(element: Element) -> str:
    """Word keeps brackets, operators and accents in a part's properties, and leaves out the usual ones."""
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name == "del" or name.endswith("Pr"):
        return ""
    parts = [omml_to_text(child) for child in element if not local_name(child).endswith("Pr")]
    text = "".join(parts)
    if name == "d":
        inner = _setting(element, "sepChr", "|").join(parts)
        return _setting(element, "begChr", "(") + inner + _setting(element, "endChr", ")")
    if name == "nary":
        return f"{_setting(element, 'chr', '∫')}{''.join(parts[:-1])} {''.join(parts[-1:])}"
    if name in ("acc", "bar"):
        mark = _setting(element, "chr", "\u0302" if name == "acc" else "\u0304")
        return accented(text, mark) or grouped(text) + mark
    if name == "f":
        return "/".join(map(grouped, parts))
    if name == "rad":
        return f"{exponent(''.join(parts[:-1]))}√{grouped(''.join(parts[-1:]))}"
    if name in ("m", "eqArr", "mr", "func", "oMathPara"):
        return ("; " if name in ("m", "eqArr") else " ").join(parts)
    return exponent(text) if name == "sup" else text


def _setting(element: Element, name: str, default: str) -> str:
    setting = element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}")
    return default if setting is None else str(next(iter(setting.attrib.values()), default))
