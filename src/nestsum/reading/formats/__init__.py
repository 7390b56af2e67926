"""The table of formats. A new format is one module here, which gives a Reading, and one entry below."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Literal

from nestsum.document import Document
from nestsum.reading.blocks import Reading
from nestsum.reading.formats import sniffing


@dataclass(frozen=True)
class Format:
    name: str
    """As users know it, for help texts."""
    suffixes: tuple[str, ...]
    reader: str
    """ "module:function", under `nestsum.reading`. It is imported on first use, for a short cold start."""
    takes: tuple[Literal["encoding", "folder", "name"], ...] = ()
    """The keyword arguments that the reader takes after the file's bytes."""
    magic: bytes = b""
    """A pattern for the first bytes of a binary format."""
    member: str = ""
    """A pattern for a name inside a format that is a ZIP archive."""
    test: Callable[[sniffing.Head], bool] | None = None
    """For a text format. Tests run in the table's order."""
    is_listed: bool = True
    """False for a corpus's record, which help texts describe apart."""
    is_loose: bool = False
    """Whether any text passes for it, so that other markup must be ruled out."""
    has_turns: bool = False
    """Whether its paragraphs are searched for a transcript's turns."""

    def read(
        self, data: bytes, *, encoding: str | None, folder: Path | None, name: str
    ) -> Reading | Document:
        module, _, function = self.reader.partition(":")
        reader = getattr(import_module(f"nestsum.reading.{module}"), function)
        given = {"encoding": encoding, "folder": folder, "name": name}
        reading: Reading | Document = reader(data, **{key: given[key] for key in self.takes})
        if self.has_turns and isinstance(reading, Reading) and _may_have_turns(reading):
            from nestsum.reading.formats.transcript import with_spoken_paragraphs

            return with_spoken_paragraphs(reading)
        return reading


def _may_have_turns(reading: Reading) -> bool:
    return sniffing.may_be_spoken("\n".join(block.text[:1000] for block in reading.blocks[:200]))


_TEXT = "formats.strings:read_text_file"
FORMATS = (
    Format("PDF", (".pdf",), "formats.pdf:read_pdf", magic=sniffing.PDF),
    Format("EPUB", (".epub",), "formats.epub:read_epub", member=r"META-INF/container\.xml"),
    Format("DOCX", (".docx",), "formats.docx:read_docx", member="word/"),
    Format("PPTX", (".pptx", ".ppsx"), "formats.pptx:read_pptx", member="ppt/"),
    Format("ODT", (".odt",), "formats.odt:read_odt", member=r"content\.xml$", has_turns=True),
    Format("RTF", (".rtf",), "formats.rtf:read_rtf", magic=sniffing.RTF, has_turns=True),
    Format("MHTML", (".mhtml", ".mht"), "formats.mhtml:read_mhtml", ("encoding",), test=sniffing.is_mhtml),
    Format("e-mail", (".eml", ".mbox"), "formats.mail:read_mail", ("encoding",), test=sniffing.is_mail),
    Format("JATS", (".xml", ".nxml"), "formats.jats:read_jats", ("encoding",), test=sniffing.is_jats),
    Format(
        "HTML", (".html", ".htm", ".xhtml"), "formats.html:read_html", ("encoding",), test=sniffing.is_html
    ),
    Format("Jupyter", (".ipynb",), "formats.notebook:read_notebook", test=sniffing.is_notebook),
    Format("JSON", (".json",), "records:read_record", ("name",), test=sniffing.is_record, is_listed=False),
    Format(
        "LaTeX", (".tex", ".ltx"), "formats.latex:read_latex", ("folder", "encoding"), test=sniffing.is_latex
    ),
    Format(
        "story",
        (".story",),
        "records:read_story",
        ("encoding", "name"),
        test=sniffing.is_story,
        is_listed=False,
    ),
    Format("subtitles", (".vtt", ".srt", ".sbv"), _TEXT, ("encoding",), test=sniffing.is_subtitles),
    Format("reStructuredText", (".rst",), "formats.rst:read_rst", ("encoding",), test=sniffing.is_rst),
    Format(
        "Markdown",
        sniffing.MARKDOWN_SUFFIXES,
        "formats.markdown:read_markdown",
        ("encoding",),
        test=sniffing.is_markdown,
        is_loose=True,
        has_turns=True,
    ),
    Format("plain text", sniffing.TEXT_SUFFIXES, _TEXT, ("encoding",), is_loose=True),
)
"""The last is what a text is when no test knows it."""

SUFFIXES = tuple(suffix for format in FORMATS for suffix in format.suffixes)


def format_names() -> str:
    """The formats as a phrase: "PDF, EPUB, ... or plain text"."""
    *others, last = (format.name for format in FORMATS if format.is_listed)
    return f"{', '.join(others)} or {last}"
