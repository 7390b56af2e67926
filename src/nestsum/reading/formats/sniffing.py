"""Tests that tell text formats apart by their first characters, without loading any reader."""

import re
from dataclasses import dataclass
from functools import cached_property

PDF = rb"\s*%PDF-|.{0,1024}?%PDF-\d\.\d\s*[\r\n](?:%|\d+ \d+ obj)"

_HEAD_BYTES = 65_536
_PROLOGUE = re.compile(r"(?:\s+|<\?.*?\?>|<!--.*?-->)*", re.DOTALL)
_ROOT = re.compile(r"<(!doctype\s+)?(?:[\w.-]+:)?([a-z][\w.-]*)(?=[\s>/\[])", re.IGNORECASE)
_HTML_ROOTS = ("html", "head", "body", "meta")
_JATS_PARTS = re.compile(r"<(?:front|body|sec|back)[\s>]")
_HTML_BLOCKS = re.compile(r"</(?:p|h[1-6]|div|li|td|body)>|<(?:p|br ?/?)>", re.IGNORECASE)
_LATEX_DOCUMENT = re.compile(r"^[ \t]*\\(?:document(?:class|style)\s*[\[{%]|begin\{document\})", re.MULTILINE)
_LATEX_OPENING = re.compile(r"(?:\s|%[^\r\n]*+)*+\\[a-zA-Z]{2}")
_LATEX_COMMAND = re.compile(r"\\[a-z]{2,20}\*?[{\[]")
_LATEX_PART = re.compile(r"^[ \t]*\\(?:(?:sub)*section|chapter)\*?\{", re.MULTILINE)
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)[\w ]*\r?$", re.MULTILINE)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} +\S", re.MULTILINE)
_MARKDOWN_MARKS = [
    _MARKDOWN_HEADING,
    _FENCE,
    re.compile(r"\A---\r?\n[\w-]+:"),
    re.compile(r"\]\([^\s()]{1,300}[) ]|^\[[^\]\n]{1,80}\]: +\S", re.MULTILINE),
    re.compile(r"\*\*\w[^*\n]{0,200}\*\*"),
    re.compile(r"(?<!`)`[^`'\n]{1,80}`"),
    re.compile(r"^\|? ?:?-{3,}:? ?\|", re.MULTILINE),
]
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd")
TEXT_SUFFIXES = (".txt", ".text")
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_FAINT_MARKDOWN = re.compile(r"[*_>\\<&]|^ *[-+=|] ?", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]{0,100}"\s*:')


@dataclass(frozen=True)
class Head:
    text: str
    """The ASCII characters at the start of a file."""
    name: str
    """In lower case."""

    @cached_property
    def root(self) -> re.Match[str] | None:
        """The tag or doctype that the file opens with."""
        prologue = _PROLOGUE.match(self.text)
        return _ROOT.match(self.text, prologue.end() if prologue else 0)

    @property
    def tag(self) -> str:
        return self.root[2].lower() if self.root else ""

    @property
    def is_declared(self) -> bool:
        return self.text.lstrip().startswith("<?xml") or bool(self.root and self.root[1])

    @property
    def is_named_text(self) -> bool:
        """Such a file is another format only if it opens as a whole document of that format."""
        return self.name.endswith(TEXT_SUFFIXES)

    @cached_property
    def markdown_marks(self) -> int:
        return sum(mark.search(self.text) is not None for mark in _MARKDOWN_MARKS)


def ascii_head(data: bytes) -> str:
    """The ASCII characters at the start of a file, which are the same in UTF-16 and every other encoding."""
    return data[:_HEAD_BYTES].replace(b"\0", b"").decode("ascii", errors="ignore")


def is_json(head: str) -> bool:
    return _JSON.match(head) is not None


def is_record(head: Head) -> bool:
    return is_json(head.text)


def is_story(head: Head) -> bool:
    return re.search(r"^@highlight\r?$", head.text, re.MULTILINE) is not None


def is_xml(head: Head) -> bool:
    is_named_so = head.root is not None and head.name.endswith((".xml", ".nxml"))
    return head.tag not in _HTML_ROOTS and (
        head.is_declared or (is_named_so and not _HTML_BLOCKS.search(head.text))
    )


def is_jats(head: Head) -> bool:
    if head.tag == "article":
        return head.is_declared or _JATS_PARTS.search(head.text) is not None
    return head.tag == "pmc-articleset" or (
        head.is_declared and is_xml(head) and "<article-meta" in head.text
    )


def is_html(head: Head) -> bool:
    if head.tag in _HTML_ROOTS:
        return True
    if is_xml(head) or head.is_named_text or not (head.root or head.name.endswith(_HTML_SUFFIXES)):
        return False
    # A README often opens with a few tags.
    could_be_markdown = head.name.endswith(MARKDOWN_SUFFIXES) or head.markdown_marks >= 2
    is_readme = could_be_markdown and _MARKDOWN_HEADING.search(head.text) is not None
    return not is_readme and _HTML_BLOCKS.search(head.text) is not None


def is_latex(head: Head) -> bool:
    if head.name.endswith((".tex", ".ltx")):
        return not is_xml(head) and _LATEX_COMMAND.search(head.text) is not None
    # Text that mentions a command does not open with one.
    if not _LATEX_OPENING.match(head.text) or _FENCE.search(head.text):
        return False
    is_named = head.is_named_text or head.name.endswith(MARKDOWN_SUFFIXES)
    return bool(_LATEX_DOCUMENT.search(head.text) or (not is_named and _LATEX_PART.search(head.text)))


def is_markdown(head: Head) -> bool:
    if is_xml(head) or head.is_named_text:
        return False
    is_faint = _FAINT_MARKDOWN.search(head.text) is not None and "\f" not in head.text
    marks = head.markdown_marks
    return marks >= 2 or (head.name.endswith(MARKDOWN_SUFFIXES) and (marks > 0 or is_faint))
