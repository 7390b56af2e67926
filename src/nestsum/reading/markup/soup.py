"""Mends HTML before it is parsed, where a slip in the markup would swallow the text after it."""

import re
from collections import defaultdict
from html import escape
from itertools import pairwise

# A browser reads on after these, but libxml2 stops.
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.I)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
# What is inside these is hidden, omitted or not parsed.
_SWALLOWING = (
    "a|audio|button|canvas|caption|del|dialog|figcaption|figure|h[1-6]|iframe|map|math|nav|noembed|noframes"
    "|noscript|object|s|select|strike|sup|svg|template|textarea|title|video|xmp"
)
_REST_OF_TAG = r"(?=[\s/>])[^<>]*>"
# The commonest tags are ruled out first, which is quicker than trying each name on them.
_TAG = re.compile(rf"<(?:!--|(?!/?(?:t[dr]|p)[ >])(/?)(script|style|{_SWALLOWING}){_REST_OF_TAG})", re.I)
_ANY_TAG = re.compile(rf"<!--|<(/?)([a-z][\w:-]*){_REST_OF_TAG}", re.I)
_ENDS = {"": re.compile("-->"), "script": re.compile("</script", re.I), "style": re.compile("</style", re.I)}
_BLOCK = re.compile(r"</?(?:p|div|h[1-6]|[uod]l|li|table|t[dr]|section|article|blockquote|body)[\s>]", re.I)
_PILING_BLOCKS = frozenset(["div", "center", "blockquote", "section", "article", "ul", "ol", "dl", "form"])
_PILING_INLINE = frozenset(["font", "span", "b", "i", "u", "em", "strong", "small", "big", "tt", "nobr"])
_DECLARED = re.compile(
    rb"""<\?xml[^<>]{0,99}encoding=["']([\w.:-]+)|<meta\s[^<>]{0,200}charset\s*=\s*["']?\s*([\w.:-]+)""", re.I
)
_HEAD_BYTES = 65_536


def page_label(data: bytes) -> str:
    """The encoding that a page declares, as it names it."""
    declared = _DECLARED.search(data, 0, _HEAD_BYTES)
    return (declared[1] or declared[2]).decode() if declared else ""


def without_cdata(text: str) -> str:
    """In XHTML such a section is text, where an HTML parser sees a comment."""
    return _CDATA.sub(lambda section: escape(section[1], quote=False), text)


def mended(text: str) -> str:
    """With each element that could hide the rest, and is never closed, closed at the next block."""
    text = _PAGE_END.sub("", text)
    closings: defaultdict[int, list[str]] = defaultdict(list)
    ahead = 0
    for tag in _unclosed(text, _TAG):
        if ahead < tag.end():
            block = _BLOCK.search(text, tag.end())
            ahead = block.start() if block else len(text)
        closings[ahead].append(f"</{tag[2]}>" if tag[2] else "-->")
    cuts = pairwise([0, *closings, len(text)])
    return "".join(text[start:end] + "".join(reversed(closings.pop(end, []))) for start, end in cuts)


def flattened(text: str) -> str:
    """Without the tags that are never closed. Old pages open one for each paragraph, and so nest deeply."""
    pieces, done = [], 0
    for tag in _unclosed(text, _ANY_TAG):
        name = (tag[2] or "").lower()
        if name in _PILING_BLOCKS or name in _PILING_INLINE:
            pieces += [text[done : tag.start()], "<hr>" if name in _PILING_BLOCKS else ""]
            done = tag.end()
    return "".join([*pieces, text[done:]])


def _unclosed(text: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    opened: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    endless: set[str] = set()
    at = 0
    while tag := pattern.search(text, at):
        name, at = (tag[2] or "").lower(), tag.end()
        if tag[1]:
            del opened[name][-1:]
        elif tag[0].endswith("/>"):
            continue
        elif name in _ENDS and name not in endless and (end := _ENDS[name].search(text, tag.start() + 2)):
            at = end.end()
        else:
            endless.add(name)
            opened[name].append(tag)
    return sorted((tag for tags in opened.values() for tag in tags), key=lambda tag: tag.start())
