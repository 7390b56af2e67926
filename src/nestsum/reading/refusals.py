"""The formats that are not read. Each is refused by its name, with what to do instead."""

import re
from collections.abc import Iterable

from nestsum.errors import InputError
from nestsum.reading.formats.sniffing import Head, is_xml

_CONVERT = "save it as PDF, DOCX or plain text"
_TO_HTML = "convert it to HTML first"
_SHEET = "spreadsheets are not read: copy the text into a .txt file"
_BY_SIGNATURE = [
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
    (rb"\xffWPC", f"WordPerfect files are not read: {_CONVERT}"),
    (rb"\xe4\x52\x5c\x7b\x8c\xd8", f"OneNote files are not read: {_CONVERT}"),
    (rb"ITSF\x03\0", "Windows help files (CHM) are not read: unpack it to HTML first"),
    (rb"!BDN..\0*.{0,4}SM", "Outlook mailboxes (PST) are not read: export the messages as .eml or mbox"),
    (rb"bplist00.{0,200}WebMainResource", "Safari's web archives are not read: save the page as HTML or PDF"),
]
_OLE = b"\xd0\xcf\x11\xe0"
_BY_STREAM = {
    "EncryptedPackage": "this Office file is encrypted: remove its password and save it again",
    "__substg1.0_": "Outlook's .msg files are not read: save the message as .eml or HTML",
    "PowerPoint Document": "the old PowerPoint format, .ppt, is not read: save it as PPTX",
}
_BY_MEMBER = {
    "xl/": _SHEET,
    r"Index/.*\.iwa|Index\.zip": f"Pages, Keynote and Numbers files are not read: {_CONVERT}",
    r".*\.fdseq": "XPS files are not read: print it to PDF",
}
_OPEN_DOCUMENT = {
    b"presentation": "OpenDocument slides (.odp) are not read: save them as PPTX",
    b"spreadsheet": _SHEET,
    b"graphics": f"OpenDocument drawings (.odg) are not read: {_CONVERT}",
}
# A name, a remedy, suffixes, and signs of which a file with another name must show two.
_TEXTS = [
    (
        "AsciiDoc",
        "convert it to HTML first, for example with asciidoctor",
        (".adoc", ".asciidoc"),
        [
            r"^= [^=\s][^=\n]*$",
            r"^={2,4} [^=\s][^=\n]*$",
            r"^:[\w-]+:(?: .*)?$(?!\n\s*[=-]{3})",
            r"^(?:image|include|ifdef)::\S*\[",
            r"^\[(?:source\b|id=|NOTE\]|cols=)",
        ],
    ),
    (
        "Org",
        _TO_HTML,
        (".org",),
        [r"(?i)^#\+title:", r"(?i)^#\+(?:begin_|author:|options:)", r"^\*{2,4} [^*\n]+$", r"^ *:PROPERTIES:"],
    ),
    (
        "MediaWiki markup",
        _TO_HTML,
        (".mediawiki", ".wiki"),
        [r"^==+[^=\n]+==+\s*$", r"\[\[[^\[\]\n]{1,99}\]\]", r"'''\w[^'\n]{0,99}'''"],
    ),
    ("Textile", _TO_HTML, (".textile",), [r"^h1\. \S", r"^h[2-4]\. \S"]),
    ("Typst", "compile it to PDF first", (".typ",), [r"^#set \w+\(", r"^#(?:show|let|import)\b.*[:=]"]),
    ("A man page", _TO_HTML, (".man", ".roff"), [r"^\.(?:TH|Dt) ", r"^\.S[Hh] "]),
    ("Texinfo", _TO_HTML, (".texi", ".texinfo"), [r"^@node ", r"^@(?:chapter|section) "]),
    ("POD", _TO_HTML, (".pod",), [r"^=head1 ", r"^=(?:cut|pod|item|head2)\b"]),
    ("SubStation Alpha", "convert it to SRT first", (".ass", ".ssa"), [r"^\[Script Info\]", r"^Dialogue: "]),
    (
        "BibTeX",
        "pass the papers themselves",
        (".bib",),
        [r"(?i)\A(?:\s|%.*+)*+@\w+\s*\{[^\s,]+,", r"(?i)^\s*title\s*=\s*[{\"]"],
    ),
    ("RIS", "pass the papers themselves", (".ris",), [r"^TY  - ", r"^ER  -"]),
    (
        "iCalendar or vCard",
        "copy the text into a .txt file",
        (".ics", ".vcf"),
        [r"\ABEGIN:VCA", r"^VERSION:\d"],
    ),
    ("CSV", "rename it to .txt to read it as plain text", (".csv",), []),
    ("Apple Mail's .emlx", "save the message as .eml", (".emlx",), []),
]
_BY_ROOT = {
    "book": "DocBook",
    "chapter": "DocBook",
    "tei": "TEI",
    "fictionbook": "FictionBook",
    "tt": "TTML",
    "rss": "an RSS feed",
    "feed": "an Atom feed",
    "svg": "an SVG picture",
    "document": "flat OpenDocument",
    "worddocument": "Word 2003 XML",
}


def refuse_binary(data: bytes) -> None:
    if data.startswith(_OLE):
        streams = (message for name, message in _BY_STREAM.items() if name.encode("utf-16-le") in data)
        raise InputError(next(streams, f"the old Office formats, such as .doc, are not read: {_CONVERT}"))
    for signature, message in _BY_SIGNATURE:
        if re.match(signature, data, re.DOTALL):
            raise InputError(message)


def refuse_open_document(data: bytes) -> None:
    kind = re.search(rb"vnd\.oasis\.opendocument\.([a-z]+)", data[:200])
    if kind and kind[1] in _OPEN_DOCUMENT:
        raise InputError(_OPEN_DOCUMENT[kind[1]])


def archive_refusal(names: Iterable[str]) -> InputError:
    found = (
        message for member, message in _BY_MEMBER.items() if any(re.match(member, name) for name in names)
    )
    return InputError(
        next(found, "this is a ZIP archive, not a document: unpack it and pass the files inside")
    )


def refuse_markup(head: Head) -> None:
    for name, remedy, suffixes, signs in _TEXTS:
        if head.name.endswith(suffixes) or (not head.has_fence and head.signs(signs) >= 2):
            raise InputError(f"{name} is not read: {remedy}")


def refuse_xml(head: Head) -> None:
    if is_xml(head):
        name = "DocBook" if "docbook" in head.text[:2000].lower() else _BY_ROOT.get(head.tag)
        what = f"this XML is {name}, and" if name else "this XML is"
        raise InputError(f"{what} not a JATS article or XHTML: {_CONVERT}")
