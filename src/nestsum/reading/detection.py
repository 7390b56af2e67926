"""Tells a file's format from its content. The name only settles what the content leaves open."""

import io
import re
from enum import Enum, auto

from nestsum.errors import InputError

_CONVERT = "save it as PDF, DOCX or plain text"
_REFUSED = [
    (rb"\{\\rtf", f"RTF is not read: {_CONVERT}"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|\0\0\0.ftyp(?:hei|avi)|AT&TFORM",
        "this is an image, which has no text: run OCR on it first, for example with ocrmypdf",
    ),
    (
        rb"ID3[\2-\4]|OggS\0|fLaC\0|RIFF....(?:WAVE|AVI )|\0\0\0.ftyp|\x1a\x45\xdf\xa3",
        "this is audio or video: transcribe it first",
    ),
    (
        rb"\x1f\x8b|\xfd7zXZ|BZh\d1AY|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]",
        "this is a compressed file or an archive: unpack it first",
    ),
    (rb"%!PS", "PostScript is not read: convert it to PDF, for example with ps2pdf"),
    (rb".{60}BOOKMOBI", "Kindle books are not read: convert it to EPUB"),
]
_OLE = b"\xd0\xcf\x11\xe0"
_PDF = re.compile(rb"\s*%PDF-|.{0,1024}?%PDF-\d\.\d\s*[\r\n](?:%|\d+ \d+ obj)", re.DOTALL)
_HEAD_BYTES = 65_536
_PROLOGUE = re.compile(r"(?:\s+|<\?.*?\?>|<!--.*?-->)*", re.DOTALL)
_ROOT = re.compile(r"<(!doctype\s+)?(?:[\w.-]+:)?([a-z][\w.-]*)(?=[\s>/\[])", re.IGNORECASE)
_JATS_PARTS = re.compile(r"<(?:front|body|sec|back)[\s>]")
_HTML_BLOCKS = re.compile(r"</(?:p|h[1-6]|div|li|td|body)>|<(?:p|br ?/?)>", re.IGNORECASE)
_LATEX_DOCUMENT = re.compile(r"^[ \t]*\\(?:document(?:class|style)\s*[\[{%]|begin\{document\})", re.MULTILINE)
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
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd")
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_FAINT_MARKDOWN = re.compile(r"[*_>\\<&]|^ *[-+=] ?", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]{0,100}"\s*:')


class Format(Enum):
    PDF = auto()
    DOCX = auto()
    EPUB = auto()
    JATS = auto()
    HTML = auto()
    LATEX = auto()
    MARKDOWN = auto()
    JSON = auto()
    STORY = auto()
    TEXT = auto()


def detect(data: bytes, name: str) -> Format:
    """The format of a file that can be read; otherwise an InputError that says what the file is."""
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _zip_format(data)
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("this Office file is encrypted: remove its password and save it again")
        raise InputError(f"the old Office formats, such as .doc, are not read: {_CONVERT}")
    for signature, message in _REFUSED:
        if re.match(signature, data, re.DOTALL):
            raise InputError(message)
    if _PDF.match(data):
        return Format.PDF
    return _text_format(ascii_head(data), name.lower())


def ascii_head(data: bytes) -> str:
    """The ASCII characters at the start of a file, which are the same in UTF-16 and every other encoding."""
    return data[:_HEAD_BYTES].replace(b"\0", b"").decode("ascii", errors="ignore")


def is_json(head: str) -> bool:
    return _JSON.match(head) is not None


def _zip_format(data: bytes) -> Format:
    import zipfile

    try:
        names = set(zipfile.ZipFile(io.BytesIO(data)).namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise InputError("this DOCX, EPUB or ZIP file is damaged or cut short: get a whole copy") from error
    folders = {name.partition("/")[0] for name in names}
    if "META-INF/container.xml" in names or b"mimetypeapplication/epub+zip" in data[:100]:
        return Format.EPUB
    if "word" in folders:
        return Format.DOCX
    if "content.xml" in names:
        raise InputError(f"OpenDocument files, such as .odt, are not read: {_CONVERT}")
    if folders & {"xl", "ppt"}:
        raise InputError("spreadsheets and slides are not read: export the text as PDF or plain text")
    raise InputError("this is a ZIP archive, not a document: unpack it and pass the files inside")


def _text_format(head: str, name: str) -> Format:
    is_named_markdown = name.endswith(_MARKDOWN_SUFFIXES)
    marks = sum(mark.search(head) is not None for mark in _MARKDOWN_MARKS)
    if markup := _markup_format(head, name, could_be_markdown=is_named_markdown or marks >= 2):
        return markup
    if is_json(head):
        return Format.JSON
    if not _FENCE.search(head) and (_LATEX_DOCUMENT.search(head) or _LATEX_PART.search(head)):
        return Format.LATEX
    if name.endswith((".tex", ".ltx")) and re.search(r"\\[a-z]{2,20}\{", head):
        return Format.LATEX
    if re.search(r"^@highlight\r?$", head, re.MULTILINE):
        return Format.STORY
    if marks >= 2 or (is_named_markdown and (marks or (_FAINT_MARKDOWN.search(head) and "\f" not in head))):
        return Format.MARKDOWN
    return Format.TEXT


def _markup_format(head: str, name: str, *, could_be_markdown: bool) -> Format | None:
    prologue = _PROLOGUE.match(head)
    root = _ROOT.match(head, prologue.end() if prologue else 0)
    tag = root[2].lower() if root else ""
    if tag in ("html", "head", "body", "meta"):
        return Format.HTML
    is_declared = head.lstrip().startswith("<?xml") or bool(root and root[1])
    if tag == "pmc-articleset" or (tag == "article" and (is_declared or _JATS_PARTS.search(head))):
        return Format.JATS
    if is_declared and "<article-meta" in head:
        return Format.JATS
    has_blocks = _HTML_BLOCKS.search(head) is not None
    if is_declared or (root and not has_blocks and name.endswith((".xml", ".nxml"))):
        raise InputError(f"this XML is not a JATS article or XHTML: {_CONVERT}")
    # A README often opens with a few tags.
    if has_blocks and (root or name.endswith(_HTML_SUFFIXES)):
        return None if could_be_markdown and _MARKDOWN_HEADING.search(head) else Format.HTML
    return None
