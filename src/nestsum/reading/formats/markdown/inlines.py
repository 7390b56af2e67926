"""The marks inside a Markdown paragraph that the parser leaves as text, or takes for what they are not."""

import re
from itertools import pairwise

from markdown_it.token import Token

from nestsum.language.lists import word_set
from nestsum.reading.limits import MAX_MARKDOWN_MARKS, check_count
from nestsum.reading.markup.notation import cited
from nestsum.reading.prose import opens_field

_MARKER = re.compile(r"^\[(?:![A-Za-z]+|[ xX])\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?((?=[^\W\d])[^\[\]|,]{1,200})\]\]")
_ATTRIBUTE = r"""(?:[#.][A-Za-z][\w:.-]*|[\w-]{1,30}=(?:"[^"]{0,200}"|'[^']{0,200}'|[^\s{}"']{1,200})|-)"""
_ATTRIBUTES = rf"\{{:? ?{_ATTRIBUTE}(?: {_ATTRIBUTE}){{0,20}} ?\}}"
# Braces are attributes only against a link, a picture, code or a span, or at the end of a heading.
_ATTACHED = re.compile(f"^{_ATTRIBUTES}")
_SPAN = re.compile(rf"\[([^\[\]]{{0,500}})\]{_ATTRIBUTES}")
_AT_END = re.compile(rf"\s?(?=\{{(?:[#:-]|\.[A-Za-z])){_ATTRIBUTES}$")
_ATTRIBUTED = ("link_close", "image", "code_inline", "math_inline", "math_inline_double")
_KEY = re.compile(r"-?@(\w(?:[\w:./+-]{0,100}\w)?)")
_CITATION = re.compile(
    r"\[(?:[^\[\]@]{0,100}[ -])?@[^\[\]]{1,1000}\]|(?<![\w\\])@(\w(?:[\w:./+-]{0,100}\w)?)(?![\w(])"
)
_CROSS_REFERENCE = re.compile(r"\\?@ref\((?:\w+:)?([\w-]{1,100})\)")
_TAG = re.compile(r"</?(\w+)")
_INLINE_TAGS = word_set(
    "a abbr b br cite code del em font i img ins kbd mark p q s small span strike strong sub sup tt u var"
)


def count_marks(source: str) -> int:
    return sum(map(source.count, "*_~`[<$&\\\n")) + 2 * source.count("](")


def check_marks(count: int) -> None:
    """Each mark becomes a token or two, at several hundred bytes apiece."""
    check_count(count, MAX_MARKDOWN_MARKS, "marks, links and paragraphs")


def has_citations(text: str) -> bool:
    return re.search(r"\[(?:[\w.,]{1,10} )?@\w[^\[\]]{0,200}\](?![(\[:])", text) is not None


def tidy_inline(tokens: list[Token], cites: bool) -> None:
    shown = [token for token in tokens if token.type != "text" or token.content]
    if len(shown) > 1:
        _keep_products(shown)
        _break_lines(shown)
    for position, token in enumerate(shown):
        if token.type == "text":
            text = _MARKER.sub("", token.content) if position == 0 else token.content
            if "{" in text:
                text = (
                    _ATTACHED.sub("", text) if position and shown[position - 1].type in _ATTRIBUTED else text
                )
                text = _SPAN.sub(r"\1", _AT_END.sub("", text) if token is shown[-1] else text)
            if "[[" in text or "@" in text:
                text = _CROSS_REFERENCE.sub(r"(\1)", _WIKI_LINK.sub(r"\1", text))
            token.content = _CITATION.sub(_citation, text) if cites else text
        elif token.type in ("s_open", "s_close"):
            token.tag = "del"
        elif token.type == "html_inline":
            # Prose that mentions <script> or List<T> must not swallow what follows.
            tag = _TAG.match(token.content)
            if tag and tag[1].lower() not in _INLINE_TAGS:
                token.type = "text"


def _keep_products(tokens: list[Token]) -> None:
    """The stars of "2*3*4" are no emphasis."""
    opened: list[int] = []
    for position, token in enumerate(tokens):
        if token.type == "em_open":
            opened.append(position)
        elif token.type == "em_close":
            start = opened.pop()
            if any(_is_between_digits(tokens, at) for at in (start, position)):
                for mark in (tokens[start], token):
                    mark.type, mark.content = "text", mark.markup


def _is_between_digits(tokens: list[Token], position: int) -> bool:
    if not 0 < position < len(tokens) - 1:
        return False
    return tokens[position - 1].content[-1:].isdigit() and tokens[position + 1].content[:1].isdigit()


def _break_lines(tokens: list[Token]) -> None:
    breaks = [at for at, token in enumerate(tokens) if token.type in ("softbreak", "hardbreak")]
    lines = [tokens[start + 1 : end] for start, end in pairwise([-1, *breaks, len(tokens)])]
    is_field = [opens_field("".join(token.content for token in line)) for line in lines]
    for number, at in enumerate(breaks):
        if is_field[number] and is_field[number + 1]:
            # "Host: a" over "Port: 80" are two fields, and not one sentence.
            tokens[at].type, tokens[at].content = "html_inline", "<br><br>"
        elif at and tokens[at - 1].type == "strong_close":
            # A bold line may be a heading, which a line break sets off.
            tokens[at].type = "hardbreak"


def _citation(match: re.Match[str]) -> str:
    if match[1]:
        return cited([match[1]], in_text=True)
    return _KEY.sub(lambda key: cited([key[1]], in_text=False)[1:-1], match[0])
