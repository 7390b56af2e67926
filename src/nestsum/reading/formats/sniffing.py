"""Tests that tell text formats apart by their first characters, without loading any reader."""

import re
from dataclasses import dataclass
from functools import cached_property

PDF = rb"\s*%PDF-|.{0,1024}?%PDF-\d\.\d\s*[\r\n](?:%|\d+ \d+ obj)"
RTF = rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"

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
_MAIL_HEADER = re.compile(r"\s*(?:From \S+ [^\r\n]+\r?\n)?((?:[!-9;-~]+:.*\n?(?:[ \t]+\S.*\n?)*+){2,}+)")
_MIME_FIELDS = {"mime-version", "message-id", "received", "return-path", "content-type", "delivered-to"}
_SUBTITLES = re.compile(r"\s*(?:WEBVTT\b|(?:\d+\s+)?\d+:\d[\d:.,]* *--> *\d+:)")
_RST_SIGNS = [
    r"^\.\. [\w:-]+::",
    r"^\.\. (?:_[^:\n]+:|\[\w+\] )",
    r":[a-z]+:`[^`\n]+`|`_\W",
    r"^(?:~{4,}|\^{4,})\s*$",
]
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

    @property
    def has_fence(self) -> bool:
        return re.search(r"^ {0,3}```", self.text, re.MULTILINE) is not None

    def signs(self, patterns: list[str]) -> int:
        """How many of the patterns it has."""
        text = self.text.replace("\r", "")
        return sum(re.search(pattern, text, re.MULTILINE) is not None for pattern in patterns)

    @cached_property
    def mail_fields(self) -> dict[str, str]:
        """The header that it opens with, in lower case."""
        header = _MAIL_HEADER.match(self.text.replace("\r\n", "\n").replace("\r", "\n"))
        return dict(re.findall(r"^([!-9;-~]+):(.*)", header[1].lower(), re.MULTILINE)) if header else {}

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


def is_notebook(head: Head) -> bool:
    keys = re.match(r'\s*\{\s*"(?:cells|metadata|nbformat\w*|worksheets)"', head.text)
    return bool(keys) and (
        head.name.endswith(".ipynb") or re.search('"(?:cell_type|nbformat)"', head.text) is not None
    )


def is_mhtml(head: Head) -> bool:
    fields = head.mail_fields
    if "content-type" not in fields or "to" in fields or "@" in fields.get("from", ""):
        return False
    return head.name.endswith((".mhtml", ".mht")) or "related" in fields["content-type"]


def is_mail(head: Head) -> bool:
    """A typed memo has "From" and "Subject" too, but no address and none of the fields that programs add."""
    fields = head.mail_fields
    if head.name.endswith((".eml", ".mbox")):
        return bool(fields.keys() & {"from", "to", "subject", *_MIME_FIELDS})
    is_addressed = "@" in fields.get("from", "") and "subject" in fields and not head.is_named_text
    return is_addressed or len(fields.keys() & _MIME_FIELDS) + ("from" in fields) >= 2


def is_subtitles(head: Head) -> bool:
    return _SUBTITLES.match(head.text) is not None or head.name.endswith((".vtt", ".srt", ".sbv"))


def is_rst(head: Head) -> bool:
    if is_xml(head) or head.is_named_text or head.name.endswith(MARKDOWN_SUFFIXES):
        return False
    return head.name.endswith((".rst", ".rest")) or (not head.has_fence and head.signs(_RST_SIGNS) >= 2)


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


def may_be_spoken(text: str) -> bool:
    """A quick test for lines that open with a name or a time. It spares most texts the transcript reader."""
    sample = text[:20_000]
    count = len(re.findall(r"(?:\A|[\r\n])[^:：\t\r\n]{0,70}+[:：\t]", sample))
    return count > 1 + len(sample) // 4000 or "-->" in sample or "WEBVTT" in sample[:10]
